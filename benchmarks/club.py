"""The club player: a fixed, honest style to measure the coach against. Heads-up, no flor."""

from tutor.engine.calls import Action, Call
from tutor.engine.cards import Card, strength
from tutor.engine.view import View

TOP_FOUR, THREE, TWO, REY = (Card(name).strength for name in ("7o", "3e", "2e", "12e"))
ACCEPTS_TRUCO = {1: REY, 2: TWO, 3: THREE}
ACCEPTS_ENVIDO = {(Call.ENVIDO,): 26, (Call.REAL_ENVIDO,): 28}


def _card(view: View) -> Card:
    tricks, cards = view.table.tricks, sorted(view.held, key=strength)
    if tricks.current:
        led = tricks.current[0].strength
        winners = [card for card in cards if card.strength > led]
        return (winners or [card for card in cards if card.strength == led] or cards)[0]
    if not tricks.done:
        return cards[-2] if cards[-1].strength >= TOP_FOUR else cards[-1]
    return cards[0] if tricks.results[0] == view.side else cards[-1]


def _key(view: View) -> int:
    """The strength of the weakest card that it still needs to win with."""
    tricks = view.table.tricks
    live = view.held + tricks.played_by(view.seat)[len(tricks.done) :]
    needed = 1 if view.side in tricks.results or None in tricks.results else 2
    return sorted(map(strength, live), reverse=True)[needed - 1]


def club_move(view: View) -> Action:
    bets, legal = view.table.bets, view.legal()
    if bets.contest:
        if view.count >= 31 and Call.REAL_ENVIDO in legal:
            return Call.REAL_ENVIDO
        needs = 32 if Call.FALTA_ENVIDO in bets.chain else ACCEPTS_ENVIDO.get(bets.chain, 30)
        return Call.QUIERO if view.count >= needs else Call.NO_QUIERO
    if Call.ENVIDO in legal and view.count >= 25:
        return Call.ENVIDO
    call = bets.next_truco
    if call and call in legal and _key(view) >= (TWO if call is Call.TRUCO else TOP_FOUR):
        return call
    if bets.truco:
        return Call.QUIERO if _key(view) >= ACCEPTS_TRUCO[bets.stake] else Call.NO_QUIERO
    return _card(view)
