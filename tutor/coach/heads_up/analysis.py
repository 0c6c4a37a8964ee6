"""The heads-up coach's findings about one decision: what each move is worth, and its own mix."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from tutor.coach.advice import Analysis, ByAction
from tutor.coach.hand_arrays import TYPE, Array, index_of
from tutor.coach.heads_up.card_plans import places
from tutor.coach.heads_up.count_game import GRADES, PASS, CountGame, grades
from tutor.coach.heads_up.plan import COACH, PERSON
from tutor.coach.heads_up.ranges import DEEP, ROUGH, USUAL, HandReading, read
from tutor.coach.heads_up.rival_hands import Rivals
from tutor.coach.heads_up.tree import Step
from tutor.coach.match_odds import Lacks
from tutor.coach.prices import chance_after_mazo
from tutor.engine.calls import ENVIDO_CALLS, FLOR_CALLS, TRUCO_CALLS, Action, Call
from tutor.engine.cards import Card
from tutor.engine.view import View
from tutor.text.house_rules import coach_covers


@dataclass(frozen=True, eq=False)
class Valuer:
    """Prices each move of the seat to act, as its chance of winning the match."""

    view: View
    reading: HandReading
    rivals: Array  # the chance of each real hand
    against: int = PERSON

    @cached_property
    def hand(self) -> int:
        return index_of(self.view.dealt)

    def _cards(self) -> dict[Step, float]:
        """By step of the cards, or None if the rival is due. The envido is left aside."""
        plan, seat = self.reading.cards, self.view.seat
        worth = plan.worth(seat, self.hand, self.rivals, self.against)
        if plan.node.turn.seat != seat:
            return {None: worth[plan.node.came_by[seat]]}
        held = self.reading.held[self.hand]
        twins = {place for place in range(1, len(held)) if held[place] == held[place - 1]}
        return {step: worth[row] for step, row in plan.node.rows.items() if step not in twins}

    def _counts(self, cards: float) -> dict[Step, float]:
        """By step of the envido or flor, when the cards are worth that at the present score."""
        reading, seat = self.reading, self.view.seat
        equity, plan = reading.equity, reading.counts
        theirs = np.bincount(grades(1 - seat)[TYPE], self.rivals, GRADES)
        mine = np.arange(GRADES) == grades(seat)[TYPE[self.hand]]
        pairs = np.outer(theirs, mine) if seat else np.outer(mine, theirs)
        usual, manos = (pairs * equity.by_grades(reading.lacks)).sum(), 1 - cards if seat else cards
        # This hand is some of the way from others of its grade to the best or the worst result.
        extreme = np.max if manos > usual else np.min
        share = (manos - usual) / (extreme(equity.payoffs(reading.lacks)) - usual)

        def worth(lacks: Lacks) -> Array:
            ends, chances = equity.payoffs(lacks), equity.by_grades(lacks)
            if min(lacks) <= 0:
                return chances
            chances = chances + share * (extreme(ends) - chances)
            short = ends[1 - seat, 1] - (pairs * chances).sum()  # this seat can always fold
            return np.asarray(chances + (min(short, 0) if seat else max(short, 0)))

        game = CountGame(reading.table.setup, *plan.game.tree.nodes[0].turn, worth)
        by_row = plan.worth(seat, self.hand, self.rivals, self.against, game)
        return {step: by_row[row] for step, row in plan.node.rows.items()}

    def values(self) -> dict[Action, float]:
        view, reading, cards = self.view, self.reading, self._cards()
        calls = self._counts(max(cards.values())) if reading.contest_is_live else {}
        if PASS in calls and not self.view.seat:  # pie may still open the envido
            cards = {step: self._counts(value)[PASS] for step, value in cards.items()}

        def value(action: Action) -> float:
            if action is Call.MAZO or (action is Call.NO_QUIERO and not view.table.bets.contest):
                return chance_after_mazo(view)
            if isinstance(action, Card):
                return cards[int(places(action, reading.held[self.hand]))]
            return calls[action] if reading.in_contest(action) else cards[action]

        return {action: float(value(action)) for action in view.legal()}


# How far a solve of the envido can be out: in points, and in how often a falta is accepted.
_COUNTS_NOISE, _FALTA_NOISE, _USUAL_POINT = 0.04, 0.012, 0.04
# And the shipped account of what follows the first trick, in points: before a count, and after.
_SHIPPED_NOISE = 0.05, 0.15


def bot_mix(view: View) -> dict[Action, float]:
    """How often the strongest bot makes each move. It takes its rival for a good player."""
    return _mix(view, read(view.table))


def _mix(view: View, reading: HandReading) -> dict[Action, float]:
    hand = index_of(view.dealt)
    return {
        action: 0.0 if action is Call.MAZO else float(reading.likelihood(action)[COACH, hand])
        for action in view.legal()
    }


def _refusal(rivals: Rivals, reading: HandReading, bet: Call) -> float:
    """Of a truco, leaving aside an envido that could come first."""
    plan = reading.counts if reading.in_contest(bet) else reading.cards
    return min(float(rivals.chances @ plan.after(bet).chances(Call.NO_QUIERO).person), 1.0)


def _margin(reading: HandReading, values: ByAction, point: float) -> float:
    """How much of the best move's lead could be noise. From the second trick, values are exact."""
    table, rival = reading.table, 1 - (reading.table.to_act or 0)
    if not reading.contest_is_live:
        return 0 if table.tricks.done else _SHIPPED_NOISE[reading.announced] * point
    best = max((action for action in values if action is not Call.MAZO), key=values.__getitem__)
    for_all = best in (Call.FALTA_ENVIDO, Call.CONTRAFLOR_AL_RESTO)
    risked = for_all * min(table.setup.falta(rival), table.lacks(rival))
    return max(_COUNTS_NOISE, _FALTA_NOISE * risked) * min(point, _USUAL_POINT)


@lru_cache(maxsize=64)
def analyse_heads_up(view: View, deep: bool) -> Analysis:
    """The numbers for a heads-up decision, solved afresh for how the rival has played."""
    found = findings(view, read(view.table, ROUGH).of_people(DEEP if deep else USUAL))
    if not deep:
        return found
    # What is right against a good rival must not be called a mistake.
    mix = {move: (found.frequencies[move] + share) / 2 for move, share in bot_mix(view).items()}
    return replace(found, frequencies=mix)


def findings(view: View, reading: HandReading) -> Analysis:
    """The numbers for one seat's cards. A reading is solved once, and serves for any cards."""
    rivals, card_wins = Rivals(view, reading), {}
    counts, tricks = rivals.count_beaten, rivals.tricks_taken
    if view.table.tricks.due == view.seat:
        card_wins = dict(zip(view.held, map(rivals.chance, tricks), strict=True))
    best = max(tricks, key=rivals.chance) if card_wins else rivals.tricks_taken_somehow
    bets = [bet for bet in (*ENVIDO_CALLS, *FLOR_CALLS, *TRUCO_CALLS) if bet in view.legal()]
    point = reading.equity.point(reading.lacks)
    values = Valuer(view, reading, rivals.chances).values()
    margin = _margin(reading, values, point)
    solved = coach_covers(view.rules) and not view.table.setup.duel
    return Analysis(
        basis="solved" if solved else "estimated",
        values=values,
        frequencies=_mix(view, reading),
        point=point,
        holds=rivals.holds,
        count_wins=rivals.chance(counts),
        card_wins=card_wins,
        hand_wins=rivals.chance(best),
        refusals={bet: _refusal(rivals, reading, bet) for bet in bets},
        margins=dict.fromkeys(view.legal(), margin),
        count_shift=rivals.shift(counts),
        hand_shift=rivals.shift(best),
        tricks=rivals.chance(rivals.tricks_taken_somehow),
    )
