"""One rule-of-thumb player, and the traits that make each rival of it. It sees only its view."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from tutor.coach.signalled import promised
from tutor.coach.teams.open_trick import OpenTrick
from tutor.engine.bets import Bets
from tutor.engine.calls import Action, Call
from tutor.engine.cards import Card, strength
from tutor.engine.view import View

TOP_FOUR, THREE, TWO, REY = (Card(name).strength for name in ("7o", "3e", "2e", "12e"))
ALWAYS, NEVER = -99, 99  # bars that any count or card clears, and that none does
_CROWDED = 2  # levels
_CARELESS = 0.2  # how often a novice plays any card at all


class Recall(NamedTuple):
    """The chance of making each call when the cards are good enough for it."""

    envido: float = 1
    envido_first: float = 1  # over a truco that waits
    truco: float = 1
    raise_at_once: float = 1
    raise_later: float = 1


@dataclass(frozen=True)
class Traits:
    """The least count or strength of card for each bet. The defaults are sound and honest."""

    calls_envido: int = 25
    raises_count: tuple[int, int] = (31, 34)  # to real envido, to contraflor
    accepts_envido: tuple[int, int, int, int] = (26, 28, 30, 32)  # envido, real, a chain, falta
    # Refusing a plain flor costs 3 and losing it only 4, so nearly any flor plays.
    accepts_flor: tuple[int, int, int] = (24, 31, 36)  # flor, contraflor, al resto
    calls_truco: int = TWO
    raises_truco: int = TOP_FOUR
    accepts_truco: tuple[int, int, int] = (REY, TWO, THREE)  # truco, retruco, vale cuatro
    recall: Recall = Recall()  # noqa: RUF009
    novice: bool = False  # judges a hand by its best card, spends that first, and wavers

    def move(self, view: View, rng: Random) -> Action:
        return self._call(view, rng) or self.reply(view, rng)

    def reply(self, view: View, rng: Random) -> Action:
        """The answer or the card that is due, with no call of its own."""
        bets = view.table.bets
        if bets.contest:
            return _answer(view.count >= self._count_needed(bets) + self._waver(2, rng))
        if bets.truco:
            needed = self.accepts_truco[bets.stake - 1] + self._waver(1, rng)
            return _answer(self._strength(view) >= needed)
        return _novice_card(view, rng) if self.novice else _sound_card(view)

    def _call(self, view: View, rng: Random) -> Call | None:
        bets, legal, recall = view.table.bets, view.legal(), self.recall
        if bets.contest:
            higher = Call.CONTRAFLOR if bets.flor else Call.REAL_ENVIDO
            raises = higher in legal and view.count >= self.raises_count[bets.flor]
            return higher if raises else None
        chance = recall.envido_first if bets.truco else recall.envido
        if Call.ENVIDO in legal and view.count >= self.calls_envido and _happens(chance, rng):
            return Call.ENVIDO
        if (call := bets.next_truco) not in legal:
            return None
        if call is Call.TRUCO:
            needed, chance = self.calls_truco, recall.truco
        else:
            needed = self.raises_truco
            chance = recall.raise_at_once if bets.truco else recall.raise_later
        return call if self._strength(view) >= needed and _happens(chance, rng) else None

    def _count_needed(self, bets: Bets) -> int:
        if bets.flor:
            return self.accepts_flor[
                2 if Call.CONTRAFLOR_AL_RESTO in bets.chain else len(bets.chain)
            ]
        envido, real, chain, falta = self.accepts_envido
        if Call.FALTA_ENVIDO in bets.chain:
            return falta
        return chain if len(bets.chain) > 1 else real if Call.REAL_ENVIDO in bets.chain else envido

    def _strength(self, view: View) -> int:
        return max(live_strengths(view)) if self.novice else _key(view)

    def _waver(self, most: int, rng: Random) -> int:
        return rng.randint(-most, most) if self.novice else 0


def _answer(accepts: bool) -> Call:
    return Call.QUIERO if accepts else Call.NO_QUIERO


def _happens(chance: float, rng: Random) -> bool:
    """What is certain draws nothing, so a steady player needs no dice."""
    return rng.random() < chance if 0 < chance < 1 else bool(chance)


def live_strengths(view: View) -> list[int]:
    """The strengths of its cards in hand and in the open trick."""
    tricks = view.table.tricks
    return [*map(strength, view.held + tricks.played_by(view.seat)[len(tricks.done) :])]


def _key(view: View) -> int:
    """The strength of the weakest card that it still needs to win with.

    In teams it is marked down, short of the top four, as there are more hands to beat.
    """
    tricks, cards = view.table.tricks, live_strengths(view)
    for seat in view.partners:  # their cards in the open trick, and those that they have signalled
        cards += map(strength, promised(view, seat) + tricks.played_by(seat)[len(tricks.done) :])
    key = sorted(cards)[-1 if view.side in tricks.results or None in tricks.results else -2]
    return key - _CROWDED if view.partners and key < TOP_FOUR else key


def _sound_card(view: View) -> Card:
    tricks, cards, trick = view.table.tricks, sorted(view.held, key=strength), OpenTrick(view)
    if trick.partner_leads:
        return cards[0]
    if trick.theirs:
        led = trick.theirs.strength
        if trick.standing(cards[0]) == 0 == trick.standing(cards[-1]):  # a partner has tied it
            return cards[0]
        winners = [card for card in cards if card.strength > led]
        return (winners or [card for card in cards if card.strength == led] or cards)[0]
    if not tricks.done:
        return cards[-2] if cards[-1].strength >= TOP_FOUR else cards[-1]
    return cards[0] if tricks.results[0] == view.side else cards[-1]


def _novice_card(view: View, rng: Random) -> Card:
    cards, led = sorted(view.held, key=strength), OpenTrick(view).theirs
    if rng.random() < _CARELESS:
        return rng.choice(cards)
    return cards[0] if led and cards[-1].strength <= led.strength else cards[-1]
