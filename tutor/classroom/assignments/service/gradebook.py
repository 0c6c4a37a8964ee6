"""A class's work, and what it adds up to: marks, skills and common mistakes."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tutor.classroom.assignments.model.assignment import Assignment
from tutor.classroom.assignments.model.attempts import StudentWork
from tutor.classroom.assignments.model.marks import Mark, MarkColumn, MarkSheet
from tutor.classroom.assignments.service.past_attempts import AskedQuestion, read_past_attempt
from tutor.classroom.assignments.service.student_work import read_assignments, read_works
from tutor.classroom.classes.service.classes import Classroom
from tutor.classroom.classes.service.students import Student, read_students
from tutor.course.model.lessons import SKILLS


class Share(NamedTuple):
    earned: float
    answered: int


class CommonMistake(NamedTuple):
    students: int
    example: AskedQuestion
    key: str  # names it within its assignment


@dataclass(frozen=True, slots=True)
class Gradebook:
    room: Classroom
    students: list[Student]
    assignments: list[Assignment]
    works: list[list[StudentWork]]  # by assignment, then by student

    def _table(self, columns: list[MarkColumn]) -> MarkSheet:
        return MarkSheet(self.room.scale, [student.person for student in self.students], columns)

    def by_assignment(self) -> MarkSheet:
        return self._table(
            [
                MarkColumn(assignment.title, [work.mark for work in works])
                for assignment, works in zip(self.assignments, self.works, strict=True)
            ]
        )

    def by_skill(self) -> MarkSheet:
        """Of finished work. As in a mark, a question left unanswered earns nothing."""
        earned = [defaultdict[str, float](float) for _ in self.students]
        asked = [Counter[str]() for _ in self.students]
        awaited = [set[str]() for _ in self.students]  # in work that they have not missed
        tested = set[str]()
        for assignment, works in zip(self.assignments, self.works, strict=True):
            skills = _skills(assignment)
            each = Counter(skills.values())
            tested.update(each)
            for index, work in enumerate(works):
                if work.under_way:
                    awaited[index].update(each)
                elif attempt := work.counted:
                    asked[index].update(each)
                    for item, credit, *_ in attempt.results:
                        if item in skills:
                            earned[index][skills[item]] += credit
                elif not work.missed:
                    awaited[index].update(each)

        def mark(index: int, skill: str) -> Mark:
            if asked[index][skill]:
                return Mark(earned[index][skill] / asked[index][skill])
            return Mark(absent=skill not in awaited[index])

        everyone = range(len(self.students))
        return self._table(
            [
                MarkColumn(SKILLS[skill].title, [mark(index, skill) for index in everyone])
                for skill in SKILLS
                if skill in tested
            ]
        )


def read_gradebook(room: Classroom, **only: str | list[str]) -> Gradebook:
    """`id=` keeps it to one assignment, or to some."""
    with room.school.database.reading() as connection:
        students = read_students(connection, room)
        assignments = read_assignments(connection, class_id=room.id, **only)
        works = read_works(connection, assignments, [s.id for s in students], room.school.clock())
    return Gradebook(room, students, assignments, works)


def _skills(assignment: Assignment) -> dict[int, str]:
    """Of each question that counts."""
    items = (item for item in range(assignment.content.size) if item not in assignment.voided)
    return {item: skill for item in items if (skill := assignment.content.skill(item))}


def skill_shares(book: Gradebook) -> dict[str, Share]:
    """Over the questions that were answered, in the attempts that count."""
    shares: dict[str, Share] = {}
    for assignment, works in zip(book.assignments, book.works, strict=True):
        by_item = item_shares(assignment, works)
        for item, skill in _skills(assignment).items():
            earned, answered = shares.get(skill, (0, 0))
            shares[skill] = Share(earned + by_item[item].earned, answered + by_item[item].answered)
    return {skill: share for skill, share in shares.items() if share.answered}


def item_shares(assignment: Assignment, works: Sequence[StudentWork]) -> list[Share]:
    credits: list[list[float]] = [[] for _ in range(assignment.content.size)]
    for attempt in filter(None, (work.counted for work in works)):
        for result in attempt.results:
            credits[result.item].append(result.credit)
    return [Share(sum(earned), len(earned)) for earned in credits]


def common_mistakes(book: Gradebook, most: int, only: str | None = None) -> list[CommonMistake]:
    """In a book of one assignment, over every attempt, by how many students made each."""
    (assignment,), (works,) = book.assignments, book.works
    skills = _skills(assignment)
    made: defaultdict[str, dict[str, tuple[int, int]]] = defaultdict(dict)
    for student, work in zip(book.students, works, strict=True):
        for attempt in work.attempts:
            for item, _, mistake, _ in attempt.results:
                if mistake and item in skills:
                    made[f"{skills[item]}-{mistake}"].setdefault(student.id, (attempt.number, item))
    found, wanted = [], [key for key in made if only in (None, key)]
    for key in sorted(wanted, key=lambda key: (-len(made[key]), key))[:most]:
        who, (number, item) = min(made[key].items())
        review = read_past_attempt(book.room.school.learner(who), assignment.id, number)
        found += [CommonMistake(len(made[key]), ask, key) for ask in review.questions[item:][:1]]
    return found
