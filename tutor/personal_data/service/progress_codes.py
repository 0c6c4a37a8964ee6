"""The codes that carry a guest's progress to another device."""

from sqlalchemy import select

from tutor.classroom.accounts.service import derive_code, grouped, normalise
from tutor.learners import event_log
from tutor.learners.school import School
from tutor.personal_data.service.merging import bring_work
from tutor.store.models import LearnerRow

LENGTH = 12  # 60 bits


def issue_code(school: School, learner_id: str, request: str) -> str:
    """A new code, which replaces any earlier one. The same `request` again gives the same code.

    Only a keyed hash is stored, so it cannot be shown later.
    """
    code = derive_code(school, "new code", f"{learner_id}/{request}", LENGTH)
    with school.database.writing() as session:
        event_log.add_learner(session, learner_id, school.clock())
        hashed = {LearnerRow.code_hash: school.derive("code", code)}
        session.update(LearnerRow, hashed, LearnerRow.id == learner_id)
    return grouped(code)


def redeem_code(school: School, typed: str, bringing: str | None) -> str | None:
    """The code's owner, if any. The work of the learner `bringing` is added to theirs."""
    with school.database.writing() as session:
        hashed = school.derive("code", normalise(typed))
        owner = session.scalar(select(LearnerRow.id).where(LearnerRow.code_hash == hashed))
        if owner and bringing:
            bring_work(session, bringing, owner, school.clock())
    return owner
