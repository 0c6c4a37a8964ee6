"""Ranking the moves in a hand record, where a card that was never seen may be "?"."""

import json
from collections.abc import Mapping
from typing import Any

from tutor.cli.replay import Result
from tutor.coach.adviser import SolvedCoach, analyse
from tutor.engine.cards import DECK, Card
from tutor.engine.errors import MalformedError, quote
from tutor.engine.events import Said
from tutor.engine.hand import SEATS, Hand
from tutor.engine.record import UNSEEN, RecordError, parse_record
from tutor.engine.tricks import Tricks
from tutor.engine.unseen import possible_holdings
from tutor.engine.view import View
from tutor.match.model.unseen_cards import parse_team_view
from tutor.text.messages import say

_PLACES = 6
Counts = list[int | None]  # by seat; None is "son buenas"


def _has_unseen(cards: object) -> bool:
    return isinstance(cards, list) and len(cards) == 3 and UNSEEN in cards


def _seen(record: Mapping[str, Any]) -> list[Any]:
    """The hands, with each card that was played in place of a "?" of its seat."""
    hands = [hand.split() if isinstance(hand, str) else hand for hand in record["hands"]]
    hands = [hand.copy() if isinstance(hand, list) else hand for hand in hands]
    tricks = Tricks(2)
    for card in (Card(action) for action in record["actions"] if action in DECK):
        cards = hands[tricks.due]
        if _has_unseen(cards) and not any(card in h for h in hands if isinstance(h, list)):
            cards[cards.index(UNSEEN)] = card
        tricks = tricks.after(card)
    return hands


def _stand_ins(record: Mapping[str, Any], hands: list[Any], seat: int) -> list[Hand]:
    """The record replayed with each count and flor that the seat could have, flors last."""
    known = tuple(Card(name) for name in hands[seat] if name != UNSEEN)
    taken = hands[1 - seat] if isinstance(hands[1 - seat], list) else []
    if record.get("duel") is True and isinstance(record.get("seen"), list):
        taken = taken + record["seen"]
    replays, errors = [], []
    for cards, *_ in possible_holdings(known, taken):
        deal = [cards if index == seat else hand for index, hand in enumerate(hands)]
        try:
            replays.append(parse_record({**record, "hands": deal}))
        except RecordError as error:
            errors.append(error)
    if not replays:
        raise max(errors, key=lambda error: error.number)
    return replays


def _replays(record: Any) -> tuple[list[Hand], int | None]:
    """The hands that the record could be, and the seat with cards that were never seen."""
    match record:
        case {"hands": [_, _], "actions": [*_]}:
            hands = _seen(record)
        case _:
            return [parse_record(record)], None  # which says what is wrong with it
    hidden = [seat for seat in (0, 1) if _has_unseen(hands[seat])]
    if len(hidden) == 2:
        raise MalformedError('both seats have a "?", but the seat to act knows its own three cards')
    if hidden:
        return _stand_ins(record, hands, hidden[0]), hidden[0]
    return [parse_record({**record, "hands": hands})], None


def _parse_said(said: Any) -> Counts | None:
    if said in (None, [], [None, None]):
        return None
    counts = isinstance(said, list) and all(n is None or type(n) is int for n in said)
    if not counts or len(said) != 2:
        raise MalformedError(f"said is the two counts by seat, like [33, null], not {quote(said)}")
    return list(said)


def _heard(hand: Hand) -> Counts:
    return [event.count for event in hand.table.log if isinstance(event, Said)]


def _fits(hand: Hand, said: Counts) -> bool:
    """A loser who gave their count, in place of "son buenas", is believed too."""
    return all(
        count in (heard, hand.view(seat).count)
        for seat, (count, heard) in enumerate(zip(said, _heard(hand), strict=True))
    )


def _fitting(hands: list[Hand], said: Counts) -> list[Hand]:
    counted = [hand for hand in hands if _heard(hand)]
    if not counted:
        tip = "; write a flor that nobody matched as any three cards of a suit"
        raise MalformedError(
            "said gives counts, but no envido or flor was accepted"
            + (tip if hands[0].table.setup.rules.flor else "")
        )
    if fitting := [hand for hand in counted if _fits(hand, said)]:
        return fitting
    heard = {json.dumps(_heard(hand)) for hand in counted}
    instead = f"these cards say {heard.pop()}" if len(heard) == 1 else "no unseen cards fit it"
    raise MalformedError(
        f"said {quote(said).replace('None', 'null')} is impossible: {instead} "
        "(mano's count, then pie's or null for \"son buenas\")"
    )


def parse_view(record: Any) -> View:
    """What the seat to act knows. Unseen cards are no flor, unless nothing else fits."""
    match record:
        case {"hands": [*seats], "actions": [*_]} if len(seats) in SEATS[1:]:
            return parse_team_view(record)
    hands, hidden = _replays(record)
    if said := _parse_said(record.get("said")):
        hands = _fitting(hands, said)
    hand = next((hand for hand in hands if hand.to_act not in (None, hidden)), hands[0])
    alike = [other for other in hands if other.table.setup == hand.table.setup]
    if all(other.finished for other in alike):
        raise MalformedError("the hand is over, so there is no move to rank")
    if all(other.to_act == hidden for other in alike):
        raise MalformedError(f'seat {hidden} is to act, so none of its cards can be "?"')
    if hand.to_act is None or any(_heard(other) != _heard(hand) for other in alike):
        raise MalformedError(
            'counts were announced, so a record with "?" needs "said", like [33, null]'
        )
    return hand.view(hand.to_act)


def _rounded(chance: float) -> float:
    """0 and 1 only when that is exact."""
    step = 10**-_PLACES
    return round(float(chance if chance in (0, 1) else min(max(chance, step), 1 - step)), _PLACES)


def rank_moves(record: object) -> Result:
    view = parse_view(record)
    advice = SolvedCoach().advise(view)
    moves = [
        {
            "action": option.action,
            "value": _rounded(option.value or 0),
            "frequency": _rounded(option.frequency),
            "why": say(option.why, "en"),
        }
        for option in advice.options
    ]
    found = analyse(view)
    tricks = _rounded(found.hand_wins if found.tricks is None else found.tricks)
    return {"to_act": view.seat, "basis": advice.basis, "tricks": tricks, "moves": moves}
