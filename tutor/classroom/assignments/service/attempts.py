"""A student's attempts. Every limit is checked in the transaction that would break it."""

from collections.abc import Sequence
from datetime import datetime

from tutor.classroom.assignments.model.attempts import ABANDONED, Attempt, ItemResult, StudentWork
from tutor.classroom.assignments.service.student_work import read_assignments, read_work, read_works
from tutor.learners import event_log, feeds
from tutor.learners.event_log import START, Entry
from tutor.learners.journal import Journal
from tutor.learners.learner import Learner
from tutor.match.model.events import HAND_OVER
from tutor.questions.service.quizzes import ANSWER
from tutor.store import models, rows, unpaid
from tutor.store.errors import NotFoundError
from tutor.store.session import Session
from tutor.text.messages import RefusedError, tr

QUESTIONS, HANDS = "questions", "hands"
HINT, _READ = "hint", "read"
_OVER = tr("This attempt is over, so that did not count. What you had saved has been marked.")
IN_EXAM = tr("You have an exam under way. Everything else is closed until it ends.")


def activity_prefix(assignment: str) -> str:
    return f"work/{assignment}/"


def activity_name(assignment: str, number: int, part: str) -> str:
    return f"{activity_prefix(assignment)}{number}/{part}"


def all_work(learner: Learner) -> list[StudentWork]:
    with learner.database.reading() as connection:
        student = rows.find(connection, models.students, id=learner.id)
        found = read_assignments(connection, class_id=student.class_id) if student else []
        return [work for (work,) in read_works(connection, found, [learner.id], learner.clock())]


def one_work(learner: Learner, assignment: str) -> StudentWork:
    with learner.database.reading() as connection:
        return read_work(connection, assignment, learner.id, learner.clock())


def _works_of(
    connection: Session, pairs: list[tuple[str, str]], now: datetime
) -> dict[tuple[str, str], StudentWork]:
    """By student and assignment."""
    if not pairs:
        return {}
    found = read_assignments(connection, id=list({assignment for _, assignment in pairs}))
    students = list({student for student, _ in pairs})
    return {
        (student, work.assignment.id): work
        for works in read_works(connection, found, students, now)
        for student, work in zip(students, works, strict=True)
    }


def open_exams(connection: Session, students: Sequence[str], now: datetime) -> set[tuple[str, str]]:
    """Each of these students who has one under way, with its assignment."""
    works = _works_of(connection, event_log.unfinished_exams(connection, students), now)
    return {pair for pair, work in works.items() if work.under_way}


def exam_being_sat(connection: Session, now: datetime) -> bool:
    """By anyone, in any class."""
    works = _works_of(connection, event_log.sitting_exams(connection, now - ABANDONED), now)
    return any(work.being_sat for work in works.values())


def locked_work(connection: Session, learner: Learner, assignment: str) -> StudentWork:
    rows.lock(connection, models.students, id=learner.id)
    rows.lock(connection, models.assignments, shared=True, id=assignment)
    return read_work(connection, assignment, learner.id, learner.clock())


def save_attempt(connection: Session, student: str, work: StudentWork, attempt: Attempt) -> None:
    """`work` is as it was before."""
    values = attempt._asdict()
    key = {"assignment_id": work.assignment.id, "student_id": student}
    rows.put(connection, models.attempts, values, **key, number=values.pop("number"))
    news = [feeds.WORK + work.assignment.id]
    if attempt.finished_at or not work.under_way:
        news.append(feeds.STUDENT + student)
    if work.settings.exam and not work.being_sat:
        news.append(feeds.DOOR)
    feeds.announce(connection, news)


def start_attempt(learner: Learner, assignment: str, number: int) -> None:
    """`number` is the one that the page offered, so an old page or a double tap spends none."""
    with learner.database.writing() as connection:
        work = locked_work(connection, learner, assignment)
        if work.under_way or number <= len(work.attempts):
            return
        if open_exams(connection, [learner.id], work.now):
            raise RefusedError(IN_EXAM)
        if work.upcoming:
            raise RefusedError(tr("This has not opened yet."))
        if work.closed:
            raise RefusedError(tr("The deadline has passed."))
        if not work.attempts_left:
            raise RefusedError(tr("You have no attempts left."))
        for last in work.attempts[-1:]:  # so that no extension can reopen it
            save_attempt(
                connection, learner.id, work, last._replace(finished_at=work.ended_at(last))
            )
        attempt = Attempt(len(work.attempts) + 1, work.now, work.now, None, [])
        save_attempt(connection, learner.id, work, attempt)


def return_to_exam(learner: Learner, assignment: str) -> None:
    """It is being sat again from when its page is opened, and not only from the next answer."""
    with learner.database.writing() as connection:
        work = locked_work(connection, learner, assignment)
        if work.under_way and not work.overdue:  # only to look must not make it late
            save_attempt(connection, learner.id, work, work.under_way._replace(touched_at=work.now))


def hand_in(learner: Learner, assignment: str, number: int) -> None:
    """End an attempt before its last item."""
    with learner.database.writing() as connection:
        work = locked_work(connection, learner, assignment)
        if work.under_way and work.under_way.number == number:
            ended = work.under_way._replace(finished_at=work.now)
            save_attempt(connection, learner.id, work, ended)
            unpaid.look_again(connection, activity_prefix(assignment), learner_id=learner.id)


class AttemptJournal(Journal):
    """The questions or the hands of one attempt. `work` is as of the last read or write."""

    work: StudentWork

    def __init__(self, learner: Learner, assignment: str, number: int, part: str) -> None:
        super().__init__(learner, activity_name(assignment, number, part))
        self._assignment, self._number = assignment, number

    @property
    def attempt(self) -> Attempt:
        return self.work.attempts[self._number - 1]

    @property
    def cut_short(self) -> bool:
        """A complete attempt can still be looked through, and its hands played again."""
        complete = len(self.attempt.results) == self.work.assignment.content.size
        return not complete and self.work.ended_at(self.attempt) is not None

    def read(self) -> None:
        self.work = one_work(self.learner, self._assignment)
        super().read()

    def finish_reading(self) -> None:
        self.add(Entry(_READ, {}))

    def _result(self, entry: Entry, setup: Entry) -> ItemResult | None:
        content = self.work.assignment.content
        if entry.kind == ANSWER:
            data = entry.data
            return ItemResult(data["item"], int(data["correct"]), data["mistake"], data["hints"])
        if entry.kind == HAND_OVER:
            item, (mine, theirs) = len(content.slots) + setup.data["index"], entry.data["score"]
            if "credit" in entry.data and item < content.size:
                return ItemResult(item, entry.data["credit"], mine - theirs, entry.data["hints"])
        return ItemResult(0, 1, None, 0) if entry.kind == _READ else None

    def _check(self, connection: Session, entries: list[Entry]) -> None:
        try:
            self.work = locked_work(connection, self.learner, self._assignment)
        except NotFoundError:
            raise RefusedError(tr("Your teacher has removed this assignment.")) from None
        if self.cut_short:
            raise RefusedError(_OVER)
        self._saved = self.attempt
        if self.attempt.finished_at:
            return
        setup = entries[0] if entries[0].kind == START else self.entries[0]
        results = {result.item: result for result in self.attempt.results}
        for result in filter(None, (self._result(entry, setup) for entry in entries)):
            results.setdefault(result.item, result)  # only the first play counts
        now, done = self.work.now, len(results) == self.work.assignment.content.size
        self._saved = self.attempt._replace(
            touched_at=now, finished_at=now if done else None, results=list(results.values())
        )
        save_attempt(connection, self.learner.id, self.work, self._saved)

    def _commit(self, entries: list[Entry]) -> None:
        super()._commit(entries)
        self.work.attempts[self._number - 1] = self._saved
