"""When a lesson counts as done, and how far a learner is through the course."""

from dataclasses import dataclass
from typing import Any

from tutor.questions.model.quiz import pass_mark


@dataclass(frozen=True, slots=True)
class LessonProgress:
    """One learner's work on one lesson."""

    answered: int  # in the latest round of the quiz
    questions: int  # 0 until the quiz is begun
    best: tuple[int, int] | None  # right answers and questions, of the best finished round
    hands_played: int
    hands: int
    handed_in: bool = False  # as an assignment, with a quiz that they do not know to have failed
    known: bool = False  # by the placement quiz

    @property
    def passed(self) -> bool:
        return self.best is not None and self.best[0] >= pass_mark(self.best[1])

    @property
    def done(self) -> bool:
        """Whether they passed its quiz and played its guided hands, on their own."""
        return self.passed and self.hands_played >= self.hands

    @property
    def complete(self) -> bool:
        return self.done or self.handed_in

    @property
    def needed(self) -> bool:
        return not (self.complete or self.known)

    @property
    def fraction(self) -> float:
        quiz = self.answered / (self.questions or 1)
        if self.best:
            quiz = min(1, self.best[0] / pass_mark(self.best[1]))
        return (quiz + min(1, self.hands_played / self.hands)) / 2


@dataclass(frozen=True, slots=True)
class Progress:
    """Their work on every lesson, and where to go on from."""

    lessons: dict[str, LessonProgress]
    page: str | None  # where to go on: a lesson, PRACTICE, ENTERED_HANDS or a test; None at first
    activity: str | None  # and the activity there, if one is under way
    ahead: list[str]  # the lessons that they still need
    exam: dict[str, Any] | None  # the result of their best
