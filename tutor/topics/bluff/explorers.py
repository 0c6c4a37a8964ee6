"""Hiding a card, lying, reading a hand, and gambling by the score.

The charts of truco take all such hands together, up to the first truco and its answer, and know
nothing of the envido. One position can differ widely from the average.
"""

from collections.abc import Callable, Iterable

from tutor.coach import count_habits
from tutor.coach.advice import Advice
from tutor.coach.count_odds import ALL_COUNTS
from tutor.coach.figures import figure, habit_by_level
from tutor.coach.heads_up.ranges import ROUGH, read
from tutor.coach.heads_up.rival_hands import Rivals
from tutor.coach.match_odds import match_chance
from tutor.coach.odds import Odds
from tutor.coach.prices import match_chances, price_of_waiting, to_accept_falta
from tutor.course.widgets import plots
from tutor.course.widgets.envido_habits import COACH_NOTE, describe_openings, habit_chart
from tutor.course.widgets.explorer import Explorer, one_of
from tutor.course.widgets.score_sliders import ScoreExplorer
from tutor.course.widgets.worked_example import Example
from tutor.engine.calls import Call
from tutor.engine.cards import DECK, AnyCards, Card, parse_cards
from tutor.engine.errors import MalformedError
from tutor.engine.hand import Hand
from tutor.engine.view import View
from tutor.match.widgets.advice_figures import holdings
from tutor.questions.model.dealing import any_hand
from tutor.text.cards import level_name
from tutor.text.messages import Message, tr
from tutor.ui.context import Context
from tutor.ui.html import Node, el
from tutor.ui.pieces import beside, card

LIES = 3  # the levels, from the 4s up, with which a truco on the last card is a lie
STRONG = Card("1o").strength - 1  # the level from which a hint calls it honestly


class FirstTrick(Explorer[Card]):
    """Three replies to each lead. The one that wins most often is the coach's own too."""

    HAND = parse_cards("10c 12o 2b")
    _led = Card("12e")

    @property
    def value(self) -> Card:
        return self._led

    def set_value(self, given: AnyCards) -> None:
        (led,) = parse_cards(given, 1)
        if led in self.HAND:
            raise MalformedError(f"the rival cannot lead the {led}: you hold {self.HAND}")
        self._led = led

    def lead(self, level: int) -> Message:
        self._led = plots.free_card(level, self.HAND) or self._led
        return self._advice(self.chances())

    def view(self) -> View:
        led = self._led
        rest = [face for face in DECK if face != led and face not in self.HAND][:2]
        return Hand.from_cards(((led, *rest), self.HAND)).play(led).view(1)

    def chances(self) -> dict[Card, float]:
        odds = Odds(self.view())
        return {face: wins / odds.total for face, wins in odds.card_wins.items()}

    def _advice(self, chances: dict[Card, float]) -> Message:
        best, led = max(chances, key=chances.__getitem__), self._led
        if best.strength > led.strength:
            return tr("Take it with the {card}, the cheapest card that wins.", card=best)
        return tr("You cannot take this one, so give up the {card}.", card=best)

    def draw(self) -> Node:
        led, chances = self._led, self.chances()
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
        table = el(".felt", el("p.caption", label), el(".cards", card(led)))
        slider = plots.plot_slider(self.lead, label, led.strength - 1, plots.TOP_LEVEL, led)
        lead = el(".stack", table, slider, el("p.coach", self._advice(chances)))
        return beside(lead, el(".tens", replies), el("p.fine", plots.FACE_UP))


def share_of_last_lies() -> float:
    calls = figure("calls_last")[0]
    return float(calls[:LIES].sum() / calls.sum())


class LastCardLies(Explorer[int]):
    """With which last cards the coach calls truco."""

    _level = 0

    @property
    def value(self) -> int:
        return self._level + 1

    def set_value(self, given: object) -> None:
        self._level = one_of(given, range(1, plots.TOP_LEVEL + 2), "the card's strength") - 1

    def card(self, level: int) -> Message:
        self._level = level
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
        title = tr("How often the coach calls truco before leading its last card")
        bars = plots.by_level(shares, level, LIES)
        slider = plots.plot_slider(self.card, axis, level, plots.TOP_LEVEL, name)
        chart = plots.plot(title, axis, bars, slider, stripes=tr("A lie"))
        calls = plots.ten(tr("With {level}, it calls", level=name), shares[level])
        figures = el(".tens", calls, plots.ten(tr("Its call is a lie"), share_of_last_lies()))
        note = tr("All hands with one trick each and no truco so far, against a good rival.")
        return beside(chart, figures, el("p.coach.steady", self._why()), el("p.fine", note))


class EnvidoLies(plots.SeatedChart[int]):
    """Which of the coach's envidos are lies, in the first hand of a match."""

    @property
    def value(self) -> int:
        return self._seat

    def set_value(self, given: object) -> None:
        self._seat = one_of(given, (0, 1), "the seat")

    def summary(self) -> Message:
        return describe_openings(self.context.rules, (0, 0), self._seat)

    def draw(self) -> Node:
        shares = count_habits.opens(self.context.rules, (0, 0), self._seat)
        figures = el(
            ".tens",
            plots.ten(tr("Its call is a lie"), count_habits.share_of_lies(shares)),
            plots.ten(tr("With a lone 7, it lies"), shares[ALL_COUNTS.index(7)]),
            plots.ten(tr("With a count of 0, it lies"), shares[ALL_COUNTS.index(0)]),
        )
        return beside(habit_chart(shares), figures, self.seat_switch(), el("p.fine", COACH_NOTE))


class ReadHand(Example):
    """A worked example as pie, beside the deck lit by what mano may hold. It must not finish."""

    def __init__(
        self, context: Context, mano: AnyCards, pie: AnyCards, actions: str | Iterable[str]
    ) -> None:
        super().__init__(context, (mano, pie), actions, 1)

    def draw(self) -> Node:
        view = self._after(self._played)
        holds = Rivals(view, read(view.table, ROUGH)).holds
        example = super().draw()
        deck = holdings(view, Advice("estimated", (), holds=holds))
        return el(".box.read-hand", *example.children, deck)


_DECIDED = 0.002  # when a falta moves the chance of the match by less, the tables cannot price it


class AheadBehind(ScoreExplorer):
    """What a count must win to accept a falta as pie, at any score."""

    def slider(self, method: Callable[[int], Message], label: Message, at: int) -> Node:
        return plots.plot_slider(method, label, at, self.context.rules.target - 1, at)

    def _view(self) -> View:
        deal, (mine, theirs) = any_hand("").dealt, self.score
        hand = Hand.from_cards(deal, self.context.rules, (theirs, mine))
        return hand.play(Call.FALTA_ENVIDO).view(1)

    def _needed(self) -> float | None:
        won, lost, _ = match_chances(self._view())
        return max(to_accept_falta(self._view()), 0) if won - lost > _DECIDED else None

    def summary(self) -> Message:
        needed, price = self._needed(), price_of_waiting(self._view())
        if price.lose <= price.refuse:
            return tr("Refusing a falta costs as much as losing it, so accept with anything.")
        if needed is None:
            return tr("The match is all but over, whatever you answer.")
        if needed < 1 / 3:
            return tr("You have more to win than to lose, so even an underdog should accept.")
        if needed > 0.55:
            return tr("You have more to lose than to win, so accept only as a clear favourite.")
        return tr("There is about as much to win as to lose: you need a fair chance.")

    def draw(self) -> Node:
        rules, (mine, theirs), needed = self.context.rules, self.score, self._needed()
        worth = tr("To accept a falta, your count must win")
        match = plots.ten(tr("As pie, you win the match"), 1 - match_chance(rules, (theirs, mine)))
        figures = el(".tens", match, None if needed is None else plots.ten(worth, needed))
        note = el("p.fine", tr("Between two players as good as the coach, without flor."))
        side = figures, el("p.coach", self.summary()), note, self.rule_settings("falta", "target")
        return beside(el(".stack", self.scoreboard()), *side)


EXPLORERS = {
    "first_trick": FirstTrick,
    "envido_lies": EnvidoLies,
    "last_card_lies": LastCardLies,
    "read_hand": ReadHand,
    "ahead_behind": AheadBehind,
}
