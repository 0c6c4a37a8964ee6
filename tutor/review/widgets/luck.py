"""Luck and skill as a sum in points, each line with a bar that starts where the last one ended."""

from collections.abc import Sequence
from decimal import Decimal

from tutor.engine.rules import Score
from tutor.review.model.judged_hand import HandReview
from tutor.review.model.trends import luck_and_skill
from tutor.text.messages import Message, joined, tr
from tutor.ui.html import Node, el

_Span = tuple[Decimal, Decimal]


def _signed(points: Decimal) -> Message:
    return joined(("+" if points > 0 else "−") if points else None, abs(points), by="")


def _bar(span: _Span, axis: _Span) -> Node:
    def along(points: Decimal) -> Decimal:
        return 100 * (points - axis[0]) / (axis[1] - axis[0] or 1)

    left, right = sorted(map(along, span))
    return el(
        "span.track",
        el("span.zero", style=f"left:{along(Decimal(0)):.1f}%"),
        el("span.span", style=f"left:{left:.1f}%;width:{right - left:.1f}%"),
    )


def _line(key: str, name: Message, detail: Message, span: _Span, axis: _Span) -> Node:
    points = span[1] - span[0]
    return el(
        f"li.{'gain' if points >= 0 else 'drop'}",
        el("p", el("b", name), " ", el("small", detail)),
        el("b.figure", _signed(points)),
        _bar(span, axis),
        data_key=key,
    )


def luck_sum(reviews: Sequence[HandReview], final: Score | None = None) -> Node:
    """A hand that stops half way has no result yet, and so no luck to show."""
    found, last = luck_and_skill(reviews, final), reviews[-1].hand
    zero, luck, lead = Decimal(0), found.luck, Decimal(found.mine - found.theirs)
    others = tr("the cards, and how your rival played")
    if any(len(review.hand.dealt) > 2 for review in reviews):
        others = tr("the cards, and how the others played")
    score = tr("{mine} for you, {theirs} against")
    lines = [
        ("luck", tr("Luck"), others, (zero, luck)),
        ("skill", tr("Your moves"), tr("what they cost you: 0 is perfect"), (luck, lead)),
        ("result", tr("Result"), score.given(mine=found.mine, theirs=found.theirs), (zero, lead)),
    ]
    axis = min(zero, lead), max(zero, luck)
    rows = [_line(*line, axis) for line in (lines if last.finished else lines[1:2])]
    return el("", el("p.label", tr("Luck and skill, in points")), el("ul.ledger", rows))
