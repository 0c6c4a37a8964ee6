"""Random heads-up hands a second through the public interface: dealing included, no mazo."""

import platform
import statistics
import time
from collections.abc import Callable
from random import Random

from tutor.engine import Hand
from tutor.engine.cards import DECK

HANDS = 20_000
ROUNDS = 7
TARGET = 15_000


def play(rng: Random) -> int:
    moves = 0
    for _ in range(HANDS):
        hand = Hand.deal(rng)
        while not hand.finished:
            hand = hand.play(rng.choice(hand.legal(mazo=False)))
            moves += 1
    return moves


def only_random(rng: Random) -> int:
    """The baseline: about the same draws from `random`, with no rules at all."""
    for _ in range(HANDS):
        cards = rng.sample(DECK, 6)
        for _ in range(6):
            rng.choice(cards)
    return 6 * HANDS


def rate(run: Callable[[Random], int], seed: int) -> float:
    start = time.perf_counter()
    run(Random(seed))
    return HANDS / (time.perf_counter() - start)


def main() -> None:
    moves = play(Random(0)) / HANDS
    rounds = [(rate(play, seed), rate(only_random, seed)) for seed in range(ROUNDS)]
    engine, baseline = (sorted(rates) for rates in zip(*rounds, strict=True))
    median = statistics.median(engine)
    print(f"Python {platform.python_version()}, {ROUNDS} rounds of {HANDS:,} hands")
    print(f"{median:,.0f} hands/s (from {engine[0]:,.0f} to {engine[-1]:,.0f}); target {TARGET:,}")
    print(f"{moves:.1f} actions a hand")
    print(f"{statistics.median(baseline) / median:.1f}x the time of the random draws alone")


if __name__ == "__main__":
    main()
