"""A class's first tab: what has been assigned, and what can be with one click."""

from collections.abc import Callable
from functools import partial

from tutor.classroom.accounts.pages.teacher_page import SAVED
from tutor.classroom.assignments.model.assignment import (
    Assignment,
    AssignmentSettings,
    lesson_title,
    quiz_title,
)
from tutor.classroom.assignments.model.content import (
    AssignmentContent,
    lesson_content,
    quiz_content,
)
from tutor.classroom.assignments.pages.assignment_page import assignment_url, latest_assignments
from tutor.classroom.assignments.pages.labels import content_words, due_words
from tutor.classroom.assignments.service.assignments import assign, usual_rules
from tutor.classroom.assignments.service.gradebook import count_done
from tutor.classroom.classes.pages.class_page import ClassPage, task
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
from tutor.store.errors import found
from tutor.text.messages import Message, RefusedError, joined, say, tr, trn
from tutor.ui.forms import link, request_field, submit
from tutor.ui.html import Node, el
from tutor.ui.page_frame import fan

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
