"""How accurately a class played its assigned hands, and which errors it made most."""

from collections import defaultdict
from typing import NamedTuple

from tutor.classroom.assignments.model.marks import counted_attempt
from tutor.classroom.assignments.service.gradebook import Gradebook
from tutor.classroom.assignments.service.past_attempts import assigned_name
from tutor.review.model.judged_hand import Scorecard
from tutor.review.service.stored_reviews import read_scorecards


class CommonError(NamedTuple):
    """A kind of bad move, with how many students made it and how often."""

    kind: str
    students: int
    times: int
    example: tuple[str, str, int]  # the worst: a student, their hand's review and its decision


class Unjudged(NamedTuple):
    """An attempt with a finished hand that is still to be judged."""

    student: str
    assignment: str
    number: int  # of the attempt


class ClassPlay(NamedTuple):
    """The scorecards of a class's judged hands."""

    scorecards: dict[str, dict[str, Scorecard]]  # by student, then by name
    unjudged: list[Unjudged]  # one for each finished hand that has no review yet

    def of(self, student: str | None = None) -> list[Scorecard]:
        """One student's, or everyone's."""
        owners = [student] if student else list(self.scorecards)
        return [
            scorecard for owner in owners for scorecard in self.scorecards.get(owner, {}).values()
        ]

    def common_errors(self) -> list[CommonError]:
        """The errors that most students made come first."""
        made = defaultdict(list)
        for student, scorecards in self.scorecards.items():
            for name, scorecard in scorecards.items():
                for kind, at, verdict in scorecard.errors:
                    made[kind].append((-verdict, student, name, at))
        found = [
            CommonError(kind, len({case[1] for case in cases}), len(cases), min(cases)[1:])
            for kind, cases in made.items()
        ]
        return sorted(found, key=lambda error: (-error.students, -error.times, error.kind))


def read_class_play(book: Gradebook) -> ClassPlay:
    """How a class played the deals that are not void, in the attempts that count."""
    wanted = {
        (student.id, assigned_name(assignment.id, attempt.number, result.item)): Unjudged(
            student.id, assignment.id, attempt.number
        )
        for assignment, works in zip(book.assignments, book.works, strict=True)
        for student, work in zip(book.students, works, strict=True)
        if assignment.content.deals and (attempt := counted_attempt(work))
        for result in attempt.results
        if result.item not in assignment.voided
    }
    play = ClassPlay({}, [])
    if not wanted:
        return play
    students, names = (list(set(column)) for column in zip(*wanted, strict=True))
    with book.room.school.database.reading() as session:
        found = read_scorecards(session, students, names)
    for (student, name), attempt_of in wanted.items():
        if (student, name) in found:
            play.scorecards.setdefault(student, {})[name] = found[student, name]
        else:
            play.unjudged.append(attempt_of)
    return play
