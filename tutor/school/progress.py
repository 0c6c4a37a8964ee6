"""How far a learner has got, and where they left off."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from tutor.course.lessons import LESSONS
from tutor.course.quiz import pass_mark
from tutor.course.syllabus import FLOR
from tutor.school.attempts import all_work
from tutor.school.evidence import EXAM, PLACEMENT, SKILL, known_lessons, read_outcomes
from tutor.school.games import HAND_OVER
from tutor.school.learner import RULES, Learner, split_rounds
from tutor.school.quizzes import ANSWER
from tutor.school.stories import STORIES
from tutor.school.work import Attempt, Work
from tutor.store import queries
from tutor.store.queries import START, Entry

PRACTICE = "practice"
DILEMMA = "dilemma/truco"
_NOT_WORK = (RULES, "brought/")
_FIELDS = {"length": int, "correct": bool, "index": int}


def quiz_name(lesson: str) -> str:
    return f"quiz/{lesson}"


def guided_name(lesson: str) -> str:
    return f"guided/{lesson}"


def drill_name(kinds: Sequence[str]) -> str:
    return f"drill/{'+'.join(kinds)}"


@dataclass(frozen=True, slots=True)
class LessonProgress:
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
    lessons: dict[str, LessonProgress]
    page: str | None  # where to continue: a lesson, PRACTICE, STORIES or a test; None at first
    activity: str | None  # and the activity there, if one is under way
    ahead: list[str]  # the lessons that they still need
    exam: dict[str, Any] | None  # the result of their best


def _lesson_progress(quiz: list[Entry], guided: list[Entry], hands: int) -> LessonProgress:
    marks = [
        (
            [entry.data["correct"] for entry in round_ if entry.kind == ANSWER],
            round_[0].data["length"],
        )
        for round_ in split_rounds(quiz)
    ]
    finished = [(sum(given), length) for given, length in marks if len(given) == length]
    given, length = marks[-1] if marks else ([], 0)
    played = {
        r[0].data["index"] for r in split_rounds(guided) if any(e.kind == HAND_OVER for e in r)
    }
    best = max(finished, key=lambda mark: mark[0] / mark[1], default=None)
    return LessonProgress(len(given), length, best, min(len(played), hands), hands)


def _page_of(activity: str) -> str | None:
    group, _, name = activity.partition("/")
    if group == "drill":
        kind = name.split("+")[0]
        return next((s for s, c in LESSONS.items() if any(k.id == kind for k in c.all_kinds)), None)
    if group == PRACTICE:
        return PRACTICE
    if activity in (STORIES, PLACEMENT, EXAM):
        return activity
    return name if name in LESSONS and not activity.startswith(SKILL) else None


def _stands(work: Work, attempt: Attempt) -> bool:
    """A mark that is still hidden must not show through the home page."""
    plan, voided = work.assignment.plan, work.assignment.voided
    marks = [r.credit for r in attempt.results if r.item < len(plan.slots) and r.item not in voided]
    failed = not work.withheld(attempt) and sum(marks) < pass_mark(len(marks))
    return len(attempt.results) == plan.size and not failed


def _handed_in(learner: Learner) -> set[str | None]:
    return {
        work.assignment.plan.lesson
        for work in all_work(learner)
        if any(_stands(work, attempt) for attempt in work.attempts)
    }


def read_progress(learner: Learner) -> Progress:
    names = [name(slug) for slug in LESSONS for name in (quiz_name, guided_name)]
    with learner.database.reading() as connection:
        recent = queries.activities(connection, learner.id)
        kinds = [START, ANSWER, HAND_OVER]
        rows = queries.digest(connection, learner.id, kinds, _FIELDS, [*names, PLACEMENT, EXAM])
    found: defaultdict[str, list[Entry]] = defaultdict(list)
    touched = {}
    for activity, position, kind, _, *values in rows:
        found[activity].append(Entry(kind, dict(zip(_FIELDS, values, strict=True))))
        touched[activity] = position
    outcomes, handed_in = read_outcomes(learner), _handed_in(learner)
    known = known_lessons(outcomes)
    lessons = {
        slug: replace(
            _lesson_progress(found[quiz_name(slug)], found[guided_name(slug)], len(lesson.guides)),
            handed_in=slug in handed_in,
            known=slug in known,
        )
        for slug, lesson in LESSONS.items()
    }
    # A player who has been placed is not sent to learn a flor that their table does not play.
    spared = FLOR if known and not learner.house_rules().flor else None
    ahead = [slug for slug, done in lessons.items() if done.needed and slug != spared]
    exams = [outcome.data for outcome in outcomes if outcome.activity == EXAM]
    exam = max(exams, key=lambda result: result["right"] / result["total"], default=None)
    passed = exam is not None and exam["passed"]

    activity = next((name for name in recent if _page_of(name)), None)
    page = _page_of(activity) if activity else None
    onward = [*ahead, EXAM] if not passed else [PRACTICE]
    if page in lessons and lessons[page].complete:
        later = [slug for slug in ahead if LESSONS[slug].notebook > LESSONS[page].notebook]
        page, activity = (later or onward)[0], None
    elif any(o.activity == page and o.position > touched[page] for o in outcomes) or (
        page is None and any(not name.startswith(_NOT_WORK) for name in recent)
    ):
        page, activity = onward[0], None
    return Progress(lessons, page, activity, ahead, exam)
