"""Reading how far a learner has got in the lessons, and where they left off."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from tutor.classroom.assignments.model.attempts import Attempt, StudentWork
from tutor.classroom.assignments.service.student_work import all_work
from tutor.course.model.lessons import FLOR, LESSONS
from tutor.learners import event_log
from tutor.learners.event_log import START, Entry
from tutor.learners.event_summaries import WORTH_KEEPING, keep_summary, read_summary
from tutor.learners.learner import RULES, Learner
from tutor.match.model.events import HAND_OVER, LOADED, Play
from tutor.questions.model.quiz import pass_mark
from tutor.questions.service import ANSWER
from tutor.review.service.game_history import ENTERED_HANDS
from tutor.store.session import Session
from tutor.study.model.lesson_progress import LessonProgress, Progress
from tutor.study.service import answer_history
from tutor.study.service.answer_history import EXAM, PLACEMENT, SKILL

PRACTICE = "practice"
_ROUNDS, _LEFT_OFF = "rounds", "left_off"  # summaries
_FIELDS = {"length": int, "correct": bool, "index": int, LOADED: bool}


def quiz_name(lesson: str) -> str:
    """The activity of a lesson's quiz."""
    return f"quiz/{lesson}"


def guided_name(lesson: str) -> str:
    """The activity of a lesson's guided hands."""
    return f"guided/{lesson}"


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
        better = not best or sum(marks) * best[1] > best[0] * len(marks)
        if better and len(marks) == setup["length"]:
            best = sum(marks), len(marks)
        ended = [setup["index"] for entry in round_ if entry.kind == HAND_OVER]
        return _Summed(position, best, [*{*self.played, *ended}], len(marks), setup["length"] or 0)


def _in_rounds(digest: Iterable[Sequence[Any]]) -> list[tuple[str, int, list[Entry]]]:
    """Each round, after its activity and the position of its start."""
    rounds: list[tuple[str, int, list[Entry]]] = []
    for activity, position, kind, _, *values in digest:
        if kind == START:
            rounds.append((activity, position, []))
        rounds[-1][2].append(Entry(kind, dict(zip(_FIELDS, values, strict=True))))
    return rounds


def _add_up(session: Session, learner: str) -> tuple[dict[str, _Summed], int]:
    """Each lesson's quiz and hands and the two tests, and how many events a summary would spare."""
    names = [name(slug) for slug in LESSONS for name in (quiz_name, guided_name)]
    kept = read_summary(session, learner, _ROUNDS)
    sums = {name: _Summed(*summed) for name, summed in kept.items()}
    firsts = {name: summed.latest for name, summed in sums.items()}
    kinds, names = [START, ANSWER, HAND_OVER], [*names, PLACEMENT, EXAM]
    rows = event_log.digest_of(session, learner, kinds, _FIELDS, names, firsts)
    rounds = _in_rounds(rows)
    for activity, position, entries in rounds:
        sums[activity] = sums.get(activity, _Summed(position)).then(position, entries)
    return sums, sum(len(one) for name, at, one in rounds if at < sums[name].latest)


def _sum_rounds(learner: Learner) -> dict[str, _Summed]:
    with learner.database.reading() as session:
        sums, spared = _add_up(session, learner.id)
    if spared >= WORTH_KEEPING:  # afresh, since a code may just have brought earlier rounds
        keep_summary(learner, _ROUNDS, lambda session: _add_up(session, learner.id)[0])
    return sums


def _lesson_progress(
    slug: str, sums: Mapping[str, _Summed], handed_in: bool = False, known: bool = False
) -> LessonProgress:
    quiz, guided = (sums.get(name(slug), _Summed(0)) for name in (quiz_name, guided_name))
    best, hands = (quiz.best[0], quiz.best[1]) if quiz.best else None, len(LESSONS[slug].guides)
    played = min(len(guided.played), hands)
    return LessonProgress(quiz.answered, quiz.questions, best, played, hands, handed_in, known)


def lessons_done(learner: Learner) -> list[str]:
    """The lessons that they have done on their own, and not as an assignment."""
    sums = _sum_rounds(learner)
    return [slug for slug in LESSONS if _lesson_progress(slug, sums).done]


def is_done_here(learner: Learner, slug: str) -> bool:
    """Whether the lesson is done even without the rounds that a file had any part in."""
    kinds, names = [START, ANSWER, Play.kind, HAND_OVER], [quiz_name(slug), guided_name(slug)]
    with learner.database.reading() as session:
        rows = event_log.digest_of(session, learner.id, kinds, _FIELDS, names, {})
    sums: dict[str, _Summed] = {}
    for activity, position, entries in _in_rounds(rows):
        if not any(entry.data[LOADED] for entry in entries):
            sums[activity] = sums.get(activity, _Summed(position)).then(position, entries)
    return _lesson_progress(slug, sums).done


def _page_of(activity: str) -> str | None:
    group, _, name = activity.partition("/")
    if group == "drill":
        kinds, *place = name.split("/")
        if place:  # a step of a lesson
            return place[0] if place[0] in LESSONS else None
        kind = kinds.split("+")[0]
        return next((s for s, c in LESSONS.items() if any(k.id == kind for k in c.all_kinds)), None)
    if group == PRACTICE:
        return PRACTICE
    if activity in (ENTERED_HANDS, PLACEMENT, EXAM):
        return activity
    return name if name in LESSONS and not activity.startswith(SKILL) else None


def _left_off(learner: Learner) -> str | None:
    """Their latest activity that has a page to go back to, or else any that was work."""
    with learner.database.reading() as session:
        kept, now = read_summary(session, learner.id, _LEFT_OFF), learner.clock().timestamp()
    found, since = (kept["activity"], kept["at"]) if kept and kept["at"] <= now else (None, 0)
    times = []
    for activity, _, at in event_log.in_pages(learner.database, event_log.latest(learner.id)):
        if at.timestamp() < since:
            break
        times.append(at.timestamp())
        if _page_of(activity):
            found = activity
            break
        found = found or (None if activity == RULES else activity)
    if sum(time < times[0] for time in times) >= WORTH_KEEPING:
        keep_summary(learner, _LEFT_OFF, lambda _: {"activity": found, "at": times[0]})
    return found


def finishes_lesson(work: StudentWork, attempt: Attempt) -> bool:
    """Whether this attempt puts its lesson behind them. A hidden mark never counts against it."""
    content, voided = work.assignment.content, work.assignment.voided
    quiz = (result for result in attempt.results if result.item < len(content.slots))
    marks = [result.credit for result in quiz if result.item not in voided]
    failed = not work.withheld(attempt) and sum(marks) < pass_mark(len(marks))
    return len(attempt.results) == content.size and not failed


def read_progress(learner: Learner) -> Progress:
    """Their progress, from its stored summaries and whatever is newer."""
    sums, latest = _sum_rounds(learner), _left_off(learner)
    tests, works = answer_history.read_finished_tests(learner), all_work(learner)
    behind = (work for work in works if any(finishes_lesson(work, a) for a in work.attempts))
    handed_in = {work.assignment.content.lesson for work in behind}
    known = answer_history.known_lessons(tests)
    lessons = {s: _lesson_progress(s, sums, s in handed_in, s in known) for s in LESSONS}
    # A player who has been placed is not sent to learn a flor that their table does not play.
    spared = FLOR if known and not learner.house_rules().flor else None
    ahead = [slug for slug, done in lessons.items() if done.needed and slug != spared]
    exams = [outcome.data for outcome in tests if outcome.activity == EXAM]
    exam = max(exams, key=lambda result: result["right"] / result["total"], default=None)

    page = _page_of(latest) if latest else None
    activity = latest if page else None
    onward = [PRACTICE] if exam and exam["passed"] else [*ahead, EXAM]
    finished = any(o.activity == page and o.position > sums[page].latest for o in tests)
    if page in lessons and lessons[page].complete:
        later = [slug for slug in ahead if LESSONS[slug].notebook > LESSONS[page].notebook]
        page, activity = (later or onward)[0], None
    elif finished or (page is None and latest):
        page, activity = onward[0], None
    return Progress(lessons, page, activity, ahead, exam)
