"""What the seat to act knows, from a record of four or six seats in which cards may be "?"."""

from collections.abc import Mapping, Sequence
from typing import Any

from tutor.coach.deals import possible
from tutor.engine.calls import parse_action
from tutor.engine.cards import Card, Cards, check_distinct
from tutor.engine.counting import is_flor
from tutor.engine.errors import IllegalMoveError, MalformedError, TrucoError, quote
from tutor.engine.events import Said
from tutor.engine.hand import card_names
from tutor.engine.record import UNSEEN, RecordError, parse_setting
from tutor.engine.rules import Rules
from tutor.engine.signs import Sign, Signs
from tutor.engine.table import Setup, Table
from tutor.engine.view import View

Counts = Sequence[int | None]  # by seat; None is "son buenas", or a seat with no flor to count


def _known(hands: list[Any]) -> list[Cards]:
    known = [
        tuple(Card(name) for name in card_names(seat, hand) if name != UNSEEN)
        for seat, hand in enumerate(hands)
    ]
    check_distinct(sum(known, ()))
    return known


def _flors(given: object, known: list[Cards], rules: Rules) -> tuple[int, ...]:
    seats = range(len(known))
    if not isinstance(given, list) or not all(type(s) is int and s in seats for s in given):
        raise MalformedError(f"flors is the seats that announced one, like [2], not {quote(given)}")
    whole = {seat: is_flor(known[seat]) for seat in seats if len(known[seat]) == 3}
    if given and not (rules.flor and all(whole.get(seat, True) for seat in given)):
        raise MalformedError(f"flors {quote(given)} is impossible with these cards and rules")
    return tuple(seat for seat in seats if rules.flor and whole.get(seat, seat in given))


def _said(given: object, seats: int) -> Counts | None:
    if isinstance(given, list) and all(n is None or type(n) is int for n in given):
        if all(count is None for count in given):
            return None
        if len(given) == seats:
            return given
    if given is not None:
        raise MalformedError(
            f"said is {seats} counts by seat, or null for each, not {quote(given)}"
        )
    return None


def _signs(given: object, seats: int) -> dict[int, Signs]:
    if given is None:
        return {}
    lists = isinstance(given, list) and all(isinstance(sent, list | None) for sent in given)
    if not (isinstance(given, list) and lists and len(given) == seats):
        raise MalformedError(f"signs is {seats} lists of señas, by seat, not {quote(given)}")
    for sign in (sign for sent in given for sign in sent or ()):
        if sign not in [*Sign]:
            raise MalformedError(f"{quote(sign)} is not a seña; they are {', '.join(Sign)}")
    return {seat: tuple(map(Sign, sent or ())) for seat, sent in enumerate(given)}


def _after(table: Table, text: object, known: list[Cards], said: Counts | None) -> Table:
    """A card that nobody is known to hold takes the place of a "?", in `known` too."""
    action, seat = parse_action(text), table.to_act or 0
    if isinstance(action, Card) and len(known[seat]) < 3 and action not in sum(known, ()):
        known[seat] += (action,)
    held = tuple(card for card in known[seat] if card not in table.tricks.played_by(seat))
    if reason := table.why_not(action, held):
        raise IllegalMoveError(action, reason)
    if isinstance(action, Card):
        return table.after_card(seat, action)

    def count(seat: int) -> int:
        if len(known[seat]) == 3:
            return table.count(known[seat])
        if said is None:
            raise MalformedError('counts are announced, so a record with "?" needs "said"')
        given = said[seat]
        return -1 if given is None else given

    return table.after_call(seat, action, count)


def _check_said(table: Table, known: list[Cards], said: Counts) -> None:
    """A loser who gave their count, in place of "son buenas", is believed too."""
    heard = [event for event in table.log if isinstance(event, Said)]
    if not heard:
        raise MalformedError("said gives counts, but no envido or flor was accepted")
    for event in heard:
        cards, given = known[event.seat], said[event.seat]
        true = table.count(cards) if len(cards) == 3 else given
        silent = given is None and event is heard[0]
        if silent or given not in (event.count, true) or event.count not in (None, true):
            raise MalformedError(f"said is impossible for seat {event.seat}")


def parse_team_view(record: Mapping[str, Any]) -> View:
    rules, score = parse_setting(record)
    known = _known(record["hands"])
    seats, said = len(known), _said(record.get("said"), len(known))
    flors = _flors(record.get("flors") or [], known, rules)
    table = Table.open(Setup(rules, score, flors), seats)
    for number, action in enumerate(record["actions"], 1):
        try:
            table = _after(table, action, known, said)
        except TrucoError as error:
            raise RecordError(number, error) from error
    if said:
        _check_said(table, known, said)
    seat = table.to_act
    if seat is None:
        raise MalformedError("the hand is over, so there is no move to rank")
    if len(known[seat]) < 3:
        raise MalformedError(f'seat {seat} is to act, so none of its cards can be "?"')
    view = View(seat, known[seat], table).with_signs(_signs(record.get("signs"), seats))
    for other in (*view.partners, *view.rivals):
        if not possible(view, other).any():
            raise MalformedError(f"no cards fit all that seat {other} has played and said")
    return view
