"""The winning chance through some hands, and accuracy through many."""

from collections.abc import Sequence
from itertools import accumulate

from tutor.art.chart import Point, line_svg
from tutor.coach.verdicts import Verdict
from tutor.review.model.judged_hand import HandReview
from tutor.review.model.trends import WINDOW, Moment, moments, steps_in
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
    """Errors are the dotted drops, and an upright line parts each hand from the next."""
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
    points = [Point(at / (len(course) - 1), figure / 100) for at, figure in enumerate(course)]
    points[-1] = points[-1]._replace(dot="is-best")
    summary = tr("From {start} to {end}.", start=chance(points[0].y), end=chance(points[-1].y))
    caption = tr("Accuracy over time, {n} hands at a stretch", n=WINDOW)
    return _figure(caption, summary, line_svg(points))
