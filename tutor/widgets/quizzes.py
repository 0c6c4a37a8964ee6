"""`Tutor`'s questions and quizzes."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ipywidgets import DOMWidget

from tutor.classroom.assignments.widgets import (
    AssignedHands,
    AssignedQuiz,
    AssignedReading,
    NoAssignment,
)
from tutor.course.model.lessons import find_lesson
from tutor.questions.widgets.quiz import Drill, Quiz
from tutor.study.service.progress import quiz_name
from tutor.study.service.study_rounds import LessonQuiz
from tutor.ui.panel import Panel
from tutor.widgets.base import TutorBase


@dataclass
class _Made:
    """What the notebook has made so far. The server shows it, as a last cell, to survey one."""

    lang: str = ""
    quizzes: list[tuple[list[str], int]] = field(default_factory=list)  # kinds and length
    attempt: bool = False

    def _repr_json_(self) -> dict[str, object]:
        kinds, questions = self.quizzes[0] if self.quizzes else ([], 0)
        return {"lang": self.lang, "kinds": kinds, "questions": questions}


MADE = _Made()


class QuizMethods(TutorBase):
    def drill(self, *kinds: str) -> DOMWidget:
        """Endless questions of those kinds."""
        return Panel(Drill(self._context, kinds))

    def quiz(self, lesson: str, *, questions: int = 10, kinds: Sequence[str] = ()) -> DOMWidget:
        """A round of 1 to 100 questions, from easy to hard, and its result.

        With `kinds`, `lesson` is any name to save it under.
        """
        if "\0" in lesson:  # PostgreSQL could store none of its answers
            raise ValueError(f"a quiz cannot be called {lesson!r}")
        if isinstance(kinds, str):
            raise ValueError(f'kinds is a list, like ["{kinds}"]')
        custom = self._context.ticket.custom_lesson
        if self._is_assigned(lesson) or (self._is_assigned(custom) and not MADE.attempt):
            return self.assignment()
        kinds = kinds or [kind.id for kind in find_lesson(lesson).kinds]
        journal = self._context.journal(quiz_name(lesson))
        quiz = Panel(Quiz(self._context, LessonQuiz(journal, kinds, questions)))
        MADE.quizzes.append((list(kinds), questions))
        return quiz

    def assignment(self) -> DOMWidget:
        """The assigned quiz or hands, when the app opens the notebook for an attempt."""
        if self._plan is None:
            return Panel(NoAssignment(self._context))
        MADE.attempt = True
        if self._plan.is_reading:
            return Panel(AssignedReading(self._context))
        return Panel((AssignedHands if self._plan.deals else AssignedQuiz)(self._context))
