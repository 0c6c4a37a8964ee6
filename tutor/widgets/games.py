"""`Tutor`'s hands and matches against bots."""

from ipywidgets import DOMWidget

from tutor.classroom.assignments.widgets import (
    AssignedGuidedHands,
)
from tutor.course.model.lessons import find_lesson
from tutor.practice.service import SavedGuides
from tutor.practice.widgets.guided_hands import GuidedHands
from tutor.practice.widgets.practice_match import PracticeMatch
from tutor.study.service.progress import guided_name
from tutor.ui.panel import Panel
from tutor.widgets.base import TutorBase


class GameMethods(TutorBase):
    def guided(self, lesson: str) -> DOMWidget:
        """The lesson's guided hands."""
        context, guides = self._context, find_lesson(lesson).guides
        if self._is_assigned(lesson):
            return Panel(AssignedGuidedHands(context, guides))
        journal = context.journal(guided_name(lesson))
        return Panel(GuidedHands(context, SavedGuides(journal, context.coach, guides)))

    def practice(self) -> DOMWidget:
        """A match against bots, for two, four or six."""
        return Panel(PracticeMatch(self._context))
