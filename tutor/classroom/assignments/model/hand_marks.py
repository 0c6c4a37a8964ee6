"""What an assigned hand earns, by the student's own decisions. See docs/classroom.md."""

from collections.abc import Sequence

from tutor.coach.verdicts import Verdict
from tutor.match.model.played_hand import Help, PlayedHand
from tutor.review.model.judged_hand import Decision

# Errors add up instead of being averaged, so easy moves hide none and a short hand gains nothing.
COSTS = {Verdict.INACCURATE: 0.25, Verdict.MISTAKE: 0.5, Verdict.BLUNDER: 1.0}


def decisions_credit(played: PlayedHand, decisions: Sequence[Decision]) -> float:
    """From 0 to 1, in whole percent.

    A hint forfeits its decision's share of the hand. With an error too, the dearer one counts.
    """
    choices = [decision for decision in decisions if decision.is_choice] or decisions

    def cost(decision: Decision) -> float:
        hinted = decision in choices and played.help.get(decision.at, Help()).hint
        return max(COSTS.get(decision.own.verdict, 0), 1 / len(choices) if hinted else 0)

    return round(max(0, 1 - sum(map(cost, decisions))), 2)


def result_credit(balance: int, par: int) -> float:
    """For deals that were assigned with a par: full at par or above, and half at a point short."""
    return min(1, max(0, 1 + (balance - par) / 2))
