"""Picking any three cards, to see their count worked out and ranked."""

from collections import Counter

from tutor.art.chart import histogram_svg
from tutor.engine.cards import Card, Cards, Suit, of_suit, parse_cards
from tutor.engine.errors import MalformedError
from tutor.questions.model.dealing import draw
from tutor.text.messages import Message, joined, portion, tr, trn
from tutor.ui.component import Component
from tutor.ui.context import Context
from tutor.ui.controls import button, card_button, suit_switch
from tutor.ui.html import Markup, Node, el


def three_cards(text: str) -> Cards:
    """A hand as a notebook writes it."""
    cards = parse_cards(text)
    if len(cards) != 3:
        raise MalformedError(f'a hand is three cards, like "7o 6o 12b", not {text!r}')
    return cards


def rank_among(hands: Counter[int], count: int, words: Message) -> list[Node]:
    """Where a count stands, as a chart and in a sentence."""
    total = hands.total()
    text = words.given(
        total=total,
        lower=portion(sum(n for value, n in hands.items() if value < count), total),
        same=portion(hands[count], total),
        higher=portion(sum(n for value, n in hands.items() if value > count), total),
    )
    return [el(".chart", Markup(histogram_svg(hands, count))), el("p", text)]


class WorkedHands(Component):
    """Some hands, each with its count worked out."""

    def __init__(self, context: Context, *hands: str) -> None:
        super().__init__(context)
        self._hands = [three_cards(hand) for hand in hands]

    def worked(self, cards: Cards) -> list[Node]:
        raise NotImplementedError

    def draw(self) -> Node:
        return el(".felt.examples", [el(".worked", self.worked(cards)) for cards in self._hands])


class HandCounter(Component):
    """The picker. Subclasses say how three cards are counted, and lay it out with `framed`."""

    def __init__(self, context: Context, cards: str) -> None:
        super().__init__(context)
        self.cards = three_cards(cards)
        self.open_suit = self.cards[0].suit

    def explain(self) -> Message:
        raise NotImplementedError

    def deal(self) -> None:
        self.cards = draw(self.context.dice, 3)

    def suit(self, suit: Suit) -> None:
        self.open_suit = suit

    def pick(self, face: Card) -> Message:
        if face in self.cards:
            self.cards = tuple(other for other in self.cards if other != face)
        else:
            self.cards = (*self.cards, face)[-3:]
        return self._working()

    def random(self) -> Message:
        self.deal()
        return joined(self.cards, self._working(), by=". ")

    def _working(self) -> Message:
        lacks = 3 - len(self.cards)
        return (
            trn("Pick {n} more card.", "Pick {n} more cards.", lacks) if lacks else self.explain()
        )

    def framed(
        self, held: list[Node], figure: Node, deal: Message, ranking: list[Node] | None
    ) -> Node:
        picker = []
        for face in of_suit(self.open_suit):
            picked = face in self.cards
            picker.append(
                card_button(face, self.pick, "", "✓" if picked else None, aria_pressed=picked)
            )
        hand = el(".cards", held, role="group", aria_label=tr("Your cards"))
        worked = el(".felt", el(".worked.steady", hand, el("p", figure, " ", self._working())))
        suits, deals = suit_switch(self.suit, self.open_suit), button(deal, self.random)
        return el(".box.stack", worked, suits, el(".suit", picker), deals, ranking)
