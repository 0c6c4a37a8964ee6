"""How well the coach reads players whose styles it does not know. Usage: calibration [HANDS]

They play the club player. At each of its decisions, the coach's chance of taking the tricks face
up is held against who really would. So is the same chance unread: with every hand that fits the
cards and the counts equally likely.
"""

import sys
from random import Random

import numpy as np

from benchmarks.coach.styles import STYLES
from tutor.coach.bots import club_move
from tutor.coach.heads_up.ranges import ROUGH, read
from tutor.coach.heads_up.rival_hands import Rivals
from tutor.coach.odds import face_up_winner
from tutor.engine import Hand

LOW, HIGH = 0.15, 0.85


def forecasts(style, hands: int, seed: int = 0):
    """For each decision: the hand's number, the coach's chance, the plain one, and the truth."""
    rng = Random(seed)
    for number in range(hands):
        hand, seat = Hand.deal(rng, score=(rng.randrange(25), rng.randrange(25))), number % 2
        while not hand.finished:
            view = hand.view(hand.to_act)
            if view.seat != seat:
                hand = hand.play(style(view, rng))
                continue
            rivals, tricks = Rivals(view, read(view.table, ROUGH)), view.table.tricks
            taken = rivals.tricks_taken_somehow
            won = face_up_winner(tricks, seat, view.held, hand.held[1 - seat]) == seat
            yield number, rivals.chance(taken), taken[rivals.possible].mean(), won
            hand = hand.play(club_move(view))


def main(hands: int) -> None:
    for name, style in STYLES.items():
        numbers, said, plain, won = np.array([*forecasts(style, hands)]).T
        errors, unread = (said - won) ** 2, (plain - won) ** 2
        gains = np.bincount(numbers.astype(int), unread - errors)  # a hand's decisions go together
        margin = 1.96 * gains.std() * len(gains) ** 0.5 / len(won)
        print(
            f"{name}, {len(won)} decisions: Brier {errors.mean():.4f}, unread {unread.mean():.4f}, "
            f"better by {gains.sum() / len(won):.4f} ± {margin:.4f}; "
            f"won {won[said < LOW].mean():.1%} when under {LOW:.0%}, "
            f"{won[said > HIGH].mean():.1%} when over {HIGH:.0%}",
            flush=True,
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 600)
