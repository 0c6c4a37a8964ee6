"""A whole class's work, and what it adds up to: marks, skills, mistakes and accuracy."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import func, select

from tutor.classroom.accounts.model import Person
from tutor.classroom.assignments.model import marks
from tutor.classroom.assignments.model.assignment import Assignment
from tutor.classroom.assignments.model.attempts import StudentWork
from tutor.classroom.assignments.model.marks import SKILL_TITLES, MarkColumn, MarkSheet, Share
from tutor.classroom.assignments.service import attempts
from tutor.classroom.assignments.service.student_work import read_assignments, read_works
from tutor.classroom.classes.model import Student
from tutor.classroom.classes.service import Classroom, read_students
from tutor.review.model.judged_hand import Scorecard
from tutor.review.service.stored_reviews import read_scorecards
from tutor.store.models import AssignmentRow, AttemptRow

Unjudged = tuple[str, str, int]  # a student, an assignment and their attempt's number


class CommonMistake(NamedTuple):
    """A mistake in a quiz, with how many students made it and a question that one made it on."""

    students: int
    example: attempts.AskedQuestion
    key: str  # names it within its assignment
    item: int  # of the example


@dataclass(frozen=True, slots=True)
class Gradebook:
    """Every student's work on some of a class's assignments."""

    room: Classroom
    students: list[Student]
    assignments: list[Assignment]
    works: list[list[StudentWork]]  # by assignment, then by student

    @property
    def people(self) -> list[Person]:
        return [student.person for student in self.students]

    def by_assignment(self) -> MarkSheet:
        pairs = zip(self.assignments, self.works, strict=True)
        columns = [MarkColumn(one.title, [*map(marks.mark_of, works)]) for one, works in pairs]
        return MarkSheet(self.room.scale, self.people, columns)

    def by_skill(self) -> MarkSheet:
        tested = {skill for one in self.assignments for skill in one.skills.values()}
        skills = [skill for skill in SKILL_TITLES if skill in tested]
        rows = [marks.skill_marks(works, skills) for works in zip(*self.works, strict=True)]
        columns = [MarkColumn(SKILL_TITLES[s], [r[i] for r in rows]) for i, s in enumerate(skills)]
        return MarkSheet(self.room.scale, self.people, columns)

    def skill_shares(self) -> dict[str, Share]:
        """How the class did on each skill, over the answers given in the attempts that count."""
        shares: dict[str, Share] = {}
        for assignment, works in zip(self.assignments, self.works, strict=True):
            by_item = marks.item_shares(assignment, works)
            for item, skill in assignment.skills.items():
                (earned, answered), more = shares.get(skill, (0, 0)), by_item[item]
                shares[skill] = Share(earned + more.earned, answered + more.answered)
        return {skill: share for skill, share in shares.items() if share.answered}


def read_gradebook(room: Classroom, ids: Collection[str] | None = None) -> Gradebook:
    only = [] if ids is None else [AssignmentRow.id.in_(ids)]
    with room.school.database.reading() as session:
        students = read_students(session, room)
        assignments = read_assignments(session, AssignmentRow.class_id == room.id, *only)
        works = read_works(session, assignments, [s.id for s in students], room.school.clock())
    return Gradebook(room, students, assignments, works)


def count_done(room: Classroom, ids: Collection[str]) -> tuple[int, list[tuple[Assignment, int]]]:
    """The class's size, and how many have done each assignment. It reads only unfinished work."""
    now, key, done = room.school.clock(), AttemptRow.assignment_id, []
    firsts = select(key, func.count()).where(key.in_(ids), AttemptRow.number == 1).group_by(key)
    chosen = AssignmentRow.class_id == room.id, AssignmentRow.id.in_(ids)
    unfinished = key.in_(ids), AttemptRow.finished_at.is_(None)
    with room.school.database.reading() as session:
        begun = dict(session.execute(firsts).all())
        still_open = session.execute(select(key, AttemptRow.student_id).where(*unfinished)).all()
        for one in read_assignments(session, *chosen):
            students = [student for assignment, student in still_open if assignment == one.id]
            works = read_works(session, [one], students, now)[0] if students else []
            done.append((one, begun.get(one.id, 0) - sum(bool(work.under_way) for work in works)))
        return len(room.student_ids(session)), done


def common_mistakes(book: Gradebook, most: int, only: str | None = None) -> list[CommonMistake]:
    """The mistakes that most students made, in any attempt, in a book of one assignment.

    All the wrong answers to one written question count as one mistake.
    """
    (assignment,), (works,) = book.assignments, book.works
    skills = assignment.skills
    made: defaultdict[str, dict[str, tuple[int, int]]] = defaultdict(dict)
    for student, work in zip(book.students, works, strict=True):
        for attempt in work.attempts:
            for item, _, mistake, _ in attempt.results:
                if mistake and item in skills:
                    key = f"{skills[item]}-{mistake}" if skills[item] else f"question-{item + 1}"
                    made[key].setdefault(student.id, (attempt.number, item))
    found, wanted = [], [key for key in made if only in (None, key)]
    for key in sorted(wanted, key=lambda key: (-len(made[key]), key))[:most]:
        who, (number, item) = min(made[key].items())
        past = attempts.read_past_attempt(book.room.school.learner(who), assignment.id, number)
        found += [
            CommonMistake(len(made[key]), ask, key, item) for ask in past.questions[item:][:1]
        ]
    return found


class CommonError(NamedTuple):
    kind: str
    students: int
    times: int
    example: tuple[str, str, int]  # the worst: a student, their hand's review and its decision


class ClassPlay(NamedTuple):
    """The scorecards of a class's judged hands."""

    scorecards: dict[str, dict[str, Scorecard]]  # by student, then by name
    unjudged: list[Unjudged]  # one for each finished hand that has no review yet

    def of(self, student: str | None = None) -> list[Scorecard]:
        """One student's, or everyone's."""
        owners = [student] if student else list(self.scorecards)
        return [one for owner in owners for one in self.scorecards.get(owner, {}).values()]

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
    wanted = {}
    for assignment, works in zip(book.assignments, book.works, strict=True):
        for student, work in zip(book.students, works, strict=True):
            if assignment.content.deals and (attempt := marks.counted_attempt(work)):
                for result in work.not_void(attempt):
                    name = attempts.assigned_name(assignment.id, attempt.number, result.item)
                    wanted[student.id, name] = student.id, assignment.id, attempt.number
    play = ClassPlay({}, [])
    if not wanted:
        return play
    students, names = (list(set(column)) for column in zip(*wanted, strict=True))
    with book.room.school.database.reading() as session:
        found = read_scorecards(session, students, names)
    for (owner, name), attempt_of in wanted.items():
        if (owner, name) in found:
            play.scorecards.setdefault(owner, {})[name] = found[owner, name]
        else:
            play.unjudged.append(attempt_of)
    return play
