"""The practice bot's match wins against two baselines, and the time that its advice takes."""

import statistics
import sys
import time
from collections.abc import Callable
from random import Random

from benchmarks.club import club_move
from tutor.coach.advice import bot_move
from tutor.coach.thumb import RuleOfThumb
from tutor.engine import Match
from tutor.engine.calls import Action, Call
from tutor.engine.view import View

Player = Callable[[View], Action]


def winner(seed: int, players: tuple[Player, Player]) -> int:
    deals = Random(seed)
    match = Match.start(deals)
    while match.winner is None:
        player = match.to_act
        match = (
            match.deal(deals) if player is None else match.play(players[player](match.view(player)))
        )
    return match.winner


def main(pairs: int) -> None:
    rng, coach, seconds = Random(0), RuleOfThumb(), []

    def bot(view: View) -> Action:
        start = time.perf_counter()
        move = bot_move(coach, view, rng)
        seconds.append(time.perf_counter() - start)
        return move

    def random_move(view: View) -> Action:
        return rng.choice([action for action in view.legal() if action is not Call.MAZO])

    for name, rival in (("random, no mazo", random_move), ("club player", club_move)):
        # Each run of deals is played from both chairs, which cancels most of the luck.
        shares = [
            ((winner(seed, (bot, rival)) == 0) + (winner(seed, (rival, bot)) == 1)) / 2
            for seed in range(pairs)
        ]
        margin = 1.96 * statistics.stdev(shares) / pairs**0.5
        print(f"{name}: wins {statistics.mean(shares):.1%} ± {margin:.1%} of {2 * pairs} matches")
    cuts = statistics.quantiles(seconds, n=20)
    print(f"a move: median {1000 * cuts[9]:.1f} ms, 95th percentile {1000 * cuts[18]:.0f} ms")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 200)
