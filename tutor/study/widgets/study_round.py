"""What the study pages share: a cover, then the questions, then a result."""

from typing import TypeVar

from tutor.course.model.lessons import LESSONS
from tutor.questions.widgets.quiz import RoundComponent
from tutor.study.service.study_rounds import StudyRound
from tutor.text.messages import tr
from tutor.ui.forms import link
from tutor.ui.html import Node, el

S = TypeVar("S", bound=StudyRound)


def lesson_link(slug: str, style: str) -> Node:
    return link(tr("Lesson: {title}", title=LESSONS[slug].title), f"/lessons/{slug}", style)


def home_link(style: str = "quiet") -> Node:
    return link(tr("Back to the course"), "/", style)


def headline(big: object, *lines: object) -> Node:
    """A result in big type, with some lines under it."""
    words = [el("p", line) for line in lines if line]
    return el(".result", el("p.big", big), words, tabindex=-1, data_focus=True)


class StudyComponent(RoundComponent[S]):
    """Draws the cover until a round is begun, then its questions, then its result."""

    def begin(self) -> None:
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
