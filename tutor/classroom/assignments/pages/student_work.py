"""The teacher's view of one student's work, with the forms for their mark and an extension."""

from tutor.classroom.assignments.model.attempts import Attempt, StudentWork
from tutor.classroom.assignments.model.marks import mark_of
from tutor.classroom.assignments.pages.assignment_form import (
    MAX_ATTEMPTS,
    MAX_MINUTES,
    due_time,
    number,
)
from tutor.classroom.assignments.pages.assignment_page import AssignmentPage, assignment_url
from tutor.classroom.assignments.pages.charts import own_accuracy, still_judging
from tutor.classroom.assignments.pages.common_mistakes import own_errors
from tutor.classroom.assignments.pages.labels import (
    STATUS,
    attempt_title,
    big_mark,
    mark_tags,
    mark_words,
    progress_words,
)
from tutor.classroom.assignments.pages.past_attempt import draw_past_attempt
from tutor.classroom.assignments.service.extensions import extend, override_mark
from tutor.classroom.assignments.service.gradebook import Unjudged
from tutor.classroom.assignments.service.past_attempts import judged_deals, read_past_attempt
from tutor.classroom.assignments.service.student_work import all_work, one_work
from tutor.classroom.classes.model.classes import MarkScale
from tutor.classroom.classes.pages.class_page import ClassPage, task
from tutor.text.messages import Message, joined, say, tr, trn
from tutor.ui.forms import submit
from tutor.ui.html import Node, el

_DUE, _MINUTES, _ATTEMPTS = tr("Their own due time"), tr("Extra minutes"), tr("Extra attempts")


def work_rows(page: ClassPage) -> list[Node]:
    """Links to all the work of the page's student, newest first, each with its mark."""
    rows = []
    for work in reversed(all_work(page.school.learner(page.pupil.id))):
        mark, url = mark_of(work), assignment_url(page, work.assignment.id)
        tags = mark_tags(mark), el("span.standing", mark_words(mark, page.room.scale))
        href = f"{url}/students/{page.pupil.id}"
        rows.append(task(work.assignment.title, STATUS[work.status], href, *tags))
    return rows


class StudentWorkPage(AssignmentPage):
    def _work(self) -> StudentWork:
        return one_work(self.school.learner(self.pupil.id), self.assignment.id)

    def do_mark(self) -> str:
        text = self.typed("mark").replace(",", ".").strip()
        if self.room.scale is MarkScale.PERCENT:
            text = text.removesuffix("%")
        try:
            given = float(text) if text else None
        except ValueError:
            given = float("nan")  # on no scale, so it is refused with the range
        override_mark(self.room, self.assignment, self.pupil, given)
        return f"{self.request.path}?done=saved"

    def do_extend(self) -> str:
        due = due_time(self, _DUE, self._work().adjustment.due_at)
        minutes = self.whole("minutes", _MINUTES, 0, MAX_MINUTES)
        attempts = self.whole("attempts", _ATTEMPTS, 0, MAX_ATTEMPTS)
        extend(self.room, self.assignment, self.pupil, due, minutes, attempts)
        return f"{self.request.path}?done=saved"

    def _mark(self, work: StudentWork) -> Node:
        scale, by_hand = self.room.scale, work.adjustment.mark
        given = say(None if by_hand is None else scale.figure(by_hand), self.lang)
        note = tr("From {low} to {high}. Leave it empty for the mark that they earned.")
        note = note.given(low=scale.bottom, high=scale.top)
        return self.form(
            "box.stack",
            big_mark(STATUS[work.status], mark_of(work), scale),
            self.field(tr("Set the mark yourself"), "mark", given, note, inputmode="decimal"),
            submit(tr("Save the mark"), self.do_mark),
        )

    def _prospect(self, work: StudentWork) -> Message:
        """What they can do as things stand, which is how an extension is seen to have worked."""
        if work.under_way:
            text, until = tr("Their attempt is open."), work.cutoff(work.under_way)
        elif work.attempts_left and not work.closed:
            text = trn(
                "They can start {n} attempt.", "They can start {n} attempts.", work.attempts_left
            )
            until = None if work.settings.late_work else work.due_at
        else:
            return tr("They cannot work on it now.")
        by_hand = work.adjustment.mark is not None
        return joined(
            text,
            until and tr("They have until {when}.", when=self.room.local(until)),
            tr("The mark that you set stands until you empty it.") if by_hand else None,
        )

    def _extension(self, work: StudentWork) -> Node | None:
        granted, settings = work.adjustment, work.settings
        fields = [
            settings.due_at and self.time_field(_DUE, "due", granted.due_at),
            settings.minutes
            and self.field(_MINUTES, "minutes", granted.minutes, **number(0, MAX_MINUTES)),
            self.assignment.content.is_quiz
            and self.field(_ATTEMPTS, "attempts", granted.attempts, **number(0, MAX_ATTEMPTS)),
        ]
        stopped = work.incomplete is not None and not work.under_way
        if not (stopped or any(fields)):
            return None
        note = joined(
            tr("Saving reopens their unfinished attempt, unless all you add is another attempt."),
            tr("Its clock runs again as soon as you save.") if settings.minutes else None,
        )
        label = tr("Save the extension") if any(fields) else tr("Reopen their attempt")
        return self.form(
            "box.stack",
            el("h2", tr("Extension")),
            el("p", self._prospect(work)),
            el(".pair", [field for field in fields if field]),
            el("p.fine", note) if stopped and any(fields) else None,
            submit(label, self.do_extend),
        )

    def _attempt(self, work: StudentWork, attempt: Attempt) -> Node:
        heading, ended = attempt_title(work, attempt, self.room.scale), work.ended_at(attempt)
        when = joined(
            tr("Begun {when}.", when=self.room.local(attempt.started_at)),
            tr("Ended {when}.", when=self.room.local(ended)) if ended else None,
            progress_words(work, attempt),
        )
        learner = self.school.learner(self.pupil.id)
        past = read_past_attempt(learner, self.assignment.id, attempt.number)
        judged = judged_deals(learner, self.assignment, attempt)
        sheets = draw_past_attempt(self.assignment, attempt, past, True, judged, self.lang)
        if self.assignment.content.deals:
            unjudged = len(past.plays.keys() - judged.keys())
            if unjudged:
                self.host.judge_later([Unjudged(self.pupil.id, self.assignment.id, attempt.number)])
            tallies = [judged[i].scorecard for i in judged if i not in self.assignment.voided]
            parts = own_accuracy(tallies, unjudged), own_errors(tallies)
            boxes = el(".columns", [el(".box.stack", part) for part in parts])
            findings = boxes if tallies else still_judging(unjudged)
            sheets = el(".aside", findings, sheets, id=f"hands{attempt.number}", data_live=True)
        return el("section", el("h2", heading), el("p.quiet", when), sheets)

    def draw(self) -> Node:
        work = self._work()
        return self.inner_page(
            (self.assignment.title, self.url),
            self.pupil.person.shown,
            el(".columns", self._mark(work), self._extension(work)),
            [self._attempt(work, attempt) for attempt in reversed(work.attempts)],
        )
