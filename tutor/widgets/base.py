"""What every group of `Tutor`'s methods is given."""

from tutor.classroom.assignments.model.content import AssignmentContent
from tutor.ui.context import Context


class TutorBase:
    _context: Context
    _plan: AssignmentContent | None  # if the page is an attempt at an assignment

    def _is_assigned(self, lesson: str) -> bool:
        return self._plan is not None and self._plan.lesson == lesson
