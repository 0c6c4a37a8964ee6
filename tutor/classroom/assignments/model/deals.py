"""The deals of assigned practice hands, and how those that test judgement are chosen."""

from itertools import count
from random import Random
from typing import NamedTuple

from tutor.coach.advice import Coach
from tutor.coach.verdicts import Verdict, judge, verdict_of
from tutor.engine.calls import Action, Call
from tutor.engine.hand import Hand
from tutor.engine.rules import Rules
from tutor.match.model.events import Play, Start
from tutor.match.model.log import MatchLog
from tutor.practice.model import SoloGame, solo_start

MAX_DEALS = 12
# The fewest real choices that a deal asks of someone who plays it well. A real choice has a move
# other than mazo that would be an error.
_CHOICES = 3


class DealGame(SoloGame):
    """An assigned deal, played against the coach."""

    def bot_action(self) -> Action:
        """It never ends the hand before the student has had a move to earn their mark with."""
        action = super().bot_action()
        if action is Call.MAZO and not self.log.hand.actions:
            view = self.log.view(1 - self.chair)
            return self.coach.advise(view).best(view.held).action
        return action


class Deal(NamedTuple):
    """One hand that the whole class plays against the same bot."""

    hand: Hand
    seat: int  # the student's
    seed: str  # of the bot's dice, so that it answers everyone alike
    par: int | None = None  # the ★'s balance, in the first release's deals, which it marks

    def start(self, index: int | None = None) -> Start:
        return solo_start(self.hand, self.seat, seed=self.seed, index=index)

    def game(self, coach: Coach) -> DealGame:
        """The deal at the student's first turn, if they get one."""
        return DealGame(MatchLog.open(self.start()), coach).after_bots()

    def best_balance(self, coach: Coach) -> int:
        """The points won, less those lost, by following the ★."""
        game = self.game(coach)
        while not game.log.hand_over:
            game = game.after(Play(game.advice().options[0].action)).after_bots()
        mine, theirs = game.sight.score
        return mine - theirs


def _tests_judgement(deal: Deal, coach: Coach) -> bool:
    """Whether giving it up at the first turn is a blunder, and playing it well takes choices."""
    game = deal.game(coach)
    if game.log.hand_over:
        return False
    view, hand = game.sight.view, game.log.hand
    refusals = (call for call in (Call.MAZO, Call.NO_QUIERO) if call in view.legal())
    ways_out = [call for call in refusals if hand.play(call).finished]
    quick = coach.advise(view)
    # The quick look turns most deals down before the deep one has to.
    if any(verdict_of(quick, call) < Verdict.BLUNDER for call in ways_out):
        return False
    if any(judge(coach, view, call).verdict < Verdict.BLUNDER for call in ways_out):
        return False
    choices = 0
    while not game.log.hand_over and choices < _CHOICES:
        advice = game.advice()
        others = (option.action for option in advice.options if option.action is not Call.MAZO)
        choices += any(verdict_of(advice, action) > Verdict.GOOD for action in others)
        game = game.after(Play(advice.options[0].action)).after_bots()
    return choices == _CHOICES


def choose_deals(number: int, seed: str, rules: Rules, coach: Coach) -> tuple[Deal, ...]:
    """Deals that are worth marking, with the student as mano and as pie in turn."""
    deals: list[Deal] = []
    tries = (f"{seed}/{n}" for n in count())
    while len(deals) < number:
        dice = next(tries)
        deal = Deal(Hand.deal(Random(dice), rules), len(deals) % 2, f"{dice}/bot")
        if _tests_judgement(deal, coach):
            deals.append(deal)
    return tuple(deals)
