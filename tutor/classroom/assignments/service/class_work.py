"""A class's assignments as a list, with how many students have done each."""

from collections.abc import Sequence
from typing import NamedTuple

from tutor.classroom.assignments.model.assignment import Assignment
from tutor.classroom.assignments.service.student_work import read_assignments, read_works
from tutor.classroom.classes.service.classes import Classroom
from tutor.store import work_queries


class WorkList(NamedTuple):
    students: int
    done: list[tuple[Assignment, int]]  # oldest first


def assignment_ids(room: Classroom) -> list[str]:
    """Oldest first."""
    with room.school.database.reading() as connection:
        return work_queries.assignment_ids(connection, room.id)


def read_work_list(room: Classroom, ids: Sequence[str]) -> WorkList:
    """The database counts who began. Only attempts that were not handed in need the clock."""
    now, done = room.school.clock(), []
    with room.school.database.reading() as connection:
        begun = work_queries.count_begun(connection, ids)
        lock_open_table = work_queries.not_handed_in(connection, ids)
        for given in read_assignments(connection, class_id=room.id, id=list(ids)):
            students = lock_open_table.get(given.id)
            works = read_works(connection, [given], students, now)[0] if students else []
            done.append((given, begun.get(given.id, 0) - sum(bool(w.under_way) for w in works)))
        return WorkList(len(room.student_ids(connection)), done)
