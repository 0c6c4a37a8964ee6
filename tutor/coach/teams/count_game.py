"""The envido or flor at a table of teams: how imagined players bet, and what each move is worth.

Nothing is sampled here. Each seat has a chance for every count, taken apart from the others'.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache

import numpy as np

from tutor.coach.equity import equity_for, lacks_after
from tutor.coach.hand_arrays import IS_FLOR, Array, counts_of, fitting
from tutor.coach.teams.policy_net import logistic
from tutor.engine.bets import Bets, after_call, legal_calls
from tutor.engine.calls import ENVIDO_CALLS, Call
from tutor.engine.cards import Card
from tutor.engine.events import Moved
from tutor.engine.stakes import chain_accepted, chain_refused
from tutor.engine.table import Setup, Table

PASS = None  # whatever a seat does instead of opening the envido
Step = Call | None

SIZE = 39  # counts, from 0 to the best flor
# The chance that each bet asks for, to open and to raise; then how often a hand that could make
# a smaller bet makes this one, and how its bluffs compare with an envido's.
_BETS = {
    Call.FALTA_ENVIDO: (0.92, 0.88, 0.25, 0.03),
    Call.CONTRAFLOR_AL_RESTO: (0.92, 0.88, 0.25, 0.03),
    Call.REAL_ENVIDO: (0.78, 0.72, 0.4, 0.2),
    Call.CONTRAFLOR: (0.78, 0.72, 0.4, 0.2),
    Call.ENVIDO: (0.55, 0.66, 1.0, 1.0),
}
_EAGER, _BLUFFS = 0.9, 0.15
_BEFORE_PIE = 0.08, 0.65, 0.2  # how much more a player asks, and how much less they do of both
_BLUR = 0.04
_DOUBT = 0.08  # that a move tells nothing of the count
_SUSPICION = 0.3  # and how much more a wary side doubts a bet
# A wary side makes a bluff with this count lose this share of all that is at stake.
_BLUFF_COUNT, _BLUFF_COST = 22, 0.02
_PASSING = 0.16  # the points that a poor count loses by keeping quiet, as a rival may open
_NEGLIGIBLE, _TINY = 1e-3, 1e-12

# A side's chance of the match, once a side has won some points. None is the falta.
Prize = Callable[[int, int | None], Array]


def by_count(weights: Array, flor: bool) -> Array:
    """The chance of each count, from the weights of the hands."""
    chances: Array = np.bincount(counts_of(flor), weights, SIZE) / weights.sum()
    return chances


def wins(ranges: Array, seat: int) -> Array:
    """For each count of that seat's, the chance that its side has the best one."""
    seats = len(ranges)
    # One rank for each count and seat, so that a tie goes to the seat nearer mano.
    ranked = np.zeros((seats, SIZE, seats))
    ranked[np.arange(seats), :, np.arange(seats)[::-1]] = ranges
    below = ranked.reshape(seats, -1).cumsum(axis=1)
    below[seat] = 1
    theirs = below[1 - seat % 2 :: 2].prod(axis=0)
    theirs[1:] -= theirs[:-1].copy()
    beaten = (theirs * below[seat % 2 :: 2].prod(axis=0))[::-1].cumsum()[::-1]
    chances: Array = (1 - beaten[seats - 1 - seat :: seats]).clip(0.0, 1.0)
    return chances


def side_wins(ranges: Array, seat: int) -> float:
    """The chance that this seat's side has the best count."""
    return float(wins(ranges, seat) @ ranges[seat])


def _narrowed(ranges: Array, seat: int, likelihood: Array) -> Array:
    narrowed = ranges.copy()
    narrowed[seat] *= likelihood / (ranges[seat] @ likelihood)
    return narrowed


@lru_cache(maxsize=64)
def _chance(setup: Setup, side: int, points: int | None) -> float:
    """Side 0's, with unknown cards."""
    return equity_for(setup.rules).before_cards(lacks_after(setup, side, points))


@cache
def _prior(plays_flor: bool, flor: bool, holds_one: bool) -> Array:
    return by_count(np.equal(IS_FLOR, holds_one) | (not plays_flor), flor)


@cache
def _showing(card: Card) -> Array:
    """How well each envido count explains holding that card."""
    hands = np.bincount(counts_of(False), minlength=SIZE)
    return by_count(fitting((card,), ()), False) / np.maximum(hands, 1)


@dataclass(frozen=True, eq=False)
class CountBetting:
    """What the whole table can tell about the counts, with a seat about to bet, answer or pass."""

    setup: Setup
    wary: int  # the side that guards against bluffs: the rivals of whoever is being advised
    bets: Bets
    seat: int
    ranges: Array  # by [seat, count]
    evidence: Array  # how well each count explains what that seat has done

    @cached_property
    def mix(self) -> dict[Step, Array]:
        """How often each count takes each step."""
        bets, seat = self.bets, self.seat
        chance, left, mix = wins(self.ranges, seat), np.ones(SIZE), dict[Step, Array]()
        waits = not bets.waiting and seat < len(self.ranges) - 2
        more, eager, bluffs = _BEFORE_PIE if waits else (0, 1, 0.2 if bets.contest else 1)
        calls = [call for call in _BETS if call in legal_calls(bets, seat, False)]
        for call in calls:
            opens, raises, share, lies = _BETS[call]
            good = logistic((chance - (raises if bets.contest else opens + more)) / _BLUR)
            share = eager * (_EAGER if call is calls[-1] else share)
            mix[call] = left * (good * share + (1 - good) * bluffs * lies * _BLUFFS)
            left = left - mix[call]
        if not bets.contest:
            return {**mix, PASS: left}
        refuses = left * self._refusing(chance, 1 - left)
        return {**mix, Call.QUIERO: left - refuses, Call.NO_QUIERO: refuses}

    def _worth(self, winner: int, points: int | None) -> float:
        """To the side that is to act."""
        manos = _chance(self.setup, winner, points)
        return 1 - manos if self.seat % 2 else manos

    def _refusing(self, chance: Array, raises: Array) -> Array:
        """By count: those for which the price is too high, less those that guard against bluffs."""
        bets, side = self.bets, self.seat % 2
        accepted = chain_accepted(bets.chain, bets.flor)
        won, lost = self._worth(side, accepted), self._worth(1 - side, accepted)
        refused = self._worth(1 - side, self.refusal)
        if refused <= lost:
            return np.zeros(SIZE)
        refuses = logistic(((refused - lost) / (won - lost or 1) - chance) / _BLUR)
        if side == self.wary:
            refuses *= 1 - self._guarding(won, lost, refused, raises)
        return refuses

    def _guarding(self, won: float, lost: float, refused: float, raises: Array) -> Array:
        """The best counts accept whatever they believe, as many as it takes for a bluff to lose."""
        bets, seat, side = self.bets, self.seat, self.seat % 2
        assert bets.contest is not None
        if len(bets.chain) + bets.flor > 1:
            unbluffed = self._worth(side, chain_refused(bets.chain[:-1], bets.flor))
        else:  # seat 0 answers the last seat, who could have passed at no cost
            costs = _PASSING if seat else 0
            unbluffed = costs * self._worth(side, 1) + (1 - costs) * self._worth(side, 0)
        owed = unbluffed - refused + _BLUFF_COST * (won - lost)
        bluffing = self.ranges.copy()
        bluffing[bets.contest.caller] = np.arange(SIZE) == _BLUFF_COUNT
        caught = lost + (won - lost) * (raises + (1 - raises) * wins(bluffing, seat))
        gains = self.ranges[seat] * np.maximum(caught - refused, 0)
        from_better = gains[::-1].cumsum()[::-1] - gains
        guards: Array = np.clip((owed - from_better) / (gains + _TINY), 0, 1) * (gains > 0)
        return guards

    @property
    def refusal(self) -> int:
        return chain_refused(self.bets.chain, self.bets.flor)

    def after(self, step: Step) -> "CountBetting":
        seat, likelihood = self.seat, self.mix[step]
        likelihood = likelihood + _DOUBT * (self.ranges[seat] @ likelihood) + 1e-9
        bets = after_call(self.bets, step, seat, len(self.ranges)) if step else self.bets
        evidence = self.evidence.copy()
        evidence[seat] *= likelihood
        following = bets.contest.answerer if bets.contest else seat + 1
        if step and seat % 2 != self.wary:
            likelihood = likelihood + _SUSPICION * (self.ranges[seat] @ likelihood)
        ranges = _narrowed(self.ranges, seat, likelihood)
        return CountBetting(self.setup, self.wary, bets, following, ranges, evidence)


def read_betting(table: Table, wary: int) -> CountBetting:
    """The betting after the moves so far. Not opening the envido is a move too."""
    setup, seats = table.setup, table.tricks.seats
    flor = bool(setup.flors)
    ranges = np.array([_prior(setup.rules.flor, flor, s in setup.flors) for s in range(seats)])
    bets, cards = Table.open(setup, seats).bets, 0
    contest = CountBetting(setup, wary, bets, 0, ranges, np.ones_like(ranges))
    for move in (event for event in table.log if isinstance(event, Moved)):
        seat, call = move.seat, move.action if isinstance(move.action, Call) else None
        if bets.contest or Call.ENVIDO in legal_calls(bets, seat, seat < cards):
            step = call if bets.contest or call in ENVIDO_CALLS else PASS
            contest = replace(contest, bets=bets, seat=seat).after(step)
        if isinstance(move.action, Card) and cards < seats and not flor:
            shown = _narrowed(contest.ranges, seat, _showing(move.action))
            contest = replace(contest, ranges=shown)
        bets = after_call(bets, call, seat, seats) if call else bets
        cards += not call
    return replace(contest, bets=bets, seat=table.to_act or 0)


@dataclass(frozen=True)
class Bettor:
    """One seat's best play against the imagined players. `ranges` are what it alone believes."""

    seat: int
    prize: Prize
    last: int  # the last seat that will get a turn to open

    def value(self, contest: CountBetting, step: Step, ranges: Array) -> Array:
        """Once the seat to act has taken that step."""
        bets, side = contest.bets, self.seat % 2
        if step is Call.NO_QUIERO:
            return self.prize(1 - contest.seat % 2, contest.refusal)
        if step is Call.QUIERO:
            chance, points = side_wins(ranges, self.seat), chain_accepted(bets.chain, bets.flor)
            return chance * self.prize(side, points) + (1 - chance) * self.prize(1 - side, points)
        if step is PASS and contest.seat >= self.last:
            return self.prize(side, 0)
        return self._at(contest.after(step), ranges)

    def _at(self, contest: CountBetting, ranges: Array) -> Array:
        seat, mix = contest.seat, contest.mix
        if seat == self.seat:
            best: Array = np.max([self.value(contest, step, ranges) for step in mix], axis=0)
            return best
        shares = {step: float(ranges[seat] @ often) for step, often in mix.items()}
        shares = {step: share for step, share in shares.items() if share > _NEGLIGIBLE}
        values = [self.value(contest, step, _narrowed(ranges, seat, mix[step])) for step in shares]
        mean: Array = np.array([*shares.values()]) @ values / sum(shares.values())
        return mean
