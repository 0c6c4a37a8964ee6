"""Things to try with flor. They play with it, whatever the learner's own table does."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations

from tutor.course.widgets.explorer import OneRuleExplorer
from tutor.course.widgets.hand_counter import HandCounter, WorkedHands, rank_among
from tutor.course.widgets.price_grids import BothVoices, flor_grid
from tutor.course.widgets.score_sliders import FaltaLab
from tutor.course.widgets.worked_example import Example
from tutor.engine.calls import FLOR_CALLS, Action, Call
from tutor.engine.cards import Cards, Suit, of_suit
from tutor.engine.counting import flor_count, is_flor
from tutor.engine.events import Scored
from tutor.engine.hand import Hand
from tutor.engine.stakes import chain_refused
from tutor.questions.model.dealing import draw_flor
from tutor.text.bets import explain_flor_accepted, explain_flor_refused, spot_flor
from tutor.text.messages import Message, capital, joined, points, tr
from tutor.text.narration import describe_score
from tutor.ui.controls import card_button
from tutor.ui.house_rules import rule_switch
from tutor.ui.html import Node, el
from tutor.ui.pieces import card_row

_AMONG_FLORS = tr(
    "Of all {total} possible flors, {lower} count less, {same} the same and {higher} more."
)
_TWO_FLORS = ("6o 4o 2o", "7c 3c 1c")
_FLOR_TALK = (*FLOR_CALLS, Call.QUIERO, Call.NO_QUIERO)


class FlorSetting(OneRuleExplorer[bool]):
    """Whether the learner plays with flor, and a switch."""

    rule_name = "flor"

    def draw(self) -> Node:
        rules, choices = self.context.rules, None
        if self.context.assigned:
            on = tr("Your teacher has set this: with flor.")
            off = tr("Your teacher has set this: without flor.")
        else:
            on, off = tr("Your table plays with flor."), tr("Your table plays without flor.")
            choices = rule_switch("flor", rules, self.rule)
        here = tr("Either way, everything in this lesson is played with flor.")
        return el(".box.stack", el("p.coach", joined(on if rules.flor else off, here)), choices)


def _figure(cards: Cards) -> Node:
    if len(cards) < 3:
        return el("b.big", "?")
    return el("b.big", flor_count(cards)) if is_flor(cards) else el("b.big.unflor", tr("No flor"))


class CountedFlors(WorkedHands):
    """Some hands, each with whether it is a flor and what it counts."""

    def worked(self, cards: Cards) -> list[Node]:
        return [card_row(cards), el("p", _figure(cards), " ", spot_flor(cards))]


@cache
def flors_by_count() -> Counter[int]:
    return Counter(flor_count(c) for suit in Suit for c in combinations(of_suit(suit), 3))


class FlorCounter(HandCounter):
    """Any three cards, ranked among all flors."""

    def deal(self) -> Cards:
        cards = draw_flor(self.context.dice)
        self.open_suit = cards[0].suit
        return cards

    def explain(self) -> Message:
        return spot_flor(self.cards)

    def draw(self) -> Node:
        cards, ranking = self.cards, None
        held = [card_button(face, self.pick) for face in cards]
        if len(cards) == 3 and is_flor(cards):
            ranking = rank_among(flors_by_count(), flor_count(cards), _AMONG_FLORS)
        return self.framed(held, _figure(cards), tr("Deal me a flor"), ranking)


class FlorExample(Example):
    flor = True


class FlorBets(BothVoices):
    """Flor against flor, with the learner speaking for both players."""

    def _hand(self) -> Hand:
        rules = replace(self.context.rules, flor=True)
        return Hand.from_cards(_TWO_FLORS, rules).play_all(self.said)

    def offered(self) -> list[Action]:
        hand = self._hand()
        return [call for call in hand.legal() if hand.table.bets.contest and call in _FLOR_TALK]

    def status(self) -> Message:
        table = self._hand().table
        chain, last = table.bets.chain, table.log[-1]
        accepted, refused = explain_flor_accepted(chain), explain_flor_refused(chain)
        if not isinstance(last, Scored):
            return joined(accepted, refused)
        rule = accepted if self.said[-1] == Call.QUIERO else refused
        return joined(rule, describe_score(last, 0))

    def draw(self) -> Node:
        hand = self._hand()
        bets, view = hand.table.bets, hand.view(hand.to_act or 0)
        return self.framed(flor_grid(bets.chain), hand, view)


class RestoLab(FaltaLab):
    title = capital(Call.CONTRAFLOR_AL_RESTO)

    def remark(self) -> Message:
        cost = chain_refused((Call.CONTRAFLOR_AL_RESTO,), flor=True)
        if cost >= self.context.rules.target - self.score[1]:
            return tr("Backing down would give your rival the match, so you must accept.")
        text = tr("If your rival calls it over your flor, backing down costs {cost}.")
        return text.given(cost=points(cost))


EXPLORERS = {
    "flor_setting": FlorSetting,
    "flors": CountedFlors,
    "flor_counter": FlorCounter,
    "flor_example": FlorExample.written,
    "flor_bets": FlorBets,
    "flor_resto": RestoLab,
}
