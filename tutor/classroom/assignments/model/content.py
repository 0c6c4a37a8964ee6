"""What an assignment holds: questions first, then hands. Each is one item of its mark."""

from dataclasses import asdict, dataclass
from itertools import count
from random import Random
from typing import Any, NamedTuple

from tutor.coach.advice import Coach
from tutor.coach.verdicts import Verdict, judge, verdict_of
from tutor.course.model.chapter import Chapter
from tutor.course.model.final_exam import exam_slots
from tutor.engine.calls import Action, Call
from tutor.engine.hand import Hand
from tutor.engine.record import format_record, parse_record
from tutor.engine.rules import Rules, format_rules, parse_rules
from tutor.match.model.events import Play, Start
from tutor.match.model.log import MatchLog
from tutor.practice.model.solo_game import SoloGame, solo_start
from tutor.questions.model.question import parse_question
from tutor.questions.model.quiz import Slot, slots_for

MAX_DEALS = 12
_CHOICES = 3  # the fewest that a deal asks of someone who plays it well


class DealGame(SoloGame):
    """An assigned deal being played."""

    def bot_action(self) -> Action:
        """It never ends the hand before the student has had a move to earn their mark with."""
        action = super().bot_action()
        if action is Call.MAZO and not self.log.hand.actions:
            view = self.log.view(1 - self.chair)
            return self.coach.advise(view).best(view.held).action
        return action


class Deal(NamedTuple):
    hand: Hand
    seat: int  # the student's
    seed: str  # of the bot's dice, so that it answers everyone alike
    par: int | None = None  # only in older assignments, which are marked by the result

    def start(self, index: int | None = None) -> Start:
        return solo_start(self.hand, self.seat, seed=self.seed, index=index)

    def game(self, coach: Coach) -> DealGame:
        """At the student's first turn, if they get one."""
        return DealGame(MatchLog.open(self.start()), coach).after_bots()

    def best_balance(self, coach: Coach) -> int:
        """The points won, less those lost, by following the ★."""
        game = self.game(coach)
        while not game.log.hand_over:
            game = game.after(Play(game.advice().options[0].action)).after_bots()
        mine, theirs = game.sight.score
        return mine - theirs


@dataclass(frozen=True, slots=True)
class AssignmentContent:
    rules: Rules
    slots: tuple[Slot, ...] = ()
    deals: tuple[Deal, ...] = ()
    lesson: str | None = None
    guides: int = 0  # the lesson's guided hands, which earn their credit by being played out

    @property
    def size(self) -> int:
        return len(self.slots) + len(self.deals) + self.guides or 1  # a reading is one item

    @property
    def is_reading(self) -> bool:
        """A teacher's notebook with no quiz, which earns its mark by being handed in."""
        return not (self.slots or self.deals or self.guides)

    @property
    def has_par(self) -> bool:
        return any(deal.par is not None for deal in self.deals)

    @property
    def is_quiz(self) -> bool:
        return not self.deals and not self.lesson


def quiz_content(chapter: Chapter, rules: Rules) -> AssignmentContent:
    return AssignmentContent(
        rules, tuple(slots_for([kind.id for kind in chapter.kinds], chapter.questions))
    )


def lesson_content(chapter: Chapter, rules: Rules) -> AssignmentContent:
    slots = quiz_content(chapter, rules).slots
    return AssignmentContent(rules, slots, lesson=chapter.slug, guides=len(chapter.guides))


def exam_content(rules: Rules) -> AssignmentContent:
    return AssignmentContent(rules, exam_slots(rules))


def _tests_judgement(deal: Deal, coach: Coach) -> bool:
    """Giving it up at the first turn is a blunder, and playing it well takes real choices."""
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


def hands_content(number: int, seed: str, rules: Rules, coach: Coach) -> AssignmentContent:
    """The student is mano and pie in turn."""
    deals: list[Deal] = []
    tries = (f"{seed}/{n}" for n in count())
    while len(deals) < number:
        dice = next(tries)
        deal = Deal(Hand.deal(Random(dice), rules), len(deals) % 2, f"{dice}/bot")
        if _tests_judgement(deal, coach):
            deals.append(deal)
    return AssignmentContent(rules, deals=tuple(deals))


def format_content(content: AssignmentContent) -> dict[str, Any]:
    return {
        "rules": format_rules(content.rules),
        "slots": [{**s._asdict(), "own": s.own and asdict(s.own)} for s in content.slots],
        "deals": [{**d._asdict(), "hand": format_record(d.hand)} for d in content.deals],
        "lesson": content.lesson,
        "guides": content.guides,
    }


def parse_content(data: dict[str, Any]) -> AssignmentContent:
    return AssignmentContent(
        parse_rules(data["rules"]),
        tuple(Slot(**{**s, "own": s["own"] and parse_question(s["own"])}) for s in data["slots"]),
        tuple(Deal(**{**d, "hand": parse_record(d["hand"])}) for d in data["deals"]),
        data["lesson"],
        data["guides"],
    )
