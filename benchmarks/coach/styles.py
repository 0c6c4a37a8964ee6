"""Rule-based players whose ways the coach was never told: they share nothing with its habits."""

from random import Random

from tutor.coach.bots import beginner_move
from tutor.engine.calls import Action, Call
from tutor.engine.cards import Card, strength
from tutor.engine.view import View


def _quality(view: View) -> float:
    """The mean strength of the cards that still count, and a bonus for each trick in hand."""
    tricks = view.table.tricks
    cards = view.held + tricks.played_by(view.seat)[len(tricks.done) :]
    lead = tricks.results.count(view.side) - tricks.results.count(1 - view.side)
    return sum(map(strength, cards)) / len(cards) + 2 * lead


def _answer(accepts: bool) -> Call:
    return Call.QUIERO if accepts else Call.NO_QUIERO


def _cheapest_winner(view: View) -> Card:
    cards, current = sorted(view.held, key=strength), view.table.tricks.current
    return next((card for card in cards if card.strength > current[0].strength), cards[0])


def bluffer(view: View, rng: Random) -> Action:
    """Calls half the time whatever it holds, raises on a whim, and seldom backs down."""
    bets, legal = view.table.bets, view.legal()
    if bets.contest:
        if Call.REAL_ENVIDO in legal and rng.random() < 0.25:
            return Call.REAL_ENVIDO
        return _answer(view.count >= (29 if Call.FALTA_ENVIDO in bets.chain else 22))
    if Call.ENVIDO in legal and (view.count >= 26 or rng.random() < 0.5):
        return Call.ENVIDO
    whim = 0.5 if bets.next_truco is Call.TRUCO else 0.25
    if bets.next_truco in legal and (_quality(view) >= 10 or rng.random() < whim):
        return bets.next_truco
    if bets.truco:
        return _answer(_quality(view) >= 4)
    return _cheapest_winner(view) if view.table.tricks.current else rng.choice(view.held)


def rock(view: View, _rng: Random) -> Action:
    """Bets only on great hands, and always leads its best card."""
    bets, legal = view.table.bets, view.legal()
    if bets.contest:
        return _answer(view.count >= 27 + len(bets.chain))
    if Call.ENVIDO in legal and view.count >= 29:
        return Call.ENVIDO
    if bets.next_truco in legal and _quality(view) >= 9.5 + bets.stake:
        return bets.next_truco
    if bets.truco:
        return _answer(_quality(view) >= 7 + bets.stake)
    return _cheapest_winner(view) if view.table.tricks.current else max(view.held, key=strength)


def trapper(view: View, rng: Random) -> Action:
    """Leads low, often lets the first trick go, and keeps quiet until the last card."""
    bets, legal, tricks = view.table.bets, view.legal(), view.table.tricks
    if bets.contest:
        if Call.REAL_ENVIDO in legal and view.count >= 29:
            return Call.REAL_ENVIDO
        return _answer(view.count >= 24 + 2 * len(bets.chain))
    if Call.ENVIDO in legal and view.seat and view.count >= 24:
        return Call.ENVIDO
    if bets.next_truco in legal and len(tricks.done) == 2 and _quality(view) >= 8:
        return bets.next_truco
    if bets.truco:
        return _answer(_quality(view) >= 6)
    if tricks.current and (tricks.done or rng.random() < 0.6):
        return _cheapest_winner(view)
    return (max if None in tricks.results else min)(view.held, key=strength)


def liar(view: View, rng: Random) -> Action:
    """Calls with a good card in hand, and a third of the time without. Leads its best card."""
    bets, legal = view.table.bets, view.legal()
    best = max(map(strength, view.held), default=_quality(view))
    if bets.contest:
        return _answer(view.count >= (31 if Call.FALTA_ENVIDO in bets.chain else 24))
    if Call.ENVIDO in legal and (view.count >= 27 or rng.random() < 1 / 3):
        return Call.ENVIDO
    if bets.next_truco in legal and (
        best >= 9 + bets.stake + bool(bets.truco) or (not bets.truco and rng.random() < 1 / 3)
    ):
        return bets.next_truco
    if bets.truco:
        return _answer(best >= 7 or rng.random() < 0.2)
    return _cheapest_winner(view) if view.table.tricks.current else max(view.held, key=strength)


def casual(view: View, rng: Random) -> Action:
    """Leads its middle card, and calls late and honestly, when it remembers to."""
    bets, legal, tricks = view.table.bets, view.legal(), view.table.tricks
    if bets.contest:
        return _answer(view.count >= 23 + 2 * len(bets.chain))
    if Call.ENVIDO in legal and view.count >= 24 and rng.random() < 0.8:
        return Call.ENVIDO
    if (
        bets.next_truco in legal
        and tricks.done
        and _quality(view) >= 7 + bets.stake
        and rng.random() < 0.7
    ):
        return bets.next_truco
    if bets.truco:
        return _answer(_quality(view) >= 5.5)
    cards = sorted(view.held, key=strength)
    return _cheapest_winner(view) if tricks.current else cards[len(cards) // 2]


# The reading's few constants were chosen against the first four, so the last two are the fair test.
STYLES = {
    "beginner": beginner_move,
    "bluffer": bluffer,
    "rock": rock,
    "trapper": trapper,
    "liar": liar,
    "casual": casual,
}
