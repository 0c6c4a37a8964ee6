"""The home page: any assigned work, what to do next, quick games, the course and mastery."""

import logging
from collections.abc import Callable, Container
from functools import partial
from typing import TypeVar

from tutor.classroom.assignments.pages.student_view import until_next_look, work_list
from tutor.classroom.assignments.service.student_work import all_work
from tutor.classroom.classes.service import class_of
from tutor.course.model.lessons import LESSONS
from tutor.course.pages.crib import CRIB_TITLE
from tutor.course.pages.glossary import GLOSSARY_TITLE
from tutor.course.service.custom_lessons import list_custom_lessons
from tutor.home.hero import hero, welcome
from tutor.home.outline import outline
from tutor.home.record import Record, read_record
from tutor.home.shortcuts import shortcuts, streak_card
from tutor.home.uncounted_hands import count_later
from tutor.home.up_next import Task, up_next
from tutor.learners import feeds
from tutor.learners.account import Account
from tutor.learners.learner import Learner
from tutor.multiplayer.tables.service.player_actions import TurnAlert, read_turn_alert
from tutor.review.pages import REVIEW_TITLE
from tutor.store.errors import StoreError
from tutor.study.widgets.mastery_map import link_to_map, mastery_map, suggestion, suggestions
from tutor.text.messages import tr
from tutor.ui.assets import stylesheet
from tutor.ui.exam_lock import locked_out
from tutor.ui.html import Node, el
from tutor.ui.live import reload_unless
from tutor.ui.page import Page, Response, Routes
from tutor.ui.page_frame import device_notes, in_own_zone, with_forms

T = TypeVar("T")
_COUNTING_S = 3
_CARRY = el("a", tr("Carry your progress to another device"), href="/progress")
_ALERTS = {
    TurnAlert.MATCH: (tr("Your match is under way."), tr("Go back")),
    TurnAlert.TEACHER: (tr("Your teacher has a table for you."), tr("Sit down")),
    TurnAlert.INVITATION: (tr("You are invited to a table."), tr("See it")),
    TurnAlert.SEAT: (tr("You have a seat at a table."), tr("Go back")),
}


def _turn_alert(alert: TurnAlert | None) -> Node:
    """A student's page keeps it up to date, along with their work."""
    line = suggestion("/tables", tr("Tables"), *_ALERTS[alert]) if alert else None
    return el(".summons", line, id="summons", data_live=True)


def _at_hand() -> Node:
    after = tr("Your moves judged, your mistakes dealt again, and any hand that you set up.")
    places = [
        suggestion("/review", REVIEW_TITLE, after),
        suggestion("/glossary", GLOSSARY_TITLE, tr("Every word that you will hear at the table.")),
        suggestion("/crib", CRIB_TITLE, tr("The rules on one page, to print.")),
    ]
    return el("section.at-hand", el("h2", tr("At hand")), el(".chores", places))


def _footer(alone: bool) -> list[Node]:
    if alone:
        missing = tr("Classes, tables with friends and the Python workshops need a server.")
        return [device_notes(), el("p.footer", _CARRY), el("p.footer.fine", missing)]
    join = el("a", tr("Join your class"), href="/join")
    return [el("p.footer", join, el("a", tr("For teachers"), href="/teacher"), _CARRY)]


class Home(Page):
    """A student's page leads with their assigned work, and anyone else's with what to do next."""

    def guard(self) -> Response | None:
        return None if self.account else locked_out(self, None)

    def draw(self) -> Node:
        return self._for_student(self.student) if self.student else self._for_guest()

    def _read(self, read: Callable[[Learner], T]) -> T | None:
        """The course can be shown without it."""
        try:
            return read(self.learner)
        except StoreError as error:
            logging.getLogger(__name__).warning("%s", error)
            return None

    def _learning(
        self, record: Record | None, uncounted: int, style: str = "", assigned: Container[str] = ()
    ) -> list[Node | None]:
        """All but a student's work. `record` is None if the store cannot be reached.

        A lesson that is `assigned` is not offered, since its open page earns no mark.
        """
        request, progress = self.request, record and record.circumstances.progress
        lead, streak, skills = None if self.student else welcome(), None, None
        if record:
            chosen, state = up_next(record.circumstances), record.state
            streak = streak_card(record.streak, state.today, self.lang)
            is_new = not (self.student or streak) and chosen.task is Task.FIRST_LESSON
            if not is_new and chosen.name not in assigned:
                lead = hero(request, record, chosen, "h2" if self.student else "h1")
            to_do = suggestions(state, None if chosen.task is Task.DAILY_REVIEW else record.review)
            skills = el("", mastery_map(state, uncounted), el(".chores", to_do))
        lessons = outline(progress, list_custom_lessons(request).lessons, self.host.alone)
        to_map = record and link_to_map(record.state)
        return [
            in_own_zone(self.learner) if record and record.streak.latest else None,
            el(f".lead.{style}", lead, streak, shortcuts(request, record), to_map),
            el(".home", lessons, el(".dashboard", skills, _at_hand())),
        ]

    def _count_later(self) -> int:
        return self._read(partial(count_later, self.request)) or 0

    def _for_guest(self) -> Node:
        uncounted, record = self._count_later(), self._read(read_record)
        return el(
            "main.wide",
            stylesheet("home.css"),
            _turn_alert(self._read(read_turn_alert) if record else None),
            self._learning(record, uncounted),
            reload_unless("counting", "/", _COUNTING_S) if uncounted else None,
            _footer(self.host.alone),
        )

    def _for_student(self, student: Account) -> Node:
        room, works = class_of(self.school, student), all_work(self.learner)
        exams = [work for work in works if work.settings.exam and work.under_way]
        own = feeds.PLAYER + student.id, feeds.STUDENT + student.id
        to_do = [work for work in works if work.under_way or (work.can_start and not work.attempts)]
        assigned = [
            slug for slug in LESSONS if any(w.assignment.content.lesson == slug for w in to_do)
        ]
        course: object = None
        followed = f"{feeds.CLASS}{student.class_id}", *own
        if exams:
            course = el("p.coach.apart", tr("The lessons are closed until your exam ends."))
        elif not self.request.refreshing:  # only the work is kept up to date
            uncounted = self._count_later()
            style = "after-work" if to_do else ""
            course = self._learning(self._read(read_record), uncounted, style, assigned)
        main = el(
            "main.wide",
            stylesheet("home.css"),
            _turn_alert(None if exams else self._read(read_turn_alert)),
            self.watching(*followed, within_s=until_next_look(works)),
            el("p.eyebrow.where", room.name),
            el("h1", tr("Your work")),
            work_list(exams or works, room),
            # An exam, or a lesson that is assigned, changes this id, and so the page reloads.
            el("", id="closed" if exams else "-".join(["open", *assigned]), data_live=True),
            course,
            None if exams else el("p.footer", _CARRY),
        )
        return with_forms(main)


ROUTES: Routes = {"/": Home}
