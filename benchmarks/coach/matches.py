"""The opponents, and a player who follows the `hints`, against each other in matches to 30.

Usage: matches [PAIRS [FIRST:SECOND ...]]
"""

import statistics
import sys
from random import Random

from tutor.coach.adviser import SolvedCoach
from tutor.coach.bots import OPPONENTS
from tutor.engine import Match

PLAYERS = {name: rival.move for name, rival in OPPONENTS.items()}
PLAYERS["hints"] = lambda view, _dice: SolvedCoach().advise(view).options[0].action
PAIRS = {"coach:club": 250, "coach:beginner": 75, "club:beginner": 2000}


def winner(seed: int, names: list[str]) -> int:
    deals, dice = Random(seed), Random(-seed)
    match = Match.start(deals)
    while match.winner is None:
        if (player := match.to_act) is None:
            match = match.deal(deals)
        else:
            match = match.play(PLAYERS[names[player]](match.view(player), dice))
    return match.winner


def main(pairings: dict[str, int]) -> None:
    for pairing, pairs in pairings.items():
        names = pairing.split(":")
        # Each run of deals is played from both chairs, which cancels much of the luck.
        shares = [
            ((winner(seed, names) == 0) + (winner(seed, names[::-1]) == 1)) / 2
            for seed in range(1, pairs + 1)
        ]
        mean, margin = statistics.mean(shares), 1.96 * statistics.stdev(shares) / pairs**0.5
        print(f"{pairing}: {mean:.1%} ± {margin:.1%} of {2 * pairs} matches", flush=True)


if __name__ == "__main__":
    main(dict.fromkeys(sys.argv[2:] or PAIRS, int(sys.argv[1])) if sys.argv[1:] else PAIRS)
