"""The static site in Safari's engine."""

import pytest

from tests.support.app.on_device import ANSWERED
from tests.support.app.steps import QUIZ
from tests.support.app.webkit import webkit

pytestmark = pytest.mark.slow


def test_a_lesson_and_then_a_hint_with_the_server_gone(site, tmp_path):
    with webkit(tmp_path) as window:
        window.open(f"{site.url}/lessons/envido/?lang=es&step=quiz")
        window.all(f"{QUIZ} input")[0].send_keys("27")
        window.press(f"{QUIZ} [type=submit]")
        assert window.all(f"{QUIZ} .tt-feedback")
        window.wait_for("navigator.serviceWorker.controller?.state == 'activated'")
        window.check()

        site.stop()
        window.open(f"{site.url}/lessons/envido?step=quiz")
        assert len(window.all(f"{QUIZ} {ANSWERED}")) == 1
        window.press("nav [href$='/practice']")
        for _ in range(2):
            window.press("[data-act=hint]")
        assert window.all(".tt-hint") and window.all(".tt-hinted")
        window.check()
