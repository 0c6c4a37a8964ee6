"""What the whole table can tell about both hands, and the strategy that is in force.

A hand is read as two games side by side: the contest (envido or flor), and the cards with truco.
"""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Self

import numpy as np

from tutor.coach.arrays import Array
from tutor.coach.deals import COUNTS, IS_FLOR, RANK, TYPE, fitting, mean_by
from tutor.coach.equity import (
    AFTER_FOLDS,
    ENVIDO,
    FOLDS_FROM,
    PASSED,
    Equity,
    card_table,
    equity_for,
    score_code,
    variant_of,
)
from tutor.coach.first_move import FirstMove, first_move
from tutor.coach.levels import TYPES, levels_of
from tutor.coach.odds import check_heads_up
from tutor.coach.resolving import DEEP, FLOOR, FLOR_CODE, QUICK, contest_book, resolve
from tutor.coach.solver.book import shipped
from tutor.coach.solver.card_game import (
    CARD,
    FAR,
    QUIERO,
    RAISE,
    Lacks,
    bets_after,
    calls,
    card_choice,
    card_game,
)
from tutor.coach.solver.contest_game import PASS, Step, contest_choice, steps
from tutor.coach.solver.stages import LAST, Stage
from tutor.coach.solver.tree import Policy
from tutor.engine.calls import ENVIDO_CALLS, TRUCO_CALLS, Action, Call
from tutor.engine.cards import Card, Cards
from tutor.engine.events import Moved, Said
from tutor.engine.table import Setup, Table

Counts = tuple[int, int]  # as announced; -1 is "son buenas"
_UNSAID = (-1, -1)
FIRST_TRICK = 2  # cards


@dataclass(frozen=True, eq=False)
class Reading:
    table: Table
    fits: Array  # [seat, real hand]: how likely it was to act as that seat did
    pure: Array  # the same without the floor: by the strategy alone
    deep: bool = False
    line: tuple[Step, ...] = ()  # of the contest
    history: str = ""  # of the cards
    played: Cards = ()
    overbid: frozenset[int] = frozenset()  # the seats that raised with nothing to gain
    earlier: Policy | None = None  # the last re-solve

    @classmethod
    def start(cls, setup: Setup) -> Self:
        rules, flors = setup.rules, setup.flors
        fits = np.array([np.where(rules.flor, (s in flors) == IS_FLOR, 1) for s in (0, 1)], "f4")
        fits *= fitting((), setup.seen)
        return cls(Table.open(setup, 2), fits, fits)

    @property
    def flor(self) -> bool:
        return self.table.bets.flor

    @property
    def lacks(self) -> Lacks:
        return self.table.lacks(0), self.table.lacks(1)

    @property
    def equity(self) -> Equity:
        return equity_for(self.table.setup.rules)

    @property
    def announced(self) -> bool:
        return self.flor or any(isinstance(event, Said) for event in self.table.log)

    @property
    def contest_is_live(self) -> bool:
        return bool(self.table.bets.contest) or Call.ENVIDO in self.table.legal(())

    @property
    def near_the_end(self) -> bool:
        rules, score, *_ = self.table.setup
        return rules.target - max(score) < FOLDS_FROM

    @property
    def folds(self) -> bool:
        """Whether this is a hand that mano throws in at once with poor cards."""
        rules, _, flors, duel, _ = self.table.setup
        return not (rules.mazo_penalty or flors or duel or self.near_the_end)

    @cached_property
    def stage(self) -> Stage:
        return Stage.at(levels_of(self.played)[None])

    @property
    def shape(self) -> Lacks:
        """Which tree the cards follow. One near the end has no place for a pointless raise."""
        first, second = (FAR if s in self.overbid else min(self.lacks[s], FAR) for s in (0, 1))
        return first, second

    def shipped_book(self, opened: bool) -> Policy:
        """For the cards, by whether mano has opened the envido."""
        passed = self.folds and not opened and self.shape == (FAR, FAR)
        return shipped(PASSED if passed else card_table(self.shape))

    @cached_property
    def book(self) -> Policy:
        """For the cards: a shipped table in the first trick, and then a re-solve."""
        # Once a count is known, a card's suit says much, and the last solve knew only levels.
        again = self.history.endswith(CARD) and (self.announced or self.deep)
        if self.earlier and not again:
            return self.earlier
        prior = self.earlier or self.shipped_book(any(self.line[:1]))
        if len(self.played) < FIRST_TRICK:
            return prior
        payoffs = self.equity.payoffs(self.lacks)
        game = card_game(self.stage, self.history, payoffs - payoffs[:, 1].mean(), self.shape)
        reach = [self.stage.enter(seat, self.by_type(seat)[None]) for seat in (0, 1)]
        return resolve(game, reach, prior, DEEP if self.deep else QUICK)

    @property
    def contest_book(self) -> tuple[Policy, Array]:
        """And where this score is in it."""
        rules, score, _, duel, _ = self.table.setup
        if self.flor or duel:
            return contest_book(rules, score, self.flor, duel), FLOR_CODE
        code = score_code(variant_of(rules), rules.target - score[0], rules.target - score[1])
        return shipped(AFTER_FOLDS if self.folds else ENVIDO), code

    def possible(self, seat: int, without: Cards = ()) -> Array:
        """The real hands that the cards in sight allow."""
        tricks = self.table.tricks
        return fitting(tricks.played_by(seat), tricks.played_by(1 - seat) + without)

    def by_type(self, seat: int) -> Array:
        """The mean fit of each three-card type. The solver's own weights count the deals."""
        possible = self.possible(seat)
        return mean_by(TYPE[possible], self.fits[seat][possible], len(TYPES[3]))

    def contest_mix(self, line: tuple[Step, ...]) -> dict[Step, Array]:
        """How often each count takes each step there."""
        book, code = self.contest_book
        node = contest_choice(line, self.flor, len(COUNTS[self.flor]), code)
        node.histories.append("")
        return dict(zip(steps(line, self.flor), book(node)[0, :, :, 0], strict=True))

    def card_mix(self, history: str) -> tuple[Array, dict[Call, Array]]:
        """How often each type plays the card in each place of its hand, and makes each call."""
        node = card_choice(self.stage, history, self.shape)
        options = calls(bets_after(history, self.stage), node.seat, self.shape)
        mix = self.book(node)[0, :, :, 0]
        cards = len(mix) - len(options)
        return mix[:cards], dict(zip(options, mix[cards:], strict=True))

    def places(self, seat: int, card: Card) -> Array:
        """Where each type has a card of this level, weakest first."""
        if len(self.played) == LAST:
            return np.zeros(self.stage.types[seat], np.intp)
        held = self.stage.held(seat)[0]
        places: Array = np.minimum((held < card.strength - 1).sum(axis=1), held.shape[1] - 1)
        return places

    def in_contest(self, action: Action) -> bool:
        return bool(self.table.bets.contest) or action in ENVIDO_CALLS

    @cached_property
    def first_move(self) -> FirstMove:
        stays = shipped(PASSED).notes["stays"] if self.folds else np.ones(len(TYPE), np.float32)
        cards, by_call = self.card_mix("")
        truco = by_call.get(Call.TRUCO, 0 * cards[0])
        return first_move(stays, self.contest_mix(()), cards, truco)

    def likelihood(self, action: Action) -> Array:
        """That the seat to act does this, by real hand. Cards of one level count as one move."""
        if not self.table.log:
            return self.first_move.of(action)
        seat, chance = self.table.to_act or 0, np.ones(len(TYPE), np.float32)
        if action is Call.MAZO:
            return 0 * chance
        if self.contest_is_live:
            step = Call(action) if self.in_contest(action) else PASS
            chance = self.contest_mix(self.line)[step][RANK[self.flor]]
        if self.in_contest(action):
            return chance
        cards, by_call = self.card_mix(self.history)
        if isinstance(action, Card):
            mix = np.take_along_axis(cards, self.places(seat, action)[None], axis=0)[0]
        else:
            mix = by_call.get(action, np.zeros(cards.shape[1], np.float32))
        both: Array = chance * mix[self.stage.type_for(seat, TYPE)]
        return both

    def _said(self, counts: Counts) -> Array:
        """By seat, the real hands that would have announced this."""
        held = COUNTS[self.flor][RANK[self.flor]]
        pies = held == counts[1] if counts[1] >= 0 else held <= counts[0]
        return np.array([held == counts[0], pies])

    def after(self, action: Action, counts: Counts) -> Self:
        """`counts` matters only after the quiero that has them announced."""
        table, seat = self.table, self.table.to_act or 0
        fits, pure, likelihood = self.fits.copy(), self.pure.copy(), self.likelihood(action)
        fits[seat] *= likelihood + FLOOR
        pure[seat] *= likelihood
        if isinstance(action, Card):
            table = table.after_card(seat, action)
        else:
            table = table.after_call(seat, action, counts.__getitem__)
        if self.in_contest(action):
            said = self._said(counts) if action is Call.QUIERO else True
            # Scaled back, so that a range is faint only where the cards were played strangely.
            scale = said * (self.fits.sum(axis=1) / (fits * said).sum(axis=1))[:, None]
            fits, pure = fits * scale, pure * scale
            moved = replace(self, line=(*self.line, Call(action)))
        else:
            step = CARD if isinstance(action, Card) else RAISE if action in TRUCO_CALLS else QUIERO
            moved = replace(
                self,
                line=(*self.line, PASS) if self.contest_is_live else self.line,
                history=self.history + step,
                played=(*self.played, action) if isinstance(action, Card) else self.played,
                earlier=self.book if len(self.played) >= FIRST_TRICK else None,
            )
        moved = replace(moved, table=table, fits=fits, pure=pure)
        # Checked after any action, as an envido can make a truco pointless once it is called.
        truco = table.bets.truco
        if truco and moved.shape[truco.caller] <= min(table.bets.stake, FAR - 1):
            return replace(moved, overbid=self.overbid | {truco.caller}, earlier=None)
        return moved


@lru_cache(maxsize=6)
def _read(setup: Setup, actions: tuple[Action, ...], counts: Counts, deep: bool) -> Reading:
    if not actions:
        return Reading.start(setup)
    if deep and isinstance(actions[-1], Card):  # only what is left of the hand is solved longer
        quick = _read(setup, actions, counts, False)
        return replace(quick, deep=True, earlier=quick.book)
    # Before the counts were said, the same reading serves whatever they turn out to be.
    earlier = counts if Call.QUIERO in actions[:-1] else _UNSAID
    return _read(setup, actions[:-1], earlier, deep).after(actions[-1], counts)


def counts_said(table: Table) -> Counts:
    said = [-1 if e.count is None else e.count for e in table.log if isinstance(e, Said)]
    return (said[0], said[1]) if said else _UNSAID


def read(table: Table, deep: bool = False) -> Reading:
    check_heads_up(table)
    actions = tuple(event.action for event in table.log if isinstance(event, Moved))
    return _read(table.setup, actions, counts_said(table), deep and bool(table.tricks.done))
