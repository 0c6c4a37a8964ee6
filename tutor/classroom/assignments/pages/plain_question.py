"""A question away from the app: plain HTML that needs no felt, no styles and nothing to tap."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from tutor.art.scene import Picture, Scene
from tutor.engine.cards import Card
from tutor.engine.events import Scored
from tutor.engine.view import View
from tutor.questions.model.kinds import kind_of, rules_to_print
from tutor.questions.model.question import Prompt, Question
from tutor.questions.model.replies import Arrange, Number, Reply
from tutor.text.messages import Message, joined, tr
from tutor.text.narration import spoken
from tutor.text.seats import chairs, seat_label, who_is_mano
from tutor.text.tricks import TRICK_NAMES, result_name
from tutor.ui.html import Markup, Node, el
from tutor.ui.pieces import card, picture

Draw = Callable[[Card | Picture], Node]

_CELL = "padding:2px 5px;text-align:center;vertical-align:middle"
_BESIDE = "display:inline-block;max-width:100%;margin-right:8px;vertical-align:top"
_SEATING = {
    4: tr("Four play, and your partner sits opposite you."),
    6: tr("Six play, with partners and rivals in alternate seats."),
}


def plain_prompt(question: Question) -> Prompt:
    """A question's prompt, worded for where nothing can be tapped."""
    prompt = kind_of(question.kind).prompt(question)
    if isinstance(prompt.reply, Arrange):
        return replace(prompt, text=tr("Put the cards in order, from strongest to weakest."))
    return prompt


def choices(reply: Reply) -> dict[str, Card | Message]:
    """What is on offer, cards first, by the value that the engine knows it by."""
    cards = () if isinstance(reply, Number) else reply.cards
    options = () if isinstance(reply, Arrange) else reply.options
    return {**{face: face for face in cards}, **dict(options)}


def number_hint(reply: Number) -> Message:
    """What to write as the answer to a question that takes a number."""
    if not reply.options:
        return tr("A number")
    return tr("A number, or the words: {words}", words=joined(*choices(reply).values(), by=" / "))


def house_rules(questions: Sequence[Question]) -> Node | None:
    """Those that an answer depends on. In the app, the learner has chosen them."""
    rules, label = rules_to_print(questions), el("b", tr("House rules"), ". ")
    return el("p", label, joined(*rules, by=". "), ".") if rules else None


def _drawn(shown: Card | Picture) -> Node:
    return picture(shown) if isinstance(shown, Picture) else card(shown)


def situation(scene: Scene, draw: Draw = _drawn) -> list[Node]:
    """Everything that the felt would show, and nothing else."""
    parts: list[Node | None] = []
    if view := scene.view:
        mano = joined(_SEATING.get(chairs(view)), who_is_mano(view))
        tricks, calls = _tricks(view, scene.results, draw), _calls(view)
        quiet = None if tricks or calls else tr("Nothing has been played or said.")
        parts = [_score(view) if scene.score else None, el("p", joined(mano, quiet)), tricks, calls]
    pictures = [el("span", _caption(p.label), draw(p), style=_BESIDE) for p in scene.pictures]
    parts.append(el("p", pictures) if pictures else None)
    parts += [el("p", _caption(row.label), [*map(draw, row.cards)]) for row in scene.rows]
    return [part for part in parts if part]


def _caption(label: object) -> list[object]:
    return [label, ":", Markup("<br>")] if label else []


def _score(view: View) -> Node:
    score = view.table.setup.score
    if chairs(view) == 2:
        text = tr("Score: you {mine}, your rival {theirs}. The match is to {target}.")
    else:
        text = tr("Score: your side {mine}, the rivals {theirs}. The match is to {target}.")
    mine, theirs = score[view.side], score[1 - view.side]
    return el("p", text.given(mine=mine, theirs=theirs, target=view.rules.target))


def _tricks(view: View, results: bool, draw: Draw) -> Node | None:
    played = view.table.tricks
    seats = [(view.seat + step + 1) % played.seats for step in range(played.seats)]
    begun = len(played.done) + bool(played.current)
    if not begun:
        return None

    def row(label: Message, cells: Sequence[object]) -> Node:
        padded = [*cells, *["–"] * (begun - len(cells))]
        head = el("th", label, scope="row", style=_CELL)
        return el("tr", head, [el("td", cell, style=_CELL) for cell in padded])

    names = [el("th", name, scope="col", style=_CELL) for name in (tr("Trick"), *TRICK_NAMES)]
    outcomes = [result_name(result, view.side) for result in played.results if results]
    return el(
        "table",
        el("tr", names[: begun + 1]),
        [row(seat_label(view, seat), [*map(draw, played.played_by(seat))]) for seat in seats],
        row(tr("For you"), outcomes) if outcomes else None,
    )


def _calls(view: View) -> Node | None:
    log = view.table.log
    lines = [
        el("li", seat_label(view, event.seat), ": ", el("b", words))
        for index, event in enumerate(log)
        if (words := spoken(log, index)) and not isinstance(event, Scored)
    ]
    return el("ol", lines) if lines else None
