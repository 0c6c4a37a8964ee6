"""A whole class's work, and what it adds up to: marks, skills and common mistakes."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import func, select

from tutor.classroom.assignments.model.assignment import Assignment
from tutor.classroom.assignments.model.attempts import StudentWork
from tutor.classroom.assignments.model.marks import MarkColumn, MarkSheet, mark_of
from tutor.classroom.assignments.model.skill_results import Share, item_shares, skill_marks
from tutor.classroom.assignments.service.past_attempts import AskedQuestion, read_past_attempt
from tutor.classroom.assignments.service.student_work import read_assignments, read_works
from tutor.classroom.classes.model.students import Student
from tutor.classroom.classes.service.classes import Classroom
from tutor.classroom.classes.service.students import read_students
from tutor.course.model.lessons import SKILLS
from tutor.store.models import AssignmentRow, AttemptRow
from tutor.store.session import Session


class CommonMistake(NamedTuple):
    """A mistake in a quiz, with how many students made it and a question that one made it on."""

    students: int
    example: AskedQuestion
    key: str  # names it within its assignment


@dataclass(frozen=True, slots=True)
class Gradebook:
    """Every student's work on some of a class's assignments."""

    room: Classroom
    students: list[Student]
    assignments: list[Assignment]
    works: list[list[StudentWork]]  # by assignment, then by student

    def _sheet(self, columns: list[MarkColumn]) -> MarkSheet:
        return MarkSheet(self.room.scale, [student.person for student in self.students], columns)

    def by_assignment(self) -> MarkSheet:
        pairs = zip(self.assignments, self.works, strict=True)
        return self._sheet([MarkColumn(one.title, [*map(mark_of, works)]) for one, works in pairs])

    def by_skill(self) -> MarkSheet:
        tested = {skill for one in self.assignments for skill in one.skills.values()}
        skills = [skill for skill in SKILLS if skill in tested]
        rows = [skill_marks(works, skills) for works in zip(*self.works, strict=True)]
        return self._sheet(
            [MarkColumn(SKILLS[s].title, [row[at] for row in rows]) for at, s in enumerate(skills)]
        )


def _assignments(
    session: Session, room: Classroom, ids: Collection[str] | None
) -> list[Assignment]:
    only = [] if ids is None else [AssignmentRow.id.in_(ids)]
    return read_assignments(session, AssignmentRow.class_id == room.id, *only)


def read_gradebook(room: Classroom, ids: Collection[str] | None = None) -> Gradebook:
    """The class's work on these assignments, or on all."""
    with room.school.database.reading() as session:
        students, assignments = read_students(session, room), _assignments(session, room, ids)
        works = read_works(session, assignments, [s.id for s in students], room.school.clock())
    return Gradebook(room, students, assignments, works)


def count_done(room: Classroom, ids: Collection[str]) -> tuple[int, list[tuple[Assignment, int]]]:
    """How many students the class has, and how many have done each assignment, oldest first.

    The database counts who began. Only the attempts that were not handed in need the clock.
    """
    now, key, done = room.school.clock(), AttemptRow.assignment_id, []
    firsts = select(key, func.count()).where(key.in_(ids), AttemptRow.number == 1).group_by(key)
    unfinished = key.in_(ids), AttemptRow.finished_at.is_(None)
    with room.school.database.reading() as session:
        begun = dict(session.execute(firsts).all())
        still_open = session.execute(select(key, AttemptRow.student_id).where(*unfinished)).all()
        for one in _assignments(session, room, ids):
            students = [student for assignment, student in still_open if assignment == one.id]
            works = read_works(session, [one], students, now)[0] if students else []
            done.append((one, begun.get(one.id, 0) - sum(bool(work.under_way) for work in works)))
        return len(room.student_ids(session)), done


def skill_shares(book: Gradebook) -> dict[str, Share]:
    """How the class did on each skill, over the answers given in the attempts that count."""
    shares: dict[str, Share] = {}
    for assignment, works in zip(book.assignments, book.works, strict=True):
        by_item = item_shares(assignment, works)
        for item, skill in assignment.skills.items():
            earned, answered = shares.get(skill, (0, 0))
            shares[skill] = Share(earned + by_item[item].earned, answered + by_item[item].answered)
    return {skill: share for skill, share in shares.items() if share.answered}


def common_mistakes(book: Gradebook, most: int, only: str | None = None) -> list[CommonMistake]:
    """The mistakes that most students made, in any attempt, in a book of one assignment."""
    (assignment,), (works,) = book.assignments, book.works
    skills = assignment.skills
    made: defaultdict[str, dict[str, tuple[int, int]]] = defaultdict(dict)
    for student, work in zip(book.students, works, strict=True):
        for attempt in work.attempts:
            for item, _, mistake, _ in attempt.results:
                if mistake and item in skills:
                    made[f"{skills[item]}-{mistake}"].setdefault(student.id, (attempt.number, item))
    found, wanted = [], [key for key in made if only in (None, key)]
    for key in sorted(wanted, key=lambda key: (-len(made[key]), key))[:most]:
        who, (number, item) = min(made[key].items())
        past = read_past_attempt(book.room.school.learner(who), assignment.id, number)
        found += [CommonMistake(len(made[key]), ask, key) for ask in past.questions[item:][:1]]
    return found
