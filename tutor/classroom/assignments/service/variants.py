"""The values that a teacher's functions gave, stored apart so that no list of marks reads them."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from random import Random

from sqlalchemy import func, select

from tutor.classroom.assignments.model.assignment import Assignment
from tutor.classroom.assignments.model.attempts import Attempt
from tutor.questions.model.question import Question, parse_question
from tutor.questions.model.quiz import Slot, own_slot
from tutor.store.database import Database
from tutor.store.models import AttemptRow, VariantsRow
from tutor.store.session import Session

Variants = Mapping[int, Sequence[Question]]  # by item; its slot holds the first


def store_variants(session: Session, assignment: str, variants: Variants) -> None:
    if variants:
        stored = {str(item): [*map(asdict, questions)] for item, questions in variants.items()}
        session.upsert(VariantsRow(assignment_id=assignment, questions=stored))


def read_variants(database: Database, assignment: str) -> Variants:
    """Of each item that has several."""
    with database.reading() as session:
        row = session.get(VariantsRow, assignment)
    stored = row.questions if row else {}
    return {int(item): [*map(parse_question, questions)] for item, questions in stored.items()}


def turn_of(database: Database, assignment: str, student: str, attempt: Attempt) -> int:
    """How many attempts at the assignment were begun before this one."""
    tied = (AttemptRow.started_at == attempt.started_at) & (AttemptRow.student_id < student)
    before = (AttemptRow.started_at < attempt.started_at) | tied
    with database.reading() as session:
        query = select(func.count()).where(AttemptRow.assignment_id == assignment, before)
        return session.scalar(query) or 0


def dealt_slots(database: Database, assignment: Assignment, turn: int) -> list[Slot]:
    """The slots, with the variants of this turn. None comes again until all have been dealt."""
    slots, dealt = list(assignment.content.slots), list[Question]()
    for item, questions in read_variants(database, assignment.id).items():
        lap, place = divmod(turn, len(questions))
        order = Random(f"{assignment.id}/{item}/{lap}").sample(questions, len(questions))
        # A function that is listed twice asks two things, if it can.
        dealt.append(min(order[place:] + order[:place], key=dealt.count))
        slots[item] = own_slot(dealt[-1])
    return slots
