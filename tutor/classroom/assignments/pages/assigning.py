"""Assigning work: a class's first tab, the form of an assignment's settings, and editing it."""

import secrets
from collections.abc import Callable
from functools import cached_property, partial

from tutor.classroom.accounts.pages import SAVED
from tutor.classroom.assignments.model.assignment import (
    HANDS_TITLE,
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
    notebook_content,
    quiz_content,
)
from tutor.classroom.assignments.model.deals import MAX_DEALS
from tutor.classroom.assignments.pages import labels
from tutor.classroom.assignments.pages.assignment_page import AssignmentPage, WorkPage
from tutor.classroom.assignments.service import assignments
from tutor.classroom.assignments.service.gradebook import count_done
from tutor.classroom.assignments.service.variants import Variants
from tutor.classroom.classes.pages import ClassPage, task
from tutor.coach.adviser import SolvedCoach
from tutor.course.model.chapter import Chapter
from tutor.course.model.final_exam import EXAM_COVER, EXAM_TITLE, exam_slots
from tutor.course.model.lessons import LESSONS
from tutor.course.pages.fault_notices import notices_for_teacher
from tutor.course.pages.tiles import CUSTOM_COVER
from tutor.course.service import custom_lessons
from tutor.engine.cards import Cards
from tutor.engine.rules import CHOICES, Rules, parse_rules
from tutor.store.errors import found
from tutor.text.house_rules import HOUSE_RULES
from tutor.text.messages import Message, RefusedError, joined, say, tr, trn
from tutor.ui.forms import Action, hidden, link, request_field, submit, sure
from tutor.ui.html import Node, el
from tutor.ui.page_frame import fan

MAX_ATTEMPTS, MAX_MINUTES = 20, 600
_SURVEY_S = 5  # how long a teacher's page waits for a notebook that was just saved to be run
_OPENS, _DUE, _MINUTES, _ATTEMPTS = tr("Opens"), tr("Due"), tr("Minutes allowed"), tr("Attempts")
_DEALS = tr("Number of deals")
_TIMES = tr("Times are those of {zone}. Left empty, it opens now and is never due.")
_EXAM = tr("While it is being sat, the lessons and the coach are closed to them and to guests.")
_AUTOMATIC = tr(
    "Automatic solutions show after each answer; those of an exam and of your own questions, "
    "once it has closed."
)
_RUNNING = tr(
    "Those who are working see a change at once. For them a new time limit counts from when you "
    "save, and a shorter one leaves at least a minute."
)


def rule_selects(page: ClassPage, rules: Rules) -> list[Node]:
    selects = []
    for name, rule in HOUSE_RULES.items():
        options: dict[object, Message] = {v: rule.choices[v].label for v in CHOICES[name]}
        selects.append(page.select(rule.label, name, options, rule.value(rules)))
    return selects


def read_rules(page: ClassPage, before: Rules) -> Rules:
    return parse_rules({n: page.chosen(n, v, getattr(before, n)) for n, v in CHOICES.items()})


class SettingsForm(WorkPage):
    """A page with the fields of an assignment's settings."""

    def title_field(self, title: str) -> Node:
        return self.field(TITLE, "title", title, required=True)

    def settings_fields(
        self, settings: AssignmentSettings, quiz: bool, lesson: bool
    ) -> list[Node | None]:
        """The fields of those settings that mean something for this kind of work."""
        tries = self.number_field(_ATTEMPTS, "attempts", settings.attempts, 1, MAX_ATTEMPTS)
        counts = self.select(tr("Which one counts"), "counts", labels.COUNTS, settings.counts)
        minutes = self.number_field(
            _MINUTES, "minutes", settings.minutes, 1, MAX_MINUTES, placeholder=tr("No limit")
        )
        opens = self.time_field(_OPENS, "opens", settings.opens_at)
        solutions = self.select(tr("Solutions"), "solutions", labels.SOLUTIONS, settings.solutions)
        return [
            el(".pair", opens, self.time_field(_DUE, "due", settings.due_at)),
            el("p.fine", _TIMES.given(zone=self.room.zone.key.replace("_", " "))),
            self.tick(tr("Take late work, and flag it"), "late_work", settings.late_work),
            el(".pair", minutes, solutions if quiz or lesson else None),
            el("p.fine", _AUTOMATIC) if quiz or lesson else None,
            el(".pair", tries, counts) if quiz else None,
            self.tick(tr("Offer hints"), "hints", settings.hints),
            None if lesson else self.tick(tr("Exam mode"), "exam", settings.exam, _EXAM),
        ]

    def read_settings(self, before: AssignmentSettings) -> AssignmentSettings:
        return AssignmentSettings(
            title=self.typed("title"),
            opens_at=self.time("opens", _OPENS, before.opens_at),
            due_at=self.due_time(_DUE, before.due_at),
            late_work=self.is_ticked("late_work"),
            minutes=self.whole("minutes", _MINUTES, 1, MAX_MINUTES),
            attempts=self.whole("attempts", _ATTEMPTS, 1, MAX_ATTEMPTS) or 1,
            counts=self.chosen("counts", Counts, before.counts),
            hints=self.is_ticked("hints"),
            solutions=self.chosen("solutions", Solutions, before.solutions),
            exam=self.is_ticked("exam"),
        )

    def rules_fields(self, rules: Rules) -> Node:
        """The house rules, folded away while they are the usual ones."""
        selects, changed = rule_selects(self, rules), read_rules(self, rules) != Rules()
        return el("details", el("summary", tr("House rules")), el(".stack", selects), open=changed)

    @cached_property
    def rules(self) -> Rules:
        """Those of a new assignment."""
        return read_rules(self, assignments.usual_rules(self.room))

    def kept_request(self) -> Node:
        return hidden("request", self.typed("request", secrets.token_hex(8)))

    def new_settings(self, assign: Action, quiz: bool) -> Node:
        return el(
            ".box.stack",
            el("h2", tr("Settings")),
            self.settings_fields(AssignmentSettings("", hints=not quiz), quiz, lesson=False),
            self.rules_fields(self.rules),
            submit(tr("Assign it"), assign, "primary"),
        )

    def assign(
        self,
        content: AssignmentContent,
        settings: AssignmentSettings | None = None,
        variants: Variants | None = None,
    ) -> str:
        """With the settings in the form, unless it is given others."""
        settings = settings or self.read_settings(AssignmentSettings(""))
        key = assignments.assign(self.room, self.typed("request"), content, settings, variants)
        return f"{self.assignment_url(key)}?done=assigned"


class EditAssignmentPage(SettingsForm, AssignmentPage):
    def do_save(self) -> str:
        old = self.assignment
        seed = self.school.derive("deals", old.id)[:16]
        content = old.content.with_rules(read_rules(self, old.content.rules), seed, SolvedCoach())
        assignments.revise(self.room, old, content, self.read_settings(old.settings))
        return f"{self.url}?done=saved"

    def do_delete(self) -> str:
        assignments.delete_assignment(self.room, self.assignment)
        return f"{self.class_url}?done=deleted"

    def draw(self) -> Node:
        old, (works,) = self.assignment, self.read_book().works
        begun = any(work.attempts for work in works)
        form = self.form(
            "box.stack.slim",
            self.title_field(say(old.title, self.lang)),
            self.settings_fields(old.settings, old.content.is_quiz, bool(old.content.lesson)),
            el("p.fine", _RUNNING) if any(work.under_way for work in works) else None,
            el("p.fine", assignments.BEGUN) if begun else self.rules_fields(old.content.rules),
            submit(tr("Save"), self.do_save, "primary"),
            sure(tr("Delete this assignment"), tr("Its answers and marks go too."), self.do_delete),
        )
        return self.inner_page((old.title, self.url), tr("Settings"), form)


class NewHandsPage(SettingsForm):
    def do_assign(self) -> str:
        count = self.whole("count", _DEALS, 1, MAX_DEALS) or 1
        seed = self.school.derive("deals", f"{self.room.id}/{self.typed('request')}")[:16]
        return self.assign(hands_content(count, seed, self.rules, SolvedCoach()))

    def draw(self) -> Node:
        same = tr("Everyone gets the same deals against the computer, as mano and as pie in turn.")
        what = el(
            ".box.stack",
            self.title_field(say(HANDS_TITLE, self.lang)),
            self.number_field(_DEALS, "count", 4, 1, MAX_DEALS, required=True),
            el("p", same),
            [el("p", line) for line in (*labels.HANDS_MARKED, labels.HINTS_MARKED)],
            el("p.fine", tr("The coach plays each deal first, so assigning takes a few seconds.")),
        )
        settings = self.new_settings(self.do_assign, quiz=False)
        form = self.form("columns", self.kept_request(), what, settings)
        return self.under_tab("", HANDS_TITLE, form)


def _how_marked(lesson: custom_lessons.CustomLesson) -> Message:
    try:
        questions = sum(len(quiz.slots) for quiz in lesson.quizzes())
    except RefusedError as refusal:
        return refusal.message
    reading = tr("No quiz: it counts as done when handed in.")
    return trn("{n} question", "{n} questions", questions) if questions else reading


def _assigns(label: Message, do: Callable[[str], str], slug: str, title: object) -> Node:
    return submit(label, partial(do, slug), aria_label=joined(label, title, by=": "))


def _offer(cover: Cards, title: object, blurb: Message, *actions: Node) -> Node:
    words = el("span", el("b", title), el("span", blurb))
    return el(".box.stack", el(".tile.bare", fan(cover), words), el(".row", *actions))


class ClassAssignmentsPage(SettingsForm):
    NOTICES = {**SAVED, "deleted": tr("Deleted.")}  # noqa: RUF012

    def _assign(self, content: AssignmentContent, title: Message, exam: bool = False) -> str:
        settings = AssignmentSettings(say(title, self.lang), hints=bool(content.lesson), exam=exam)
        return self.assign(content, settings)

    def do_quiz(self, slug: str) -> str:
        chapter = found(LESSONS.get(slug))
        return self._assign(quiz_content(chapter, self.rules), quiz_title(chapter.title))

    def do_lesson(self, slug: str) -> str:
        chapter = found(LESSONS.get(slug))
        return self._assign(lesson_content(chapter, self.rules), lesson_title(chapter.title))

    def do_exam(self) -> str:
        content = AssignmentContent(self.rules, exam_slots(self.rules))
        return self._assign(content, EXAM_TITLE, exam=True)

    def do_own(self, slug: str) -> str:
        own = found(custom_lessons.find_custom_lesson(self.request, slug, _SURVEY_S))
        content = notebook_content(slug, own.quizzes(), self.rules)
        settings = AssignmentSettings(say(lesson_title(own.title), self.lang), hints=True)
        return self.assign(content, settings, own.variants())

    def _row(self, assignment: Assignment, done: int, students: int) -> Node:
        due = labels.due_words(assignment.settings.due_at, self.room)
        details = joined(labels.content_words(assignment.content), due, by=" · ")
        standing = el("span.standing", tr("{n} of {total} done", n=done, total=students))
        return task(assignment.title, details, self.assignment_url(assignment.id), standing)

    def _ready_made(self, chapter: Chapter) -> Node:
        quiz = _assigns(tr("Assign quiz"), self.do_quiz, chapter.slug, chapter.title)
        lesson = _assigns(tr("Assign lesson"), self.do_lesson, chapter.slug, chapter.title)
        return _offer(chapter.cover, chapter.title, chapter.blurb, quiz, lesson)

    def _own_lesson(self, slug: str, own: custom_lessons.CustomLesson) -> Node:
        give = _assigns(tr("Assign lesson"), self.do_own, slug, own.title)
        preview = link(tr("Preview"), f"/lessons/{slug}")
        return _offer(CUSTOM_COVER, own.title, _how_marked(own), preview, give)

    def _own_lessons(self) -> list[Node]:
        folder = custom_lessons.list_custom_lessons(self.request, _SURVEY_S)
        parts = notices_for_teacher(self.school, folder)
        for name, lessons in custom_lessons.by_folder(folder.lessons).items():
            boxes = [self._own_lesson(*each) for each in lessons.items()]
            parts += [el("h3", name)] if name else []
            parts.append(self.form("columns", request_field(), boxes))
        return [el("h2", tr("Your own lessons")), *parts] if parts else []

    def draw(self) -> Node:
        shown, older = self.latest_assignments()
        students, done = count_done(self.room, shown)
        rows = [self._row(assignment, count, students) for assignment, count in done]
        roster = el("a", tr("Add your students"), href=f"{self.class_url}/students")
        one_click = tr("One click opens it to the class. You can change its settings after.")
        blurb = tr("Every lesson, with no hints. The course is closed while it is being sat.")
        exam = _offer(EXAM_COVER, EXAM_TITLE, blurb, submit(tr("Assign the exam"), self.do_exam))
        compose = link(tr("Compose a quiz"), f"{self.class_url}/compose", "primary")
        hands = link(tr("Set practice hands"), f"{self.class_url}/deal", "primary")
        answers = link(labels.ANSWERS_FILE, f"{self.class_url}/answers.csv")
        return self.tab_page(
            "",
            not students and el("p.coach", tr("This class is empty."), " ", roster),
            el(".tasks", rows[::-1]) if rows else None,
            older,
            el("p.download", answers) if rows else None,
            el("h2", tr("Assign something")),
            el(".row", compose, hands),
            *self._own_lessons(),
            el("h2", tr("The course")),
            el("p.quiet", one_click),
            self.form("columns", request_field(), *map(self._ready_made, LESSONS.values()), exam),
        )
