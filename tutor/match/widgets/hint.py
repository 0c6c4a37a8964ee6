"""The two steps of a hint: what to think about, and then one move, with its numbers folded away."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import NamedTuple

from tutor.coach.advice import Advice
from tutor.coach.hints import exact_odds, move_hint, what_to_think
from tutor.engine.calls import Action
from tutor.engine.view import View
from tutor.match.widgets.advice_figures import caveat, holdings, move_bars
from tutor.text.chances import chance
from tutor.text.messages import Message, joined, tr
from tutor.text.moves import suggest
from tutor.ui.controls import button
from tutor.ui.html import Node, el
from tutor.ui.pieces import meter
from tutor.ui.presses import Spoken

SHOW_MOVE = "move"  # the second button's own value, so that a double tap on Hint gives nothing away
_RULE = tr("Rule of thumb")


class HintStep(NamedTuple):
    """One step of a hint, drawn and spoken."""

    node: Node
    spoken: Message
    move: Action | None = None  # if this step gives it away


def _box(key: str, title: Message, *body: object) -> Node:
    """It takes the focus from the button that it replaces, or a second Enter would play a card."""
    focus = {"tabindex": -1, "data_focus": True, "data_key": key, "data_reveal": True}
    return el(".hint.advice", *body, role="group", aria_label=title, **focus)


def think_step(view: View, offered: Collection[Action], hint: Callable[[str], Spoken]) -> HintStep:
    """The first step, with a button that calls `hint(SHOW_MOVE)`."""
    title, text = tr("What to think about"), what_to_think(view, offered)
    onward = button(tr("Show me the move"), hint, SHOW_MOVE, style="bulb")
    return HintStep(_box("think", title, el("p.eyebrow", title), el("p", text), onward), text)


def only_step(view: View, offered: Collection[Action], planned: Action | None) -> HintStep:
    """The whole hint of a lesson that comes before what the coach's reasons rest on."""
    text = what_to_think(view, offered)
    return HintStep(_box("only", tr("Hint"), el("p", text)), text, planned)


def _plain_odds(view: View, offered: Collection[Action]) -> Node:
    report = exact_odds(view, offered)
    meters = [meter(each.label, each.wins, each.total) for each in report.chances]
    title, known = el("p.eyebrow", tr("The plain odds")), el("p", report.known)
    return el(".plain-odds", title, known, meters, el("p.fine", report.assumption))


def move_step(
    view: View,
    offered: Collection[Action],
    advice: Advice,
    planned: Action | None = None,
    *,
    buttons: Callable[[View, list[Action], Action], list[Node]],
) -> HintStep:
    """The second step. A lesson's planned move comes in its own words, so the two never disagree.

    A call is drawn by the screen's `buttons`, since on a phone its own may be out of sight.
    """
    taught = move_hint(view, advice, planned or advice.options[0].action)
    if planned:
        taught = replace(taught, why=advice.best([planned]).why)
    move, estimate = taught.move, caveat(view, advice.basis)
    headline = el(
        ".headline",
        buttons(view, [move], move) or el("p", suggest(move)),
        taught.label and el("span.pill.bluff", taught.label),
        estimate and el("span.pill.estimate", tr("Estimate")),
    )
    # Left as a statement, "You win the hand" would read as a promise even beside 4%.
    question = tr("{claim}?", claim=taught.chance_of)
    lesson = [
        el("p.why", taught.why),
        el("p.thumb", el("b", _RULE), " ", taught.rule),
        el("p.one-chance", el("b", question), " ", el("b.big", chance(taught.chance))),
        el("p.moved-by", taught.reading) if taught.reading else None,
    ]
    figures = move_bars(view, advice, planned), _plain_odds(view, offered), holdings(view, advice)
    summary = el("summary", tr("See the numbers"))
    numbers = el("details.workings", summary, *figures, data_key="numbers", data_unfolds=True)
    spoken = joined(
        suggest(move, view.table.bets),
        taught.label and joined(taught.label, ".", by=""),
        taught.why,
        joined(_RULE, taught.rule, by=": "),
        joined(taught.chance_of, ": ", chance(taught.chance), ".", by=""),
        taught.reading,
        estimate,
    )
    return HintStep(_box("move", tr("The move"), headline, lesson, numbers), spoken, move)
