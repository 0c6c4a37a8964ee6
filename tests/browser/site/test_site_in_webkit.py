"""The static site in Safari's engine."""

import time

import pytest

from tests.support.app.on_device import ANSWERED, SAVED
from tests.support.app.steps import QUIZ
from tests.support.app.webkit import webkit

pytestmark = pytest.mark.slow

# Each has the widgets catch up, which is a step of the worker's.
KEEP_BUSY = "setInterval(() => document.dispatchEvent(new Event('tt-changed')), 2)"


def test_a_lesson_and_then_a_hint_with_the_server_gone(site, tmp_path):
    with webkit(tmp_path) as window:
        window.open(f"{site.url}/lessons/envido/?lang=es&step=quiz")
        window.all(f"{QUIZ} input")[0].send_keys("27")
        window.press(f"{QUIZ} [type=submit]")
        assert window.all(f"{QUIZ} .tt-feedback")
        window.wait_for(SAVED)
        window.check()

        site.stop()
        window.open(f"{site.url}/lessons/envido?step=quiz")
        assert len(window.all(f"{QUIZ} {ANSWERED}")) == 1
        window.press("nav [href$='/practice']")
        for _ in range(2):
            window.press("[data-act=hint]")
        assert window.all(".tt-hint") and window.all(".tt-hinted")
        window.check()


def test_a_page_that_is_left_while_busy_holds_up_no_answer_and_works_after_back(site, tmp_path):
    """WebKit keeps such a page for Back, and would freeze its worker inside a transaction."""
    with webkit(tmp_path) as window:
        for visit in range(6):
            window.value(KEEP_BUSY)
            time.sleep(0.3)
            window.open(f"{site.url}/lessons/envido/?step=quiz&visit={visit}")
            window.wait_for(SAVED)  # by then so is the snapshot, which makes the next start quick
        window.all(f"{QUIZ} input")[0].send_keys("27")
        window.press(f"{QUIZ} [type=submit]")

        window.driver.back()
        window.wait_for(f"document.querySelector(`{QUIZ} .tt-feedback`)")
        window.press(f"{QUIZ} [data-act=next]")
        assert not window.all(f"{QUIZ} .tt-feedback")
        assert len(window.all(f"{QUIZ} {ANSWERED}")) == 1
