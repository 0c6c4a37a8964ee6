"""Picking cards, and seeing the count of any three worked out and ranked."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice

from tutor.art.chart import histogram_svg
from tutor.course.widgets.explorer import Explorer
from tutor.engine.cards import (
    DECK,
    AnyCards,
    Card,
    CardRow,
    Cards,
    Suit,
    of_suit,
    parse_cards,
    words_of,
)
from tutor.engine.errors import MalformedError
from tutor.questions.model.dealing import draw
from tutor.text.messages import Message, joined, portion, tr, trn
from tutor.ui.context import Context
from tutor.ui.controls import button, card_button, suit_switch
from tutor.ui.html import Markup, Node, el
from tutor.ui.pieces import card, card_row

_MOST_HANDS = 1000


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


class WorkedHands(Explorer[tuple[CardRow, ...]]):
    """Some hands, each with its count worked out."""

    _hands: tuple[CardRow, ...]

    def __init__(self, context: Context, *hands: AnyCards) -> None:
        super().__init__(context)
        self.set_value(hands)

    @property
    def value(self) -> tuple[CardRow, ...]:
        return self._hands

    def set_value(self, given: Iterable[AnyCards]) -> None:
        """Some hands, or a single one, such as a picker's."""
        if isinstance(given, str) or not isinstance(given, Iterable):
            given = words_of(given, 'hands, like ["7o 6o 1e", "10c 5c 7b"]')
        hands = [*islice(given, _MOST_HANDS + 1)]
        if len(hands) > _MOST_HANDS:
            raise MalformedError(f"it shows {_MOST_HANDS} hands at most")
        if hands and all(isinstance(item, str) and item in DECK for item in hands):
            hands = [[*map(str, hands)]]
        self._hands = tuple(parse_cards(hand, 3) for hand in hands)

    def worked(self, cards: Cards) -> list[Node]:
        raise NotImplementedError

    def draw(self) -> Node:
        return el(".felt.examples", [el(".worked", self.worked(cards)) for cards in self._hands])


class CardPicker(Explorer[CardRow]):
    """Some cards to swap for any others. While one is missing, its value is the last whole pick."""

    def __init__(self, context: Context, cards: AnyCards, *sizes: int) -> None:
        super().__init__(context)
        self._whole = parse_cards(cards, *sizes)
        if not self._whole:
            raise MalformedError('a picker starts with at least one card, like "7o 6o 1e"')
        self.cards: Cards = self._whole
        self.open_suit = self.cards[0].suit

    @property
    def value(self) -> CardRow:
        return self._whole

    def set_value(self, given: AnyCards) -> None:
        self._hold(parse_cards(given, len(self._whole)))

    def _hold(self, cards: Cards) -> None:
        self.cards = cards
        if len(cards) == len(self._whole):
            self._whole = CardRow(cards)

    def explain(self) -> Message | None:
        return None

    def deal(self) -> Cards:
        return draw(self.context.dice, len(self._whole))

    def suit(self, suit: Suit) -> None:
        self.open_suit = suit

    def pick(self, face: Card) -> Message | None:
        if face in self.cards:
            self._hold(tuple(other for other in self.cards if other != face))
        else:
            self._hold((*self.cards, face)[-len(self._whole) :])
        return self.working() or tr("You hold {cards}.", cards=self.cards)

    def random(self) -> Message:
        self._hold(self.deal())
        return joined(self.cards, self.working(), by=". ")

    def working(self) -> Message | None:
        lacks = len(self._whole) - len(self.cards)
        return (
            trn("Pick {n} more card.", "Pick {n} more cards.", lacks) if lacks else self.explain()
        )

    def controls(self, deal: Message) -> list[Node]:
        """The suits, the open one's cards, and a button that deals."""
        faces = []
        for face in of_suit(self.open_suit):
            picked = face in self.cards
            faces.append(
                card_button(face, self.pick, "", "✓" if picked else None, aria_pressed=picked)
            )
        suits = suit_switch(self.suit, self.open_suit)
        return [suits, el(".suit", faces), button(deal, self.random)]

    def draw(self) -> Node:
        held = [card_button(face, self.pick) for face in self.cards]
        gaps = [card(None, "faded")] * (len(self._whole) - len(held))
        hand = el(".cards.many", held, gaps, role="group", aria_label=tr("Your cards"))
        words = el("p.caption", self.working() or tr("Tap a card to swap it."))
        table = el(".felt.stack", hand, words)
        return el(".box.stack", table, self.controls(tr("Deal at random")))

    def still(self) -> Node | None:
        return el(".felt", card_row(self._whole))


class HandCounter(CardPicker):
    """A picker of three. Subclasses say how they are counted, and lay it out with `framed`."""

    def __init__(self, context: Context, cards: AnyCards) -> None:
        super().__init__(context, cards, 3)

    def framed(
        self, held: list[Node], figure: Node, deal: Message, ranking: list[Node] | None
    ) -> Node:
        hand = el(".cards", held, role="group", aria_label=tr("Your cards"))
        worked = el(".felt", el(".worked.steady", hand, el("p", figure, " ", self.working())))
        return el(".box.stack", worked, self.controls(deal), ranking)

    def still(self) -> Node | None:
        """Without the cards to pick from."""
        worked, _suits, _cards, _deal, *ranking = self.draw().children
        return el(".stack", worked, ranking)
