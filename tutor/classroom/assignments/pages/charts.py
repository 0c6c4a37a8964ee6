"""Bar charts of a class's work: right answers by skill, and accuracy in practice hands."""

from collections.abc import Mapping, Sequence

from tutor.classroom.assignments.model.marks import Share
from tutor.classroom.assignments.pages.labels import NONE_YET
from tutor.classroom.assignments.service.gradebook import ClassPlay, Gradebook
from tutor.course.model.lessons import SKILLS
from tutor.review.model.judged_hand import Scorecard, accuracy
from tutor.review.widgets.summary import ACCURACY, percentage
from tutor.text.messages import Message, percent, tr, trn
from tutor.ui.html import Node, el

_WEAKEST = 6  # students shown unfolded
_LOW_SHARE, _LOW_ACCURACY = 60, 70  # per cent, under which a bar stands out
_MEANING = tr(
    "How close the moves came to the coach's best, on average, without those that a hint showed. "
    "It is not the mark."
)


def _bar(label: object, figure: object, count: Message, width: float, low: int) -> Node:
    return el(
        f".meter.{'low' if width < low else ''}",
        el("span", label),
        el("span.figure", figure and el("b", figure), " ", el("small", count)),
        el("span.bar", el("span", style=f"width:{width:.0f}%")),
    )


def share_bar(label: object, share: Share) -> Node:
    figure = percent(round(100 * share.earned), 100 * share.answered) if share.answered else None
    count = trn("{n} answer", "{n} answers", share.answered)
    return _bar(label, figure, count, 100 * (share.earned / (share.answered or 1)), _LOW_SHARE)


def skill_chart(shares: Mapping[str, Share]) -> list[Node]:
    """A class's right answers by skill, the weakest first."""
    ranked = sorted(shares, key=lambda skill: shares[skill].earned / shares[skill].answered)
    bars = [share_bar(SKILLS[skill].title, shares[skill]) for skill in ranked]
    return [el("h2", tr("Right answers by skill")), *(bars or [NONE_YET])]


def _accuracy_bar(label: object, scorecards: Sequence[Scorecard]) -> Node:
    figure, hands = accuracy(scorecards), trn("{n} hand", "{n} hands", len(scorecards))
    return _bar(label, percentage(figure), hands, figure or 0, _LOW_ACCURACY)


def still_judging(hands: int) -> Node | None:
    text = trn("{n} hand is still being judged.", "{n} hands are still being judged.", hands)
    return el("p.coach", text) if hands else None


def accuracy_chart(book: Gradebook, play: ClassPlay, everyone: bool) -> list[Node | None]:
    """A class's accuracy, and its weakest students'. A live page would keep folding the rest."""
    figures = {student.id: accuracy(play.of(student.id)) for student in book.students}
    judged = (student for student in book.students if figures[student.id] is not None)
    ranked = sorted(judged, key=lambda student: figures[student.id] or 0)
    bars = [_accuracy_bar(student.person.shown, play.of(student.id)) for student in ranked]
    rest = el("details", el("summary", tr("The rest of the class")), el(".stack", bars[_WEAKEST:]))
    whole = _accuracy_bar(el("b", tr("The whole class")), play.of())
    return [
        el("h2", tr("Accuracy in the practice hands")),
        el("p.fine", _MEANING),
        still_judging(len(play.unjudged)),
        whole if bars else NONE_YET,
        el("p.label", tr("The lowest first")) if bars else None,
        *bars[:_WEAKEST],
        rest if everyone and bars[_WEAKEST:] else None,
    ]


def own_accuracy(scorecards: Sequence[Scorecard], unjudged: int) -> list[Node | None]:
    return [
        _accuracy_bar(el("b", ACCURACY), scorecards),
        el("p.fine", _MEANING),
        still_judging(unjudged),
    ]
