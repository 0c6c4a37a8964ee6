"""What a list of a class's assignments needs, without reading everyone's answers."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import func, select

from tutor.store.models import assignments, attempts
from tutor.store.session import Session


def assignment_ids(connection: Session, class_id: str) -> list[str]:
    """Oldest first."""
    query = select(assignments.c.id).where(assignments.c.class_id == class_id)
    return list(connection.scalars(query.order_by(assignments.c.created_at, assignments.c.title)))


def count_begun(connection: Session, ids: Sequence[str]) -> dict[str, int]:
    """How many students have an attempt at each assignment."""
    query = (
        select(attempts.c.assignment_id, func.count().label("begun"))
        .where(attempts.c.assignment_id.in_(ids), attempts.c.number == 1)
        .group_by(attempts.c.assignment_id)
    )
    return {row.assignment_id: row.begun for row in connection.execute(query)}


def not_handed_in(connection: Session, ids: Sequence[str]) -> dict[str, list[str]]:
    """By assignment, the students with an open attempt. Its time may have run out."""
    query = select(attempts.c.assignment_id, attempts.c.student_id).where(
        attempts.c.assignment_id.in_(ids), attempts.c.finished_at.is_(None)
    )
    found = defaultdict(list)
    for assignment, student in connection.execute(query):
        found[assignment].append(student)
    return found
