"""Assigning work: a class's first tab, the form of an assignment's settings, and editing it."""

import secrets
from collections.abc import Callable
from datetime import datetime
from functools import cached_property, partial

from tutor.classroom.accounts.pages import SAVED
from tutor.classroom.assignments.model.assignment import (
    HANDS_TITLE,
    REST_OF_MINUTE,
    TITLE,
    Assignment,
    AssignmentSettings,
    Counts,
    Solutions,
    lesson_title,
    quiz_title,
)
from tutor.classroom.assignments.model.content import (
    AssignmentContent,
    hands_content,
    lesson_content,
    quiz_content,
    with_rules,
)
from tutor.classroom.assignments.model.deals import MAX_DEALS
from tutor.classroom.assignments.pages.assignment_page import (
    AssignmentPage,
    assignment_url,
    latest_assignments,
)
from tutor.classroom.assignments.pages.labels import (
    COUNTS,
    HANDS_MARKED,
    HINTS_MARKED,
    SOLUTIONS,
    content_words,
    due_words,
)
from tutor.classroom.assignments.service.assignments import (
    BEGUN,
    assign,
    delete_assignment,
    revise,
    usual_rules,
)
from tutor.classroom.assignments.service.gradebook import count_done
from tutor.classroom.classes.pages.class_page import ClassPage, task
from tutor.coach.adviser import SolvedCoach
from tutor.course.model.chapter import Chapter
from tutor.course.model.final_exam import EXAM_COVER, EXAM_TITLE, exam_slots
from tutor.course.model.lessons import LESSONS
from tutor.course.pages.fault_notices import notices_for_teacher
from tutor.course.pages.tiles import CUSTOM_COVER
from tutor.course.service.custom_lessons import (
    CustomLesson,
    find_custom_lesson,
    list_custom_lessons,
)
from tutor.engine.cards import Cards
from tutor.engine.rules import CHOICES, Rules, parse_rules
from tutor.store.errors import found
from tutor.text.house_rules import HOUSE_RULES
from tutor.text.messages import Message, RefusedError, joined, say, tr, trn
from tutor.ui.forms import hidden, link, request_field, submit, sure
from tutor.ui.html import Node, el
from tutor.ui.page_frame import fan

MAX_ATTEMPTS, MAX_MINUTES = 20, 600
_OPENS, _DUE, _MINUTES, _ATTEMPTS = tr("Opens"), tr("Due"), tr("Minutes allowed"), tr("Attempts")
_DEALS = tr("Number of deals")
_RUNNING = tr(
    "Those who are working see a change at once. For them a new time limit counts from when you "
    "save, and a shorter one leaves at least a minute."
)


def number(low: int, high: int) -> dict[str, object]:
    """The attributes of a field for a whole number."""
    return {"type": "number", "inputmode": "numeric", "min": low, "max": high}


def title_field(page: ClassPage, title: str) -> Node:
    return page.field(TITLE, "title", title, required=True)


def settings_fields(
    page: ClassPage, settings: AssignmentSettings, quiz: bool, lesson: bool
) -> list[Node | None]:
    """The fields of those settings that mean something for this kind of work."""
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
    """The due time that was typed. The whole of its minute is in time."""
    due = page.time("due", label, before)
    if due is None or due == before:
        return due
    return due.replace(second=0, microsecond=0) + REST_OF_MINUTE


def read_settings(page: ClassPage, before: AssignmentSettings) -> AssignmentSettings:
    return AssignmentSettings(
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
    selects = []
    for name, rule in HOUSE_RULES.items():
        options: dict[object, Message] = {v: rule.choices[v].label for v in CHOICES[name]}
        selects.append(page.select(rule.label, name, options, rule.value(rules)))
    return selects


def rules_fields(page: ClassPage, rules: Rules) -> Node:
    """The house rules, folded away while they are the usual ones."""
    selects, changed = rule_selects(page, rules), read_rules(page, rules) != Rules()
    return el("details", el("summary", tr("House rules")), el(".stack", selects), open=changed)


def read_rules(page: ClassPage, before: Rules) -> Rules:
    return parse_rules({n: page.chosen(n, v, getattr(before, n)) for n, v in CHOICES.items()})


class EditAssignmentPage(AssignmentPage):
    def do_save(self) -> str:
        old = self.assignment
        seed = self.school.derive("deals", old.id)[:16]
        content = with_rules(old.content, read_rules(self, old.content.rules), seed, SolvedCoach())
        revise(self.room, old, content, read_settings(self, old.settings))
        return f"{self.url}?done=saved"

    def do_delete(self) -> str:
        delete_assignment(self.room, self.assignment)
        return f"{self.class_url}?done=deleted"

    def draw(self) -> Node:
        old = self.assignment
        works = self.read_book().works[0]
        begun = any(work.attempts for work in works)
        form = self.form(
            "box.stack.slim",
            title_field(self, say(old.title, self.lang)),
            settings_fields(self, old.settings, old.content.is_quiz, bool(old.content.lesson)),
            el("p.fine", _RUNNING) if any(work.under_way for work in works) else None,
            el("p.fine", BEGUN) if begun else rules_fields(self, old.content.rules),
            submit(tr("Save"), self.do_save, "primary"),
            sure(tr("Delete this assignment"), tr("Its answers and marks go too."), self.do_delete),
        )
        return self.inner_page((old.title, self.url), tr("Settings"), form)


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


_SURVEY_S = 5  # how long a teacher's page waits for a notebook that was just saved to be run


def _how_marked(lesson: CustomLesson) -> Message:
    try:
        questions = len(lesson.slots())
    except RefusedError as refusal:
        return refusal.message
    reading = tr("No quiz: it counts as done when handed in.")
    return trn("{n} question", "{n} questions", questions) if questions else reading


def _assigns(label: Message, do: Callable[[str], str], slug: str, title: object) -> Node:
    return submit(label, partial(do, slug), aria_label=joined(label, title, by=": "))


def _offer(cover: Cards, title: object, blurb: Message, *actions: Node) -> Node:
    words = el("span", el("b", title), el("span", blurb))
    return el(".box.stack", el(".tile.bare", fan(cover), words), el(".row", *actions))


class ClassAssignmentsPage(ClassPage):
    NOTICES = {**SAVED, "deleted": tr("Deleted.")}  # noqa: RUF012

    def _assign(self, content: AssignmentContent, title: Message, exam: bool = False) -> str:
        settings = AssignmentSettings(say(title, self.lang), hints=bool(content.lesson), exam=exam)
        key = assign(self.room, self.typed("request"), content, settings)
        return f"{assignment_url(self, key)}?done=assigned"

    def do_quiz(self, slug: str) -> str:
        chapter = found(LESSONS.get(slug))
        title = quiz_title(chapter.title)
        return self._assign(quiz_content(chapter, usual_rules(self.room)), title)

    def do_lesson(self, slug: str) -> str:
        chapter = found(LESSONS.get(slug))
        title = lesson_title(chapter.title)
        return self._assign(lesson_content(chapter, usual_rules(self.room)), title)

    def do_exam(self) -> str:
        rules = usual_rules(self.room)
        return self._assign(AssignmentContent(rules, exam_slots(rules)), EXAM_TITLE, exam=True)

    def do_own(self, slug: str) -> str:
        own = found(find_custom_lesson(self.request, slug, _SURVEY_S))
        content = AssignmentContent(usual_rules(self.room), own.slots(), lesson=slug)
        return self._assign(content, lesson_title(own.title))

    def _row(self, assignment: Assignment, done: int, students: int) -> Node:
        due = due_words(assignment.settings.due_at, self.room)
        details = joined(content_words(assignment.content), due, by=" · ")
        standing = el("span.standing", tr("{n} of {total} done", n=done, total=students))
        return task(assignment.title, details, assignment_url(self, assignment.id), standing)

    def _ready_made(self, chapter: Chapter) -> Node:
        quiz = _assigns(tr("Assign quiz"), self.do_quiz, chapter.slug, chapter.title)
        lesson = _assigns(tr("Assign lesson"), self.do_lesson, chapter.slug, chapter.title)
        return _offer(chapter.cover, chapter.title, chapter.blurb, quiz, lesson)

    def _exam(self) -> Node:
        blurb = tr("Every lesson, with no hints. The course is closed while it is being sat.")
        return _offer(EXAM_COVER, EXAM_TITLE, blurb, submit(tr("Assign the exam"), self.do_exam))

    def _own_lessons(self) -> list[Node]:
        folder, boxes = list_custom_lessons(self.request, _SURVEY_S), []
        for slug, own in folder.lessons.items():
            give = _assigns(tr("Assign lesson"), self.do_own, slug, own.title)
            preview = link(tr("Preview"), f"/lessons/{slug}")
            boxes.append(_offer(CUSTOM_COVER, own.title, _how_marked(own), preview, give))
        notices = notices_for_teacher(self.school, folder)
        if not boxes and not notices:
            return []
        heading = el("h2", tr("Your own lessons"))
        return [heading, *notices, self.form("columns", request_field(), boxes)]

    def draw(self) -> Node:
        shown, older = latest_assignments(self)
        students, done = count_done(self.room, shown)
        rows = [self._row(assignment, count, students) for assignment, count in done]
        roster = el("a", tr("Add your students"), href=f"{self.class_url}/students")
        one_click = tr("One click opens it to the class. You can change its settings after.")
        course = [*map(self._ready_made, LESSONS.values()), self._exam()]
        return self.tab_page(
            "",
            not students and el("p.coach", tr("This class is empty."), " ", roster),
            el(".tasks", rows[::-1]) if rows else None,
            older,
            el("h2", tr("Assign something")),
            el(
                ".row",
                link(tr("Compose a quiz"), f"{self.class_url}/compose", "primary"),
                link(tr("Set practice hands"), f"{self.class_url}/deal", "primary"),
            ),
            *self._own_lessons(),
            el("h2", tr("The course")),
            el("p.quiet", one_click),
            self.form("columns", request_field(), course),
        )
