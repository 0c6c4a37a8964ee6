"""What judged hands add up to: how the chance went, luck and skill, and accuracy's trend."""

from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from tutor.engine.rules import Score
from tutor.review.model.judged_hand import Decision, HandReview, Scorecard, accuracy

WINDOW = 20  # hands behind each figure of the trend
_FEWEST = 5  # a figure from fewer hands is mostly noise
_MOST_FIGURES = 60
_WATCHED_STEPS = 4


class Moment(NamedTuple):
    """One point on the graph of the winning chance."""

    step: float  # each hand takes one for each action, and one more
    chance: float
    decision: Decision | None = None  # that led here; with none, luck did


def steps_in(reviews: Iterable[HandReview]) -> int:
    """How wide these hands are on that graph."""
    return sum(len(review.hand.actions) + 1 for review in reviews)


def moments(reviews: Sequence[HandReview], won: bool | None = None) -> list[Moment]:
    """How the chance of winning the match went. `won` is how it ended, if it has."""
    found, step = [Moment(0, reviews[0].start)], 0
    for review in reviews:
        for decision in review.decisions:
            after = decision.made.chance  # it may be a little above the coach's choice
            found.append(Moment(step + decision.at + 0.5, max(decision.best.chance, after)))
            found.append(Moment(step + decision.at + 1, after, decision))
        step += steps_in([review])
        found.append(Moment(step, review.end))
    if won is not None and reviews[-1].end != won:  # in a duel that was watched, or a replay
        found.append(Moment(step + _WATCHED_STEPS, float(won)))
    return found


class LuckAndSkill(NamedTuple):
    """A result split in two, in points. Luck and skill add up to `mine - theirs`."""

    mine: int
    theirs: int
    skill: Decimal  # what their own moves gave up, to a tenth: 0 at best
    luck: Decimal  # the rest: the cards, and what the other players did


def luck_and_skill(reviews: Sequence[HandReview], score: Score | None = None) -> LuckAndSkill:
    """Split these hands' result. `score` is what they came to, where their records do not say."""
    first, last = reviews[0], reviews[-1]
    before, after = first.hand.table.setup.score, last.hand.table.score
    gained = (after[(last.seat + n) % 2] - before[(first.seat + n) % 2] for n in (0, 1))
    mine, theirs = score or gained
    cost = sum(d.cost(d.made) for review in reviews for d in review.decisions)
    skill = -Decimal(f"{cost:.1f}")
    return LuckAndSkill(mine, theirs, skill, mine - theirs - skill)


class Trend(NamedTuple):
    now: int | None  # over the latest hands
    before: int | None  # over those before them
    course: list[int]  # oldest first


def trend(scorecards: Sequence[Scorecard]) -> Trend:
    """The trend over these hands, which are oldest first."""
    ends = range(len(scorecards), _FEWEST - 1, -1 - len(scorecards) // _MOST_FIGURES)
    figures = (accuracy(scorecards[max(0, end - WINDOW) : end]) for end in reversed(ends))
    earlier = scorecards[-2 * WINDOW : -WINDOW]
    return Trend(
        accuracy(scorecards[-WINDOW:]),
        accuracy(earlier) if len(earlier) >= _FEWEST else None,
        [figure for figure in figures if figure is not None],
    )


def commonest_errors(scorecards: Iterable[Scorecard]) -> list[tuple[str, int]]:
    """Each kind of error in these hands and how often it was made, the commonest first."""
    return Counter(error.kind for each in scorecards for error in each.errors).most_common()
