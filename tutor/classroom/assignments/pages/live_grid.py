"""The teacher's live view of an assignment: each student, the skills, the mistakes, the items."""

from collections import Counter
from functools import partial

from tutor.classroom.accounts.pages.teacher_page import SAVED
from tutor.classroom.assignments.model.attempts import STUCK_WRONG, StudentWork, WorkStatus
from tutor.classroom.assignments.model.marks import item_shares, mark_of
from tutor.classroom.assignments.pages.assignment_page import AssignmentPage, class_play
from tutor.classroom.assignments.pages.charts import accuracy_chart, share_bar, skill_chart
from tutor.classroom.assignments.pages.common_mistakes import error_list, mistake_list
from tutor.classroom.assignments.pages.labels import (
    STATUS,
    content_words,
    due_words,
    how_marked,
    mark_tags,
    mark_words,
    settings_list,
)
from tutor.classroom.assignments.pages.past_attempt import VOID, item_title
from tutor.classroom.assignments.service.assignments import close_now, set_void
from tutor.classroom.assignments.service.gradebook import ClassPlay, Gradebook, skill_shares
from tutor.classroom.classes.model.students import Student
from tutor.classroom.classes.pages.class_page import STALE
from tutor.classroom.classes.pages.students import student_detail
from tutor.learners import feeds
from tutor.review.model.judged_hand import accuracy
from tutor.text.messages import Message, joined, tr
from tutor.ui.forms import link, submit, sure
from tutor.ui.html import Node, el

_SIGNS = dict(zip(WorkStatus, "○●!✓–·", strict=True))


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
        return f"{self.url}#items"

    def do_void(self, item: int) -> str:
        return self._void(item, True)

    def do_restore(self, item: int) -> str:
        return self._void(item, False)

    def do_close(self) -> str:
        close_now(self.room, self.assignment)
        return f"{self.url}?done=saved"

    def _cell(self, student: Student, work: StudentWork, accurate: int | None) -> Node:
        status, attempt, mark = work.status, work.under_way, mark_of(work)
        done = len((attempt or work.attempts[-1]).results) if work.attempts else 0
        size = self.assignment.content.size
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
            el("small", _why_stuck(work)) if status is WorkStatus.STUCK else None,
            None if accurate is None else el("small", tr("Accuracy: {n}%", n=accurate)),
            el("span.flags", mark_tags(mark._replace(unfinished=False))),
            el("span.bar", el("span", style=f"width:{100 * done / size:.0f}%")),
            href=f"{self.url}/students/{student.id}",
        )

    def _grid(self, book: Gradebook, play: ClassPlay) -> list[Node]:
        (works,) = book.works
        counts = Counter(work.status for work in works)
        tally = [
            el(f"p.count.{status}", STATUS[status], ": ", el("b", counts[status]))
            for status in WorkStatus
            if counts[status] or status not in (WorkStatus.ABSENT, WorkStatus.ADDED_LATER)
        ]
        by_result = self.assignment.content.has_par  # any other mark says how well they chose
        cells = [
            self._cell(student, work, accuracy(play.of(student.id)) if by_result else None)
            for student, work in zip(book.students, works, strict=True)
        ]
        return [el(".counts", tally), el(".seats", cells)]

    def _items(self, book: Gradebook) -> list[Node]:
        rows = []
        for item, share in enumerate(item_shares(self.assignment, book.works[0])):
            title, void = item_title(self.assignment, item), item in self.assignment.voided
            label, do = (tr("Count it"), self.do_restore) if void else (tr("Void it"), self.do_void)
            action = submit(
                label, partial(do, item), "quiet", aria_label=joined(label, title, by=": ")
            )
            name = el("span", title, void and el("span.flag", VOID))
            rows.append(el(".item", share_bar(name, share), action))
        note = tr("A void one counts for nobody, and the marks are worked out again without it.")
        return [el("h2", tr("One by one")), el("p.fine", note), *rows]

    def _links(self) -> Node:
        here = self.url
        paper = [link(tr("Worksheet"), f"{here}/worksheet"), link("Moodle XML", f"{here}/quiz.xml")]
        printable = set(range(len(self.assignment.content.slots))) - self.assignment.voided
        return el(
            ".row.links",
            link(tr("Settings"), f"{here}/settings"),
            link(tr("Marks"), f"{self.class_url}/marks"),
            paper if printable else None,
        )

    def _settings(self, book: Gradebook) -> Node:
        """With the button to close it. That ends no extension, which holds back all solutions."""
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
            "box.stack",
            settings_list(content, settings, self.room),
            how_marked(content, settings),
            state,
        )

    def draw(self) -> Node:
        book, content = self.read_book(), self.assignment.content
        play, due = class_play(self, book), due_words(self.assignment.settings.due_at, self.room)
        if content.deals:
            mistakes, chart = error_list(play, self.url), accuracy_chart(book, play, False)
        else:
            mistakes, chart = mistake_list(book, self.url), [*skill_chart(skill_shares(book))]
        items = self.form("box", el(".stack", self._items(book), id="items", data_live=True))
        skills = el(".box.stack", chart, id="skills", data_live=True)
        findings = el(
            ".columns",
            el(".box.stack", mistakes, id="mistakes", data_live=True),
            el(".aside", skills, self._settings(book), items),
        )
        return self.inner_page(
            (self.room.name, self.class_url),
            self.assignment.title,
            el("p.quiet", joined(content_words(content), due, by=" · ")),
            self._links(),
            STALE,
            # Hands are judged in the background, which announces nothing.
            self.watching(feeds.WORK + self.assignment.id, within_s=3 if content.deals else 10),
            el("", self._grid(book, play), id="grid", data_live=True),
            findings,
        )
