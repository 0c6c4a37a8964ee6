"""The opponents, and a player who follows the `hints`, against each other in matches to 30.

Usage: matches [PAIRS [FIRST:SECOND ...]]
"""

import sys

from tutor.coach.adviser import SolvedCoach
from tutor.engine import Rules, View
from tutor.own_bots.model.player import as_player
from tutor.own_bots.model.series import Matchup, SeriesScore

PAIRS = {"coach:club": 250, "coach:beginner": 75, "club:beginner": 2000}


def hints(view: View) -> str:
    return SolvedCoach().advise(view).options[0].action


def main(pairings: dict[str, int]) -> None:
    for names, pairs in pairings.items():
        bot, rival = (as_player(hints if name == "hints" else name) for name in names.split(":"))
        matchup = Matchup(bot, rival, Rules())
        played = [matchup.pair(seed, seed, -seed) for seed in range(1, pairs + 1)]
        print(SeriesScore(matchup, played), flush=True)


if __name__ == "__main__":
    main(dict.fromkeys(sys.argv[2:] or PAIRS, int(sys.argv[1])) if sys.argv[1:] else PAIRS)
