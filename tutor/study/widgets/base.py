"""What the study pages share: a cover, then the questions, then a result."""

from typing import TypeVar

from tutor.questions.widgets.quiz import RoundComponent
from tutor.study.service.activities import StudyRound
from tutor.text.messages import Message, tr
from tutor.ui.html import Node, el

S = TypeVar("S", bound=StudyRound)


def link(label: Message, href: str, style: str = "") -> Node:
    return el(f"a.button.{style}", label, href=href)


def home_link(style: str = "quiet") -> Node:
    return link(tr("Back to the course"), "/", style)


def headline(big: object, *lines: object) -> Node:
    words = [el("p", line) for line in lines if line]
    return el(".result", el("p.big", big), words, tabindex=-1, data_focus=True)


class StudyPanel(RoundComponent[S]):
    def on_begin(self, _value: str) -> None:
        self.round.begin()
        self.forget()

    @property
    def _shows_result(self) -> bool:
        return self.round.outcome is not None

    def _cover(self) -> list[Node | None]:
        raise NotImplementedError

    def draw(self) -> Node:
        if self.round.under_way:
            return super().draw()
        key, body = ("result", self._result()) if self._shows_result else ("cover", self._cover())
        return el(".box.quiz.study", el(".stack", body, data_key=key, data_reveal=True))
