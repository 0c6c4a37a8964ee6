"""Seeded decisions of every kind, for the benchmarks that check what the coach says."""

from collections.abc import Callable, Iterator
from random import Random

from tutor.coach.bots import beginner_move, club_move
from tutor.engine import Hand, Rules
from tutor.engine.calls import Action, Call
from tutor.engine.cards import DECK, Card
from tutor.engine.rules import CHOICES, Score, parse_rules
from tutor.engine.view import View

_TEAMS_EVERY = 10
_DUELS, _SIGNALLED = 0.05, 0.8  # of the heads-up hands, and of the team hands


def _random_move(view: View, rng: Random) -> Action:
    """Any move but mazo. Cards and quiero are likelier, so that hands reach their last trick."""
    moves = [action for action in view.legal() if action is not Call.MAZO]
    weights = [4 if isinstance(action, Card) or action is Call.QUIERO else 1 for action in moves]
    return rng.choices(moves, weights)[0]


_PLAYERS: tuple[Callable[[View, Random], Action], ...] = (
    _random_move,
    _random_move,
    beginner_move,
    lambda view, _rng: club_move(view),
)


def _score(rng: Random, target: int) -> Score:
    """Level, anywhere, lopsided, or with both sides near the end."""
    level, near = rng.randrange(target), range(target - 4, target)
    first, second = rng.choice(
        [
            (level, level),
            (rng.randrange(target), rng.randrange(target)),
            (rng.choice(near), rng.randrange(target // 2)),
            (rng.choice(near), rng.choice(near)),
        ]
    )
    return (first, second) if rng.random() < 0.5 else (second, first)


def any_rules(rng: Random) -> Rules:
    """The usual house rules, or any others."""
    if rng.random() < 0.7:
        return parse_rules({name: rng.choice(values) for name, values in CHOICES.items()})
    return Rules()


def _deal(rng: Random, seats: int) -> Hand:
    rules = any_rules(rng)
    score = _score(rng, rules.target)
    if seats > 2 or rng.random() >= _DUELS:
        return Hand.deal(rng, rules, score, seats)
    cards = rng.sample(DECK, 6 + rng.choice((0, 4, 6, 10)))
    return Hand.from_cards([cards[:3], cards[3:6]], rules, score, duel=True, seen=cards[6:])


def decisions(rng: Random, seats: int) -> list[tuple[Hand, View]]:
    """Those of one hand. There are none when a flor ends the match."""
    hand, signalled = _deal(rng, seats), rng.random() < _SIGNALLED
    players, found = rng.choices(_PLAYERS, k=seats), []
    while (seat := hand.to_act) is not None:
        view = hand.signalled(seat) if signalled else hand.view(seat)
        found.append((hand, view))
        hand = hand.play(players[seat](view, rng))
    return found


def positions(count: int, seed: int = 0) -> Iterator[tuple[Hand, View]]:
    """One decision from each of `count` hands, with the view of the seat to act.

    Every tenth has four or six seats. A longer run begins with the positions of a shorter one.
    """
    for number in range(1, count + 1):
        rng = Random(f"{seed}/{number}")
        seats = 2 if number % _TEAMS_EVERY else rng.choice((4, 6))
        while not (found := decisions(rng, seats)):
            pass
        yield rng.choice(found)
