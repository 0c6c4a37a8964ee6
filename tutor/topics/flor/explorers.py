"""Things to try with flor. They play with it, whatever the learner's own table does."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations

from tutor.engine.calls import FLOR_CALLS, Call, parse_actions
from tutor.engine.cards import Cards, Suit, of_suit, parse_cards
from tutor.engine.counting import flor_count, is_flor
from tutor.engine.errors import MalformedError
from tutor.engine.events import Scored
from tutor.engine.hand import Hand
from tutor.engine.rules import Rules
from tutor.engine.stakes import chain_refused
from tutor.text.bets import (
    FLOR_CHAINS,
    explain_falta,
    explain_flor_accepted,
    explain_flor_refused,
    flor_prices,
    spot_flor,
)
from tutor.text.house_rules import rule_value
from tutor.text.messages import Message, capital, joined, points, tr
from tutor.text.narration import describe_score
from tutor.topics.envido.call_explorers import FaltaLab
from tutor.topics.envido.count_explorers import EnvidoCounter, rank_among
from tutor.topics.flor.count_questions import draw_flor
from tutor.topics.worked_example import Example
from tutor.ui import felt
from tutor.ui.context import Context
from tutor.ui.house_rules import RulePanel
from tutor.ui.html import Node, el
from tutor.ui.move_buttons import call_buttons
from tutor.ui.panel import Panel
from tutor.ui.pieces import button, card_button, card_row, grid, switch

_AMONG_FLORS = tr(
    "Of all {total} possible flors, {lower} count less, {same} the same and {higher} more."
)
_TWO_FLORS = ("6o 4o 2o", "7c 3c 1c")
_FLOR_TALK = (*FLOR_CALLS, Call.QUIERO, Call.NO_QUIERO)


class FlorSetting(RulePanel):
    def draw(self) -> Node:
        flor, choices = self.context.rules.flor, None
        if self.context.assigned:
            yours = tr("Your teacher has set this: with flor.")
            if not flor:
                yours = tr("Your teacher has set this: without flor.")
        else:
            yours = (
                tr("Your table plays with flor.") if flor else tr("Your table plays without flor.")
            )
            options = [(f"flor={value}", rule_value("flor", value)) for value in (False, True)]
            choices = switch(tr("Flor"), "rule", options, f"flor={flor}")
        here = tr("Either way, everything in this lesson is played with flor.")
        return el(".box.stack", el("p.coach", joined(yours, here)), choices)


def _hand(text: str) -> Cards:
    cards = parse_cards(text)
    if len(cards) != 3:
        raise MalformedError(f'a hand is three cards, like "7o 6o 2o", not {text!r}')
    return cards


def _figure(cards: Cards) -> Node:
    if len(cards) < 3:
        return el("b.big", "?")
    return el("b.big", flor_count(cards)) if is_flor(cards) else el("b.big.unflor", tr("No flor"))


class CountedFlors(Panel):
    def __init__(self, context: Context, *hands: str) -> None:
        self._hands = [_hand(text) for text in hands]
        super().__init__(context)

    def draw(self) -> Node:
        examples = [
            el(".worked", card_row(cards), el("p", _figure(cards), " ", spot_flor(cards)))
            for cards in self._hands
        ]
        return el(".felt.examples", examples)


@cache
def flors_by_count() -> Counter[int]:
    return Counter(flor_count(c) for suit in Suit for c in combinations(of_suit(suit), 3))


class FlorCounter(EnvidoCounter):
    def __init__(self, context: Context, cards: str) -> None:
        super().__init__(context, _hand(cards))

    def on_random(self, _value: str) -> Message:
        self._cards = draw_flor(self.context.dice)
        self._suit = self._cards[0].suit
        return joined(self._cards, self._working(), by=". ")

    def _working(self) -> Message:
        return spot_flor(self._cards) if len(self._cards) == 3 else super()._working()

    def draw(self) -> Node:
        cards, ranking = self._cards, None
        held = [card_button(face, "pick") for face in cards]
        if len(cards) == 3 and is_flor(cards):
            ranking = rank_among(flors_by_count(), flor_count(cards), _AMONG_FLORS)
        return self._counter(held, _figure(cards), tr("Deal me a flor"), ranking)


class FlorExample(Example):
    def __init__(self, context: Context, hands: str, actions: str, seat: str = "0") -> None:
        """`hands` is mano's cards and then pie's, with a comma between them."""
        super().__init__(context, tuple(hands.split(",")), parse_actions(actions), int(seat))

    def _rules(self) -> Rules:
        return replace(self.context.rules, flor=True)


class FlorBets(Panel):
    """Flor against flor, with the learner speaking for both players."""

    def __init__(self, context: Context) -> None:
        self._said: tuple[str, ...] = ()
        super().__init__(context)

    @property
    def step(self) -> str:
        return str(len(self._said))

    def _hand(self) -> Hand:
        rules = replace(self.context.rules, flor=True)
        return Hand.from_cards(_TWO_FLORS, rules).play_all(self._said)

    def on_play(self, call: str) -> Message:
        self._said += (call,)
        return self._status()

    def on_clear(self, _value: str) -> None:
        self._said = ()

    def _status(self) -> Message:
        table = self._hand().table
        chain, last = table.bets.chain, table.log[-1]
        accepted, refused = explain_flor_accepted(chain), explain_flor_refused(chain)
        if not isinstance(last, Scored):
            return joined(accepted, refused)
        rule = accepted if self._said[-1] == Call.QUIERO else refused
        return joined(rule, describe_score(last, 0))

    def draw(self) -> Node:
        hand = self._hand()
        bets, view = hand.table.bets, hand.view(hand.to_act or 0)
        calls = [call for call in view.legal() if bets.contest and call in _FLOR_TALK]
        speaker = tr("You say:") if view.seat == 0 else tr("Your rival says:")
        builder = el(
            ".stack",
            el(".felt", felt.dialogue(hand.view(0))),
            el("p.coach", self._status()),
            [el("p.label", speaker), el(".calls", call_buttons(view, calls))] if calls else None,
            button(
                tr("Start again"),
                "clear",
                style="quiet",
                disabled=not self._said,
                data_focus=not calls,
            ),
        )
        head = (tr("Calls"), capital(Call.QUIERO), tr("Me achico"))
        prices = grid(head, flor_prices(), FLOR_CHAINS.index(bets.chain))
        return el(".box", el(".game", prices, builder))


class RestoLab(FaltaLab):
    def draw(self) -> Node:
        rules, score = self.context.rules, self._score
        chain = (Call.CONTRAFLOR_AL_RESTO,)
        cost = chain_refused(chain, flor=True)
        if cost < rules.target - score[1]:
            refusal = tr("If your rival calls it over your flor, backing down costs {cost}.")
        else:
            refusal = tr("Backing down would give your rival the match, so you must accept.")
        return el(
            ".box.stack",
            el("p.eyebrow", capital(chain[0])),
            el(".felt", felt.scoreboard(rules, score)),
            self._slider("mine", tr("Your score"), score[0]),
            self._slider("theirs", tr("Rival's score"), score[1]),
            el(".stats", self._outcome(0), self._outcome(1)),
            el("p.coach", joined(explain_falta(rules, score, 0), refusal.given(cost=points(cost)))),
            self.house_rule("falta", "target"),
        )


EXPLORERS = {
    "flor_setting": FlorSetting,
    "flors": CountedFlors,
    "flor_counter": FlorCounter,
    "flor_example": FlorExample,
    "flor_bets": FlorBets,
    "flor_resto": RestoLab,
}
