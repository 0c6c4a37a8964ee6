"""Picking one's señas. Any may be sent, and one that does not fit the cards is explained."""

from collections import Counter
from collections.abc import Callable

from tutor.art.face import face_picture
from tutor.engine.cards import Cards
from tutor.engine.signs import Sign, Signs, sign_of, signs_for
from tutor.engine.view import View
from tutor.match.widgets.narration import signs_heard
from tutor.text.messages import Message, capital, joined, tr
from tutor.text.signs import gesture, meaning
from tutor.ui.controls import button
from tutor.ui.html import Node, el
from tutor.ui.pieces import picture
from tutor.ui.presses import Spoken, bind

MOST_SIGNS = 3  # one for each card
ASK = tr("What will you signal?")
_DEALT = tr("Señas are about the three cards that you were dealt, played or not.")


def tapped(chosen: Signs, sign: Sign, cards: Cards) -> Signs:
    """The choice after a tap. A second drops a seña, unless another card has it too."""
    if chosen.count(sign) >= max(1, signs_for(cards).count(sign)) or len(chosen) == MOST_SIGNS:
        return tuple(other for other in chosen if other is not sign)
    if Sign.NOTHING in (sign, *chosen):
        return (sign,)
    return tuple(sorted((*chosen, sign), key=list(Sign).index))


def _false(chosen: Signs, cards: Cards) -> list[Sign]:
    return [sign for sign in chosen if sign not in signs_for(cards)]


def _why_false(sign: Sign, cards: Cards) -> Message:
    if sign is Sign.NOTHING:
        good = tuple(tr("the {card}", card=card) for card in cards if sign_of(card))
        text = tr("Closing your eyes says that you have nothing good, but you hold {cards}.")
        return text.given(cards=good)
    text = tr("“{gesture}” says that you hold {meaning}, and you do not.")
    return text.given(gesture=capital(gesture(sign)), meaning=meaning(sign))


def remark(chosen: Signs, cards: Cards) -> Message:
    """Whether the choice is true and whole. It never says which seña is missing."""
    if false := _false(chosen, cards):
        trust = tr("Your side would count on it. Tap it again to take it back.")
        return joined(_why_false(false[0], cards), trust)
    if not chosen:
        return tr("Tap the faces that match your cards. Only your side sees them.")
    if Counter(signs_for(cards)) - Counter(chosen):
        return tr("That is true, and another of your cards has a seña too.")
    return tr("That says it all.")


def _face(sign: Sign, chosen: Signs, false: bool, tap: Callable[[Sign], Spoken]) -> Node:
    times = chosen.count(sign)
    mark = "?" if false else "✓" if times == 1 else f"×{times}"
    return el(
        f"button.button.signal.{'doubted' * false}",
        picture(face_picture(sign, 56)),
        el("small", capital(gesture(sign))),
        el("span.badge", mark, aria_hidden=True) if times else None,
        type="button",
        aria_label=capital(gesture(sign)),
        aria_pressed=bool(times),
        disabled=len(chosen) == MOST_SIGNS and not times,
        data_key=str(sign),
        on=bind(tap, sign),
    )


def picker(
    view: View,
    chosen: Signs,
    tap: Callable[[Sign], Spoken],
    send: Callable[[Signs], Spoken],
    labels: tuple[Message, Message],
) -> Node:
    """The faces, and a button with one of `labels`: for nothing chosen, and for true señas."""
    false = _false(chosen, view.dealt)
    label = tr("Send anyway") if false else labels[bool(chosen)]
    faces = [_face(sign, chosen, sign in false, tap) for sign in Sign]
    return el(
        ".stack.signing",
        el("p", el("b", ASK, tabindex=-1, data_focus=True), " ", joined(*signs_heard(view))),
        el(".signals", faces, role="group", aria_label=ASK),
        el("p.fine", _DEALT) if len(view.held) < len(view.dealt) else None,
        el(f"p.{'remark' if false else 'fine'}", remark(chosen, view.dealt)),
        button(label, send, chosen, style="primary" if chosen and not false else ""),
        data_key="signing",
        data_reveal=True,
    )
