"""The team bot against club players, its habits, and the time of a hint.

Usage: teams [matches SEATS PAIRS | signs DEALS | habits HANDS | speed HANDS]
"""

import statistics
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from random import Random

from tutor.coach.adviser import SolvedCoach, analyse
from tutor.coach.bots import OPPONENTS
from tutor.coach.ranking import ranked
from tutor.coach.teams.open_trick import OpenTrick
from tutor.engine import Hand, Rules
from tutor.engine.calls import ENVIDO_CALLS, Action, Call
from tutor.engine.cards import strength
from tutor.engine.view import View
from tutor.own_bots.model.player import as_player
from tutor.own_bots.model.series import Matchup, SeriesScore

FIRST_SEED = 10_000  # lower ones are for tuning
RUNS = (("speed", 4), ("matches", 4, 60), ("matches", 6, 20), ("signs", 120), ("habits", 100))
COACH = SolvedCoach()


def move(name: str, hand: Hand, dice: Random, signs: bool = True) -> Action:
    view = hand.signalled(hand.to_act) if signs else hand.view(hand.to_act)
    return OPPONENTS[name].move(view, dice)


def matches(seats: int, pairs: int) -> None:
    matchup = Matchup(as_player("coach"), as_player("club"), Rules(), seats)
    seeds = range(FIRST_SEED, FIRST_SEED + pairs)
    played = [matchup.pair(seed, seed, f"{seed}/dice") for seed in seeds]
    print(f"{seats} seats: {SeriesScore(matchup, played)}")


def signs(deals: int) -> None:
    def lead(seed: int, side: int) -> float:
        hand, dice = Hand.deal(Random(seed), score=(15, 15), seats=4), Random(f"{seed}/dice")
        while not hand.finished:
            hand = hand.play(move("coach", hand, dice, signs=hand.to_act % 2 == side))
        return hand.points[side] - hand.points[1 - side]

    leads = [(lead(seed, 0) + lead(seed, 1)) / 2 for seed in range(FIRST_SEED, FIRST_SEED + deals)]
    mean, margin = statistics.mean(leads), 1.96 * statistics.stdev(leads) / deals**0.5
    print(f"bots with señas against bots without: {mean:+.2f} ± {margin:.2f} points a hand")


def _temptations(view: View) -> Iterator[tuple[str, Sequence[Action]]]:
    """The doubtful moves that are on offer, by kind."""
    legal, bets, trick = view.legal(), view.table.bets, OpenTrick(view)
    if bets.next_truco and bets.next_truco in legal and analyse(view).hand_wins < 0.3:
        yield "a truco call with under 30%", [bets.next_truco]
    behind = view.table.lacks(view.side) - view.table.lacks(1 - view.side) > 5
    if Call.FALTA_ENVIDO in legal and view.count < 28:
        yield f"falta with under 28, {'' if behind else 'not '}far behind", [Call.FALTA_ENVIDO]
    if not (behind or bets.waiting) and Call.ENVIDO in legal and view.count < 24:
        early = view.seat != view.table.tricks.pie(view.side)
        yield f"opening the envido with under 24, {'before' if early else 'as'} pie", ENVIDO_CALLS
    cheapest = min(view.held, key=strength, default=None)
    dearer = [c for c in view.held if cheapest and c in legal and c.strength > cheapest.strength]
    alike = [c for c in dearer if trick.last and trick.standing(c) == trick.standing(cheapest)]
    if idle := [card for card in dearer if card in alike or not trick.counts(card)]:
        yield "a dearer card that does the same to the trick", idle


def habits(hands: int) -> None:
    """How often the ★ is a doubtful move, in hands among club players and beginners."""
    starred: dict[str, list[bool]] = {}
    for seed in range(FIRST_SEED, FIRST_SEED + hands):
        dice = Random(seed)
        score = dice.randrange(20), dice.randrange(20)
        hand = Hand.deal(dice, score=score, seats=dice.choice((4, 4, 6)))
        while hand.to_act is not None:
            view = hand.signalled(hand.to_act)
            for kind, moves in _temptations(view):
                starred.setdefault(kind, []).append(ranked(view, analyse(view))[0] in moves)
            hand = hand.play(move(dice.choice(("club", "beginner")), hand, dice))
    for kind, times in sorted(starred.items()):
        print(f"★ for {kind}: {sum(times)} of {len(times)} ({statistics.mean(times):.0%})")


def speed(hands: int) -> None:
    def cpu(call: Callable[..., object], *args: object) -> float:
        start = time.process_time()
        call(*args)
        return 1000 * (time.process_time() - start)

    for seats in (4, 6):
        times: dict[str, list[float]] = {"bot": [], "hint": [], "deep": []}
        COACH.advise(Hand.deal(Random(0), seats=seats).view(0))  # loads the tables
        for seed in range(FIRST_SEED, FIRST_SEED + hands):
            hand, dice = Hand.deal(Random(seed), seats=seats), Random(seed)
            while not hand.finished:
                view = hand.signalled(hand.to_act)
                times["bot"].append(cpu(move, "coach", hand, Random(seed)))
                times["hint"].append(cpu(COACH.advise, view))
                if len(times["hint"]) % 4 == 0:
                    times["deep"].append(cpu(COACH.advise, view, True))
                hand = hand.play(move("coach", hand, dice))
        for name, taken in times.items():
            median, most = statistics.median(taken), max(taken)
            print(f"{seats} seats, {name}: median {median:.0f} ms, most {most:.0f} of {len(taken)}")


if __name__ == "__main__":
    for name, *sizes in [sys.argv[1:]] if sys.argv[1:] else RUNS:
        run = {"matches": matches, "signs": signs, "habits": habits, "speed": speed}[name]
        run(*map(int, sizes))
