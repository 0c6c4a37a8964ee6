"""How assigned hands were played: accuracy, the commonest errors, and one of them to project."""

from collections.abc import Sequence

from tutor.classroom.assignments.pages.assignment_page import AssignmentPage
from tutor.classroom.assignments.service.gradebook import Gradebook, read_gradebook
from tutor.classroom.assignments.service.hand_accuracy import ClassPlay, read_class_play
from tutor.classroom.classes.pages.class_page import ClassPage
from tutor.coach.error_kinds import LAPSES
from tutor.review.model.judged_hand import Tally, accuracy
from tutor.review.model.trends import commonest_lapses
from tutor.review.service.stored_reviews import read_reviews
from tutor.review.widgets import verdicts
from tutor.review.widgets.summary import ACCURACY, percentage
from tutor.store.errors import NotFoundError
from tutor.text.messages import joined, tr, trn
from tutor.text.narration import narrate
from tutor.ui import felt
from tutor.ui.forms import static_widget
from tutor.ui.html import Node, el
from tutor.ui.pieces import card

_LAPSES = 5
_WEAKEST = 6  # students shown unfolded
_LOW = 70
_ERRORS = tr("Commonest errors")
_MEANING = tr(
    "How close the moves came to the coach's best, on average, without those that a hint showed. "
    "It is not the mark."
)


def class_play(page: ClassPage, book: Gradebook) -> ClassPlay:
    """A class's hands as far as they are judged. The rest are judged for the next look."""
    play = read_class_play(book)
    page.host.judge_later(play.unjudged)
    return play


def _waiting(hands: int) -> Node | None:
    text = trn("{n} hand is still being judged.", "{n} hands are still being judged.", hands)
    return el("p.coach", text) if hands else None


def _bar(label: object, tallies: Sequence[Tally]) -> Node:
    figure = accuracy(tallies)
    return el(
        f".meter.{'low' if (figure or 0) < _LOW else ''}",
        el("span", label),
        el(
            "span.figure",
            el("b", percentage(figure)),
            " ",
            el("small", trn("{n} hand", "{n} hands", len(tallies))),
        ),
        el("span.bar", el("span", style=f"width:{figure or 0}%")),
    )


def accuracy_chart(book: Gradebook, play: ClassPlay, everyone: bool) -> list[Node | None]:
    """The class, and then its weakest students. A live page would keep folding the rest away."""
    figures = {student.id: accuracy(play.of(student.id)) for student in book.students}
    judged = (student for student in book.students if figures[student.id] is not None)
    ranked = sorted(judged, key=lambda student: figures[student.id] or 0)
    bars = [_bar(student.person.shown, play.of(student.id)) for student in ranked]
    rest = el("details", el("summary", tr("The rest of the class")), el(".stack", bars[_WEAKEST:]))
    whole = _bar(el("b", tr("The whole class")), play.of())
    return [
        el("h2", tr("Accuracy in the practice hands")),
        el("p.fine", _MEANING),
        _waiting(len(play.unjudged)),
        whole if bars else el("p.quiet", tr("None yet.")),
        el("p.label", tr("The lowest first")) if bars else None,
        *bars[:_WEAKEST],
        rest if everyone and bars[_WEAKEST:] else None,
    ]


def lapse_list(play: ClassPlay, work_url: str | None = None) -> list[Node]:
    """Within one assignment, each leads to an example."""
    rows = []
    for kind, students, times, _ in play.common_lapses()[:_LAPSES]:
        made = trn("{n} student", "{n} students", students), trn("{n} time", "{n} times", times)
        words = el("span", el("small", joined(*made, by=" · ")), LAPSES[kind])
        project = el("span.standing.todo", tr("Project"))
        linked = el("a.task", words, project, href=f"{work_url}/errors/{kind}")
        rows.append(linked if work_url else el("p.task", words))
    return [el("h2", _ERRORS), *(rows or [el("p.quiet", tr("None yet."))])]


def own_findings(tallies: Sequence[Tally], unjudged: int) -> Node | None:
    """Of one student."""
    if not tallies:
        return _waiting(unjudged)
    rows = [
        el("li", el("span", LAPSES[kind]), el("b", f"×{times}"))
        for kind, times in commonest_lapses(tallies)[:_LAPSES]
    ]
    none = tr("No decisions of their own") if accuracy(tallies) is None else tr("No errors")
    errors = static_widget(el("ol.ranking", rows)) if rows else el("p.quiet", none)
    return el(
        ".columns",
        el(
            ".box.stack",
            _bar(el("b", ACCURACY), tallies),
            el("p.fine", _MEANING),
            _waiting(unjudged),
        ),
        el(".box.stack", el("h2", _ERRORS), errors),
    )


class ProjectedErrorPage(AssignmentPage):
    """The position of one student's error, without their name, for the class to think about."""

    def draw(self) -> Node:
        kind, book = self.request.params["lapse"], read_gradebook(self.room, [self.assignment.id])
        examples = {lapse.kind: lapse.example for lapse in class_play(self, book).common_lapses()}
        if kind not in examples:
            raise NotFoundError
        student, name, at = examples[kind]
        review = read_reviews(self.school.learner(student), [name]).get(name)
        if review is None:
            raise NotFoundError
        view, decision = review.view(at), review.decision(at)
        answer = el(
            "details.reveal",
            el("summary", tr("Show the mistake")),
            verdicts.own_choice(review, decision, self.lang),
        )
        story = el("ol.news", [el("li", line) for line in narrate(view)])
        table = felt.table(view, [card(face) for face in view.held])
        return self.projected(
            tr("What would you do here?"), el(".game", table, el(".stack", story, answer))
        )
