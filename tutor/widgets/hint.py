"""A hint, drawn up to the step that the learner has asked for."""

from collections.abc import Collection
from typing import NamedTuple

from tutor.coach.advice import Advice
from tutor.coach.hints import OddsReport, exact_odds, what_to_think
from tutor.course.guided import suggest
from tutor.engine.calls import Action
from tutor.engine.view import View
from tutor.text.messages import Message, joined, percent, tr
from tutor.widgets.html import Node, el
from tutor.widgets.pieces import meter


class HintStep(NamedTuple):
    node: Node
    spoken: Message


NEXT_STEP = (tr("Hint"), tr("The odds"), tr("The move"))


def _step(number: int, title: Message, body: list[Node], spoken: Message) -> HintStep:
    heading = el("p.eyebrow", joined(f"{number}/{len(NEXT_STEP)}", title, by=" · "))
    return HintStep(el(".hint", heading, body, data_key=f"hint{number}", data_reveal=True), spoken)


def think_step(view: View, offered: Collection[Action]) -> HintStep:
    text = what_to_think(view, offered)
    return _step(1, tr("What to think about"), [el("p", text)], text)


def odds_nodes(report: OddsReport) -> list[Node]:
    meters = [meter(chance.label, chance.wins, chance.total) for chance in report.chances]
    return [el("p", report.known), *meters, el("p.fine", report.assumption)]


def odds_step(view: View, offered: Collection[Action]) -> HintStep:
    report = exact_odds(view, offered)
    figures = [joined(c.label, percent(c.wins, c.total), by=": ") for c in report.chances]
    spoken = joined(report.known, joined(*figures, by="; "))
    return _step(2, tr("The odds"), odds_nodes(report), spoken)


def move_step(advice: Advice) -> HintStep:
    best, *others = advice.options
    body = [el("p", el("b", suggest(best.action)), " ", best.why)]
    body += [
        el("p", tr("Now and then:"), " ", suggest(other.action), " ", other.why)
        for other in others
        if other.frequency
    ]
    if advice.basis == "estimated":
        body.append(el("p.fine", tr("An estimate from rules of thumb, not a solved answer.")))
    return _step(3, tr("The move"), body, joined(suggest(best.action), best.why))
