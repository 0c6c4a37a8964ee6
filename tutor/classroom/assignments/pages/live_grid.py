"""One assignment as it goes: the class's grid, its skills, its mistakes and its questions."""

from collections import Counter
from collections.abc import Mapping
from functools import partial

from tutor.classroom.accounts.pages.teacher_page import SAVED
from tutor.classroom.assignments.model.attempts import STUCK_WRONG, StudentWork, WorkStatus
from tutor.classroom.assignments.model.marks import mark_of
from tutor.classroom.assignments.model.skill_results import Share, item_shares
from tutor.classroom.assignments.pages.assignment_page import (
    AssignmentPage,
)
from tutor.classroom.assignments.pages.common_mistakes import mistake_list
from tutor.classroom.assignments.pages.hand_accuracy import accuracy_chart, class_play, lapse_list
from tutor.classroom.assignments.pages.labels import (
    STATUS,
    contents,
    due_words,
    facts,
    how_marked,
    mark_tags,
    mark_words,
)
from tutor.classroom.assignments.pages.past_attempt import VOID, item_title
from tutor.classroom.assignments.service.assignments import close_now, set_void
from tutor.classroom.assignments.service.gradebook import Gradebook, read_gradebook, skill_shares
from tutor.classroom.assignments.service.hand_accuracy import ClassPlay
from tutor.classroom.classes.pages.class_page import STALE
from tutor.classroom.classes.pages.students import student_detail
from tutor.classroom.classes.service.students import Student
from tutor.course.model.lessons import SKILLS
from tutor.learners import feeds
from tutor.review.model.judged_hand import accuracy
from tutor.store.errors import NotFoundError
from tutor.text.messages import Message, joined, percent, tr, trn
from tutor.ui.forms import link, submit, sure
from tutor.ui.html import Node, el

_SIGNS = dict(zip(WorkStatus, "○●!✓–·", strict=True))


def _bar(label: object, share: Share) -> Node:
    rate = share.earned / (share.answered or 1)
    count = trn("{n} answer", "{n} answers", share.answered)
    earned, possible = round(100 * share.earned), 100 * share.answered
    figure = el("b", percent(earned, possible)) if possible else ""
    return el(
        f".meter.{'low' if rate < 0.6 else ''}",
        el("span", label),
        el("span.figure", figure, " ", el("small", count)),
        el("span.bar", el("span", style=f"width:{100 * rate:.0f}%")),
    )


def skill_chart(shares: Mapping[str, Share]) -> list[Node]:
    """The weakest comes first."""
    ranked = sorted(shares, key=lambda skill: shares[skill].earned / shares[skill].answered)
    bars = [_bar(SKILLS[skill].title, shares[skill]) for skill in ranked]
    return [el("h2", tr("Right answers by skill")), *(bars or [el("p.quiet", tr("None yet."))])]


def _why_stuck(work: StudentWork) -> Message:
    if work.wrong_in_a_row >= STUCK_WRONG:
        return tr("{n} wrong in a row", n=work.wrong_in_a_row)
    silent = int((work.now - work.attempts[-1].touched_at).total_seconds() // 60)
    return tr("nothing for {n} min", n=silent) if silent < 100 else tr("away")


class LiveGridPage(AssignmentPage):
    """Follows answers as they are saved. Here the teacher voids an item, or closes it all."""

    NOTICES = {  # noqa: RUF012
        **SAVED,
        "assigned": tr("Assigned. Students find it on their home page."),
    }

    def _void(self, item: int, void: bool) -> str:
        set_void(self.room, self.assignment, item, void)
        return f"{self.request.path}#items"

    def do_void(self, item: int) -> str:
        return self._void(item, True)

    def do_restore(self, item: int) -> str:
        return self._void(item, False)

    def do_close(self) -> str:
        close_now(self.room, self.assignment)
        return f"{self.request.path}?done=saved"

    def _seat(self, student: Student, work: StudentWork, precise: int | None) -> Node:
        status, attempt, mark = work.status, work.under_way, mark_of(work)
        done = len((attempt or work.attempts[-1]).results) if work.attempts else 0
        size, why = (
            self.assignment.content.size,
            _why_stuck(work) if status is WorkStatus.STUCK else None,
        )
        if mark.fraction is not None and (mark.by_hand or not attempt):
            figure: object = mark_words(mark, self.room.scale)
        else:
            figure = f"{done}/{size}" if attempt else None
        return el(
            f"a.seat.{status}",
            el("b", student.person.shown),
            el("small", student_detail(student)) if student.person.namesake else None,
            el("span.state", el("span", _SIGNS[status], aria_hidden=True), " ", STATUS[status]),
            el("span.figure", figure),
            why and el("small", why),
            None if precise is None else el("small", tr("Accuracy: {n}%", n=precise)),
            el("span.flags", mark_tags(mark._replace(unfinished=False))),
            el("span.bar", el("span", style=f"width:{100 * done / size:.0f}%")),
            href=f"{self.request.path}/students/{student.id}",
        )

    def _grid(self, book: Gradebook, play: ClassPlay) -> list[Node]:
        (works,) = book.works
        counts = Counter(work.status for work in works)
        tally = [
            el(f"p.count.{status}", STATUS[status], ": ", el("b", counts[status]))
            for status in WorkStatus
            if counts[status] or status not in (WorkStatus.ABSENT, WorkStatus.ADDED_LATER)
        ]
        by_result = (
            self.assignment.content.has_par
        )  # any other mark already says how well they chose
        seats = [
            self._seat(student, work, accuracy(play.of(student.id)) if by_result else None)
            for student, work in zip(book.students, works, strict=True)
        ]
        return [el(".counts", tally), el(".seats", seats)]

    def _items(self, book: Gradebook) -> list[Node]:
        rows = []
        for item, share in enumerate(item_shares(self.assignment, book.works[0])):
            title, void = item_title(self.assignment, item), item in self.assignment.voided
            label, do = (tr("Count it"), self.do_restore) if void else (tr("Void it"), self.do_void)
            action = submit(
                label, partial(do, item), "quiet", aria_label=joined(label, title, by=": ")
            )
            name = el("span", title, void and el("span.flag", VOID))
            rows.append(el(".item", _bar(name, share), action))
        note = tr("A void one counts for nobody, and the marks are worked out again without it.")
        return [el("h2", tr("One by one")), el("p.fine", note), *rows]

    def _links(self) -> Node:
        here = self.request.path
        paper = [link(tr("Worksheet"), f"{here}/worksheet"), link("Moodle XML", f"{here}/quiz.xml")]
        printable = set(range(len(self.assignment.content.slots))) - self.assignment.voided
        return el(
            ".row.links",
            link(tr("Settings"), f"{here}/settings"),
            link(tr("Marks"), f"{self.class_url}/marks"),
            paper if printable else None,
        )

    def _terms(self, book: Gradebook) -> Node:
        """Closing it ends no extension, and one that runs on holds back everyone's solutions."""
        content, settings = self.assignment.content, self.assignment.settings
        closed = settings.past_due(self.school.clock()) and not settings.late_work
        warning = tr("Unfinished work is marked as it stands. Whoever has not begun is absent.")
        close = None if closed else sure(tr("Close it now"), warning, self.do_close)
        pairs = zip(book.students, book.works[0], strict=True)
        names = [student.person.shown for student, work in pairs if closed and work.open]
        extended = tr("Still open, by extension, to {names}.", names=joined(*names, by=", "))
        state = el(
            ".stack", el("p.coach", extended) if names else close, id="state", data_live=True
        )
        return self.form(
            "box.stack", facts(content, settings, self.room), how_marked(content, settings), state
        )

    def draw(self) -> Node:
        book = read_gradebook(self.room, [self.assignment.id])
        if not book.assignments:
            raise NotFoundError
        content, due = (
            self.assignment.content,
            due_words(self.assignment.settings.due_at, self.room),
        )
        play = class_play(self, book)
        here = self.request.path
        mistakes = lapse_list(play, here) if content.deals else mistake_list(book, here)
        chart = (
            accuracy_chart(book, play, False) if content.deals else skill_chart(skill_shares(book))
        )
        items = self.form("box", el(".stack", self._items(book), id="items", data_live=True))
        skills = el(".box.stack", chart, id="skills", data_live=True)
        findings = el(
            ".columns",
            el(".box.stack", mistakes, id="mistakes", data_live=True),
            el(".aside", skills, self._terms(book), items),
        )
        return self.inner_page(
            (self.room.name, self.class_url),
            self.assignment.title,
            el("p.quiet", joined(contents(content), due, by=" · ")),
            self._links(),
            STALE,
            # Hands are judged in the background, which announces nothing.
            self.watching(feeds.WORK + self.assignment.id, within_s=3 if content.deals else 10),
            el("", self._grid(book, play), id="grid", data_live=True),
            findings,
        )
