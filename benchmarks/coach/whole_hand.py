"""A lower bound on exploitability over the whole hand: what a responder really wins at 0-0.

The responder knows how the bot plays, and so its exact range over real hands. At each turn it
plays the best response to the plans then in force. With `check` it plays as the bot does instead,
and must win nothing. Usage: whole_hand [HANDS [check]]
"""

import sys
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from benchmarks.coach.luck import luck
from tutor.coach.equity import equity_for
from tutor.coach.hand_arrays import fitting, index_of, possible
from tutor.coach.heads_up.analysis import Valuer, bot_mix
from tutor.coach.heads_up.plan import COACH
from tutor.coach.heads_up.ranges import read
from tutor.coach.heads_up.rival_hands import Rivals
from tutor.engine import Hand, Rules
from tutor.engine.table import Setup, Table

RULES = Rules(mazo_penalty=True)


@dataclass(frozen=True, eq=False)
class Informed(Rivals):
    chances: np.ndarray = None


def play(hand: Hand, seat: int, dice: Random, responds: bool) -> float:
    """The responder's chance of the match, less its luck."""
    chances, lucky = fitting((), hand.dealt[seat]).astype(float), 0.0
    while not hand.finished:
        reading = read(hand.table)
        rivals = Informed(hand.view(seat), reading, chances / chances.sum())
        if hand.to_act == seat and responds:
            values = Valuer(rivals.view, reading, rivals.chances, COACH).values()
            action = max(values, key=values.__getitem__)
        else:
            mix = bot_mix(hand.view(hand.to_act))
            (action,) = dice.choices([*mix], [*mix.values()])
        if hand.to_act != seat:
            chances = chances * reading.likelihood(action)[COACH]
        hand = hand.play(action)
        chances = chances * possible(replace(hand.view(seat), shown=()), 1 - seat)
        lucky += luck(rivals, action, chances / chances.sum())
    manos = reading.equity.after(hand.table.lacks(0), hand.table.lacks(1))
    return (1 - manos if seat else manos) - lucky


def deal_features(seat: int) -> np.ndarray:
    """How good each real hand is for the cards and for the envido, in ways that average zero."""
    reading, columns = read(Table.open(Setup(RULES, (0, 0), ()), 2)), []
    for plan in reading.cards, reading.counts:
        rivals = np.bincount(plan.roots[1 - seat], minlength=len(plan.game.deals(seat).T)) * 1.0
        values = plan.game.values(seat, rivals, plan.policies[COACH][1 - seat], None)[0][0][0, 0]
        columns.append((values / np.maximum(plan.game.deals(seat) @ rivals, 1))[plan.roots[seat]])
    features = np.column_stack(columns)
    return features - features.mean(axis=0)


def estimate(hands: int, responds: bool, seed: int = 0) -> tuple[float, float]:
    """In points a hand, with the half-width of its 95% interval."""
    rng, point, means, variance = Random(seed), equity_for(RULES).point((RULES.target,) * 2), [], 0
    for seat in (0, 1):
        deals = [Hand.deal(rng, RULES) for _ in range(hands // 2)]
        won = np.array([play(hand, seat, rng, responds) - 0.5 for hand in deals]) / point
        features = deal_features(seat)[[index_of(hand.dealt[seat]) for hand in deals]]
        design = np.column_stack([np.ones_like(won), features])
        won -= features @ np.linalg.lstsq(design, won)[0][1:]
        means.append(won.mean())
        variance += won.var() / len(won) / 4
    return np.mean(means), 1.96 * variance**0.5


if __name__ == "__main__":
    mean, margin = estimate(int(sys.argv[1]) if sys.argv[1:] else 2000, "check" not in sys.argv)
    print(f"{mean:.3f} ± {margin:.3f} points a hand")
