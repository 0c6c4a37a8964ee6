"""The codes that carry a guest's progress to another device."""

from tutor.classroom.accounts.service.typed_codes import derive_code, grouped, normalise
from tutor.learners.school import School
from tutor.personal_data.service.merging import bring_work
from tutor.store import queries

LENGTH = 12  # 60 bits


def issue_code(school: School, learner_id: str, request: str) -> str:
    """It replaces any earlier one, but the same `request` again gives the same code.

    Only a keyed hash is stored, so it cannot be shown later.
    """
    code = derive_code(school, "new code", f"{learner_id}/{request}", LENGTH)
    with school.database.writing() as connection:
        queries.add_learner(connection, learner_id, school.clock())
        queries.set_code(connection, learner_id, school.derive("code", code))
    return grouped(code)


def redeem_code(school: School, typed: str, bringing: str | None) -> str | None:
    """The code's owner, if any. The work of the learner `bringing` is added to theirs."""
    with school.database.writing() as connection:
        owner = queries.find_by_code(connection, school.derive("code", normalise(typed)))
        if owner and bringing:
            bring_work(connection, bringing, owner, school.clock())
    return owner
