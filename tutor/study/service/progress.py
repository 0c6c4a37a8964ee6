"""How far a learner has got, and where they left off."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from tutor.classroom.assignments.model.attempts import Attempt, StudentWork
from tutor.classroom.assignments.service.student_work import all_work
from tutor.course.model.lessons import FLOR, LESSONS
from tutor.learners import event_log as queries
from tutor.learners.event_log import START, Entry
from tutor.learners.event_summaries import WORTH_KEEPING, keep_summary, read_summary
from tutor.learners.learner import RULES, Learner
from tutor.match.model.events import HAND_OVER
from tutor.questions.model.quiz import pass_mark
from tutor.questions.service import ANSWER
from tutor.review.service.entered_hands import ENTERED_HANDS
from tutor.store.session import Session
from tutor.study.service.answer_history import EXAM, PLACEMENT, SKILL, known_lessons, read_outcomes

PRACTICE = "practice"
_NOT_WORK = (RULES, "brought/")
_ROUNDS, _LEFT_OFF = "rounds", "left_off"  # summaries
_FIELDS = {"length": int, "correct": bool, "index": int}


def quiz_name(lesson: str) -> str:
    return f"quiz/{lesson}"


def guided_name(lesson: str) -> str:
    return f"guided/{lesson}"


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


class _Summed(NamedTuple):
    """An activity's rounds. Summing one twice changes nothing, so the latest is read again."""

    latest: int  # the position of its start
    best: Sequence[int] = ()  # of a quiz
    played: Sequence[int] = ()  # of guided hands
    answered: int = 0
    questions: int = 0

    def then(self, position: int, round_: list[Entry]) -> "_Summed":
        setup, best = round_[0].data, self.best
        marks = [entry.data["correct"] for entry in round_ if entry.kind == ANSWER]
        if len(marks) == setup["length"] and (
            not best or sum(marks) * best[1] > best[0] * len(marks)
        ):
            best = sum(marks), len(marks)
        ended = [setup["index"] for entry in round_ if entry.kind == HAND_OVER]
        return _Summed(position, best, [*{*self.played, *ended}], len(marks), setup["length"] or 0)


def _add_up(connection: Session, learner: str) -> tuple[dict[str, _Summed], int]:
    """Each lesson's quiz and hands and the two tests, and how many events a summary would spare."""
    names = [name(slug) for slug in LESSONS for name in (quiz_name, guided_name)]
    kept = read_summary(connection, learner, _ROUNDS)
    sums = {name: _Summed(*summed) for name, summed in kept.items()}
    firsts = {name: summed.latest for name, summed in sums.items()}
    kinds, names = [START, ANSWER, HAND_OVER], [*names, PLACEMENT, EXAM]
    rows = queries.digest_of(connection, learner, kinds, _FIELDS, names, firsts)
    rounds: list[tuple[str, int, list[Entry]]] = []
    for activity, position, kind, _, *values in rows:
        if kind == START:
            rounds.append((activity, position, []))
        rounds[-1][2].append(Entry(kind, dict(zip(_FIELDS, values, strict=True))))
    for activity, position, entries in rounds:
        sums[activity] = sums.get(activity, _Summed(position)).then(position, entries)
    return sums, sum(len(one) for name, at, one in rounds if at < sums[name].latest)


def _sum_rounds(learner: Learner) -> dict[str, _Summed]:
    with learner.database.reading() as connection:
        sums, spared = _add_up(connection, learner.id)
    if spared >= WORTH_KEEPING:  # afresh, since a code may just have brought earlier rounds
        keep_summary(learner, _ROUNDS, lambda connection: _add_up(connection, learner.id)[0])
    return sums


def _lesson_progress(slug: str, sums: Mapping[str, _Summed]) -> LessonProgress:
    quiz, guided = (sums.get(name(slug), _Summed(0)) for name in (quiz_name, guided_name))
    best, hands = (quiz.best[0], quiz.best[1]) if quiz.best else None, len(LESSONS[slug].guides)
    return LessonProgress(
        quiz.answered, quiz.questions, best, min(len(guided.played), hands), hands
    )


def lessons_done(learner: Learner) -> list[str]:
    """On their own, and not as an assignment."""
    sums = _sum_rounds(learner)
    return [slug for slug in LESSONS if _lesson_progress(slug, sums).done]


def _page_of(activity: str) -> str | None:
    group, _, name = activity.partition("/")
    if group == "drill":
        kind = name.split("+")[0]
        return next((s for s, c in LESSONS.items() if any(k.id == kind for k in c.all_kinds)), None)
    if group == PRACTICE:
        return PRACTICE
    if activity in (ENTERED_HANDS, PLACEMENT, EXAM):
        return activity
    return name if name in LESSONS and not activity.startswith(SKILL) else None


def _left_off(learner: Learner) -> str | None:
    """Their latest activity that has a page to go back to, or else any that was work."""
    with learner.database.reading() as connection:
        kept, now = read_summary(connection, learner.id, _LEFT_OFF), learner.clock().timestamp()
    found, since = (kept["activity"], kept["at"]) if kept and kept["at"] <= now else (None, 0)
    times = []
    for activity, _, at in queries.in_pages(learner.database, queries.latest(learner.id)):
        if at.timestamp() < since:
            break
        times.append(at.timestamp())
        if _page_of(activity):
            found = activity
            break
        found = found or (None if activity.startswith(_NOT_WORK) else activity)
    if sum(time < times[0] for time in times) >= WORTH_KEEPING:
        keep_summary(learner, _LEFT_OFF, lambda _: {"activity": found, "at": times[0]})
    return found


def finishes_lesson(work: StudentWork, attempt: Attempt) -> bool:
    """A mark that is still hidden must not show through the home page."""
    plan, voided = work.assignment.content, work.assignment.voided
    marks = [r.credit for r in attempt.results if r.item < len(plan.slots) and r.item not in voided]
    failed = not work.withheld(attempt) and sum(marks) < pass_mark(len(marks))
    return len(attempt.results) == plan.size and not failed


def _handed_in(learner: Learner) -> set[str | None]:
    return {
        work.assignment.content.lesson
        for work in all_work(learner)
        if any(finishes_lesson(work, attempt) for attempt in work.attempts)
    }


def read_progress(learner: Learner) -> Progress:
    sums, latest = _sum_rounds(learner), _left_off(learner)
    outcomes, handed_in = read_outcomes(learner), _handed_in(learner)
    known = known_lessons(outcomes)
    lessons = {
        slug: replace(
            _lesson_progress(slug, sums), handed_in=slug in handed_in, known=slug in known
        )
        for slug in LESSONS
    }
    # A player who has been placed is not sent to learn a flor that their table does not play.
    spared = FLOR if known and not learner.house_rules().flor else None
    ahead = [slug for slug, done in lessons.items() if done.needed and slug != spared]
    exams = [outcome.data for outcome in outcomes if outcome.activity == EXAM]
    exam = max(exams, key=lambda result: result["right"] / result["total"], default=None)
    passed = exam is not None and exam["passed"]

    page = _page_of(latest) if latest else None
    activity = latest if page else None
    onward = [*ahead, EXAM] if not passed else [PRACTICE]
    if page in lessons and lessons[page].complete:
        later = [slug for slug in ahead if LESSONS[slug].notebook > LESSONS[page].notebook]
        page, activity = (later or onward)[0], None
    elif any(o.activity == page and o.position > sums[page].latest for o in outcomes) or (
        page is None and latest
    ):
        page, activity = onward[0], None
    return Progress(lessons, page, activity, ahead, exam)
