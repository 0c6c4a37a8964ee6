"""A hand as one person played it, in practice or at a table, before it is judged."""

from collections.abc import Mapping
from dataclasses import replace
from types import MappingProxyType
from typing import NamedTuple

from tutor.engine.calls import Action
from tutor.engine.events import Moved
from tutor.engine.hand import Hand
from tutor.engine.signs import Signs
from tutor.engine.view import View
from tutor.match.model.contest import Contest
from tutor.match.model.game import Game
from tutor.match.model.hints_used import MOVE_STEP, Help
from tutor.match.model.signs_sent import known_at


class PlayedHand(NamedTuple):
    hand: Hand
    seat: int  # the learner's
    help: Mapping[int, Help] = MappingProxyType({})
    signs: tuple[Signs, ...] = ()  # by seat, of the learner's side
    own_from: int = 0  # how many actions came before the learner's señas
    partner_from: int = 0  # and before their partner's, which a bot sends at the deal
    timeouts: frozenset[int] = frozenset()  # each `at` where the clock moved for the learner

    def view(self, at: int) -> View:
        signs = known_at(self.signs, self.seat, self.own_from, self.partner_from, at)
        return replace(self.hand.rewind(at).view(self.seat), signs=signs)

    @property
    def turns(self) -> list[int]:
        """How many actions came before each that the learner chose."""
        moves = (event for event in self.hand.table.log if isinstance(event, Moved))
        own = (at for at, move in enumerate(moves) if move.seat == self.seat)
        return [at for at in own if at not in self.timeouts]

    def help_at(self, at: int) -> tuple[Action, bool]:
        """The move that they chose first, and whether a hint had shown them the best."""
        given, made = self.help.get(at), self.hand.actions[at]
        return (next(iter(given.warned), made), given.hint >= MOVE_STEP) if given else (made, False)


def played_in(game: Game, index: int = -1) -> PlayedHand | None:
    """One hand of a match; None for a duel that the learner only watched."""
    index, seat = range(len(game.match.hands))[index], game.match.seat_of(game.learner, index)
    if seat is None:
        return None
    hand, signals = game.match.hands[index], game.signals_in(index)
    signs = hand.view(seat).with_signs(signals.sent).signs
    own_from = signals.own_from if signals.sent.get(seat) else 0
    return PlayedHand(hand, seat, game.help_in(index), signs, own_from)


def _played_at(contest: Contest, chair: int, index: int, hand: Hand) -> PlayedHand:
    notes, seat = contest.notes[index], contest.seat_of(chair, index)
    side = {
        contest.seat_of(c, index): sent for c, sent in notes.signs.items() if c % 2 == chair % 2
    }
    signs = hand.view(seat).with_signs({s: sent.signs for s, sent in side.items()}).signs
    own_from = side.pop(seat).at if seat in side else 0
    partner_from = next((sent.at for sent in side.values()), 0)
    own = PlayedHand(hand, seat).turns
    hints = {at: Help(step) for at, step in notes.hints.items() if at in own}
    return PlayedHand(hand, seat, hints, signs, own_from, partner_from, notes.timeouts & set(own))


def played_at(contest: Contest, chair: int) -> list[PlayedHand]:
    """One chair's finished hands at a table. They hold everyone's cards: none until it is over."""
    hands = enumerate(contest.hands if contest.over else ())
    return [_played_at(contest, chair, index, hand) for index, hand in hands if hand.finished]
