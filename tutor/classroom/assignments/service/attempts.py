"""Starting an attempt, saving its answers and handing it in, each checked in its transaction."""

from tutor.classroom.assignments.model.attempts import Attempt, ItemResult, StudentWork
from tutor.classroom.assignments.service.exam_lock import open_exams
from tutor.classroom.assignments.service.student_work import locked_work, one_work
from tutor.learners import feeds, unpaid
from tutor.learners.event_log import START, Entry
from tutor.learners.journal import Journal
from tutor.learners.learner import Learner
from tutor.match.model.events import HAND_OVER
from tutor.questions.service import ANSWER
from tutor.store.errors import NotFoundError
from tutor.store.models import AttemptRow
from tutor.store.session import Session
from tutor.text.messages import RefusedError, tr

QUESTIONS, HANDS = "questions", "hands"
HINT, _READ = "hint", "read"
_OVER = tr("This attempt is over, so that did not count. What you had saved has been marked.")
_IN_EXAM = tr("You have an exam under way. Everything else is closed until it ends.")


def activity_prefix(assignment: str) -> str:
    return f"work/{assignment}/"


def activity_name(assignment: str, number: int, part: str) -> str:
    """The activity that stores one part of an attempt, such as its `QUESTIONS` or `HANDS`."""
    return f"{activity_prefix(assignment)}{number}/{part}"


def save_attempt(session: Session, student: str, work: StudentWork, attempt: Attempt) -> None:
    """Stores an attempt, and tells the pages that follow it. `work` is as it was before."""
    row = AttemptRow(assignment_id=work.assignment.id, student_id=student, **attempt._asdict())
    times = AttemptRow.touched_at, AttemptRow.finished_at, AttemptRow.paused_s
    session.upsert(row, *times, AttemptRow.results)
    news = [feeds.WORK + work.assignment.id]
    if attempt.finished_at or not work.under_way:
        news.append(feeds.STUDENT + student)
    if work.settings.exam and not work.being_sat:
        news.append(feeds.DOOR)
    feeds.announce(session, news)


def start_attempt(learner: Learner, assignment: str, number: int) -> None:
    """Starts the attempt that the page offered, so an old page or a double tap spends none."""
    with learner.database.writing() as session:
        work = locked_work(session, learner, assignment)
        if work.under_way or number <= len(work.attempts):
            return
        if open_exams(session, [learner.id], work.now):
            raise RefusedError(_IN_EXAM)
        if work.upcoming:
            raise RefusedError(tr("This has not opened yet."))
        if work.closed:
            raise RefusedError(tr("The deadline has passed."))
        if not work.attempts_left:
            raise RefusedError(tr("You have no attempts left."))
        for last in work.attempts[-1:]:  # so that no extension can reopen it
            save_attempt(session, learner.id, work, last._replace(finished_at=work.ended_at(last)))
        attempt = Attempt(len(work.attempts) + 1, work.now, work.now, None, [])
        save_attempt(session, learner.id, work, attempt)


def return_to_exam(learner: Learner, assignment: str) -> None:
    """Notes that an exam is being sat again as its page opens, and not only at the next answer."""
    with learner.database.writing() as session:
        work = locked_work(session, learner, assignment)
        if work.under_way and not work.overdue:  # only to look must not make it late
            save_attempt(session, learner.id, work, work.under_way._replace(touched_at=work.now))


def hand_in(learner: Learner, assignment: str, number: int) -> None:
    """Ends an attempt before its last item."""
    with learner.database.writing() as session:
        work = locked_work(session, learner, assignment)
        if work.under_way and work.under_way.number == number:
            ended = work.under_way._replace(finished_at=work.now)
            save_attempt(session, learner.id, work, ended)
            unpaid.look_again(session, activity_prefix(assignment), learner_id=learner.id)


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

    def _check(self, session: Session, entries: list[Entry]) -> None:
        try:
            self.work = locked_work(session, self.learner, self._assignment)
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
        save_attempt(session, self.learner.id, self.work, self._saved)

    def _commit(self, entries: list[Entry]) -> None:
        super()._commit(entries)
        self.work.attempts[self._number - 1] = self._saved
