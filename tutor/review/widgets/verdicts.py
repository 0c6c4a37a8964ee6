"""A judged decision in words: for its player, or for their teacher."""

import re
from decimal import Decimal

from tutor.coach.error_kinds import ERROR_KINDS, error_kind
from tutor.coach.verdicts import Verdict
from tutor.engine.calls import Action
from tutor.engine.cards import Card
from tutor.engine.view import View
from tutor.match.widgets.advice_figures import caveat, order_note
from tutor.match.widgets.narration import PICA_PICA, signs_heard
from tutor.review.model.judged_hand import Decision, HandReview, JudgedMove
from tutor.text.chances import chance
from tutor.text.messages import Message, joined, tr
from tutor.text.narration import narrate
from tutor.text.tricks import TRICK_NAMES
from tutor.ui.html import Node, el
from tutor.ui.move_buttons import call_label
from tutor.ui.pieces import card

NAMES = {
    Verdict.BEST: tr("Best"),
    Verdict.GOOD: tr("Good"),
    Verdict.INACCURATE: tr("Inaccurate"),
    Verdict.MISTAKE: tr("Mistake"),
    Verdict.BLUNDER: tr("Blunder"),
}
_SIGNS = dict(zip(Verdict, ("★", "✓", "?!", "?", "??"), strict=True))


def tone(verdict: Verdict) -> str:
    """The CSS class that colours a verdict."""
    return f"is-{verdict.name.lower()}"


def sign(verdict: Verdict) -> Node:
    """A verdict's sign, such as ?!."""
    return el(f"span.sign.{tone(verdict)}", _SIGNS[verdict], aria_hidden=True)


def spoken_sign(verdict: Verdict) -> list[Node]:
    """Its sign, with its name for a screen reader."""
    return [sign(verdict), el("span.hidden", NAMES[verdict], ": ")]


def move_name(view: View, action: Action) -> object:
    """A card or a call, as it is named in a list."""
    return action if isinstance(action, Card) else call_label(view, action)


def held_with(view: View, move: JudgedMove | None) -> list[Node]:
    """The learner's cards, with its verdict on the one that this move plays."""
    return [
        card(face, "marked", sign(move.verdict)) if move and face == move.action else card(face)
        for face in view.held
    ]


def _chance_at(decision: Decision, move: JudgedMove) -> Message:
    """In a lopsided match, a point moves only the second decimal."""
    return chance(move.chance, 1 if decision.point >= 0.01 else 2)


def _cost(decision: Decision, series: bool) -> Message:
    match = tr(
        "Chance of winning the match: {after} instead of {best}. In points, that costs {points}."
    )
    game = tr(
        "Chance of winning this game: {after} instead of {best}. In points, that costs {points}."
    )
    best, after = (_chance_at(decision, move) for move in (decision.best, decision.made))
    points = Decimal(f"{decision.cost(decision.made):.1f}")
    return (game if series else match).given(best=best, after=after, points=points)


def titled(view: View, decision: Decision, move: JudgedMove) -> Node:
    """A move's name under its verdict."""
    return el(
        "p.ruling",
        sign(move.verdict),
        el("b", NAMES[move.verdict], ": ", move_name(view, move.action)),
        move.bluff and el("span.note", tr("Bluff")),
        decision.basis == "estimated" and el("span.note", tr("Estimate")),
    )


def _remarks(review: HandReview, decision: Decision) -> list[Message]:
    view, own, remarks = review.view(decision.at), decision.own, []
    if review.is_called_bluff(decision):
        remarks.append(tr("Your bluff was called, but it was a sound one, and so no error."))
    if decision.first_choice != decision.action:
        text = tr("Tutor mode held back your first choice ({move}), and accuracy counts that one.")
        remarks.append(text.given(move=move_name(view, own.action)))
    elif decision.hinted and not decision.counts:
        remarks.append(tr("A hint had shown you the move, so accuracy leaves this one out."))
    return remarks


def buried_truco(view: View) -> Node | None:
    """A note of the truco that waits, when an envido has taken its bubble on the felt."""
    bets = view.table.bets
    if bets.contest or not bets.truco or not bets.chain:
        return None
    return el("p.fine", tr("Your rival's {call} awaited your answer.", call=bets.waiting_truco))


def hand_so_far(view: View) -> Node:
    """All that the learner had seen and heard by then, as a list."""
    lines = [*([PICA_PICA] if view.table.setup.duel else signs_heard(view)), *narrate(view)]
    return el("ol.news", [el("li", line) for line in lines])


def _besides(reason: str, told: str) -> str:
    """Two moves' reasons often open with the same facts."""
    return " ".join(part for part in re.split(r"(?<=\.) ", reason) if part not in told)


def _better(view: View, decision: Decision) -> Message:
    erred = decision.made.verdict > Verdict.GOOD
    text = tr("Better: {move}.") if erred else tr("The coach prefers: {move}.")
    return text.given(move=move_name(view, decision.best.action))


def explained(review: HandReview, decision: Decision, lang: str, series: bool = False) -> Node:
    """The verdict on a decision, with its reason, the better move and the cost."""
    view, made = review.view(decision.at), decision.made
    outdone = made.verdict > Verdict.BEST and made is not decision.best
    why_better = _besides(decision.best.reason(lang), made.reason(lang))
    return el(
        f".verdict.{tone(made.verdict)}",
        titled(view, decision, made),
        buried_truco(view),
        el("p", made.reason(lang)),
        [el("p.remark", remark) for remark in _remarks(review, decision)],
        outdone and el("p", el("b", _better(view, decision)), " ", why_better),
        made.verdict > Verdict.GOOD and el("p.fine", _cost(decision, series)),
        decision.basis == "estimated" and el("p.fine", caveat(view, decision.basis)),
    )


def error_box(review: HandReview, decision: Decision, lang: str) -> Node:
    """An error in a few lines, for a list of them."""
    view, own, best = review.view(decision.at), decision.own, decision.best
    kind = ERROR_KINDS[error_kind(view.table.bets, own.action, best.action)]
    better = tr("Better: {move}.", move=move_name(view, best.action))
    return el(
        f".verdict.{tone(own.verdict)}",
        titled(view, decision, own),
        el("p.fine", joined(TRICK_NAMES[len(view.table.tricks.results)], kind, by=" · ")),
        el("p", el("b", better), " ", best.reason(lang)),
    )


def spoken(review: HandReview, decision: Decision, lang: str) -> Message:
    """The verdict on a decision, for a screen reader."""
    view, made = review.view(decision.at), decision.made
    return joined(
        joined(NAMES[made.verdict], ": ", move_name(view, made.action), ".", by=""),
        made.reason(lang),
        *_remarks(review, decision),
        _better(view, decision) if made.verdict > Verdict.GOOD else None,
    )


def every_move(view: View, decision: Decision, series: bool = False) -> Node:
    """Each move that could have been made, with its chance."""
    rows = [
        el(
            "li",
            el("span", move_name(view, move.action)),
            move.action == decision.action and el("span.note", tr("Your move")),
            el("b", _chance_at(decision, move)),
        )
        for move in decision.ranked
    ]
    label = tr("Chance of winning this game") if series else tr("Chance of winning the match")
    order = order_note(view, {move.action: move.chance for move in decision.ranked})
    return el("", el("p.label", label), el("ol.ranking", rows), el("p.fine", order))
