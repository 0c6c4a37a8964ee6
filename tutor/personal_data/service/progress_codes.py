"""The codes that carry a guest's progress to another device."""

from sqlalchemy import select

from tutor.classroom.accounts.service.typed_codes import derive_code, grouped, normalise
from tutor.learners import event_log
from tutor.learners.school import School
from tutor.personal_data.service.merging import bring_work
from tutor.store.models import LearnerRow

LENGTH = 12  # 60 bits


def issue_code(school: School, learner_id: str, request: str) -> str:
    """It replaces any earlier one, but the same `request` again gives the same code.

    Only a keyed hash is stored, so it cannot be shown later.
    """
    code = derive_code(school, "new code", f"{learner_id}/{request}", LENGTH)
    with school.database.writing() as connection:
        event_log.add_learner(connection, learner_id, school.clock())
        hashed = {LearnerRow.code_hash: school.derive("code", code)}
        connection.update(LearnerRow, hashed, LearnerRow.id == learner_id)
    return grouped(code)


def redeem_code(school: School, typed: str, bringing: str | None) -> str | None:
    """The code's owner, if any. The work of the learner `bringing` is added to theirs."""
    with school.database.writing() as connection:
        hashed = school.derive("code", normalise(typed))
        owner = connection.scalar(select(LearnerRow.id).where(LearnerRow.code_hash == hashed))
        if owner and bringing:
            bring_work(connection, bringing, owner, school.clock())
    return owner
