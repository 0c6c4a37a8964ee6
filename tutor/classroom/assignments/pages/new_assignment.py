"""The form for a new assignment, and the page that sets practice hands."""

import secrets
from functools import cached_property

from tutor.classroom.assignments.model.assignment import HANDS_TITLE, AssignmentSettings
from tutor.classroom.assignments.model.content import AssignmentContent, hands_content
from tutor.classroom.assignments.model.deals import MAX_DEALS
from tutor.classroom.assignments.pages.assignment_page import assignment_url
from tutor.classroom.assignments.pages.labels import (
    HANDS_MARKED,
    HINTS_MARKED,
)
from tutor.classroom.assignments.pages.settings_form import (
    number,
    read_rules,
    read_settings,
    rules_fields,
    settings_fields,
    title_field,
)
from tutor.classroom.assignments.service.assignments import assign, usual_rules
from tutor.classroom.classes.pages.class_page import ClassPage
from tutor.coach.adviser import SolvedCoach
from tutor.engine.rules import Rules
from tutor.text.messages import say, tr
from tutor.ui.forms import hidden, submit
from tutor.ui.html import Node, el

_DEALS = tr("Number of deals")


class NewAssignmentPage(ClassPage):
    """What the forms for a new assignment share: its settings and its house rules."""

    @cached_property
    def rules(self) -> Rules:
        return read_rules(self, usual_rules(self.room))

    def do_assign(self) -> str:
        raise NotImplementedError

    def _assign(self, content: AssignmentContent) -> str:
        settings = read_settings(self, AssignmentSettings(""))
        key = assign(self.room, self.typed("request"), content, settings)
        return f"{assignment_url(self, key)}?done=assigned"

    def _request(self) -> Node:
        return hidden("request", self.typed("request", secrets.token_hex(8)))

    def _settings(self, quiz: bool) -> Node:
        return el(
            ".box.stack",
            el("h2", tr("Settings")),
            settings_fields(self, AssignmentSettings("", hints=not quiz), quiz, lesson=False),
            rules_fields(self, self.rules),
            submit(tr("Assign it"), self.do_assign, "primary"),
        )


class NewHandsPage(NewAssignmentPage):
    """Assigns practice hands."""

    def do_assign(self) -> str:
        count = self.whole("count", _DEALS, 1, MAX_DEALS) or 1
        seed = self.school.derive("deals", f"{self.room.id}/{self.typed('request')}")[:16]
        return self._assign(hands_content(count, seed, self.rules, SolvedCoach()))

    def draw(self) -> Node:
        same = tr("Everyone gets the same deals against the computer, as mano and as pie in turn.")
        what = el(
            ".box.stack",
            title_field(self, say(HANDS_TITLE, self.lang)),
            self.field(_DEALS, "count", 4, required=True, **number(1, MAX_DEALS)),
            el("p", same),
            [el("p", line) for line in (*HANDS_MARKED, HINTS_MARKED)],
            el("p.fine", tr("The coach plays each deal first, so assigning takes a few seconds.")),
        )
        form = self.form("columns", self._request(), what, self._settings(quiz=False))
        return self.inner_page((self.room.name, self.class_url), HANDS_TITLE, form)
