"""What happens before the first card: the deal, and reading la pinta."""

from tutor.art.deck import card_svg
from tutor.art.seating import Seating
from tutor.engine.cards import Card, Suit
from tutor.text.messages import Message, capital, joined, say, tr
from tutor.topics.deck.card_questions import BY_PINTA, breaks
from tutor.topics.deck.deal_questions import CUTTER, DEALER, MANO, NAMES, seating_picture
from tutor.ui.context import Context
from tutor.ui.html import Markup, Node, el
from tutor.ui.panel import Panel
from tutor.ui.pieces import button, picture, switch


class Pinta(Panel):
    """A card of each suit, hidden behind another but for its top edge."""

    def __init__(self, context: Context) -> None:
        self._shown: set[Suit] = set()
        super().__init__(context)

    def on_peek(self, value: str) -> Message:
        self._shown ^= {Suit(value)}
        return self._caption(Suit(value))

    def _caption(self, suit: Suit) -> Message:
        return capital(joined(breaks(suit), suit if suit in self._shown else "?", by=": "))

    def draw(self) -> Node:
        peeks = [
            el(
                "button.peek",
                el("span.squeezed", Markup(card_svg(Card(f"2{suit}")) + card_svg(None))),
                el("b", self._caption(suit)),
                type="button",
                aria_pressed=suit in self._shown,
                data_act="peek",
                data_value=suit.value,
            )
            for suit in BY_PINTA
        ]
        ask = el("p.eyebrow", tr("Which suit? Tap to find out."))
        return el(".box.stack", ask, el(".felt.peeks", peeks))


_SHUFFLE, _CUT, _DEAL, _PUT_DOWN = range(4)
# Who acts in each step, what is said of it, and the button that leads on.
_STEPS = (
    (DEALER, tr("{dealer} is to deal, and begins by shuffling."), tr("Cut")),
    (
        CUTTER,
        tr("{cutter}, on the left of {dealer}, cuts: the top part of the deck goes underneath."),
        tr("Deal the cards"),
    ),
    (
        DEALER,
        tr("{dealer} deals three cards each, one at a time and face down, starting on the right."),
        tr("Put the deck down"),
    ),
    (
        MANO,
        tr(
            "{dealer} leaves the deck on the right, and is pie. {mano}, on its other side, "
            "is mano and plays first."
        ),
        tr("Next hand"),
    ),
)


class TheDeal(Panel):
    def __init__(self, context: Context) -> None:
        self._chairs, self._steps_taken = 4, 0
        super().__init__(context)

    def _chair(self, seat: int) -> int:
        """The bottom chair deals first."""
        return (self._steps_taken // len(_STEPS) + seat - DEALER) % self._chairs

    def _news(self) -> Message:
        hand, step = divmod(self._steps_taken, len(_STEPS))
        parts = {"dealer": DEALER, "cutter": CUTTER, "mano": MANO}
        names = {part: NAMES[self._chair(seat)] for part, seat in parts.items()}
        passed = tr("After each hand, the deal passes to the right.")
        both = tr("With two players, the other one is both on your left and on your right.")
        return joined(
            passed if hand and step == _SHUFFLE else None,
            both if self._chairs == 2 and not self._steps_taken else None,
            _STEPS[step][1].given(**names),
        )

    def on_go(self, _value: str) -> Message:
        self._steps_taken += 1
        return self._news()

    def on_chairs(self, value: str) -> Message:
        self._chairs, self._steps_taken = int(value), 0
        return self._news()

    def draw(self) -> Node:
        step = self._steps_taken % len(_STEPS)
        seat, _, onward = _STEPS[step]
        roles = {MANO: tr("mano"), DEALER: tr("pie")} if step == _PUT_DOWN else {}
        table = Seating(
            NAMES[: self._chairs],
            self._chair(CUTTER if step == _CUT else DEALER),
            dealt=step >= _DEAL,
            put_down=step == _PUT_DOWN,
            cut=step == _CUT,
            lit=self._chair(seat),
            tags={self._chair(s): say(role, self.context.lang) for s, role in roles.items()},
        )
        sizes = [(str(n), tr("{n} players", n=n)) for n in (2, 4, 6)]
        side = el(
            ".stack.side",
            button(onward, "go", style="primary"),
            el("p.coach.steady", self._news()),
            switch(tr("Players"), "chairs", sizes, str(self._chairs)),
        )
        return el(".box", el(".game", el(".seating", picture(seating_picture(table))), side))


EXPLORERS = {"pinta": Pinta, "deal": TheDeal}
