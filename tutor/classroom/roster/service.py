"""Importing a list's people into a class, in one transaction."""

import secrets
from collections.abc import Sequence

from tutor.classroom.accounts.model import Person
from tutor.classroom.classes import service as classes
from tutor.classroom.classes.model import name_in_class
from tutor.classroom.roster.model.import_plan import UNANSWERED, Answers, ImportPlan, plan_import
from tutor.text.messages import RefusedError


def import_people(
    room: classes.Classroom, people: Sequence[Person], answers: Answers | None = None
) -> ImportPlan:
    """Returns what was done. Students who were there keep their work and their code."""
    with room.school.database.writing() as session:
        room.lock(session)
        known = classes.read_students(session, room)
        plan = plan_import(known, people, answers or {})
        if any(duplicate.same is None for duplicate in plan.duplicates):
            raise RefusedError(UNANSWERED)
        renamed = set()
        for before, after, _ in plan.known:
            if after != before:
                classes.save_student(session, after)
            if name_in_class(before.person) != name_in_class(after.person):
                renamed.add(after.id)
        batch = secrets.token_hex(12)  # with the place after it, namesakes keep the list's order
        new = {f"{batch}{place:08x}": person for place, person in plan.new.items()}
        classes.enrol(session, room, new, len(known))
        classes.number_namesakes(session, room, {*new, *renamed})
    return plan
