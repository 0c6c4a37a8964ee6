"""What each move is worth to one seat: the mean over sampled deals, each played to its end."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from tutor.coach.advice import ByAction
from tutor.coach.equity import Equity, equity_for
from tutor.coach.hand_arrays import CARDS, Array, counts_of
from tutor.coach.teams.certainty import certain
from tutor.coach.teams.count_game import (
    PASS,
    Bettor,
    CountBetting,
    by_count,
    read_betting,
    side_wins,
)
from tutor.coach.teams.deal_batch import DealBatch
from tutor.coach.teams.playout import Playout
from tutor.coach.teams.policy_net import shipped_net
from tutor.coach.teams.ranges import hand_weights
from tutor.coach.teams.sampling import Sample, dice_for, sample
from tutor.engine.calls import ENVIDO_CALLS, FLOR_CALLS, TRUCO_CALLS, Action, Call
from tutor.engine.cards import DECK, Card
from tutor.engine.view import View

_UNSURE = 1e-3  # a sample can show that something is rare, but not that it is impossible
_SURE = 2  # standard errors
_DIGITS = 12  # beyond them is the rounding of floats, which can pass 0 or 1
_CARRY_ON = Call.QUIERO  # stands for the play of the cards while an envido or flor waits


def _unsure(chance: float) -> float:
    return min(max(float(chance), _UNSURE), 1 - _UNSURE)


@dataclass(frozen=True)
class PlayedOut:
    """How the cards and the truco ended after one move, by deal."""

    winner: Array
    paid: Array
    takes: float  # how often this side had the better cards
    refused: float  # how often the move was a call, and was refused


@dataclass(frozen=True, eq=False)
class Estimator:
    """Prices each move of the seat to act, as its side's chance of winning the match."""

    view: View
    deals: int

    @cached_property
    def equity(self) -> Equity:
        return equity_for(self.view.rules)

    @property
    def lacks(self) -> tuple[int, int]:
        return self.view.table.lacks(0), self.view.table.lacks(1)

    @cached_property
    def playout(self) -> Playout:
        payoffs = self.equity.payoffs(self.lacks)
        dice, rivals = dice_for(self.view), 1 - self.view.side
        return Playout(shipped_net(), payoffs, dice, self.deals, wary=rivals)

    @cached_property
    def contest(self) -> CountBetting:
        return read_betting(self.view.table, wary=1 - self.view.side)

    @cached_property
    def weights(self) -> Array:
        """By [seat, hand]."""
        counts, by_seat = counts_of(self.view.table.bets.flor), enumerate(self.contest.evidence)
        return np.array([hand_weights(self.view, seat) * fits[counts] for seat, fits in by_seat])

    @cached_property
    def sample(self) -> Sample:
        return sample(self.view, self.weights, self.playout)

    @cached_property
    def ranges(self) -> Array:
        """By [seat, count]."""
        return np.array([by_count(weights, self.view.table.bets.flor) for weights in self.weights])

    def _begin(self, action: Action) -> tuple[DealBatch, float]:
        """The deals after this move and the card that is due, and how often it was refused."""
        view, playout, batch = self.view, self.playout, self.sample.batch.copy()
        if isinstance(action, Card):
            batch.play(batch.slot_of(action.strength))
            return batch, 0
        bets, seats, rows = view.table.bets, batch.seats, np.arange(self.deals)
        leader, refused = view.table.tricks.leader, 0
        place = (view.seat - leader) % seats
        if action in TRUCO_CALLS:
            batch.call(place, rows)
            answerer = (bets.truco.caller - leader if bets.truco else place + 1) % seats
            refused = len(playout.settle(batch, rows, place, answerer))
        elif action is Call.NO_QUIERO:
            batch.refuse(rows)
        elif bets.contest and bets.truco:
            playout.settle(batch, rows, *((seat - leader) % seats for seat in bets.truco))
        playout.step(batch, may_call=bool(bets.contest) and not bets.truco)
        return batch, refused / self.deals

    @cached_property
    def endings(self) -> dict[Action, PlayedOut]:
        view = self.view
        actions: list[Action] = [
            a for a in view.legal() if a is not Call.MAZO and a not in ENVIDO_CALLS
        ]
        if view.table.bets.contest:
            actions = [_CARRY_ON]
        begun, refusals = zip(*map(self._begin, actions), strict=True)
        batch = DealBatch.joined(begun)
        self.playout.finish(batch)
        results = (batch.winner, batch.paid, batch.taker == view.side)
        by_action = zip(
            actions, refusals, *(r.reshape(-1, self.deals) for r in results), strict=True
        )
        return {
            action: PlayedOut(winner, paid, float(takes.mean()), refused)
            for action, refused, winner, paid, takes in by_action
        }

    def _payoffs(self, side: int, points: int | None) -> Array:
        """By [winner, stake] of the cards, once a side has won that much besides."""
        lacks = list(self.lacks)
        lacks[side] -= self.view.table.setup.falta(side) if points is None else points
        first, second = lacks
        manos = self.equity.payoffs((first, second))
        if min(lacks) <= 0:
            manos = np.full_like(manos, first <= 0)
        return 1 - manos if self.view.side else manos

    def _staked(self, action: Action) -> int:
        """What the hand costs after that move, if this side refuses every call from then on."""
        bets = self.view.table.bets
        if bets.contest and bets.truco:
            return bets.stake + (bets.truco.caller % 2 == self.view.side)
        accepts = bool(bets.truco) and action is not Call.NO_QUIERO
        return bets.stake + accepts + (action in TRUCO_CALLS)

    def _prize(self, side: int, points: int | None) -> Array:
        """By ending, once a side has won that much besides: to play on, or to let the hand go."""
        payoffs = self._payoffs(side, points)
        let_go = payoffs[1 - self.view.side, [*map(self._staked, self.endings)]]
        chances: Array = np.maximum(self._shares @ payoffs.ravel(), let_go)
        return chances

    @cached_property
    def _shares(self) -> Array:
        """By ending, how often each side is paid each stake."""
        shape = self.playout.payoffs.shape
        cells = [np.ravel_multi_index((e.winner, e.paid), shape) for e in self.endings.values()]
        return np.array([np.bincount(c, minlength=np.prod(shape)) for c in cells]) / self.deals

    @cached_property
    def values(self) -> ByAction:
        """An envido or flor is followed by the best move of the cards and the truco."""
        view, table, prize = self.view, self.view.table, cache(self._prize)
        values = dict(zip(self.endings, prize(0, 0).tolist(), strict=True))
        if table.bets.contest or Call.ENVIDO in view.legal():
            bettor = Bettor(view.seat, prize, table.tricks.seats - 1)
            if not table.bets.waiting:
                values.update(self._passing(bettor))
            for step in filter(None, self.contest.mix):
                values[step] = float(bettor.value(self.contest, step, self.ranges).max())
        folded = table.after_call(view.seat, Call.MAZO, lambda _seat: 0)
        manos = self.equity.after(folded.lacks(0), folded.lacks(1))
        values[Call.MAZO] = 1 - manos if view.side else manos
        return {action: round(values[action], _DIGITS) for action in view.legal()}

    @property
    def margins(self) -> ByAction:
        """Each move meets the same deals as the best one, so only their difference is in doubt."""
        payoffs, values = self._payoffs(0, 0), self.values
        by_deal = {action: payoffs[end.winner, end.paid] for action, end in self.endings.items()}
        plan = max(by_deal.values(), key=np.mean)
        results = {action: by_deal.get(action, plan) for action in values} | {Call.MAZO: 0 * plan}
        best = results[max(values.keys() - {Call.MAZO}, key=lambda a: (values[a], a))]
        root = self.sample.worth**0.5
        return {a: _SURE * float((best - result).std()) / root for a, result in results.items()}

    def _passing(self, bettor: Bettor) -> ByAction:
        """After a card any later seat may open the envido; after a truco, only the next one."""
        seat, contest = self.view.seat, self.contest
        passed = bettor.value(contest, PASS, self.ranges).tolist()
        values = dict(zip(self.endings, passed, strict=True))
        hurried = Bettor(seat, bettor.prize, min(seat + 1, bettor.last))
        passed = hurried.value(contest, PASS, self.ranges).tolist()
        return {**values, Call.TRUCO: passed[[*self.endings].index(Call.TRUCO)]}

    @property
    def count_wins(self) -> float:
        return round(side_wins(self.ranges, self.view.seat), 9)

    def card_wins(self, card: Card) -> float:
        if (side := certain(self.view, card)) is not None:
            return float(side == self.view.side)
        return _unsure(self.endings[card].takes)

    @property
    def hand_wins(self) -> float:
        view, tricks = self.view, self.view.table.tricks
        if not view.table.bets.waiting:
            return max(map(self.card_wins, view.held))
        played = len(tricks.played_by(view.seat)) > len(tricks.done)
        takers = {certain(view, card) for card in ([None] if played else view.held)}
        if view.side in takers or None not in takers:
            return float(view.side in takers)
        return _unsure(self.endings[_CARRY_ON].takes)

    @property
    def refusals(self) -> ByAction:
        found: dict[Action, float] = {}
        for call in self.view.legal():
            if call in TRUCO_CALLS:
                found[call] = self.endings[call].refused
            elif call in ENVIDO_CALLS or call in FLOR_CALLS:
                asked = self.contest.after(Call(call))
                found[call] = float(self.ranges[asked.seat] @ asked.mix[Call.NO_QUIERO])
        return found

    @property
    def holds(self) -> dict[Card, float]:
        """That some rival holds each unseen card; 0 or 1 only if no other deal is possible."""
        rivals = list(self.view.rivals)
        seen = np.bincount(CARDS[self.sample.hands[rivals]].ravel(), minlength=len(DECK))
        hands = [CARDS[weights > 0] for weights in self.weights[rivals]]
        may = np.max([np.bincount(h.ravel(), minlength=len(DECK)) / len(h) for h in hands], axis=0)
        return {
            card: float(share) if share in (0, 1) else _unsure(times / self.deals)
            for card, share, times in zip(DECK, may, seen, strict=True)
            if card in self.view.unseen
        }
