"""The settings of an assignment, as fields of a form."""

from dataclasses import replace
from datetime import datetime

from tutor.classroom.assignments.model.assignment import (
    REST_OF_MINUTE,
    AssignmentSettings,
    Counts,
    Solutions,
)
from tutor.classroom.assignments.pages.labels import COUNTS, SOLUTIONS
from tutor.classroom.assignments.service.assignments import TITLE
from tutor.classroom.classes.pages.class_page import ClassPage
from tutor.engine.rules import CHOICES, Rules, parse_rules
from tutor.text.house_rules import HOUSE_RULES, rule_value
from tutor.text.messages import Message, tr
from tutor.ui.html import Node, el

MAX_ATTEMPTS, MAX_MINUTES = 20, 600
_OPENS, _DUE, _MINUTES, _ATTEMPTS = tr("Opens"), tr("Due"), tr("Minutes allowed"), tr("Attempts")


def number(low: int, high: int) -> dict[str, object]:
    return {"type": "number", "inputmode": "numeric", "min": low, "max": high}


def title_field(page: ClassPage, title: str) -> Node:
    return page.field(TITLE, "title", title, required=True)


def settings_fields(
    page: ClassPage, settings: AssignmentSettings, quiz: bool, lesson: bool
) -> list[Node | None]:
    """Only those that mean something for this kind of work."""
    zone = page.room.zone.key.replace("_", " ")
    timing = tr("Times are those of {zone}. Left empty, it opens now and is never due.", zone=zone)
    attempts = el(
        ".pair",
        page.field(_ATTEMPTS, "attempts", settings.attempts, **number(1, MAX_ATTEMPTS)),
        page.select(tr("Which one counts"), "counts", COUNTS, settings.counts),
    )
    exam = tr("While it is being sat, the lessons and the coach are closed to them and to guests.")
    automatic = tr(
        "Automatic solutions show after each answer; those of an exam and of your own questions, "
        "once it has closed."
    )
    minutes = {"placeholder": tr("No limit"), **number(1, MAX_MINUTES)}
    solutions = page.select(tr("Solutions"), "solutions", SOLUTIONS, settings.solutions)
    return [
        el(
            ".pair",
            page.time_field(_OPENS, "opens", settings.opens_at),
            page.time_field(_DUE, "due", settings.due_at),
        ),
        el("p.fine", timing),
        page.tick(tr("Take late work, and flag it"), "late_work", settings.late_work),
        el(
            ".pair",
            page.field(_MINUTES, "minutes", settings.minutes, **minutes),
            solutions if quiz or lesson else None,
        ),
        el("p.fine", automatic) if quiz else None,
        attempts if quiz else None,
        page.tick(tr("Offer hints"), "hints", settings.hints),
        None if lesson else page.tick(tr("Exam mode"), "exam", settings.exam, exam),
    ]


def due_time(page: ClassPage, label: Message, before: datetime | None) -> datetime | None:
    """The whole of the minute that was typed is in time."""
    due = page.time("due", label, before)
    if due is None or due == before:
        return due
    return due.replace(second=0, microsecond=0) + REST_OF_MINUTE


def read_settings(page: ClassPage, before: AssignmentSettings) -> AssignmentSettings:
    return replace(
        before,
        title=page.typed("title"),
        opens_at=page.time("opens", _OPENS, before.opens_at),
        due_at=due_time(page, _DUE, before.due_at),
        late_work=page.is_ticked("late_work"),
        minutes=page.whole("minutes", _MINUTES, 1, MAX_MINUTES),
        attempts=page.whole("attempts", _ATTEMPTS, 1, MAX_ATTEMPTS) or 1,
        counts=page.chosen("counts", Counts, before.counts),
        hints=page.is_ticked("hints"),
        solutions=page.chosen("solutions", Solutions, before.solutions),
        exam=page.is_ticked("exam"),
    )


def rule_selects(page: ClassPage, rules: Rules) -> list[Node]:
    return [
        page.select(
            HOUSE_RULES[name].label,
            name,
            {value: rule_value(name, value) for value in values},
            getattr(rules, name),
        )
        for name, values in CHOICES.items()
    ]


def rules_fields(page: ClassPage, rules: Rules) -> Node:
    selects, changed = rule_selects(page, rules), read_rules(page, rules) != Rules()
    return el("details", el("summary", tr("House rules")), el(".stack", selects), open=changed)


def read_rules(page: ClassPage, before: Rules) -> Rules:
    return parse_rules({n: page.chosen(n, v, getattr(before, n)) for n, v in CHOICES.items()})
