"""Work a widget as its front end does: read its frame, and send it comm messages."""

from functools import lru_cache

from bs4 import BeautifulSoup

from tutor.learners.ticket import this_ticket
from tutor.ui.component import Component
from tutor.ui.panel import Panel


def this_learner():
    """Whom `Tutor` would serve."""
    return this_ticket().learner


def hand_over(ticket, monkeypatch):
    """As the server does to a kernel."""
    for name, value in ticket.as_environment().items():
        monkeypatch.setenv(name, value)


@lru_cache(maxsize=8)
def _parsed(html):
    """Shared by all who ask, so it is to be read and never changed."""
    return BeautifulSoup(html, "html.parser")


class Driver:
    def __init__(self, widget):
        self.widget = Panel(widget) if isinstance(widget, Component) else widget

    @property
    def root(self):
        """The component that the widget shows."""
        return self.widget.root

    @property
    def page(self):
        return _parsed(self.widget.frame["html"])

    @property
    def text(self):
        return " ".join(self.page.get_text(" ").split())

    def controls(self, act=None):
        found = self.page.select("[data-act]:not([disabled])")
        return [control for control in found if act in (None, control["data-act"])]

    def post(self, content):
        data = {"method": "custom", "content": content}
        self.widget._handle_msg({"content": {"data": data}, "buffers": []})

    def send(self, act, value="", step=None):
        step = self.widget.frame["step"] if step is None else step
        timer = any(control.has_attr("data-after") for control in self.controls(act))
        self.post({"act": act, "value": str(value), "step": step, "timer": timer})
        assert not self.widget.frame["fault"]

    def press(self, act, value=None):
        """Only what is on the page."""
        values = [control.get("data-value", value or "") for control in self.controls(act)]
        offered = values and (value is None or str(value) in map(str, values))
        assert offered, f"no {act} {value} in {self.text}"
        self.send(act, values[0] if value is None else value)

    def take_whole_hint(self):
        self.press("hint")
        if self.controls("hint"):
            self.press("hint")

    def wait_for_bot(self):
        while self.controls("bot"):
            self.press("bot")
