"""The accuracy of each rival against the coach, and what judging a decision costs.

Usage: python -m benchmarks.review [HANDS]
"""

import statistics
import sys
import time
from random import Random

from tutor.coach.adviser import SolvedCoach
from tutor.coach.bots import OPPONENTS
from tutor.coach.verdicts import Verdict
from tutor.engine import Hand
from tutor.match.model.played_hand import PlayedHand
from tutor.review.model.judged_hand import accuracy, judge_decision, review_of


def play(name: str, number: int) -> PlayedHand:
    """At 0–0, as mano and as pie in turn. Every rival gets the same deals."""
    rng, seat = Random(number), number % 2
    hand = Hand.deal(rng)
    while hand.to_act is not None:
        player = OPPONENTS[name if hand.to_act == seat else "coach"]
        hand = hand.play(player.move(hand.view(hand.to_act), rng))
    return PlayedHand(hand, seat)


def main(hands: int = 200) -> None:
    for name in OPPONENTS:
        seconds, scorecards = [], []
        # All are played first, so that the coach's small caches have forgotten them.
        for played in [play(name, number) for number in range(hands)]:
            decisions = []
            for at in played.turns:
                start = time.process_time()
                decisions.append(judge_decision(SolvedCoach(), played, at))
                seconds.append(time.process_time() - start)
            scorecards.append(review_of(played, decisions).scorecard)
        mistakes = sum(error.verdict >= Verdict.MISTAKE for t in scorecards for error in t.errors)
        print(
            f"{name}: accuracy {accuracy(scorecards)}%, {mistakes} mistakes and blunders in "
            f"{len(seconds)} decisions; CPU a decision: mean {statistics.mean(seconds):.2f} s, "
            f"95th percentile {statistics.quantiles(seconds, n=20)[-1]:.2f} s, "
            f"most {max(seconds):.2f} s",
            flush=True,
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
