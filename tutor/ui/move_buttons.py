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


def _named(name: str) -> Play:
    def press(_action: Action) -> None:
        raise NotImplementedError

    press.__name__ = name
    return press


def _unbound(node: Node, play: object) -> Node:
    return node if play else Node(node.tag, node.attrs, node.children)


_FIRST = (Call.QUIERO, Call.NO_QUIERO)


def _played_for(view: View, price: Price, series: bool) -> Message:
    lacks = view.table.lacks(view.side), view.table.lacks(1 - view.side)
    if (price.win, price.lose) == lacks:
        return tr("for this game") if series else tr("for the match")
    if price.win == price.lose:
        return tr("play for {n}", n=price.win)
    return tr("win {win} or lose {lose}", win=price.win, lose=price.lose)


def call_cost(view: View, call: Call, series: bool = False) -> Message:
    """In a `series`, reaching the target wins only one game of the match."""
    if call is Call.QUIERO:
        return _played_for(view, price_of_waiting(view), series)
    if call not in (Call.NO_QUIERO, Call.MAZO):
        return _played_for(view, price_of_call(view, call), series)
    cost = price_of_mazo(view) if call is Call.MAZO else price_of_waiting(view).refuse
    if cost == view.table.lacks(1 - view.side):
        return tr("give up this game") if series else tr("give up the match")
    return tr("give up {n}", n=cost)


def call_label(view: View, call: Call) -> Message:
    bets = view.table.bets
    about_flor = bets.flor and bool(bets.contest)
    return capital(tr("al mazo")) if call is Call.MAZO else call_name(call, about_flor)


def call_buttons(
    view: View,
    offered: Iterable[Action],
    hinted: Action | None = None,
    *,
    play: Play | None = None,
    fold: Play | str | None = None,
    series: bool = False,
) -> list[Node]:
    """Each calls `play(call)`. Going to the mazo calls `fold` instead, if there is one."""
    method = play or _named("play")
    leave = _named(fold) if isinstance(fold, str) else fold or method
    calls = [action for action in offered if isinstance(action, Call)]
    return [
        _unbound(
            button(
                call_label(view, call),
                leave if call is Call.MAZO else method,
                call,
                style=".".join([_style(call), "hinted" * (call is hinted)]),
                detail=call_cost(view, call, series),
                data_focus=call is Call.QUIERO,
            ),
            play,
        )
        for call in sorted(calls, key=lambda call: call not in _FIRST)
    ]


def call_group(buttons: list[Node], **attrs: object) -> Node:
    return el(".calls", buttons, role="group", aria_label=tr("Calls"), **attrs)


def playable(
    face: Card, hinted: Action | None, *, play: Play | None = None, **attrs: object
) -> Node:
    starred = face is hinted
    return _unbound(
        card_button(
            face, play or _named("play"), "hinted" * starred, "★" if starred else None, **attrs
        ),
        play,
    )


def held_cards(
    view: View, offered: Collection[Action], hinted: Action | None, *, play: Play | None = None
) -> list[Node]:
    if not offered:
        return [card(face) for face in view.held]
    # While a call waits they stay pressable, so that the learner is told why not.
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
