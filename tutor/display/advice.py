"""The coach's advice: a line for each move. Its text takes the colour of the page."""

from collections.abc import Sequence
from itertools import pairwise

from tutor.coach.asking import AdvisedMove
from tutor.display.cards import GREEN, cards_image
from tutor.engine.calls import Action
from tutor.engine.cards import Card
from tutor.text.chances import chance
from tutor.text.messages import capital, joined, tr
from tutor.ui.html import Node, el

_GREY = "rgba(128,128,128,0.3)"


def advice_list(moves: Sequence[AdvisedMove]) -> Node:
    """The moves in the order given, each with its figures and its reason."""
    notes = []
    if any(after.value > before.value for before, after in pairwise(moves)):
        notes.append(tr("The order also follows good habit, and not only the figures."))
    if moves[0].basis == "estimated":
        notes.append(tr("These figures are an estimate."))
    return el(
        "",
        el("small", tr("Chance of winning the match"), style="display:block;text-align:right"),
        [_line(move) for move in moves],
        el("small", joined(*notes)) if notes else None,
        style="max-width:620px;line-height:1.35",
    )


def _face(action: Action) -> Node:
    if isinstance(action, Card):
        return cards_image([action], 44)
    look = f"background-color:{GREEN};color:#fff;font-size:13px;line-height:1.2"
    return el("b", capital(action), style=f"display:block;padding:6px 0;border-radius:9px;{look}")


def _line(move: AdvisedMove) -> Node:
    often = tr("The coach plays it {figure} of the time", figure=chance(move.frequency))
    words = [
        el("b", chance(move.value, 1), " ", style="float:right;margin-left:12px"),
        move.why,
        el("", el("small", often)) if move.frequency else None,
    ]
    return el(
        "",
        el("", _face(move.action), style="width:74px;flex-shrink:0;text-align:center"),
        el("", words, style="flex:1"),
        style=f"display:flex;align-items:center;gap:8px;padding:6px 0;border-top:1px solid {_GREY}",
    )
