"""The cards: what a hand is worth, what the first trick is worth, and lies with the last card."""

from tutor.coach.figures import HANDS_OF_TYPE, figure, habit_by_level, hand_chance, hand_chances
from tutor.coach.odds import Odds
from tutor.engine.cards import DECK, LEVELS, Card, Cards, parse_cards, strength
from tutor.engine.hand import Hand
from tutor.engine.view import View
from tutor.questions.model.dealing import draw
from tutor.text.cards import level_name
from tutor.text.chances import in_ten
from tutor.text.messages import Message, joined, tr
from tutor.ui import plots
from tutor.ui.context import Context
from tutor.ui.html import Node, el
from tutor.ui.panel import Panel
from tutor.ui.pieces import button, card

LIES = 3  # the levels, from the 4s up, with which a truco on the last card is a lie
STRONG = Card("1o").strength - 1  # the level from which a hint calls it honestly
_TOP = len(LEVELS) - 1
_FACE_UP = tr("Against every hand that the rival could hold, both played perfectly, cards face up.")


def _free(level: int, taken: Cards) -> Card | None:
    """A card of that level, counted from the 4s."""
    return next((face for face in LEVELS[_TOP - level] if face not in taken), None)


class HandOdds(Panel):
    def __init__(self, context: Context) -> None:
        self._cards = parse_cards("4c 5o 1e")
        super().__init__(context)

    def _next(self, place: int, step: int) -> Card | None:
        levels = range(self._cards[place].strength - 1 + step, _TOP + 1 if step > 0 else -1, step)
        return next(filter(None, (_free(level, self._cards) for level in levels)), None)

    def on_step(self, value: str) -> Message:
        place, step = map(int, value.split())
        face = self._next(place, step)
        self._cards = tuple(face or old if i == place else old for i, old in enumerate(self._cards))
        return self._spoken()

    def on_random(self, _value: str) -> Message:
        self._cards = tuple(sorted(draw(self.context.dice, 3), key=strength))
        return self._spoken()

    def _spoken(self) -> Message:
        mano, pie = (in_ten(hand_chance(self._cards, seat)) for seat in (0, 1))
        text = tr("It wins {mano} as mano, and {pie} as pie.", mano=mano, pie=pie)
        return joined(self._cards, text, by=". ")

    def _stepper(self, place: int) -> Node:
        face = self._cards[place]
        up, down = (
            button(
                sign,
                "step",
                f"{place} {step}",
                aria_label=label.given(card=face),
                disabled=not self._next(place, step),
            )
            for sign, step, label in (
                ("▲", 1, tr("Swap the {card} for a stronger card")),
                ("▼", -1, tr("Swap the {card} for a weaker card")),
            )
        )
        return el("", up, card(face), down)

    def draw(self) -> Node:
        mano, pie = (hand_chance(self._cards, seat) for seat in (0, 1))
        worse = HANDS_OF_TYPE[hand_chances(0) + hand_chances(1) < mano + pie].sum()
        figures = el(
            ".tens",
            plots.ten(tr("As mano, it wins"), mano),
            plots.ten(tr("As pie, it wins"), pie),
            plots.ten(tr("You are dealt a worse hand"), worse / HANDS_OF_TYPE.sum()),
        )
        hand = el(".felt", el(".weighing", [self._stepper(place) for place in range(3)]))
        side = el(
            ".stack", figures, button(tr("Deal three at random"), "random"), el("p.fine", _FACE_UP)
        )
        return el(".box", el(".game", hand, side))


class FirstTrick(Panel):
    """With this hand, the reply that wins most often is the coach's own, whatever is led."""

    HAND = parse_cards("10c 12o 2b")
    _level = Card("12e").strength - 1

    def on_lead(self, value: str) -> Message:
        self._level = plots.slid(value, _TOP, self._level)
        return self._advice(self.chances())

    def view(self) -> View:
        led = _free(self._level, self.HAND)
        assert led is not None
        rest = [face for face in DECK if face != led and face not in self.HAND][:2]
        return Hand.from_cards(((led, *rest), self.HAND)).play(led).view(1)

    def chances(self) -> dict[Card, float]:
        odds = Odds(self.view())
        return {face: wins / odds.total for face, wins in odds.card_wins.items()}

    def _advice(self, chances: dict[Card, float]) -> Message:
        best, led = max(chances, key=chances.__getitem__), self.view().table.tricks.current[0]
        if best.strength > led.strength:
            return tr("Take it with the {card}, the cheapest card that wins.", card=best)
        return tr("You cannot take this one, so give up the {card}.", card=best)

    def draw(self) -> Node:
        led, chances = self.view().table.tricks.current[0], self.chances()
        best, label = max(chances, key=chances.__getitem__), tr("Your rival leads")
        replies = []
        for face, share in chances.items():
            if face.strength == led.strength:
                words = tr("Parda. You win the hand…")
            elif face.strength > led.strength:
                words = tr("Takes it. You win the hand…")
            else:
                words = tr("Loses it. You win the hand…")
            drawn = card(face, "marked", "★") if face == best else card(face)
            replies.append(el(".reply", drawn, plots.ten(words, share)))
        lead = el(
            ".stack",
            el(".felt", el("p.caption", label), el(".cards", card(led))),
            plots.slider("lead", label, self._level, _TOP, led),
            el("p.coach", self._advice(chances)),
        )
        side = el(".stack", el(".tens", replies), el("p.fine", _FACE_UP))
        return el(".box", el(".game", lead, side))


def share_of_last_lies() -> float:
    calls = figure("calls_last")[0]
    return float(calls[:LIES].sum() / calls.sum())


class LastCardLies(Panel):
    _level = 0

    def on_card(self, value: str) -> Message:
        self._level = plots.slid(value, _TOP, self._level)
        return self._why()

    def _why(self) -> Message:
        if self._level < LIES:
            return tr("This card seldom wins, so being refused is its best hope.")
        if self._level < STRONG:
            return tr("A call would mostly scare off worse cards, and be accepted by better ones.")
        if habit_by_level("calls_last")[self._level] < 0.5:
            return tr(
                "A call pays against a casual rival, but a good one often saves a better card."
            )
        return tr("This card usually wins, so it wants a bigger stake.")

    def draw(self) -> Node:
        shares, level = habit_by_level("calls_last"), self._level
        name, axis = level_name(plots.LADDER[level]), tr("Its last card")
        chart = plots.plot(
            tr("How often the coach calls truco before leading its last card"),
            axis,
            plots.by_level(shares, level, LIES),
            plots.slider("card", axis, level, _TOP, name),
            stripes=tr("A lie"),
        )
        figures = el(
            ".tens",
            plots.ten(tr("With {level}, it calls", level=name), shares[level]),
            plots.ten(tr("Its call is a lie"), share_of_last_lies()),
        )
        note = tr("All hands with one trick each and no truco so far, against a good rival.")
        side = el(".stack", figures, el("p.coach.steady", self._why()), el("p.fine", note))
        return el(".box", el(".game", chart, side))


EXPLORERS = {"hand_odds": HandOdds, "first_trick": FirstTrick, "last_card_lies": LastCardLies}
