"""The end of an assigned notebook that has no quiz: the student says that they have read it."""

from tutor.classroom.assignments.service.attempts import QUESTIONS, AttemptJournal
from tutor.classroom.assignments.widgets.attempt import attempt_journal, attempt_over, to_result
from tutor.text.messages import Message, tr
from tutor.ui.component import SavedComponent
from tutor.ui.context import Context
from tutor.ui.controls import button
from tutor.ui.html import Node, el

_HANDED_IN = tr("Handed in. Your teacher has it.")


class AssignedReading(SavedComponent):
    journal: AttemptJournal

    def __init__(self, context: Context) -> None:
        super().__init__(context, attempt_journal(context, QUESTIONS))

    def load(self) -> None:
        self.journal.read()
        if not self.journal.entries:
            self.journal.propose({"questions": [], "lang": self.context.lang})

    def read(self) -> Message:
        self.journal.finish_reading()
        return _HANDED_IN

    def draw(self) -> Node:
        if self.journal.cut_short:
            return attempt_over(self.journal)
        if self.journal.attempt.finished_at:
            return el(".box.stack", el("p.ask", _HANDED_IN), to_result(self.journal))
        done = button(tr("I have finished this lesson"), self.read, style="primary")
        return el(".box.stack", el("p", tr("When you have been through it all, hand it in.")), done)
