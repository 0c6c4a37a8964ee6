"""The home page: any assigned work, what to do today, the mastery map and the course."""

import logging
from collections.abc import Callable
from typing import NamedTuple, TypeVar
from urllib.parse import quote

from tutor.classroom.assignments.pages.student_view import until_next_look, work_list
from tutor.classroom.assignments.service.student_work import all_work
from tutor.classroom.classes.service import class_of
from tutor.course.model.lessons import LESSONS
from tutor.course.pages.crib import CRIB_TITLE
from tutor.course.pages.glossary import GLOSSARY_TITLE
from tutor.course.service.custom_lessons import list_custom_lessons
from tutor.engine.cards import parse_cards
from tutor.home.outline import outline
from tutor.learners import feeds
from tutor.learners.account import Account
from tutor.learners.learner import Learner
from tutor.multiplayer.tables.service.player_actions import TurnAlert, read_turn_alert
from tutor.practice.pages import PRACTICE_TITLE
from tutor.review.pages import ASK_TITLE
from tutor.review.service.game_history import ENTERED_HANDS
from tutor.store.errors import StoreError
from tutor.study.model.learner_state import LearnerState
from tutor.study.model.lesson_progress import Progress
from tutor.study.pages import STUDY_TITLES
from tutor.study.service.answer_history import PLACEMENT, read_state
from tutor.study.service.progress import PRACTICE, read_progress
from tutor.study.service.study_rounds import review_under_way
from tutor.study.widgets.mastery_map import mastery_map, suggestion, suggestions
from tutor.text.messages import Message, tr
from tutor.ui.exam_lock import locked_out
from tutor.ui.html import Node, el
from tutor.ui.page import Page, Response, Routes
from tutor.ui.page_frame import fan, with_forms
from tutor.ui.request import Request

T = TypeVar("T")
_ALERTS = {
    TurnAlert.MATCH: (tr("Your match is under way."), tr("Go back")),
    TurnAlert.TEACHER: (tr("Your teacher has a table for you."), tr("Sit down")),
    TurnAlert.INVITATION: (tr("You are invited to a table."), tr("See it")),
    TurnAlert.SEAT: (tr("You have a seat at a table."), tr("Go back")),
}


class _Record(NamedTuple):
    progress: Progress
    state: LearnerState
    reviewing: bool


def _read_record(learner: Learner) -> _Record:
    state = read_state(learner, learner.house_rules())
    return _Record(read_progress(learner), state, review_under_way(learner))


def _place(progress: Progress) -> tuple[Message, str]:
    """Where to go on, in words, and its address."""
    page, activity = progress.page or next(iter(LESSONS)), progress.activity
    if page == PRACTICE:
        title, href = PRACTICE_TITLE, "/practice"
    elif page == ENTERED_HANDS:
        title, href = ASK_TITLE, "/review/ask"
    elif page in STUDY_TITLES:
        title, href = STUDY_TITLES[page], f"/{page}"
    else:
        anchor = f"#{quote(activity)}" if activity else ""
        title, href = LESSONS[page].title, f"/lessons/{page}{anchor}"
    where = tr("You left off at: {title}.") if activity else tr("Up next: {title}.")
    return where.given(title=title), href


def _hero(progress: Progress | None) -> Node:
    if progress and progress.page:
        style, title, (text, href) = "hero.back", tr("Welcome back"), _place(progress)
        first = el("a.cta", tr("Continue"), href=href)
        play = el("a.cta.ghost", tr("Play a hand"), href="/practice")
        second = None if progress.page == PRACTICE else play
    else:
        style, title = "hero", tr("Learn Truco, and hold your own this weekend")
        text = tr("Short lessons with the cards in your hands, then a match with a coach.")
        first = el("a.cta", tr("Start learning"), href=f"/lessons/{next(iter(LESSONS))}")
        second = el("a.cta.ghost", tr("I already play"), href=f"/{PLACEMENT}")
    words = el("", el("h1", title), el("p", text), el("p.actions", first, second))
    return el(f"section.{style}", fan(parse_cards("1b 1e 7o")), words)


def _turn_alert(alert: TurnAlert | None) -> Node:
    """A student's page keeps it up to date, along with their work."""
    line = suggestion("/tables", tr("Tables"), *_ALERTS[alert]) if alert else None
    return el(".summons", line, id="summons", data_live=True)


def _at_hand() -> Node:
    words = suggestion(
        "/glossary", GLOSSARY_TITLE, tr("Every word that you will hear at the table.")
    )
    rules = suggestion("/crib", CRIB_TITLE, tr("The rules on one page, to print."))
    return el("section.at-hand", el("h2", tr("At hand")), el(".chores", words, rules))


def _course(request: Request, record: _Record | None) -> Node:
    """A newcomer gets the lessons first, and whoever has met a skill gets their day and map."""
    lessons = outline(record and record.progress, list_custom_lessons(request).lessons)
    to_do = suggestions(record.state, record.reviewing) if record else []
    if record and record.progress.page and request.account and request.account.is_student:
        text, href = _place(record.progress)  # their assigned work has taken the hero's place
        to_do.insert(0, suggestion(href, tr("Continue"), text))
    today = el("section.today", el("h2", tr("Today")), el(".chores", to_do)) if to_do else None
    skills = record and mastery_map(record.state)
    if record and record.state.met:
        return el(".home", el(".dashboard", today, skills), lessons, _at_hand())
    return el(".home.fresh", today, lessons, el(".dashboard", skills), _at_hand())


class Home(Page):
    """A student's page leads with their assigned work, and anyone else's with the course."""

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

    def _for_guest(self) -> Node:
        record = self._read(_read_record)
        return el(
            "main.wide",
            _turn_alert(self._read(read_turn_alert) if record else None),
            _hero(record and record.progress),
            _course(self.request, record),
            el(
                "p.footer",
                el("a", tr("Join your class"), href="/join"),
                el("a", tr("For teachers"), href="/teacher"),
                el("a", tr("Carry your progress to another device"), href="/progress"),
            ),
        )

    def _for_student(self, student: Account) -> Node:
        room, works = class_of(self.school, student), all_work(self.learner)
        exams = [work for work in works if work.settings.exam and work.under_way]
        own = feeds.PLAYER + student.id, feeds.STUDENT + student.id
        course, followed = None, (f"{feeds.CLASS}{student.class_id}", *own)
        if exams:
            course = el("p.coach.apart", tr("The lessons are closed until your exam ends."))
        elif not self.request.refreshing:  # only the work is kept up to date
            course = _course(self.request, self._read(_read_record))
        main = el(
            "main.wide",
            _turn_alert(None if exams else self._read(read_turn_alert)),
            self.watching(*followed, within_s=until_next_look(works)),
            el("p.eyebrow.where", room.name),
            el("h1", tr("Your work")),
            work_list(exams or works, room),
            # When an exam begins or ends this is no longer found, and so the page reloads.
            el("", id="closed" if exams else "open", data_live=True),
            course,
        )
        return with_forms(main)


ROUTES: Routes = {"/": Home}
