"""The team coach's findings about one decision: means over sampled deals, played to the end."""

from dataclasses import replace
from functools import cache, cached_property, lru_cache
from math import exp
from typing import NamedTuple

import numpy as np

from tutor.coach.advice import Analysis, ByAction
from tutor.coach.equity import equity_for
from tutor.coach.hand_arrays import CARDS, Array, counts_of
from tutor.coach.prices import chance_after_mazo
from tutor.coach.ranking import gives_up
from tutor.coach.teams.certainty import certain
from tutor.coach.teams.count_game import PASS, Bettor, by_count, read_betting, side_wins
from tutor.coach.teams.deal_batch import DealBatch
from tutor.coach.teams.playout import Playout, card_mix
from tutor.coach.teams.policy_net import shipped_net
from tutor.coach.teams.ranges import hand_weights
from tutor.coach.teams.sampling import dice_for, sample
from tutor.engine.calls import ENVIDO_CALLS, FLOR_CALLS, TRUCO_CALLS, Action, Call
from tutor.engine.cards import DECK, Card
from tutor.engine.view import View

# How many deals are sampled: for a bot's move, for a hint, and to call a move a mistake.
QUICK, USUAL, DEEP = 250, 1000, 4000
_WARMTH = 0.06  # a move that is worse by this many points is played e times less
_ANY_MOVE = 0.01  # no move is out of the question
_UNSURE = 1e-3  # a sample can show that something is rare, but not that it is impossible
_SURE = 2  # standard errors
_DIGITS = 12  # beyond them is the rounding of floats, which can pass 0 or 1
_CARRY_ON = Call.QUIERO  # stands for the play of the cards while an envido or flor waits


def _unsure(chance: float) -> float:
    return min(max(float(chance), _UNSURE), 1 - _UNSURE)


class PlayedOut(NamedTuple):
    """How the cards and the truco ended after one move, by deal."""

    winner: Array
    paid: Array
    takes: float  # how often this side had the better cards
    refused: float  # how often the move was a call, and was refused


class Estimator:
    """Prices each move of the seat to act, as its side's chance of winning the match."""

    def __init__(self, view: View, deals: int) -> None:
        table, rivals = view.table, 1 - view.side
        self.view, self.deals, self.equity = view, deals, equity_for(view.rules)
        self.lacks = table.lacks(0), table.lacks(1)
        payoffs = self.equity.payoffs(self.lacks)
        self.playout = Playout(shipped_net(), payoffs, dice_for(view), deals, wary=rivals)
        self.contest = read_betting(table, wary=rivals)
        counts, by_seat = counts_of(table.bets.flor), enumerate(self.contest.evidence)
        # For each seat: the weight of each hand, and the chance of each count.
        self.weights = np.array([hand_weights(view, seat) * fits[counts] for seat, fits in by_seat])
        self.sample = sample(view, self.weights, self.playout)
        self.ranges = np.array([by_count(weights, table.bets.flor) for weights in self.weights])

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
        moves = [a for a in view.legal() if a is not Call.MAZO and a not in ENVIDO_CALLS]
        actions = [_CARRY_ON] if view.table.bets.contest else moves
        begun, refusals = zip(*map(self._begin, actions), strict=True)
        batch = DealBatch.joined(begun)
        self.playout.finish(batch)
        results = (batch.winner, batch.paid, batch.taker == view.side)
        by_action = (result.reshape(-1, self.deals) for result in results)
        return {
            action: PlayedOut(winner, paid, float(takes.mean()), refused)
            for action, refused, winner, paid, takes in zip(
                actions, refusals, *by_action, strict=True
            )
        }

    def _payoffs(self, side: int, points: int | None) -> Array:
        """By [winner, stake] of the cards, once a side has won that much besides."""
        lacks = list(self.lacks)
        lacks[side] -= self.view.table.setup.falta(side) if points is None else points
        manos = self.equity.payoffs((lacks[0], lacks[1]))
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
        return np.asarray(np.maximum(self._shares @ payoffs.ravel(), let_go))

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
        values[Call.MAZO] = chance_after_mazo(view)
        return {action: round(values[action], _DIGITS) for action in view.legal()}

    @property
    def margins(self) -> ByAction:
        """Each move meets the same deals as the best one, so only their difference is in doubt."""
        payoffs, values = self._payoffs(0, 0), self.values
        by_deal = {action: payoffs[end.winner, end.paid] for action, end in self.endings.items()}
        plan = max(by_deal.values(), key=np.mean)
        results = {action: by_deal.get(action, plan) for action in values} | {Call.MAZO: 0 * plan}
        best = results[max(values.keys() - {Call.MAZO}, key=lambda a: (values[a], str(a)))]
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
        unseen = self.view.unseen
        return {
            card: float(share) if share in (0, 1) else _unsure(times / self.deals)
            for card, share, times in zip(DECK, may, seen, strict=True)
            if card in unseen
        }


def _cards_and_truco(estimator: Estimator) -> dict[Action, float]:
    view, playout, batch = estimator.view, estimator.playout, estimator.sample.batch
    bets, tricks = view.table.bets, view.table.tricks
    found: dict[Action, float]
    if bets.truco:
        calls, refuses = playout.answer(batch, (view.seat - tricks.leader) % tricks.seats)
        found = {Call.NO_QUIERO: refuses.mean(), Call.QUIERO: (1 - calls - refuses).mean()}
    else:
        chances, calls = playout.turn(batch)
        by_slot = (card_mix(chances) * (1 - calls)).mean(axis=1)
        strengths = batch.held[batch.place, :, 0]
        found = {card: by_slot[strengths == card.strength].sum() for card in view.held}
    return found | ({bets.next_truco: calls.mean()} if bets.next_truco else {})


def _habits(estimator: Estimator) -> ByAction:
    """How often an imagined player would make each move, over the sampled deals."""
    view, contest = estimator.view, estimator.contest
    legal, found = view.legal(), dict[Action, float]()
    counts = view.table.bets.contest or Call.ENVIDO in legal
    steps = {step: often[view.count] for step, often in contest.mix.items()} if counts else {}
    if not view.table.bets.contest:
        passes = steps.get(PASS, 1)
        found = {a: passes * often for a, often in _cards_and_truco(estimator).items()}
    found |= {step: often for step, often in steps.items() if step}
    return {action: float(found.get(action, 0)) + _ANY_MOVE for action in legal}


def _mix(view: View, found: Analysis, usual: ByAction) -> ByAction:
    """Each move that does not give up, in proportion to `habit × exp(value / warmth)`."""
    values = {a: v for a, v in found.values.items() if not gives_up(view, found, a)}
    best, scale = max(values.values()), _WARMTH * found.point
    likings = {a: usual[a] * exp((value - best) / scale) for a, value in values.items()}
    return {action: likings.get(action, 0) / sum(likings.values()) for action in found.values}


@lru_cache(maxsize=32)
def estimate(view: View, deals: int = USUAL) -> Analysis:
    """The numbers for a decision in teams, from that many sampled deals."""
    estimator = Estimator(view, deals)
    values = estimator.values
    found = Analysis(
        basis="estimated",
        values=values,
        frequencies={},
        point=estimator.equity.point(estimator.lacks),
        holds=estimator.holds,
        count_wins=estimator.count_wins,
        card_wins={card: estimator.card_wins(card) for card in values if isinstance(card, Card)},
        hand_wins=estimator.hand_wins,
        refusals=estimator.refusals,
        margins=estimator.margins,
    )
    return replace(found, frequencies=_mix(view, found, _habits(estimator)))
