"""Who may call what, and who answers.

The bets of a hand have a few hundred possible states, so their questions are memoised.
"""

from functools import cache
from typing import NamedTuple

from tutor.engine.calls import ENVIDO_CALLS, FLOR_CALLS, TRUCO_CALLS, Call, Chain
from tutor.engine.errors import Refusal
from tutor.engine.stakes import truco_accepted


class Waiting(NamedTuple):
    """A call that has not been answered yet, by its two seats."""

    caller: int
    answerer: int


class Bets(NamedTuple):
    """Where the truco, and the envido or flor, stand in a hand."""

    stake: int = 1  # what the hand is worth, as accepted so far
    quiero: int | None = None  # the side that may raise the truco
    truco: Waiting | None = None
    flor: bool = False  # someone announced one, so `chain` is about flor
    chain: Chain = ()
    contest: Waiting | None = None  # the envido or flor that awaits its answer

    @property
    def waiting(self) -> Waiting | None:
        return self.contest or self.truco

    @property
    def next_truco(self) -> Call | None:
        """The next step of the truco ladder, past the one that waits."""
        step = self.stake if self.truco else self.stake - 1
        return TRUCO_CALLS[step] if step < len(TRUCO_CALLS) else None

    @property
    def waiting_truco(self) -> Call | None:
        return TRUCO_CALLS[self.stake - 1] if self.truco else None


@cache
def refusal(bets: Bets, call: Call, seat: int, has_played: bool) -> Refusal | None:
    """Why the seat to act may not say `call`, or None if it may."""
    if call in TRUCO_CALLS:
        return _truco_refusal(bets, call, seat)
    if call in ENVIDO_CALLS:
        return _envido_refusal(bets, call, has_played)
    if call in FLOR_CALLS:
        return _flor_refusal(bets, call)
    if call is Call.MAZO or bets.waiting:
        return None
    return Refusal.NOTHING_TO_ANSWER


def _truco_refusal(bets: Bets, call: Call, seat: int) -> Refusal | None:
    if bets.contest:
        return Refusal.FLOR_WAITS if bets.flor else Refusal.ENVIDO_WAITS
    step = bets.next_truco
    if step is None:
        return Refusal.TRUCO_AT_TOP
    if not bets.truco and bets.quiero not in (None, seat % 2):
        return Refusal.NOT_YOUR_QUIERO
    if truco_accepted(call) < truco_accepted(step):
        return Refusal.TRUCO_ALREADY_CALLED
    return None if call is step else Refusal.TRUCO_OUT_OF_ORDER


def _envido_refusal(bets: Bets, call: Call, has_played: bool) -> Refusal | None:
    if bets.flor:
        return Refusal.ENVIDO_AFTER_FLOR
    if bets.contest:
        return chain_refusal(bets.chain, call)
    if bets.chain:
        return Refusal.ENVIDO_ALREADY_PLAYED
    if bets.stake > 1:
        return Refusal.ENVIDO_AFTER_TRUCO
    return Refusal.ENVIDO_AFTER_CARD if has_played else None


def chain_refusal(chain: Chain, call: Call) -> Refusal | None:
    """Why `call` may not be added to an envido chain, or None if it may."""
    if Call.FALTA_ENVIDO in chain:
        return Refusal.CHAIN_AT_TOP
    if Call.REAL_ENVIDO in chain and call is not Call.FALTA_ENVIDO:
        return Refusal.CHAIN_GOES_UP if call is Call.ENVIDO else Refusal.SECOND_REAL_ENVIDO
    if call is Call.ENVIDO and len(chain) == 2:
        return Refusal.THIRD_ENVIDO
    return None


def envido_chains() -> list[Chain]:
    """The eleven chains of envido calls that the rules allow, each as a tuple.

    >>> envido_chains()[:2]
    [('envido',), ('envido', 'envido')]
    """
    return _chains_from(())


def _chains_from(start: Chain) -> list[Chain]:
    longer = [(*start, call) for call in ENVIDO_CALLS if chain_refusal(start, call) is None]
    return [chain for step in longer for chain in (step, *_chains_from(step))]


def _flor_refusal(bets: Bets, call: Call) -> Refusal | None:
    if not (bets.flor and bets.contest):
        return Refusal.NO_FLOR_TO_ANSWER
    if Call.CONTRAFLOR_AL_RESTO in bets.chain:
        return Refusal.CHAIN_AT_TOP
    return Refusal.SECOND_CONTRAFLOR if call in bets.chain else None


@cache
def legal_calls(bets: Bets, seat: int, has_played: bool) -> tuple[Call, ...]:
    """All but mazo, which is always legal."""
    return tuple(
        call
        for call in Call
        if call is not Call.MAZO and refusal(bets, call, seat, has_played) is None
    )


@cache
def after_call(bets: Bets, call: Call, seat: int, seats: int) -> Bets:
    """The bets once `seat` has said a legal `call`."""
    if call in TRUCO_CALLS:
        if bets.truco:  # a raise accepts the level below it
            answer = Waiting(seat, bets.truco.caller)
            return bets._replace(stake=bets.stake + 1, quiero=seat % 2, truco=answer)
        return bets._replace(truco=Waiting(seat, (seat + 1) % seats))
    if call in ENVIDO_CALLS or call in FLOR_CALLS:
        answerer = bets.contest.caller if bets.contest else (seat + 1) % seats
        return bets._replace(chain=(*bets.chain, call), contest=Waiting(seat, answerer))
    if call is Call.MAZO:
        return bets._replace(contest=None, truco=None)
    if bets.contest:
        return bets._replace(contest=None)
    if call is Call.QUIERO:
        return bets._replace(stake=bets.stake + 1, quiero=seat % 2, truco=None)
    return bets._replace(truco=None)
