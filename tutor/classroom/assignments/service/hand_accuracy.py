"""How accurately a class played its assigned hands, and which errors it made most."""

from collections import defaultdict
from typing import NamedTuple

from tutor.classroom.assignments.model.assignment import Assignment
from tutor.classroom.assignments.model.attempts import Attempt
from tutor.classroom.assignments.model.marks import counted_attempt
from tutor.classroom.assignments.service.attempts import activity_name
from tutor.classroom.assignments.service.gradebook import Gradebook
from tutor.classroom.assignments.service.past_attempts import read_past_attempt
from tutor.coach.advice import Coach
from tutor.learners.learner import Learner
from tutor.review.model.judged_hand import HandReview, Tally
from tutor.review.service.stored_reviews import Judging, read_reviews, read_tallies
from tutor.store import models, rows
from tutor.store.session import Session


class CommonLapse(NamedTuple):
    kind: str
    students: int
    times: int
    example: tuple[str, str, int]  # the worst: a student, their hand's review and its decision


class Unjudged(NamedTuple):
    student: str
    assignment: str
    number: int  # of the attempt


class ClassPlay(NamedTuple):
    tallies: dict[str, dict[str, Tally]]  # by student, then by name
    unjudged: list[Unjudged]  # one for each finished hand that has no review yet

    def of(self, student: str | None = None) -> list[Tally]:
        """One student's, or everyone's."""
        owners = [student] if student else list(self.tallies)
        return [tally for owner in owners for tally in self.tallies.get(owner, {}).values()]

    def common_lapses(self) -> list[CommonLapse]:
        """By how many students made each."""
        made = defaultdict(list)
        for student, tallies in self.tallies.items():
            for name, tally in tallies.items():
                for kind, at, verdict in tally.lapses:
                    made[kind].append((-verdict, student, name, at))
        found = [
            CommonLapse(kind, len({case[1] for case in cases}), len(cases), min(cases)[1:])
            for kind, cases in made.items()
        ]
        return sorted(found, key=lambda lapse: (-lapse.students, -lapse.times, lapse.kind))


def read_class_play(book: Gradebook) -> ClassPlay:
    """Over the deals that are not void, in the attempts that count."""
    wanted = {
        (student.id, assigned_name(given.id, attempt.number, result.item)): Unjudged(
            student.id, given.id, attempt.number
        )
        for given, works in zip(book.assignments, book.works, strict=True)
        for student, work in zip(book.students, works, strict=True)
        if given.content.deals and (attempt := counted_attempt(work))
        for result in attempt.results
        if result.item not in given.voided
    }
    play = ClassPlay({}, [])
    if not wanted:
        return play
    students, names = (list(set(column)) for column in zip(*wanted, strict=True))
    with book.room.school.database.reading() as connection:
        found = read_tallies(connection, learner_id=students, activity=names)
    for (student, name), attempt_of in wanted.items():
        if (student, name) in found:
            play.tallies.setdefault(student, {})[name] = found[student, name]
        else:
            play.unjudged.append(attempt_of)
    return play


def judged_deals(learner: Learner, given: Assignment, attempt: Attempt) -> dict[int, HandReview]:
    """Those of one attempt that have been judged, by their place."""
    names = [assigned_name(given.id, attempt.number, i) for i in range(len(given.content.deals))]
    found = read_reviews(learner, names)
    return {index: found[name] for index, name in enumerate(names) if name in found}


def assigned_name(assignment: str, number: int, index: int) -> str:
    return activity_name(assignment, number, f"review/{index}")


class AttemptJudging(Judging):
    """Judges the first play of each finished deal of an attempt, for the teacher to see."""

    def __init__(self, learner: Learner, coach: Coach, assignment: str, number: int) -> None:
        self._assignment = assignment
        plays = read_past_attempt(learner, assignment, number).plays
        hands = {assigned_name(assignment, number, index): play for index, play in plays.items()}
        super().__init__(learner, coach, hands)

    def _belongs(self, connection: Session) -> bool:
        return rows.lock(connection, models.assignments, shared=True, id=self._assignment)
