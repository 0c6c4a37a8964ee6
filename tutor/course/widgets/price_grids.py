"""What each call pays when it is accepted and when it is refused."""

from collections.abc import Iterable, Sequence

from tutor.engine.bets import envido_chains
from tutor.engine.calls import TRUCO_CALLS, Call, Chain
from tutor.engine.stakes import chain_accepted, chain_refused, truco_accepted, truco_refused
from tutor.text.bets import FLOR_CHAINS, call_name, chain_name, flor_prices
from tutor.text.messages import Message, capital, tr
from tutor.ui.html import Node
from tutor.ui.pieces import grid


def _prices(rows: Iterable[Sequence[object]], current: int, refusal: Message | None = None) -> Node:
    head = (tr("Calls"), capital(Call.QUIERO), refusal or capital(Call.NO_QUIERO))
    return grid(head, rows, current)


def envido_grid(marked: Chain = ()) -> Node:
    """Every chain of envido, from the cheapest."""
    chains = sorted(envido_chains(), key=lambda c: (chain_accepted(c) or 99, chain_refused(c)))
    rows = [(chain_name(c), chain_accepted(c) or tr("falta"), chain_refused(c)) for c in chains]
    return _prices(rows, chains.index(marked) if marked else -1)


def truco_grid(called: int = 0) -> Node:
    """The three calls of truco, with the last of those `called` marked."""
    rows = [(call_name(call), truco_accepted(call), truco_refused(call)) for call in TRUCO_CALLS]
    return _prices(rows, called - 1)


def flor_grid(marked: Chain | None = None) -> Node:
    """Flor against flor, and its raises."""
    current = -1 if marked is None else FLOR_CHAINS.index(marked)
    return _prices(flor_prices(), current, tr("Me achico"))
