"""Hands in which some cards were never seen, and the one reader of their records."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from math import inf
from types import NoneType
from typing import Any, NamedTuple, TypeGuard

from tutor.engine.calls import Call, parse_action
from tutor.engine.cards import DECK, Card, Cards, as_row
from tutor.engine.counting import envido_of, flor_of, one_suit
from tutor.engine.errors import IllegalMoveError, MalformedError, TrucoError, quote
from tutor.engine.events import Said
from tutor.engine.hand import card_names, check_seats
from tutor.engine.record import UNSEEN, RecordError, parse_record
from tutor.engine.signs import Sign, Signs
from tutor.engine.table import Setup, Table
from tutor.engine.tricks import Tricks
from tutor.engine.view import View

Counts = Sequence[int | None]  # by seat; None is "son buenas", or a seat with no flor to count


def _completions(known: Cards, taken: Cards) -> Iterator[Cards]:
    rest = [card for card in DECK if card not in taken]
    return (known + more for more in combinations(rest, 3 - len(known)))


@lru_cache(8)
def _grouped(known: Cards, taken: Cards) -> list[list[Cards]]:
    groups: dict[tuple[int, int], list[Cards]] = {}
    for cards in _completions(known, taken):
        kind = flor_of(cards) if one_suit(cards) else 0, envido_of(cards)
        groups.setdefault(kind, []).append(cards)
    return [groups[kind] for kind in sorted(groups)]


class PartialHand(NamedTuple):
    """A moment of a hand, with as many of each seat's cards as are known."""

    known: tuple[Cards, ...]  # by seat, with those that it goes on to play
    table: Table

    @staticmethod
    def open(known: tuple[Cards, ...], setup: Setup) -> "PartialHand":
        """Of the seats with unseen cards, `setup.flors` lists those that announced one."""
        has = [one_suit(c) if len(c) == 3 else seat in setup.flors for seat, c in enumerate(known)]
        flors = tuple(seat for seat, flor in enumerate(has) if flor and setup.rules.flor)
        return PartialHand(known, Table.open(setup._replace(flors=flors), len(known)))

    @property
    def said(self) -> dict[int, int | None]:
        """The counts that the table has heard, by seat."""
        return {event.seat: event.count for event in self.table.log if isinstance(event, Said)}

    def compares_counts(self, action: str) -> bool:
        """Whether counts are said after this action."""
        return action == Call.QUIERO and self.table.bets.contest is not None

    def play(self, action: object, said: Counts | None = None) -> "PartialHand":
        """The hand after an action. If it compares counts, `said` gives the unseen seats'."""
        move, table, seat = parse_action(action), self.table, self.table.to_act or 0
        held = tuple(card for card in self.known[seat] if card not in table.tricks.played_by(seat))
        if reason := table.why_not(move, held):
            raise IllegalMoveError(move, reason)
        if isinstance(move, Card):
            return self._replace(table=table.after_card(seat, move))

        def after(unseen: Callable[[int], int | None]) -> Table:
            def count(seat: int) -> int:
                cards = self.known[seat]
                found = table.count(cards) if len(cards) == 3 else unseen(seat)
                return -1 if found is None else found

            return table.after_call(seat, move, count)

        if said is not None:
            return self._replace(table=after(said.__getitem__))
        low = after(lambda seat: min(self.counts(seat), default=None))
        high = after(lambda seat: max(self.counts(seat), default=None))
        if low != high and (low.to_act, high.to_act) != (None, None):
            raise MalformedError('counts are announced, so a record with "?" needs "said"')
        return self._replace(table=low)

    @property
    def _taken(self) -> Cards:
        return sum(self.known, self.table.setup.seen)

    def _fits(self, seat: int) -> Callable[[Cards], bool]:
        """A test of three cards against the seat's flor, or lack of one, and the count it said."""
        table, said = self.table, self.said
        best = max((count or 0 for other, count in said.items() if other < seat), default=-1)

        def fits(cards: Cards) -> bool:
            if table.setup.rules.flor and one_suit(cards) != (seat in table.setup.flors):
                return False
            if seat not in said:
                return True
            count = table.count(cards)
            return count <= best if said[seat] is None else count == said[seat]

        return fits

    def is_possible(self, seat: int) -> bool:
        """Whether any three cards fit all that the seat has played and said."""
        return any(map(self._fits(seat), _completions(self.known[seat], self._taken)))

    def holdings(self, seat: int) -> list[list[Cards]]:
        """All the threes that do, grouped by flor and count, from the lowest up.

        Nothing else of an unseen card is public, so any of a group can stand in for the rest.
        """
        fits = self._fits(seat)
        return [group for group in _grouped(self.known[seat], self._taken) if fits(group[0])]

    def counts(self, seat: int) -> set[int]:
        """Those that the seat could have."""
        return {self.table.count(group[0]) for group in self.holdings(seat)}


def _parse_cards(record: Mapping[str, Any]) -> tuple[tuple[Cards, ...], Setup]:
    """Each seat's known cards, with those that it played in place of a "?", and the setup."""
    check_seats(len(record["hands"]))
    hands = [list(card_names(seat, hand)) for seat, hand in enumerate(record["hands"])]
    tricks = Tricks(len(hands))
    for card in (Card(action) for action in record["actions"] if action in DECK):
        names = hands[tricks.due]
        if UNSEEN in names and not any(card in hand for hand in hands):
            names[names.index(UNSEEN)] = card
        tricks = tricks.after(card)
    # With spare cards for the rest, the record is checked just as a whole one is.
    used = [*hands, seen] if isinstance(seen := record.get("seen"), list) else hands
    spare = (card for card in DECK if not any(card in names for names in used))
    whole = [[next(spare, name) if name == UNSEEN else name for name in names] for names in hands]
    setup = parse_record({**record, "hands": whole, "actions": []}).table.setup
    return tuple(tuple(Card(name) for name in names if name != UNSEEN) for names in hands), setup


def _is_list(given: object, *kinds: type) -> TypeGuard[list[Any]]:
    return isinstance(given, list) and all(type(item) in kinds for item in given)


def _parse_flors(given: object, known: tuple[Cards, ...], setup: Setup) -> tuple[int, ...]:
    if not (_is_list(given, int) and all(0 <= seat < len(known) for seat in given)):
        raise MalformedError(f"flors is the seats that announced one, like [2], not {quote(given)}")
    if not all(setup.rules.flor and (len(known[s]) < 3 or one_suit(known[s])) for s in given):
        raise MalformedError(f"flors {quote(given)} is impossible with these cards and rules")
    return tuple(given)


def _parse_said(given: object, seats: int) -> Counts | None:
    if given is None or _is_list(given, NoneType):
        return None
    if _is_list(given, int, NoneType) and len(given) == seats:
        return given
    shape = f'{seats} counts by seat, with null for "son buenas"'
    raise MalformedError(f"said is {shape}, not {quote(given)}")


def _parse_signs(given: object, seats: int) -> dict[int, Signs]:
    if given is None:
        return {}
    if not (_is_list(given, list, NoneType) and len(given) == seats):
        raise MalformedError(f"signs is {seats} lists of señas, by seat, not {quote(given)}")
    for sign in (sign for sent in given for sign in sent or ()):
        if sign not in [*Sign]:
            raise MalformedError(f"{quote(sign)} is not a seña; they are {', '.join(Sign)}")
    return {seat: tuple(map(Sign, sent or ())) for seat, sent in enumerate(given)}


def _check_said(hand: PartialHand, said: Counts) -> None:
    """A loser who gave their count, in place of "son buenas", is believed too."""
    if not (heard := hand.said):
        tip = '; a seat with "?" that announced a flor goes in "flors"'
        tip = tip if hand.table.setup.rules.flor else ""
        raise MalformedError(f"said gives counts, but no envido or flor was accepted{tip}")
    for seat, count in heard.items():
        given, first = said[seat], seat == min(heard)
        if (first and given is None) or (given != count and given not in hand.counts(seat)):
            seen = len(hand.known[seat]) == 3
            cause = f"its cards say {json.dumps(count)}" if seen else "no unseen cards fit it"
            raise MalformedError(f"said is impossible for seat {seat}: {cause}")


def _view_after(hand: PartialHand, actions: list[object], said: Counts | None) -> View:
    for number, action in enumerate(actions, 1):
        try:
            hand = hand.play(action, said)
        except TrucoError as error:
            raise RecordError(number, error) from error
    if said:
        _check_said(hand, said)
    seat = hand.table.to_act
    if seat is None:
        raise MalformedError("the hand is over, so there is no move to rank")
    if len(hand.known[seat]) < 3:
        raise MalformedError(f'seat {seat} is to act, so none of its cards can be "?"')
    for other in range(len(hand.known)):
        if not hand.is_possible(other):
            raise MalformedError(f"no cards fit all that seat {other} has played and said")
    return View(seat, as_row(hand.known[seat]), hand.table)


def parse_view(record: object) -> View:
    """What the seat to act knows, from a record in which a card that it never saw may be "?".

    Heads-up, the unseen cards are taken for a flor if only that leaves it a move.
    """
    lists = "hands", "actions"
    if not (isinstance(record, Mapping) and all(isinstance(record.get(k), list) for k in lists)):
        return parse_record(record).view(0)  # which raises, and says what is wrong
    known, setup = _parse_cards(record)
    seats = len(known)
    if all(len(cards) < 3 for cards in known):
        raise MalformedError('every seat has a "?", but the seat to act knows its own three cards')
    said, signs = _parse_said(record.get("said"), seats), _parse_signs(record.get("signs"), seats)
    flors, errors = _parse_flors(record.get("flors") or [], known, setup), []
    for tried in (flors, (0, 1)) if seats == 2 and setup.rules.flor else (flors,):
        try:
            hand = PartialHand.open(known, setup._replace(flors=tried))
            return _view_after(hand, record["actions"], said).with_signs(signs)
        except TrucoError as error:
            errors.append(error)
    raise max(errors, key=lambda error: error.number if isinstance(error, RecordError) else inf)
