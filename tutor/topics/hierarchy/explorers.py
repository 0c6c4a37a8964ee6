"""The deck and its ladder."""

from tutor.engine.cards import DECK, LEVELS, Card, Cards, of_suit
from tutor.text.cards import FIGURES, SUIT_LOOKS, level_name, place
from tutor.text.messages import Message, capital, joined, sentence, tr, trn
from tutor.topics.deck.card_questions import spoken_name
from tutor.ui.context import Context
from tutor.ui.html import Node, el
from tutor.ui.panel import Panel
from tutor.ui.pieces import card, card_button, suit_switch

_FIGURE_LOOKS = {
    10: tr("The sota is a page on foot, numbered 10."),
    11: tr("The caballo is a rider on a horse, numbered 11."),
    12: tr("The rey is a king with his crown, numbered 12."),
}


def _captioned(face: Card, caption: object) -> Node:
    return el(".captioned", card(face), el("small", caption))


class Deck(Panel):
    """A suit at a time, with one of its cards held up."""

    def __init__(self, context: Context) -> None:
        self._card = Card("1e")
        super().__init__(context)

    def on_suit(self, value: str) -> Message:
        self._card = Card(f"{self._card.number}{value}")
        return self._about()

    def on_card(self, value: str) -> Message:
        self._card = Card(value)
        return joined(sentence(spoken_name(self._card)), self._about())

    def _about(self) -> Message:
        pips = tr("Count them, or read the number in the corner.")
        ace = tr("The 1 of each suit is its ace.")
        looks = _FIGURE_LOOKS.get(self._card.number, pips if self._card.number > 1 else ace)
        return joined(SUIT_LOOKS[self._card.suit], looks)

    def draw(self) -> Node:
        held = self._card
        cards = [
            el(
                ".captioned",
                card_button(face, "card", "marked" * (face is held), aria_pressed=face is held),
                el("small", FIGURES.get(face.number, "")),
            )
            for face in of_suit(held.suit)
        ]
        words = el("p", el("b", capital(spoken_name(held))), self._about())
        felt = el(".felt", el(".held-up", card(held), words), el(".suit", cards))
        return el(".box.stack", suit_switch(held.suit), felt)


class CardRow(Panel):
    """Some cards, each with its step on the ladder."""

    def __init__(self, context: Context, cards: Cards) -> None:
        self._cards = cards
        super().__init__(context)

    def draw(self) -> Node:
        steps = [_captioned(face, tr("step {step}", step=place(face))) for face in self._cards]
        return el(".felt.scene", el(".cards.choices", steps))


def standing(face: Card) -> Message:
    """How this card fares against the other 39."""
    above = sum(other.strength > face.strength for other in DECK)
    level = sum(other.strength == face.strength for other in DECK) - 1
    below = len(DECK) - 1 - above - level
    return joined(
        trn("Beats {n} card.", "Beats {n} cards.", below) if below else tr("Beats nothing."),
        trn("Ties with {n}.", "Ties with {n} others.", level) if level else None,
        tr("Loses to {n}.", n=above) if above else tr("Nothing beats it."),
    )


class Ladder(Panel):
    def __init__(self, context: Context) -> None:
        self._step_shown = 1
        super().__init__(context)

    def on_step(self, value: str) -> Message:
        self._step_shown = int(value)
        return standing(LEVELS[self._step_shown - 1][0])

    def draw(self) -> Node:
        rungs = []
        for step, cards in enumerate(LEVELS, 1):
            chosen = step == self._step_shown
            words = [
                el("b", capital(level_name(cards[0]))),
                chosen and el("small", standing(cards[0])),
            ]
            rung = el(
                "button.rung",
                el("span.place", step),
                el("span.words", words),
                el("span.cards", [card(face) for face in cards]),
                type="button",
                aria_pressed=chosen,
                data_act="step",
                data_value=str(step),
            )
            rungs.append(el("li", rung))
        return el(
            ".box.stack",
            el("p.eyebrow", tr("Strongest first. Tap a step.")),
            el("ol.ladder", rungs),
        )
