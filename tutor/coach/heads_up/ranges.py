"""What the whole table can tell about both hands, and the plans that are in force.

Each act weighs a seat's hands by how often a person would do it with each. The hand is solved a
part at a time, for those ranges and the score: the envido, and then each trick.
"""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

import numpy as np

from tutor.coach.equity import Equity, equity_for
from tutor.coach.hand_arrays import COUNTS, IS_FLOR, Array, counts_of, fitting, levels_of
from tutor.coach.heads_up import card_plans
from tutor.coach.heads_up.card_plans import CardPlan
from tutor.coach.heads_up.count_game import GRADES, PASS, CountGame, types_of_hands
from tutor.coach.heads_up.plan import PERSON, Plan
from tutor.coach.heads_up.solver import HUMAN, SHARP, Manner, solve
from tutor.coach.match_odds import Lacks
from tutor.coach.odds import check_heads_up
from tutor.engine.calls import ENVIDO_CALLS, Action, Call
from tutor.engine.cards import Card
from tutor.engine.events import Moved, Said
from tutor.engine.table import Setup, Table

CountPlan = Plan[CountGame]
Counts = tuple[int, int]  # as announced; -1 is "son buenas"
_UNSAID = (-1, -1)
# How many people play in each way of `Chances`. What they do tells which way this one does.
_STYLES = np.array([0, 0.27, 0.43, 0.3])
_NERVE = 6.0  # even a good one seldom makes a move over this many times as often as the casual do


class SolveEffort(NamedTuple):
    """How each part is solved."""

    manner: Manner
    counts: int  # iterations
    cards: tuple[int, ...]  # by how many are on the table; 0 takes the shipped strategy


# For the strongest bot, for guessing what acts mean, for a hint, and to call a move a mistake.
BOT = SolveEffort(SHARP, 100, (14, 26, 26, 30, 50, 60))
ROUGH = SolveEffort(HUMAN, 20, (0, 0, 7, 7, 10, 10))
USUAL = SolveEffort(HUMAN, 60, (12, 20, 20, 26, 50, 60))
DEEP = SolveEffort(HUMAN, 200, (45, 70, 70, 90, 150, 150))


@dataclass(frozen=True, eq=False)
class HandReading:
    """Both seats' ranges after the moves so far, with the plans solved for them."""

    table: Table
    effort: SolveEffort
    ranges: Array  # by [seat, real hand]: how likely a good player was to act as that seat did
    evidence: tuple[Array, ...] = ()  # the `likelihood` of each action
    as_dealt: bool = True  # whether the ranges are near those that the shipped strategies are for
    first_moves: tuple[Action, ...] = ()  # of the cards and truco
    counts_so_far: CountPlan | None = None  # if they still hold
    cards_so_far: CardPlan | None = None

    @classmethod
    def start(cls, setup: Setup, effort: SolveEffort = BOT) -> Self:
        rules, flors = setup.rules, setup.flors
        ranges = np.array([np.where(rules.flor, (s in flors) == IS_FLOR, 1.0) for s in (0, 1)])
        table, as_dealt = Table.open(setup, 2), not (flors or setup.seen)
        return cls(table, effort, ranges * fitting((), setup.seen), as_dealt=as_dealt)

    @property
    def lacks(self) -> Lacks:
        return self.table.lacks(0), self.table.lacks(1)

    @property
    def equity(self) -> Equity:
        return equity_for(self.table.setup.rules)

    @property
    def announced(self) -> bool:
        """Once a count or a flor is known, a card's suit says much."""
        return self.table.bets.flor or any(isinstance(event, Said) for event in self.table.log)

    @property
    def contest_is_live(self) -> bool:
        return bool(self.table.bets.contest) or Call.ENVIDO in self.table.legal(())

    def in_contest(self, action: Action) -> bool:
        return bool(self.table.bets.contest) or action in ENVIDO_CALLS

    @cached_property
    def counts(self) -> CountPlan:
        """For the envido or the flor, while it is live."""
        if self.counts_so_far:
            return self.counts_so_far
        table, flor = self.table, self.table.bets.flor
        game = CountGame(table.setup, table.to_act or 0, table.bets, self.equity.by_grades)
        types, size = types_of_hands(flor), len(COUNTS[flor]) * GRADES
        reach = [np.bincount(types[seat], self.ranges[seat], size) for seat in (0, 1)]
        manner, iterations, _ = self.effort
        return Plan.start(game, solve(game, reach, iterations, manner), manner, types)

    @cached_property
    def cards(self) -> CardPlan:
        """For the cards and the truco."""
        if self.cards_so_far:
            return self.cards_so_far
        tricks, manner = self.table.tricks, self.effort.manner
        iterations = self.effort.cards[2 * len(tricks.done) + len(tricks.current)]
        if tricks.done or (iterations and not self.as_dealt):
            return card_plans.solved(self.table, self.equity, self.ranges, iterations, manner)
        plan = card_plans.shipped_plan(self.equity, self.lacks)
        for action in self.first_moves:
            plan = card_plans.advanced(plan, action, levels_of(()))
        return plan

    @cached_property
    def _played(self) -> Array:
        return levels_of(self.table.tricks.played_by(self.table.to_act or 0))

    @cached_property
    def held(self) -> Array:
        """The levels that the seat to act has left, by [real hand, place]."""
        return card_plans.held_levels(self._played)

    def likelihood(self, action: Action) -> Array:
        """That the seat to act does this, by [who plays it, as in `Chances`, real hand]."""
        if self.in_contest(action):
            return np.array(self.counts.chances(action))
        chances = np.array(card_plans.chances_of(self.cards, action, self.held))
        if isinstance(action, Card):  # two cards of a level share their chance
            chances /= np.maximum((self.held == action.strength - 1).sum(axis=1), 1)
        if self.contest_is_live:
            chances *= self.counts.chances(PASS)
        return chances

    def acts(self, seat: int) -> list[int]:
        """How many actions came before each of that seat's."""
        moves = (event for event in self.table.log if isinstance(event, Moved))
        return [at for at, move in enumerate(moves) if move.seat == seat]

    def beliefs(self, seat: int, hands: Array) -> Array:
        """Those hands' weights before that seat's acts and after each, whatever its style."""
        evidence = [self.evidence[at][:, hands] for at in self.acts(seat)]
        for _, person, casual, _ in evidence:
            np.minimum(person, _NERVE * casual, out=person)
        before = np.ones((len(_STYLES), len(hands)))
        return np.asarray(_STYLES @ np.cumprod([before, *evidence], axis=0))

    def of_people(self, effort: SolveEffort) -> "HandReading":
        """The same hand, to be solved afresh for seats whose styles are not known."""
        ranges = np.zeros_like(self.ranges)
        for seat, hands in enumerate(map(np.flatnonzero, self.ranges)):
            ranges[seat, hands] = self.beliefs(seat, hands)[-1]
        if self.table.bets.contest:  # the cards are then needed only roughly
            effort = effort._replace(cards=ROUGH.cards)
        as_dealt = self.as_dealt and not self.evidence
        return HandReading(self.table, effort, ranges, self.evidence, as_dealt, self.first_moves)

    def after(self, action: Action, counts: Counts) -> Self:
        """For a hand that goes on. `counts` matters only after the quiero that has them said."""
        table, seat, ranges = self.table, self.table.to_act or 0, self.ranges.copy()
        likelihood = self.likelihood(action)
        ranges[seat] *= likelihood[PERSON]
        if isinstance(action, Card):
            ranges[seat] *= fitting((action,), ())
            ranges[1 - seat] *= fitting((), (action,))
            table = table.after_card(seat, action)
        else:
            table = table.after_call(seat, action, counts.__getitem__)
        moved = replace(self, table=table, ranges=ranges, evidence=(*self.evidence, likelihood))
        if self.in_contest(action):
            if action is Call.QUIERO:
                held, (manos, pies) = counts_of(table.bets.flor), counts
                ranges *= held == manos, held == pies if pies >= 0 else held <= manos
            plan = self.counts.after(action) if table.bets.contest else None
            as_dealt = self.as_dealt and action is not Call.QUIERO
            return replace(moved, as_dealt=as_dealt, counts_so_far=plan, cards_so_far=None)
        # A card that ends a trick, or whose suit tells something, calls for a new solve.
        stale = isinstance(action, Card) and (self.announced or not table.tricks.current)
        cards = None if stale else card_plans.advanced(self.cards, action, self._played)
        moves = (*self.first_moves, action)
        return replace(moved, counts_so_far=None, cards_so_far=cards, first_moves=moves)


@lru_cache(maxsize=6)
def _read(
    setup: Setup, actions: tuple[Action, ...], counts: Counts, effort: SolveEffort
) -> HandReading:
    if not actions:
        return HandReading.start(setup, effort)
    # Before the counts were said, the same reading serves whatever they turn out to be.
    earlier = counts if Call.QUIERO in actions[:-1] else _UNSAID
    return _read(setup, actions[:-1], earlier, effort).after(actions[-1], counts)


def read(table: Table, effort: SolveEffort = BOT) -> HandReading:
    """The reading of a hand that is not over."""
    check_heads_up(table)
    actions = tuple(event.action for event in table.log if isinstance(event, Moved))
    said = [-1 if e.count is None else e.count for e in table.log if isinstance(e, Said)]
    return _read(table.setup, actions, (said[0], said[1]) if said else _UNSAID, effort)
