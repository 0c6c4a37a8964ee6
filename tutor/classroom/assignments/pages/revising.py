"""Changing an assignment, or deleting it."""

from dataclasses import replace

from tutor.classroom.accounts.pages.teacher_page import (
    WORK_ROUTE,
    TeacherPage,
)
from tutor.classroom.assignments.model.plans import Plan, hands_plan
from tutor.classroom.assignments.pages import terms
from tutor.classroom.assignments.pages.drafts import MISFIT
from tutor.classroom.assignments.service.assignments import delete_assignment, revise
from tutor.classroom.assignments.service.gradebook import read_gradebook
from tutor.coach.adviser import SolvedCoach
from tutor.engine.rules import Rules
from tutor.learners.errors import RefusedError
from tutor.questions.model.teacher_questions import under
from tutor.text.messages import say, tr
from tutor.ui.forms import submit, sure
from tutor.ui.html import Node, el
from tutor.ui.page import Routes

_RUNNING = tr(
    "Those who are working see a change at once. For them a new time limit counts from when you "
    "save, and a shorter one leaves at least a minute."
)


def _replanned(plan: Plan, rules: Rules, seed: str) -> Plan:
    if rules == plan.rules:
        return plan
    if plan.deals:
        return hands_plan(len(plan.deals), seed, rules, SolvedCoach())
    slots = [slot._replace(own=slot.own and under(slot.own, rules)) for slot in plan.slots]
    if any(old.own and not new.own for old, new in zip(plan.slots, slots, strict=True)):
        raise RefusedError(MISFIT)
    return replace(plan, rules=rules, slots=tuple(slots))


class Revise(TeacherPage):
    def do_save(self) -> str:
        old = self.assignment
        seed = self.school.derive("deals", old.id)[:16]
        plan = _replanned(old.plan, terms.read_rules(self, old.plan.rules), seed)
        revise(self.room, old, plan, terms.read_terms(self, old.terms))
        return f"{self.work_url(old)}?done=saved"

    def do_delete(self) -> str:
        delete_assignment(self.room, self.assignment)
        return f"{self.class_url}?done=deleted"

    def draw(self) -> Node:
        old = self.assignment
        works = read_gradebook(self.room, id=old.id).works[0]
        begun = any(work.attempts for work in works)
        fixed = el("p.fine", tr("Someone has begun, so the house rules cannot change."))
        form = self.form(
            "box.stack.slim",
            terms.title_field(self, say(old.title, self.lang)),
            terms.terms_fields(self, old.terms, old.plan.is_quiz, bool(old.plan.lesson)),
            el("p.fine", _RUNNING) if any(work.under_way for work in works) else None,
            fixed if begun else terms.rules_fields(self, old.plan.rules),
            submit(tr("Save"), self.do_save, "primary"),
            sure(tr("Delete this assignment"), tr("Its answers and marks go too."), self.do_delete),
        )
        return self.inner_page((old.title, self.work_url(old)), tr("Settings"), form)


ROUTES: Routes = {WORK_ROUTE + "/settings": Revise}
