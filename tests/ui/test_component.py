"""Components nest, and only what they draw or declare can be pressed."""

import pytest

from tests.support.driving import Driver
from tutor.engine.cards import Card
from tutor.learners.ticket import this_ticket
from tutor.ui.component import Component
from tutor.ui.context import Context
from tutor.ui.controls import button, slider
from tutor.ui.html import el, to_html
from tutor.ui.presses import bind, bind_input


class Notes(Component):
    def __init__(self, context):
        super().__init__(context)
        self.done = []

    def add(self, number: int) -> None:
        self.done.append(number)

    def sit(self, table: str, chair: int | None) -> None:
        self.done.append((table, chair))

    def hold(self, cards: tuple[Card, ...], shown: bool) -> None:
        self.done.append((cards, shown))

    def slide(self, number: int) -> None:
        self.done.append(number)

    def look(self) -> None:
        self.open_child(Notes(self.context), "look")

    def reopen(self, opener):
        if opener == "look":
            self.look()

    def undrawn_presses(self):
        return [bind_input(self.sit, lambda table, _: table == "t"), bind_input(self.hold)]

    def draw(self):
        adds = [button("", self.add, 3), button("", self.add, 4, disabled=True)]
        return el("", adds, slider(self.slide, 9, 0), button("", self.look), button("", self.close))


@pytest.fixture
def notes():
    return Driver(Notes(Context.for_page("en", this_ticket(1))))


@pytest.mark.parametrize(
    ("act", "value", "done"),
    [
        ("add", "3", [3]),
        ("add", "4", []),
        ("add", "5", []),
        ("draw", "", []),
        ("slide", "9", [9]),
        ("slide", "10", []),
        ("slide", "x", []),
        ("sit", "t:1", [("t", 1)]),
        ("sit", "t", [("t", None)]),
        ("sit", "u:1", []),
        ("sit", "t:1:1", []),
        ("hold", "1e 7o:False", [(("1e", "7o"), False)]),
        ("hold", "1e 9z:True", []),
        ("hold", "1e:yes", []),
    ],
)
def test_a_press_counts_only_if_it_is_offered_and_arrives_typed(notes, act, value, done):
    notes.send(act, value)
    assert notes.root.done == done


def test_a_press_meant_for_a_child_never_reaches_its_parent(notes):
    notes.press("look")
    child, step = notes.root.child, notes.widget.frame["step"]
    notes.press("add")
    notes.press("close")
    notes.send("add", "3", step)
    assert (child.done, notes.root.done, notes.root.child) == ([3], [], None)


def test_another_kernel_follows_the_trail_to_the_same_child(notes):
    notes.press("look")
    frame, other = notes.widget.frame, Driver(Notes(notes.root.context))
    other.post({"act": "add", "value": "3", "step": frame["step"], "trail": frame["trail"]})
    assert (other.root.child.done, other.root.done) == ([3], [])


def test_like_components_side_by_side_need_a_prefix(notes):
    context = notes.root.context
    left, right = Notes(context), Notes(context)

    class Both(Component):
        def draw(self):
            return el("", left.draw(), right.draw())

    with pytest.raises(ValueError, match="press_prefix"):
        Driver(Both(context))
    right.press_prefix = "right."
    Driver(Both(context)).press("right.add")
    assert (left.done, right.done) == ([], [3])


def test_an_object_that_might_hold_a_secret_is_no_argument(notes):
    with pytest.raises(TypeError, match="cannot go to the page"):
        el("button", on=bind(notes.root.add, notes.root.context))


def test_a_failing_callback_shows_a_plain_message_and_is_logged(notes, caplog):
    class Broken(Component):
        def draw(self):
            return button("Go", self.go)

        def go(self):
            raise KeyError("secret detail")

    broken = Driver(Broken(notes.root.context))
    broken.post({"act": "go", "value": "", "step": ""})
    assert broken.widget.frame["fault"]
    assert "Something went wrong" in broken.widget.frame["notice"]
    assert "secret" not in str(broken.widget.frame)
    assert "secret detail" in caplog.text


def test_text_is_escaped():
    assert to_html(el("p", "<b>", title='"&'), "en") == '<p title="&quot;&amp;">&lt;b&gt;</p>'
