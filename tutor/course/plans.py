"""What an assignment holds: questions first, then hands. Each is one item of its mark."""

from dataclasses import asdict, dataclass
from itertools import count
from random import Random
from typing import Any, NamedTuple

from tutor.coach.advice import Coach
from tutor.coach.players import club_move
from tutor.course.chapter import Chapter
from tutor.course.game import Game, GameEvent
from tutor.course.kinds import KINDS
from tutor.course.question import parse_question
from tutor.course.quiz import Slot, slots_for
from tutor.engine.calls import Action, Call
from tutor.engine.hand import Hand
from tutor.engine.match import Match
from tutor.engine.record import format_record, parse_record
from tutor.engine.rules import Rules, format_rules, parse_rules

MAX_DEALS = 12


class _DealGame(Game):
    def bot_action(self) -> Action:
        """It never ends the hand before the student has had a move to earn their mark with."""
        action = super().bot_action()
        if action is Call.MAZO and not self.match.hand.actions:
            view = self.match.view(1 - self.learner)
            return self.coach.advise(view).best(view.held).action
        return action


class Deal(NamedTuple):
    hand: Hand
    seat: int  # the student's
    seed: str  # of the bot's dice, so that it answers everyone alike
    par: int  # the points won, less those lost, by following every hint

    def game(self, coach: Coach) -> Game:
        return _DealGame(Match((self.hand,)), self.seed, coach, self.seat)

    def credit(self, balance: int) -> float:
        """Full at par or above, and half at one point short."""
        return min(1, max(0, 1 + (balance - self.par) / 2))


@dataclass(frozen=True, slots=True)
class Plan:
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
    def is_quiz(self) -> bool:
        return not self.deals and not self.lesson

    def skill(self, item: int) -> str | None:
        return KINDS[self.slots[item].kind].skill if item < len(self.slots) else None


def quiz_plan(chapter: Chapter, rules: Rules) -> Plan:
    return Plan(rules, tuple(slots_for([kind.id for kind in chapter.kinds], chapter.questions)))


def lesson_plan(chapter: Chapter, rules: Rules) -> Plan:
    slots = quiz_plan(chapter, rules).slots
    return Plan(rules, slots, lesson=chapter.slug, guides=len(chapter.guides))


def _looks_won(deal: Deal) -> bool:
    """Between two club players, who find out far sooner than the coach."""
    hand = deal.hand
    while hand.to_act is not None:
        hand = hand.play(club_move(hand.view(hand.to_act)))
    return hand.points[deal.seat] > hand.points[1 - deal.seat]


def _par(deal: Deal, coach: Coach) -> int | None:
    """None if a falta would make the mark a lottery."""
    game = deal.game(coach)
    while not game.hand_over:
        action = game.bot_action() if game.bot_to_move else game.advice().options[0].action
        game.apply(GameEvent("play", action))
    return game.score[0] - game.score[1] if game.match.winner is None else None


def hands_plan(number: int, seed: str, rules: Rules, coach: Coach) -> Plan:
    """The student is mano and pie in turn. Only every fourth deal may be a losing one."""
    deals: list[Deal] = []
    tries = (f"{seed}/{n}" for n in count())
    while len(deals) < number:
        dice = next(tries)
        deal = Deal(Hand.deal(Random(dice), rules), len(deals) % 2, f"{dice}/bot", 0)
        may_lose = len(deals) % 4 == 3  # no more, as folding at once can match a loss
        par = _par(deal, coach) if may_lose or _looks_won(deal) else None
        if par is not None and (par > 0 or may_lose):
            deals.append(deal._replace(par=par))
    return Plan(rules, deals=tuple(deals))


def format_plan(plan: Plan) -> dict[str, Any]:
    return {
        "rules": format_rules(plan.rules),
        "slots": [{**s._asdict(), "own": s.own and asdict(s.own)} for s in plan.slots],
        "deals": [{**d._asdict(), "hand": format_record(d.hand)} for d in plan.deals],
        "lesson": plan.lesson,
        "guides": plan.guides,
    }


def parse_plan(data: dict[str, Any]) -> Plan:
    return Plan(
        parse_rules(data["rules"]),
        tuple(Slot(**{**s, "own": s["own"] and parse_question(s["own"])}) for s in data["slots"]),
        tuple(Deal(**{**d, "hand": parse_record(d["hand"])}) for d in data["deals"]),
        data["lesson"],
        data["guides"],
    )
