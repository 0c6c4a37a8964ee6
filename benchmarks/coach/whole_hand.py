"""A lower bound on exploitability over the whole hand: what a responder really wins at 0-0.

The responder knows the strategy, and so its exact range over real hands. At each turn it plays
the best response to the strategy then in force. Usage: whole_hand [HANDS [coach|penalty|club]]
"""

import sys
from collections.abc import Callable
from random import Random

import numpy as np

from benchmarks.coach.as_played import SHAPE
from benchmarks.coach.club import ClubReading
from benchmarks.coach.luck import luck
from tutor.coach.arrays import Array
from tutor.coach.deals import RANK, TYPE, count_deals, index_of
from tutor.coach.equity import equity_for, lacks_after
from tutor.coach.mixing import strategy_mix
from tutor.coach.players import club_move
from tutor.coach.reading import Reading, counts_said, read
from tutor.coach.solved import analyse
from tutor.coach.solver.card_game import POINTS, card_game
from tutor.coach.solver.contest_game import contest_game
from tutor.coach.solver.tree import evaluate
from tutor.coach.training.cards import DEALT, EVERY_HAND
from tutor.coach.valuing import Valuer
from tutor.engine import Hand, Rules
from tutor.engine.calls import Action
from tutor.engine.table import Setup
from tutor.engine.view import View

Mix = Callable[[View, Reading], dict[Action, float]]


def strategy(view: View, reading: Reading) -> dict[Action, float]:
    return strategy_mix(Valuer(view, reading, reading.fits[1 - view.seat]))


def as_played(view: View, _reading: Reading) -> dict[Action, float]:
    return dict(analyse(view).frequencies)


def club(view: View, _reading: Reading) -> dict[Action, float]:
    return {club_move(view): 1.0}


def respond(valuer: Valuer) -> Action:
    values = valuer.values()
    return max(values, key=values.__getitem__)


def _draw(mix: dict[Action, float], roll: float) -> Action:
    totals = np.cumsum([*mix.values()])
    return [*mix][totals.searchsorted(roll * totals[-1], "right")]


def play(hand: Hand, seat: int, seed: float, mix: Mix, check: Mix | None = None):
    """The responder's chance of the match, its luck, and whether `check` would play otherwise."""

    def informed(hand: Hand, reading: Reading) -> Valuer:
        # A vetoed move can give way to one that the strategy never makes.
        return Valuer(hand.view(seat), reading, (reading.pure + 1e-7 * reading.fits)[1 - seat])

    dice, lucky, differs = Random(seed), 0.0, False
    now = informed(hand, (ClubReading.start(hand.table.setup) if mix is club else read(hand.table)))
    while not hand.finished:
        if hand.to_act == seat:
            action = respond(now)
        else:
            view, roll = hand.view(1 - seat), dice.random()
            action = _draw(mix(view, now.reading), roll)
            differs = differs or bool(check and _draw(check(view, now.reading), roll) != action)
        hand = hand.play(action)
        if mix is club:
            after = informed(hand, now.reading.after(action, counts_said(hand.table)))
        else:
            after = informed(hand, read(hand.table))
        lucky += luck(now, action, after) if mix is not as_played else 0
        now = after
    manos = now.reading.equity.after(*now.reading.lacks)
    return 1 - manos if seat else manos, lucky, differs


def deal_features(start: Reading, seat: int) -> Array:
    """How good each real hand is, in ways that average zero."""
    rules, score, *_ = start.table.setup
    equity, (book, code) = start.equity, start.contest_book
    game = card_game(start.stage, "", POINTS, SHAPE)
    cards = evaluate(game, seat, EVERY_HAND[0], start.book, None)[0][:, 0] / np.maximum(DEALT, 1)

    def prize(side: int, points: int | None) -> Array:
        chance = equity.before_cards(lacks_after(rules, score, side, points))
        return np.array([chance - equity.before_cards(start.lacks)]) / equity.point(start.lacks)

    deals = count_deals(False)
    contest = evaluate(contest_game(deals, prize, code), seat, np.ones((len(deals), 1)), book, None)
    counts = contest[0][:, 0] / deals.sum(axis=1)
    by_hand = [cards[TYPE], counts[RANK[False]]]
    features = np.column_stack([*by_hand, np.minimum(sum(by_hand) + 1, 0)])
    return features - features.mean(axis=0)


def estimate(hands: int, rules: Rules, against_club: bool, seed: int = 0) -> dict[str, tuple]:
    """Means in points a hand, each with the half-width of its 95% interval."""
    rng, point = Random(seed), equity_for(rules).point((rules.target,) * 2)
    start = (ClubReading if against_club else Reading).start(Setup(rules, (0, 0), ()))
    columns = []
    for seat in (0, 1):
        features, rows = deal_features(start, seat), []
        for _ in range(hands // 2):
            hand, dice = Hand.deal(rng, rules), rng.random()
            mixes = (club, None) if against_club else (strategy, as_played)
            chance, lucky, differs = play(hand, seat, dice, *mixes)
            # The luck is zero on average only under the strategy, so the vetoes are played apart.
            real = play(hand, seat, dice, as_played)[0] if differs else chance
            results = np.array([chance - 0.5 - lucky, real - chance, real - 0.5]) / point
            rows.append([*results, *features[index_of(hand.dealt[seat])]])
        steady, vetoes, raw, *dealt = np.array(rows).T
        design = np.column_stack([np.ones_like(steady), *dealt])
        steady -= design[:, 1:] @ np.linalg.lstsq(design, steady)[0][1:]
        columns.append([steady + vetoes, steady, raw])
    names = "as played", "without its vetoes", "as played, with the luck left in"
    return {
        name: ((a.mean() + b.mean()) / 2, 0.98 * (a.var() / len(a) + b.var() / len(b)) ** 0.5)
        for name, a, b in zip(names, *columns, strict=True)
    }


def main(hands: int, targets: list[str]) -> None:
    for target in targets:
        # The exact figures that the club player's is held against leave mazo out.
        rules = Rules(mazo_penalty=target != "coach")
        for name, (mean, margin) in estimate(hands, rules, target == "club").items():
            if target != "club" or "vetoes" not in name:
                print(f"{target}, {name}: {mean:.3f} ± {margin:.3f} points a hand", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000, sys.argv[2:] or ["coach", "penalty", "club"])
