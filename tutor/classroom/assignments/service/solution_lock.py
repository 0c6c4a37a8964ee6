"""Keeping an assigned notebook's own page from giving away its teacher's answers."""

from tutor.classroom.assignments.model.assignment import Solutions
from tutor.classroom.assignments.model.attempts import StudentWork
from tutor.classroom.assignments.service.student_work import read_assignments, read_works
from tutor.learners.learner import Learner
from tutor.store.models import AssignmentRow, StudentRow


def _keeps_secret(work: StudentWork) -> bool:
    if not any(slot.own for slot in work.assignment.content.slots):
        return False
    if work.open or work.upcoming or work.settings.solutions is Solutions.NEVER:
        return True
    return any(map(work.withheld, work.attempts)) if work.attempts else not work.due_for_all


def locking_path(learner: Learner, lesson: str) -> str | None:
    """Where to answer the lesson's own questions, if they may not be practised yet.

    A guest could be any student, so every class's assignments hold for guests.
    """
    with learner.database.reading() as session:
        student = session.get(StudentRow, learner.id)
        theirs = [AssignmentRow.class_id == student.class_id] if student else []
        given = read_assignments(
            session, AssignmentRow.plan["lesson"].as_string() == lesson, *theirs
        )
        works = read_works(session, given, [learner.id], learner.clock()) if given else []
    secret = (work.assignment.id for (work,) in works[::-1] if _keeps_secret(work))
    return next((f"/work/{key}" if student else "/join" for key in secret), None)
