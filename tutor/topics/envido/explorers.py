"""Counting envido, its chain of calls, and when it is open."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

from tutor.coach.count_odds import hand_counts
from tutor.course.widgets.explorer import Explorer, OneRuleExplorer, one_of
from tutor.course.widgets.hand_counter import HandCounter, WorkedHands, rank_among
from tutor.course.widgets.price_grids import envido_grid
from tutor.engine.bets import chain_refusal
from tutor.engine.calls import ENVIDO_CALLS, Call, Chain, parse_actions
from tutor.engine.cards import Cards
from tutor.engine.counting import envido_cards, envido_count, flor_count, is_flor
from tutor.engine.errors import MalformedError
from tutor.questions.model.dealing import any_hand, any_view
from tutor.text.bets import call_name, explain_accepted, explain_refused
from tutor.text.cards import explain_count
from tutor.text.messages import Message, joined, sentence, tr
from tutor.text.moves import why_refused
from tutor.topics.envido.questions import explain_envido_timing
from tutor.ui import felt
from tutor.ui.controls import button, card_button
from tutor.ui.html import Node, el
from tutor.ui.pieces import card_row

_AMONG_HANDS = tr(
    "Of all {total} possible hands, {lower} count less, {same} the same and {higher} more."
)


@cache
def hands_by_count() -> Counter[int]:
    """How many of all possible hands have each count."""
    return Counter(hand_counts(False))


class CountedHands(WorkedHands):
    """Some hands, each with its count for envido."""

    def worked(self, cards: Cards) -> list[Node]:
        words = el("p", el("b.big", envido_count(cards)), " ", explain_count(cards))
        return [card_row(cards, envido_cards(cards)), words]


class EnvidoCounter(HandCounter):
    """Any three cards, with their count ranked among all hands."""

    def explain(self) -> Message:
        cards = self.cards
        if is_flor(cards) and self.context.rules.flor:
            flor = tr("Your table plays flor, so this is a flor of {count} and there is no envido.")
            text = tr("Without flor:")
            return joined(flor.given(count=flor_count(cards)), text, explain_count(cards))
        return explain_count(cards)

    def draw(self) -> Node:
        cards = self.cards
        count = envido_count(cards) if len(cards) == 3 else None
        used = cards if count is None else envido_cards(cards)
        held = [
            card_button(face, self.pick, "marked" if face in used else "faded") for face in cards
        ]
        figure = el("b.big", "?" if count is None else count)
        ranking = None if count is None else rank_among(hands_by_count(), count, _AMONG_HANDS)
        return self.framed(held, figure, tr("Deal three at random"), ranking)


class ChainBuilder(Explorer[Chain]):
    """The learner opens and raises for both players."""

    _chain: Chain = ()
    _problem: Message | None = None

    @property
    def value(self) -> Chain:
        return self._chain

    def set_value(self, given: str | Iterable[str]) -> None:
        chain: Chain = ()
        for call in parse_actions(given):
            following = [other for other in ENVIDO_CALLS if not chain_refusal(chain, other)]
            if not following:
                raise MalformedError("nothing goes above falta_envido")
            chain += (one_of(call, following, f"call {len(chain) + 1}"),)
        self._chain, self._problem = chain, None

    def call(self, call: Call) -> Message:
        reason = chain_refusal(self._chain, call)
        self._problem = sentence(why_refused(reason)) if reason else None
        if not reason:
            self._chain += (call,)
        return self._problem or self._prices()

    def clear(self) -> None:
        self._chain, self._problem = (), None

    def _prices(self) -> Message:
        if not self._chain:
            return tr("Open with any of the three calls, then raise it for the other player.")
        return joined(explain_accepted(self._chain), explain_refused(self._chain))

    def _button(self, call: Call) -> Node:
        barred = True if chain_refusal(self._chain, call) else None
        return button(call_name(call), self.call, call, style="envido", aria_disabled=barred)

    def draw(self) -> Node:
        talk = felt.dialogue(any_hand(" ".join(self._chain)).view(0))
        return el(
            ".box.stack",
            el(".calls", [self._button(call) for call in ENVIDO_CALLS]),
            self._problem and el("p.notice", self._problem),
            talk and el(".felt", talk),
            el("p.coach", self._prices()),
            button(tr("Start again"), self.clear, style="quiet", disabled=not self._chain),
            el("details", el("summary", tr("All the prices")), self.still()),
        )

    def still(self) -> Node:
        return envido_grid(self._chain)


_MOMENTS = {
    "card": tr("Your rival has led a card, and it is your turn"),
    "truco": tr("Your rival opens the hand with truco"),
    "card truco": tr("You led a card, and your rival says truco"),
    "truco quiero": tr("You said truco, and your rival accepted"),
    "envido no_quiero": tr("You said envido, and your rival refused"),
}


class EnvidoTiming(OneRuleExplorer[bool]):
    """Some moments of a hand, and whether envido is open in each."""

    rule_name = "flor"

    def still(self) -> Node:
        moments = []
        for script, moment in _MOMENTS.items():
            view = any_view(script)
            allowed = Call.ENVIDO in view.legal()
            answer = el("p.chip.right", tr("Yes")) if allowed else el("p.chip.wrong", tr("No"))
            words = el("p", el("b", moment), el("small", explain_envido_timing(view)))
            moments.append(el("li", words, answer))
        return el("", el("p.eyebrow", tr("May you open envido?")), el("ul.moments", moments))

    def draw(self) -> Node:
        if self.context.rules.flor:
            flor = tr(
                "You play with flor: three cards of one suit, announced before anything else. "
                "It cancels envido for that hand."
            )
        else:
            flor = tr(
                "You play without flor. At some tables three cards of one suit are a flor, "
                "which cancels envido."
            )
        cases = el("details", el("summary", tr("When you may call it, case by case")), self.still())
        return el(".box", el("p.coach", flor), cases, self.rule_settings("flor"))
