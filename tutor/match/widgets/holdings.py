"""The deck, lit by how likely the rival is to hold each card."""

from collections.abc import Mapping

from tutor.art.deck import card_svg
from tutor.coach.advice import Advice
from tutor.engine.cards import DECK, NUMBERS, Card
from tutor.engine.view import View
from tutor.text.chances import chance
from tutor.text.messages import Message, joined, tr
from tutor.ui.html import Markup, Node, el

_STANDS_OUT = 0.18  # over twice the chance of a card in a hand of which nothing is known
_NAMED = 4


def _listed(holds: Mapping[Card, float], low: float, high: float) -> list[Message]:
    cards = sorted(
        (card for card, share in holds.items() if low <= share < high),
        key=lambda card: (-round(holds[card], 2), -card.strength),
    )
    text = tr("the {card} ({figure})")
    return [text.given(card=card, figure=chance(holds[card])) for card in cards[:_NAMED]]


def _summary(holds: Mapping[Card, float], stands_out: float, teams: bool) -> Message:
    certain = [tr("the {card}", card=card) for card, share in holds.items() if share == 1]
    probable, possible = _listed(holds, 0.6, 1), _listed(holds, stands_out, 0.6)
    if not (certain or probable or possible):
        return tr("No single card stands out.")
    sure, likely = (
        tr("Your rival certainly holds {cards}."),
        tr("Your rival probably holds {cards}."),
    )
    if teams:
        sure, likely = (
            tr("The rivals certainly hold {cards}."),
            tr("The rivals probably hold {cards}."),
        )
    return joined(
        sure.given(cards=certain) if certain else None,
        likely.given(cards=probable) if probable else None,
        tr("The chances lean toward {cards}.", cards=possible) if possible else None,
    )


def _cell(card: Card, share: float | None, most: float, stands_out: float) -> Node:
    if share is None:
        return el("span", el("span.seen"))
    light = 0.25 + 0.75 * (share / most) ** 0.5 if share else 0.1
    return el(
        f"span.{'likely' * (share >= stands_out)}",
        el("span.face", Markup(card_svg(card)), style=f"opacity:{light:.2f}"),
        el("small", chance(share) if share else "✕"),
    )


def holdings(view: View, advice: Advice) -> Node:
    """The unseen cards with their chances, and the likeliest in words."""
    holds = {card: advice.holds.get(card, 0) for card in view.unseen}
    teams, stands_out = bool(view.partners), _STANDS_OUT * len(view.rivals)
    words = tr("What the rivals may hold") if teams else tr("What your rival may hold")
    title = el("p.eyebrow", words)
    if not any(holds.values()):
        none = (
            tr("The rivals have no cards left.") if teams else tr("Your rival has no cards left.")
        )
        return el(".holdings", title, el("p", none))
    cells = [_cell(card, holds.get(card), max(holds.values()), stands_out) for card in DECK]
    deck = el(
        ".felt.spread",
        [el("b", number) for number in NUMBERS],
        cells,
        role="img",
        aria_label=words
        if teams
        else tr("The deck, with the chance that your rival holds each card"),
    )
    key = tr(
        "A gap is a card that you have seen, and ✕ one that is ruled out. "
        "The chances allow for good players, casual ones and those who call on anything."
    )
    if teams:
        key = tr(
            "Each figure estimates the chance that one of the rivals holds that card. A gap is a "
            "card that you have seen, and ✕ one that they never had in the deals tried."
        )
    return el(
        ".holdings", title, el("p", _summary(holds, stands_out, teams)), deck, el("p.fine", key)
    )
