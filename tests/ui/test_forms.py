"""A form's button reaches its page's method, with no server."""

from functools import partial

import pytest

from tutor.text.messages import RefusedError, joined
from tutor.ui.forms import FormPage, submit
from tutor.ui.html import el, to_html
from tutor.ui.page import Redirect
from tutor.ui.request import BadRequestError, Request


class Draw(FormPage):
    def do_pair(self, round: int, waived: bool, names: str) -> str:
        if not names:
            raise RefusedError(joined("Nobody"))
        return f"/{(round, waived, names)}"

    def guard(self):
        return Redirect("/join") if self.request.guest_id == "barred" else None

    def draw(self):
        return el("main", self.notice())


def page(do="", guest="ana"):
    return Draw(
        Request(host=None, school=None, lang="en", guest_id=guest, posted=True, form={"do": [do]})
    )


def test_a_button_carries_its_arguments_to_its_method():
    sent = submit("Pair", partial(page().do_pair, 3, False, "Ana-Sol: Beto")).attrs["value"]
    assert page(sent).respond() == Redirect("/(3, False, 'Ana-Sol: Beto')")
    assert page(sent, "barred").respond() == Redirect("/join")


def test_a_refused_action_draws_the_page_with_its_reason():
    document = page("pair:3-on-").respond()
    assert document.status == 400 and "Nobody" in to_html(document.main, "en")


@pytest.mark.parametrize(
    "sent", ["", "draw", "pair", "pair:3-on", "pair:²-on-a", "pair:-1-on-a", f"pair:{10**9}-on-a"]
)
def test_what_no_button_sends_is_a_bad_request(sent):
    with pytest.raises(BadRequestError):
        page(sent).respond()


def test_only_an_action_can_be_bound():
    with pytest.raises(TypeError, match="do_"):
        submit("Draw", page().draw)
