"""Pick any three cards, and see the count worked out and ranked."""

from collections import Counter
from functools import cache
from itertools import combinations

from tutor.art.chart import histogram_svg
from tutor.engine.cards import DECK, Card, Cards, Suit, of_suit
from tutor.engine.counting import envido_cards, envido_count, flor_count, is_flor
from tutor.text.cards import explain_count
from tutor.text.messages import Message, joined, portion, tr, trn
from tutor.ui.context import Context
from tutor.ui.html import Markup, Node, el
from tutor.ui.panel import Panel
from tutor.ui.pieces import button, card_button, card_row, suit_switch

_AMONG_HANDS = tr(
    "Of all {total} possible hands, {lower} count less, {same} the same and {higher} more."
)


@cache
def hands_by_count() -> Counter[int]:
    return Counter(map(envido_count, combinations(DECK, 3)))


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


class CountedHands(Panel):
    """Worked examples."""

    def __init__(self, context: Context, hands: list[Cards]) -> None:
        self._hands = hands
        super().__init__(context)

    def draw(self) -> Node:
        examples = [
            el(
                ".worked",
                card_row(cards, envido_cards(cards)),
                el("p", el("b.big", envido_count(cards)), " ", explain_count(cards)),
            )
            for cards in self._hands
        ]
        return el(".felt.examples", examples)


class EnvidoCounter(Panel):
    def __init__(self, context: Context, cards: Cards) -> None:
        self._cards, self._suit = cards, cards[0].suit
        super().__init__(context)

    def on_suit(self, value: str) -> None:
        self._suit = Suit(value)

    def on_pick(self, name: str) -> Message:
        face = Card(name)
        if face in self._cards:
            self._cards = tuple(other for other in self._cards if other != face)
        else:
            self._cards = (*self._cards, face)[-3:]
        return self._working()

    def on_random(self, _value: str) -> Message:
        self._cards = tuple(self.context.dice.sample(DECK, 3))
        return joined(self._cards, self._working(), by=". ")

    def _working(self) -> Message:
        cards = self._cards
        if len(cards) < 3:
            return trn("Pick {n} more card.", "Pick {n} more cards.", 3 - len(cards))
        if is_flor(cards) and self.context.rules.flor:
            flor = tr("Your table plays flor, so this is a flor of {count} and there is no envido.")
            return joined(
                flor.given(count=flor_count(cards)), tr("Without flor:"), explain_count(cards)
            )
        return explain_count(cards)

    def draw(self) -> Node:
        cards = self._cards
        count = envido_count(cards) if len(cards) == 3 else None
        used = cards if count is None else envido_cards(cards)
        held = [card_button(face, "pick", "marked" if face in used else "faded") for face in cards]
        figure = el("b.big", "?" if count is None else count)
        ranking = None if count is None else rank_among(hands_by_count(), count, _AMONG_HANDS)
        return self._counter(held, figure, tr("Deal three at random"), ranking)

    def _counter(
        self, held: list[Node], figure: Node, deal: Message, ranking: list[Node] | None
    ) -> Node:
        cards = self._cards
        picker = [
            card_button(
                face, "pick", "", "✓" if face in cards else None, aria_pressed=face in cards
            )
            for face in of_suit(self._suit)
        ]
        worked = el(
            ".worked.steady",
            el(".cards", held, role="group", aria_label=tr("Your cards")),
            el("p", figure, " ", self._working()),
        )
        return el(
            ".box.stack",
            el(".felt", worked),
            suit_switch(self._suit),
            el(".suit", picker),
            button(deal, "random"),
            ranking,
        )
