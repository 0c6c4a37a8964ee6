"""Where on its notebook's page each part of an attempt goes.

The notebook may have been edited since it was assigned. A quiz that is unchanged takes its part at
once. The others wait for the last cell, which pairs them with the parts that are left.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from tutor.classroom.assignments.model.content import Part
from tutor.classroom.assignments.service.student_work import one_work
from tutor.classroom.assignments.widgets import (
    AssignedQuestion,
    AssignedQuiz,
    AssignedReading,
    NotAsked,
    RemainingQuestions,
    attempt_journal,
)
from tutor.learners.ticket import Ticket
from tutor.questions.model.draft import Draft
from tutor.questions.widgets.quiz import Quiz
from tutor.text.messages import tr
from tutor.ui.component import Component
from tutor.ui.context import Context
from tutor.ui.panel import Panel
from tutor.widgets.quiz_panels import QuizPanel

_ELSEWHERE = tr("This is asked elsewhere in the lesson, where it counts. Answer it there.")
_UNMARKED = tr("This one is for practice. It is not part of your mark.")


class _MadeQuiz(NamedTuple):
    draft: Draft
    lang: str
    panel: Callable[[], QuizPanel]  # which is made after its component
    practice: Callable[[], Quiz]


def _label(draft: Draft) -> object:
    return draft.texts if draft.name is None else draft.name


class AttemptPlaces:
    """Gives each quiz that a notebook makes its component, while the page is an attempt."""

    def __init__(self, ticket: Ticket) -> None:
        assert ticket.attempt
        self._plan = plan = one_work(ticket.learner, ticket.attempt[0]).assignment.content
        self._context = Context("", ticket, plan.rules, own_rules=False)
        self._journal = attempt_journal(self._context)
        whole = (Part("", 0, len(plan.slots)),) if plan.slots else ()
        self._parts = {
            part: Draft(part.name, plan.slots[part.start : part.items.stop])
            for part in plan.parts or whole
        }
        self._secret = {text for draft in self._parts.values() for text in draft.texts}
        self._taken: list[tuple[Part, _MadeQuiz]] = []
        self._waiting: list[_MadeQuiz] | None = []  # None once the last cell has run
        self._live: list[Panel] = []
        self._shows_whole = False

    def _in(self, lang: str) -> Context:
        return replace(self._context, lang=lang, on_rules=[])

    @property
    def _free(self) -> list[Part]:
        taken = {part for part, _ in self._taken}
        return [part for part in self._parts if part not in taken]

    def place(
        self, draft: Draft, lang: str, panel: Callable[[], QuizPanel], practice: Callable[[], Quiz]
    ) -> Component:
        """A callback may make a quiz again, and any cell may show a question again."""
        place, alone = _MadeQuiz(draft, lang, panel, practice), draft.name is None
        parts = [*self._free, *(self._parts if alone or self._waiting is None else ())]
        for part in parts:
            if self._parts[part].slots == draft.slots and (part.name is None) == alone:
                return self._take(part, place)
        if alone and any(draft.slots[0] in other.slots for other in self._parts.values()):
            return NotAsked(self._in(lang), _ELSEWHERE)
        if self._waiting is None:
            return self._unmarked(place)
        self._waiting.append(place)
        return NotAsked(self._in(lang), None)

    def _take(self, part: Part, place: _MadeQuiz) -> Component:
        self._taken.append((part, place))
        self._secret |= place.draft.texts
        asks = AssignedQuestion if part.name is None else AssignedQuiz
        return asks(self._in(place.lang), self._journal, part.items)

    def _unmarked(self, place: _MadeQuiz) -> Component:
        """Practice must not show the solution of a question that counts."""
        if self._secret & place.draft.texts:
            return NotAsked(self._in(place.lang), _ELSEWHERE)
        quiz = place.practice()
        quiz.note = _UNMARKED
        return quiz

    def follow(self, panel: Panel) -> None:
        """An answer in this widget changes what others show."""
        self._live.append(panel)
        panel.observe(self._refresh, "results")

    def _refresh(self, change: dict[str, object]) -> None:
        source = getattr(change["owner"], "root", None)
        items = set(source.round.items) if isinstance(source, AssignedQuiz) else set()
        for panel in self._live:
            if (root := panel.root) is source or not isinstance(root, AssignedQuiz):
                continue
            if isinstance(root, RemainingQuestions) or items.intersection(root.round.items):
                with panel.changing():
                    root.follow_journal()

    def _pair(self, waiting: list[_MadeQuiz]) -> None:
        """By their names, or a lone question by its words; and then in their order."""
        quizzes = [place.draft for place in waiting if place.draft.name is not None]
        listed = [slot for draft in quizzes for slot in draft.slots]
        paired: dict[int, Component] = {}
        for by_name in (True, False):
            for at, place in enumerate(waiting):
                name = place.draft.name
                if at in paired or (name is None and place.draft.slots[0] in listed):
                    continue
                alike = (one for one in self._free if (one.name is None) == (name is None))
                if by_name:
                    alike = (
                        one for one in alike if _label(self._parts[one]) == _label(place.draft)
                    )
                if part := next(alike, None):
                    paired[at] = self._take(part, place)
        for at, place in enumerate(waiting):
            place.panel().replace_root(paired.get(at) or self._unmarked(place))

    def whole(self, lang: str) -> Panel:
        """All of the attempt in one place."""
        self._shows_whole = True
        if not self._parts:
            return Panel(AssignedReading(self._in(lang)))
        everything = range(len(self._plan.slots))
        self.follow(panel := QuizPanel(AssignedQuiz(self._in(lang), self._journal, everything)))
        return panel

    def ending(self, lang: str) -> Panel | None:
        """What the last cell shows: the parts that have no place, and how much is left to do."""
        waiting, self._waiting = self._waiting or [], None
        self._pair(waiting)
        placed = {part for part, place in self._taken if place.panel().is_placed}
        one_quiz = len(self._parts) == 1 and all(part.name is not None for part in self._parts)
        if self._shows_whole or (one_quiz and placed):
            return None
        if one_quiz or not self._parts:
            return self.whole(lang)
        items = [item for part in self._parts if part not in placed for item in part.items]
        self.follow(panel := QuizPanel(RemainingQuestions(self._in(lang), self._journal, items)))
        return panel
