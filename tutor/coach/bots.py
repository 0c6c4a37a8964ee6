"""The opponents of a practice match, from a novice to the coach itself.

`beginner`, `club` and `coach` are each a function of a view, as a learner's own bot is.
"""

import random
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from tutor.coach.heads_up.analysis import bot_mix
from tutor.coach.teams.analysis import QUICK, estimate
from tutor.coach.teams.open_trick import OpenTrick
from tutor.coach.teams.ranges import promised
from tutor.engine.calls import Action, Call, Chain
from tutor.engine.cards import Card, strength
from tutor.engine.errors import TrucoError, quote
from tutor.engine.view import View
from tutor.text.messages import Message, tr

TOP_FOUR, THREE, TWO, REY = (Card(name).strength for name in ("7o", "3e", "2e", "12e"))
_CROWDED = 2  # levels
ACCEPTS_TRUCO = {1: REY, 2: TWO, 3: THREE}
ACCEPTS_ENVIDO: dict[Chain, int] = {(Call.ENVIDO,): 26, (Call.REAL_ENVIDO,): 28}
# Refusing a plain flor costs 3 and losing it only 4, so nearly any flor plays.
ACCEPTS_FLOR: dict[Chain, int] = {(): 24, (Call.CONTRAFLOR,): 31}


def _answer(accepts: bool) -> Call:
    return Call.QUIERO if accepts else Call.NO_QUIERO


def _live(view: View) -> list[int]:
    """The strengths of its cards in hand and in the open trick, best first."""
    tricks = view.table.tricks
    cards = view.held + tricks.played_by(view.seat)[len(tricks.done) :]
    return sorted(map(strength, cards), reverse=True)


def _key(view: View) -> int:
    """The strength of the weakest card that it still needs to win with.

    In teams it is marked down, short of the top four, as there are more hands to beat.
    """
    tricks, cards = view.table.tricks, _live(view)
    for seat in view.partners:  # their cards in the open trick, and those that they have signalled
        cards += map(strength, promised(view, seat) + tricks.played_by(seat)[len(tricks.done) :])
    key = sorted(cards)[-1 if view.side in tricks.results or None in tricks.results else -2]
    return key - _CROWDED if view.partners and key < TOP_FOUR else key


def _club_card(view: View) -> Card:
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


def _club_contest(view: View) -> Call:
    bets = view.table.bets
    raise_, raises_from = (Call.CONTRAFLOR, 34) if bets.flor else (Call.REAL_ENVIDO, 31)
    if view.count >= raises_from and raise_ in view.legal():
        return raise_
    if bets.flor:
        return _answer(view.count >= ACCEPTS_FLOR.get(bets.chain, 36))
    needs = 32 if Call.FALTA_ENVIDO in bets.chain else ACCEPTS_ENVIDO.get(bets.chain, 30)
    return _answer(view.count >= needs)


def club_move(view: View) -> Action:
    """The club player's move: a fixed, honest style that looks only at its count and its cards."""
    bets, legal = view.table.bets, view.legal()
    if bets.contest:
        return _club_contest(view)
    if Call.ENVIDO in legal and view.count >= 25:
        return Call.ENVIDO
    call = bets.next_truco
    if call and call in legal and _key(view) >= (TWO if call is Call.TRUCO else TOP_FOUR):
        return call
    return stand_in_move(view)


def stand_in_move(view: View) -> Action:
    """The move made for someone whose time ran out: the club player's, but never a call."""
    bets = view.table.bets
    if bets.contest:
        return _answer(_club_contest(view) is not Call.NO_QUIERO)
    if bets.truco:
        return _answer(_key(view) >= ACCEPTS_TRUCO[bets.stake])
    return _club_card(view)


def _beginner_card(view: View, rng: Random) -> Card:
    cards, led = sorted(view.held, key=strength), OpenTrick(view).theirs
    if rng.random() < 0.2:  # the order of the cards has not sunk in yet
        return rng.choice(cards)
    return cards[0] if led and cards[-1].strength <= led.strength else cards[-1]


def beginner_move(view: View, rng: Random) -> Action:
    """A novice: spends its best card first, judges a hand by that card, and forgets to call."""
    bets, legal, best = view.table.bets, view.legal(), _live(view)[0]
    if bets.contest:
        for_all = Call.FALTA_ENVIDO in bets.chain or Call.CONTRAFLOR_AL_RESTO in bets.chain
        needs = (30 if for_all else 22) + 3 * bets.flor
        return _answer(view.count >= needs + rng.randint(-2, 2))
    if bets.truco:  # it never remembers that envido comes first
        if best > TOP_FOUR and bets.next_truco and rng.random() < 0.4:
            return bets.next_truco
        return _answer(best >= ACCEPTS_TRUCO[bets.stake] + rng.randint(-1, 1))
    if Call.ENVIDO in legal and view.count >= 26 and rng.random() < 0.7:
        return Call.ENVIDO
    if Call.TRUCO in legal and best >= THREE and rng.random() < 0.5:
        return Call.TRUCO
    return _beginner_card(view, rng)


def coach_move(view: View, rng: Random) -> Action:
    """A move drawn from the coach's mix: always playing the likeliest would never bluff.

    In teams it imagines fewer deals than a hint does, as up to five bots play each hand.
    """
    moves = [action for action in view.legal() if action is not Call.MAZO]
    if len(moves) == 1:
        return moves[0]
    mix = estimate(view, QUICK).frequencies if view.partners else bot_mix(view)
    return rng.choices([*mix], [*mix.values()])[0]


class Opponent(NamedTuple):
    title: Message
    blurb: Message
    move: Callable[[View, Random], Action]


OPPONENTS = {
    "beginner": Opponent(
        tr("Beginner"), tr("Spends the best card first, and often forgets to call."), beginner_move
    ),
    "club": Opponent(
        tr("Club player"),
        tr("Solid and honest: never bluffs, so every call means good cards."),
        lambda view, _rng: club_move(view),
    ),
    "coach": Opponent(
        tr("The coach"),
        tr("Plays the strategy behind the hints, bluffs included. It never sees your cards."),
        coach_move,
    ),
}


class _ModuleDice(Random):
    """Draws from the `random` module, as a learner's bot does, so that one seed repeats both."""

    def random(self) -> float:
        return random.random()

    def getrandbits(self, k: int) -> int:
        return random.getrandbits(k)


_DICE = _ModuleDice()


def _on_turn(view: View) -> View:
    if not isinstance(view, View):
        raise TypeError(f"a bot takes a View, such as hand.view(), not {quote(view)}")
    if view.table.to_act != view.seat or not view.dealt:
        raise TrucoError("this view has no move to make: it is not its seat's turn")
    return view


def beginner(view: View) -> Action:
    """The beginner's move: it spends its best card first, and often forgets to call.

    It takes its chances from the `random` module. A bot of yours can fall back on it with
    `return beginner(view)`.
    """
    return beginner_move(_on_turn(view), _DICE)


def club(view: View) -> Action:
    """The club player's move: sound, honest, and always the same for the same view.

    A bot of yours can fall back on it with `return club(view)`.

    >>> from tutor.engine import Hand
    >>> club(Hand.from_cards(["7o 6o 1e", "4c 5b 12e"]).view(0)) == "envido"
    True
    """
    return club_move(_on_turn(view))


def coach(view: View) -> Action:
    """The coach's move, drawn from the strategy behind the hints, bluffs included.

    It takes its chances from the `random` module. It solves each position as it comes, so it is
    hundreds of times slower than `beginner` and `club`.
    """
    return coach_move(_on_turn(view), _DICE)


BOTS = {bot.__name__: bot for bot in (beginner, club, coach)}
