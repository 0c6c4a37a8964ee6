"""Buttons for moves: the cards in hand, and the calls, each saying what it costs."""

from collections.abc import Callable, Collection, Iterable

from tutor.coach.prices import Price, price_of_call, price_of_mazo, price_of_waiting
from tutor.engine.calls import TRUCO_CALLS, Action, Call
from tutor.engine.cards import Card
from tutor.engine.view import View
from tutor.text.bets import call_name
from tutor.text.messages import Message, capital, tr
from tutor.ui.controls import button, card_button
from tutor.ui.html import Node, el
from tutor.ui.pieces import card
from tutor.ui.presses import Spoken

Play = Callable[[Action], Spoken]
_FIRST = (Call.QUIERO, Call.NO_QUIERO)


def _played_for(view: View, price: Price, series: bool) -> Message:
    lacks = view.table.lacks(view.side), view.table.lacks(1 - view.side)
    if (price.win, price.lose) == lacks:
        return tr("for this game") if series else tr("for the match")
    if price.win == price.lose:
        return tr("play for {n}", n=price.win)
    return tr("win {win} or lose {lose}", win=price.win, lose=price.lose)


def _call_cost(view: View, call: Call, series: bool = False) -> Message:
    """What a call stakes or gives up. In a `series`, the target wins only one game."""
    if call is Call.QUIERO:
        return _played_for(view, price_of_waiting(view), series)
    if call not in (Call.NO_QUIERO, Call.MAZO):
        return _played_for(view, price_of_call(view, call), series)
    cost = price_of_mazo(view) if call is Call.MAZO else price_of_waiting(view).refuse
    if cost == view.table.lacks(1 - view.side):
        return tr("give up this game") if series else tr("give up the match")
    return tr("give up {n}", n=cost)


def call_label(view: View, call: Call) -> Message:
    """A call's name, as it would be said now."""
    bets = view.table.bets
    about_flor = bets.flor and bool(bets.contest)
    return capital(tr("al mazo")) if call is Call.MAZO else call_name(call, about_flor)


def call_buttons(
    view: View,
    offered: Iterable[Action],
    hinted: Action | None = None,
    *,
    play: Play,
    fold: Play | None = None,
    series: bool = False,
) -> list[Node]:
    """A button for each call, which calls `play`. The mazo's calls `fold`, if there is one."""
    calls = [action for action in offered if isinstance(action, Call)]
    return [
        button(
            call_label(view, call),
            fold if fold and call is Call.MAZO else play,
            call,
            style=".".join([_style(call), "hinted" * (call is hinted)]),
            detail=_call_cost(view, call, series),
            data_focus=call is Call.QUIERO,
        )
        for call in sorted(calls, key=lambda call: call not in _FIRST)
    ]


def call_group(buttons: list[Node], **attrs: object) -> Node:
    """The row in which `call_buttons` stand."""
    return el(".calls", buttons, role="group", aria_label=tr("Calls"), **attrs)


def playable(face: Card, hinted: Action | None, *, play: Play, **attrs: object) -> Node:
    """A card to play, with a star if it is the `hinted` move."""
    starred = face is hinted
    return card_button(face, play, "hinted" * starred, "★" if starred else None, **attrs)


def held_cards(
    view: View, offered: Collection[Action], hinted: Action | None, *, play: Play
) -> list[Node]:
    """The cards in hand. While a call waits they stay pressable, so the learner is told why not."""
    if not offered:
        return [card(face) for face in view.held]
    return [
        playable(
            face,
            hinted,
            play=play,
            aria_disabled=None if face in offered else True,
            data_focus=face in offered,
        )
        for face in view.held
    ]


def _style(call: Call) -> str:
    if call in _FIRST:
        return "answer"
    return "quiet" if call is Call.MAZO else "truco" if call in TRUCO_CALLS else "envido"
