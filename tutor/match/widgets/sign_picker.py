"""The learner picks their señas. Any may be sent, and one that does not fit is explained."""

from collections import Counter

from tutor.art.face import face_picture
from tutor.engine.cards import Cards
from tutor.engine.signs import Sign, Signs, sign_of, signs_for
from tutor.engine.view import View
from tutor.text.messages import Message, capital, joined, tr
from tutor.text.seats import Names
from tutor.text.signs import describe_signs, gesture, meaning
from tutor.ui.html import Node, el
from tutor.ui.pieces import button, picture

_MOST = 3  # one for each card
ASK = tr("What will you signal?")
_AND_PLAY = tr("Play without señas"), tr("Send and play")
_DEALT = tr("Señas are about the three cards that you were dealt, played or not.")


def tapped(chosen: Signs, sign: Sign, cards: Cards) -> Signs:
    """A second tap takes a seña back, unless there is another card to send it for."""
    if chosen.count(sign) >= max(1, signs_for(cards).count(sign)) or len(chosen) == _MOST:
        return tuple(other for other in chosen if other is not sign)
    if Sign.NOTHING in (sign, *chosen):
        return (sign,)
    return tuple(sorted((*chosen, sign), key=list(Sign).index))


def is_choice(value: str) -> bool:
    names = value.split()
    return len(names) <= _MOST and set(names) <= set(Sign)


def _false(chosen: Signs, cards: Cards) -> list[Sign]:
    return [sign for sign in chosen if sign not in signs_for(cards)]


def _why_false(sign: Sign, cards: Cards) -> Message:
    if sign is Sign.NOTHING:
        good = tuple(tr("the {card}", card=card) for card in cards if sign_of(card))
        return tr(
            "Closing your eyes says that you have nothing good, but you hold {cards}.", cards=good
        )
    text = tr("“{gesture}” says that you hold {meaning}, and you do not.")
    return text.given(gesture=capital(gesture(sign)), meaning=meaning(sign))


def remark(chosen: Signs, cards: Cards) -> Message:
    if false := _false(chosen, cards):
        trust = tr("Your side would count on it. Tap it again to take it back.")
        return joined(_why_false(false[0], cards), trust)
    if not chosen:
        return tr("Tap the faces that match your cards. Only your side sees them.")
    if Counter(signs_for(cards)) - Counter(chosen):
        return tr("That is true, and another of your cards has a seña too.")
    return tr("That says it all.")


def heard(view: View, names: Names | None = None) -> list[Message]:
    """What this side has signalled, the partners first."""
    seats = (*view.partners, view.seat)
    return [
        describe_signs(view, seat, view.signs_of(seat), names)
        for seat in seats
        if view.signs_of(seat)
    ]


def _face(sign: Sign, chosen: Signs, false: bool) -> Node:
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
        disabled=len(chosen) == _MOST and not times,
        data_key=str(sign),
        data_act="sign",
        data_value=str(sign),
    )


def late_button() -> Node:
    return button(tr("Send señas now"), "signal", style="quiet")


def picker(view: View, chosen: Signs, labels: tuple[Message, Message] = _AND_PLAY) -> Node:
    """`labels` are its button's: with nothing chosen, and with señas that are true."""
    false = _false(chosen, view.dealt)
    if not chosen:
        label, style = labels[0], ""
    else:
        label, style = (tr("Send anyway"), "") if false else (labels[1], "primary")
    return el(
        ".stack.signing",
        el("p", el("b", ASK, tabindex=-1, data_focus=True), " ", joined(*heard(view))),
        el(
            ".signals",
            [_face(sign, chosen, sign in false) for sign in Sign],
            role="group",
            aria_label=ASK,
        ),
        el("p.fine", _DEALT) if len(view.held) < len(view.dealt) else None,
        el(f"p.{'remark' if false else 'fine'}", remark(chosen, view.dealt)),
        button(label, "ready", " ".join(chosen), style),
        data_key="signing",
        data_reveal=True,
    )
