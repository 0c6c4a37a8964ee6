"""Tutor mode's warning. It never says which move is better."""

from tutor.coach.verdicts import Verdict
from tutor.engine.cards import Card
from tutor.engine.view import View
from tutor.match.model.hints_used import HeldMove
from tutor.match.widgets.hint import hint_button
from tutor.text.messages import Message, joined, tr
from tutor.ui.html import Node, el
from tutor.ui.move_buttons import call_label
from tutor.ui.pieces import button

_SURE = tr("Are you sure?")


def _charge(view: View, held: HeldMove) -> Message:
    action = held.action
    if isinstance(action, Card):
        move = tr("Playing the {card}", card=action)
    else:
        move = tr("Saying “{call}”", call=call_label(view, action))
    if held.verdict is Verdict.BLUNDER:
        text = tr("{move} would be a blunder: you have a far better move.", move=move)
    else:
        text = tr("{move} would be a mistake: you have a better move.", move=move)
    return joined(text, tr("With partners, that is an estimate.")) if view.partners else text


def spoken_warning(view: View, held: HeldMove) -> Message:
    return joined(_SURE, _charge(view, held))


def warning(view: View, held: HeldMove) -> Node:
    return el(
        ".warning",
        el("p", el("b", _SURE), " ", _charge(view, held)),
        el(
            ".tools",
            button(tr("Think again"), "think", style="primary", data_focus=True),
            hint_button(),
            button(tr("Play it anyway"), "anyway", style="quiet"),
        ),
        role="group",
        aria_label=tr("Tutor mode"),
        data_key="warning",
        data_reveal=True,
    )
