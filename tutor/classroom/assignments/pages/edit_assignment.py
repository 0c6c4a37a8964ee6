"""Changing an assignment, or deleting it."""

from dataclasses import replace

from tutor.classroom.assignments.model.content import AssignmentContent, hands_content
from tutor.classroom.assignments.pages.assignment_page import AssignmentPage
from tutor.classroom.assignments.pages.new_assignment import MISFIT
from tutor.classroom.assignments.pages.settings_form import (
    read_rules,
    read_settings,
    rules_fields,
    settings_fields,
    title_field,
)
from tutor.classroom.assignments.service.assignments import delete_assignment, revise
from tutor.classroom.assignments.service.gradebook import read_gradebook
from tutor.coach.adviser import SolvedCoach
from tutor.course.model.teacher_questions import under
from tutor.engine.rules import Rules
from tutor.text.messages import RefusedError, say, tr
from tutor.ui.forms import submit, sure
from tutor.ui.html import Node, el

_RUNNING = tr(
    "Those who are working see a change at once. For them a new time limit counts from when you "
    "save, and a shorter one leaves at least a minute."
)


def _replanned(content: AssignmentContent, rules: Rules, seed: str) -> AssignmentContent:
    if rules == content.rules:
        return content
    if content.deals:
        return hands_content(len(content.deals), seed, rules, SolvedCoach())
    slots = [slot._replace(own=slot.own and under(slot.own, rules)) for slot in content.slots]
    if any(old.own and not new.own for old, new in zip(content.slots, slots, strict=True)):
        raise RefusedError(MISFIT)
    return replace(content, rules=rules, slots=tuple(slots))


class EditAssignmentPage(AssignmentPage):
    """An assignment's settings, to change, and its button to delete it."""

    def do_save(self) -> str:
        old = self.assignment
        seed = self.school.derive("deals", old.id)[:16]
        content = _replanned(old.content, read_rules(self, old.content.rules), seed)
        revise(self.room, old, content, read_settings(self, old.settings))
        return f"{self.url}?done=saved"

    def do_delete(self) -> str:
        delete_assignment(self.room, self.assignment)
        return f"{self.class_url}?done=deleted"

    def draw(self) -> Node:
        old = self.assignment
        works = read_gradebook(self.room, [old.id]).works[0]
        begun = any(work.attempts for work in works)
        fixed = el("p.fine", tr("Someone has begun, so the house rules cannot change."))
        form = self.form(
            "box.stack.slim",
            title_field(self, say(old.title, self.lang)),
            settings_fields(self, old.settings, old.content.is_quiz, bool(old.content.lesson)),
            el("p.fine", _RUNNING) if any(work.under_way for work in works) else None,
            fixed if begun else rules_fields(self, old.content.rules),
            submit(tr("Save"), self.do_save, "primary"),
            sure(tr("Delete this assignment"), tr("Its answers and marks go too."), self.do_delete),
        )
        return self.inner_page((old.title, self.url), tr("Settings"), form)
