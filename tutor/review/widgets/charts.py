"""A review's charts: the winning chance, the trend of accuracy, and luck against skill."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import accumulate

from tutor.art.chart import Point, line_svg
from tutor.coach.verdicts import Verdict
from tutor.engine.rules import Score
from tutor.review.model.judged_hand import HandReview
from tutor.review.model.trends import WINDOW, Moment, luck_and_skill, moments, steps_in
from tutor.review.widgets.verdicts import tone
from tutor.text.chances import chance
from tutor.text.messages import Message, joined, tr
from tutor.ui.html import Markup, Node, el

_FEW = 6  # hands; in more, a dot for each inaccuracy would hide the line


def _figure(caption: Message, summary: Message, svg: str) -> Node:
    picture = el(".graph", Markup(svg), role="img", aria_label=joined(caption, summary, by=". "))
    return el("", el("p.label", caption, aria_hidden=True), picture)


def _point(moment: Moment, steps: float, least: Verdict) -> Point:
    verdict = moment.decision.made.verdict if moment.decision else Verdict.BEST
    style = tone(verdict) if verdict >= least else ""
    return Point(moment.step / steps, moment.chance, style, style)


def chance_graph(
    reviews: Sequence[HandReview],
    step: float | None = None,
    won: bool | None = None,
    series: bool = False,
) -> Node:
    """The winning chance, with errors as dots and an upright line between hands."""
    course = moments(reviews, won)
    steps = course[-1].step
    least = Verdict.MISTAKE if len(reviews) > _FEW else Verdict.INACCURATE
    points = [_point(moment, steps, least) for moment in course]
    deals = [end / steps for end in accumulate(steps_in([review]) for review in reviews[:-1])]
    summary = tr("From {start} to {end}.", start=chance(points[0].y), end=chance(points[-1].y))
    svg = line_svg(points, deals, None if step is None else step / steps)
    game, match = tr("Your chance of winning this game"), tr("Your chance of winning the match")
    return _figure(game if series else match, summary, svg)


def trend_graph(course: Sequence[int]) -> Node:
    """The line of a learner's accuracy, oldest first."""
    points = [Point(at / (len(course) - 1), figure / 100) for at, figure in enumerate(course)]
    points[-1] = points[-1]._replace(dot="is-best")
    summary = tr("From {start} to {end}.", start=chance(points[0].y), end=chance(points[-1].y))
    caption = tr("Accuracy over time, {n} hands at a stretch", n=WINDOW)
    return _figure(caption, summary, line_svg(points))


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
    """Luck, skill and the result, each with a bar that starts where the last one ended.

    A hand that stops half way has no result yet, and so no luck to show.
    """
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
