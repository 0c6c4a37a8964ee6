"""How good a move was: by the value that it gave up on what its player could see."""

from enum import IntEnum
from typing import NamedTuple

from tutor.coach.advice import NOISE, POOR, SOUND, Advice, Coach
from tutor.engine.calls import Action, Call
from tutor.engine.view import View


class Verdict(IntEnum):
    """How good a move was, from best to worst."""

    BEST = 0
    GOOD = 1
    INACCURATE = 2
    MISTAKE = 3
    BLUNDER = 4


# The most that each may lose, in points, so that a lopsided score excuses nothing.
LIMITS = {Verdict.BEST: NOISE, Verdict.GOOD: SOUND, Verdict.INACCURATE: POOR, Verdict.MISTAKE: 0.8}
_OFTEN = 0.1


class Judgement(NamedTuple):
    verdict: Verdict
    advice: Advice


def points_lost(advice: Advice, action: Action) -> float:
    """The points that a move gave up, with the benefit of every doubt.

    What could be noise is taken off, and an estimated loss counts for half.
    """
    option = advice.best([action])
    points = max(advice.loss(action) - option.margin, 0) / advice.point
    if advice.basis == "estimated":
        points /= 2
    # A move of the coach's own mix may lose to this rival, but it keeps a better one guessing.
    return min(points, SOUND) if option.frequency >= _OFTEN else points


def verdict_of(advice: Advice, action: Action) -> Verdict:
    """The verdict on a move. Mazo is never recommended, so it is at best good."""
    points = points_lost(advice, action)
    verdict = next((verdict for verdict, most in LIMITS.items() if points <= most), Verdict.BLUNDER)
    return max(verdict, Verdict.GOOD) if action is Call.MAZO else verdict


def judge(coach: Coach, view: View, action: Action) -> Judgement:
    """Ask the coach about a move that was made.

    A quick look can misprice a rare move, so only a deep one may call it a mistake.
    """
    advice = coach.advise(view)
    if verdict_of(advice, action) >= Verdict.MISTAKE:
        advice = coach.advise(view, deep=True)
    return Judgement(verdict_of(advice, action), advice)
