"""Setting up a deal by tapping its cards and calls, in a plain form."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from tutor.art.deck import card_svg
from tutor.engine.calls import Action, parse_actions
from tutor.engine.cards import DECK, Card, Cards, check_distinct, parse_cards
from tutor.engine.errors import TrucoError
from tutor.engine.hand import Hand
from tutor.engine.rules import Rules
from tutor.questions.model.question import Situation
from tutor.text.bets import call_name
from tutor.text.messages import Message, tr
from tutor.text.narration import narrate
from tutor.ui.forms import format_action, submit
from tutor.ui.html import Markup, Node, el
from tutor.ui.request import BadRequestError


def format_position(position: Situation) -> str:
    hands, actions, seat, score = position
    return "/".join((*map(" ".join, (*hands, actions)), *map(str, (seat, *score))))


def parse_position(text: str) -> Situation:
    """The position that a button sent. Whether its moves are legal depends on the house rules."""
    with suppress(ValueError):
        mano, pie, actions, seat, first, second = text.split("/")
        hands, score = (parse_cards(mano), parse_cards(pie)), (int(first), int(second))
        check_distinct(hands[0] + hands[1])
        if max(map(len, hands)) <= 3 and seat in ("0", "1"):
            return Situation(hands, parse_actions(actions), int(seat), score)
    raise BadRequestError


def _with_cards(position: Situation, seat: int, cards: Cards) -> Situation:
    other = position.hands[1 - seat]
    return position._replace(hands=(other, cards) if seat else (cards, other), actions=())


class PositionPicker:
    """Draws a position being set up. Each button carries the whole position that it leads to."""

    def __init__(self, position: Situation, rules: Rules, place: Callable[[str], None]) -> None:
        self.position, self._place = position, place
        self.hand: Hand | None = None  # while it lacks cards, or does not fit the rules
        with suppress(TrucoError):
            dealt = Hand.from_cards(position.hands, rules, position.score)
            self.hand = dealt.play_all(position.actions)

    def _button(self, label: object, after: Situation, **attrs: object) -> Node:
        place = partial(self._place, format_position(after))
        return submit(label, place, formnovalidate=True, **attrs)

    def _card(self, card: Card, after: Situation, label: Message | Card, off: bool = False) -> Node:
        place = format_action(partial(self._place, format_position(after)))
        attrs = {"disabled": off, "aria_label": label, "data_key": str(card)}
        face = Markup(card_svg(card))
        return el("button.card", face, name="do", value=place, formnovalidate=True, **attrs)

    def _holding(self, seat: int, who: Message) -> Node:
        cards, held = self.position.hands[seat], []
        for card in cards:
            without = _with_cards(self.position, seat, tuple(c for c in cards if c != card))
            held.append(self._card(card, without, tr("Put back the {card}", card=card)))
        gaps = [el("span.card.gap")] * (3 - len(cards))
        caption = el("p.caption", who.given(role=(tr("mano"), tr("pie"))[seat]))
        return el("", caption, el(".cards", held, gaps))

    def _deck(self, seat: int) -> list[Node]:
        position, cards = self.position, self.position.hands[seat]
        taken = {card for hand in position.hands for card in hand}
        deck = [
            self._card(card, _with_cards(position, seat, (*cards, card)), card, card in taken)
            for card in DECK
        ]
        own = tr("Pick the student's cards. Two or three are enough for some questions.")
        rival = tr("Pick the rival's cards, to ask about calls and tricks.")
        return [el("p", own if seat == position.seat else rival), el(".pack", deck)]

    def _move(self, action: Action) -> Node:
        after = self.position._replace(actions=(*self.position.actions, action))
        if isinstance(action, Card):
            return self._card(action, after, tr("Play the {card}.", card=action))
        return self._button(call_name(action), after, data_key="move")

    def _moves(self, hand: Hand | None) -> list[Node | None]:
        position = self.position
        back = position._replace(actions=position.actions[:-1])
        undo = self._button(tr("Take back"), back, disabled=not position.actions, data_key="undo")
        if hand is None:
            return [el("p.notice", tr("That does not fit the score or the house rules.")), undo]
        story = [el("li", line) for line in narrate(hand.view(position.seat))]
        if hand.finished:
            turn = tr("The hand is over.")
        elif hand.to_act == position.seat:
            turn = tr("What does the student play or say?")
        else:
            turn = tr("What does the rival play or say?")
        legal = hand.legal(mazo=False)
        return [
            el("ol.news", story) if story else None,
            el("p.ask", turn),
            el(".cards.playable", [self._move(a) for a in legal if isinstance(a, Card)]),
            el(".row", [self._move(a) for a in legal if not isinstance(a, Card)], undo),
        ]

    def draw(self) -> list[Node | None]:
        hands, _, seat, score = self.position
        short = next((s for s in (seat, 1 - seat) if len(hands[s]) < 3), None)
        swapped = Situation(hands[::-1], (), 1 - seat, (score[1], score[0]))
        student = self._holding(seat, tr("Student ({role})"))
        return [
            el(".felt.deal", student, self._holding(1 - seat, tr("Rival ({role})"))),
            self._button(tr("Change who is mano"), swapped, data_key="mano"),
            *(self._moves(self.hand) if short is None else self._deck(short)),
        ]
