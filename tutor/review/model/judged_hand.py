"""A hand with its decisions judged, and the accuracy that they add up to."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from math import exp
from typing import Any, Literal, NamedTuple

from tutor.coach.advice import Coach
from tutor.coach.error_kinds import error_kind
from tutor.coach.match_odds import match_chance
from tutor.coach.verdicts import LIMITS, Verdict, judge, points_lost, verdict_of
from tutor.engine.calls import TRUCO_CALLS, Action, Call, parse_action
from tutor.engine.cards import NO_CARDS
from tutor.engine.hand import Hand
from tutor.engine.record import format_record, parse_record
from tutor.engine.rules import Rules, Score
from tutor.engine.signs import Sign, Signs
from tutor.engine.stakes import truco_accepted
from tutor.engine.view import View
from tutor.match.model.played_hand import PlayedHand
from tutor.text.messages import LANGUAGES, SOURCE_LANGUAGE, say

# Accuracy is worked out again from a stored review, so a change here would change past figures.
_FREE = 0.03  # points
_DECAY = 1.7  # a point: the limits of good, inaccurate and a mistake earn about 80, 60 and 25


class JudgedMove(NamedTuple):
    """One move that could be made, with the coach's figures and verdict."""

    action: Action
    chance: float  # of winning the match after it
    lost: float  # the points that it is marked by
    verdict: Verdict
    bluff: bool
    reasons: dict[str, str]  # by language; empty for a move that is never explained

    def reason(self, lang: str) -> str:
        return self.reasons.get(lang) or self.reasons.get(SOURCE_LANGUAGE, "")


class Decision(NamedTuple):
    """One turn of the learner's, with every move that they could have made."""

    at: int  # how many actions came before it
    action: Action
    first_choice: Action  # another, if tutor mode held that one back
    hinted: bool
    moves: list[JudgedMove]  # best first
    point: float  # what one point was worth, in chance of winning the match
    basis: Literal["solved", "estimated"]
    matters: float = _FREE  # it is a real choice if some move loses more; format 0003 lacks it

    def move(self, action: str) -> JudgedMove:
        return next(move for move in self.moves if move.action == action)

    @property
    def ranked(self) -> list[JudgedMove]:
        """Its moves, with folding at once last, which format 0003 may have stored first."""
        return sorted(self.moves, key=lambda move: self.at == 0 and move.action is Call.MAZO)

    @property
    def best(self) -> JudgedMove:
        """The move to recommend. Another's chance may be a little higher."""
        return self.ranked[0]

    def cost(self, move: JudgedMove) -> float:
        """The points that it gives up next to the one to recommend."""
        return max(0, self.best.chance - move.chance) / self.point

    @property
    def made(self) -> JudgedMove:
        return self.move(self.action)

    @property
    def own(self) -> JudgedMove:
        """The move that accuracy counts: their first choice, even if tutor mode held it back."""
        return self.move(self.first_choice)

    @property
    def is_choice(self) -> bool:
        """Whether it could go wrong. That folding is possible does not make it one."""
        choices = [m for m in self.moves if m.action is not Call.MAZO or m is self.own]
        return any(move.lost > self.matters for move in choices)

    @property
    def counts(self) -> bool:
        """Whether accuracy counts it: it was an error, or a real choice made without a hint."""
        return self.own.verdict > Verdict.GOOD or (self.is_choice and not self.hinted)

    @property
    def accuracy(self) -> float:
        return exp(-_DECAY * max(0, self.own.lost - _FREE))


class PlayError(NamedTuple):
    """A decision that was less than good."""

    kind: str
    at: int
    verdict: Verdict


class Scorecard(NamedTuple):
    """A hand's accuracy and errors: all that a list of many hands needs to know of it."""

    earned: float
    counted: int
    errors: list[PlayError]


def accuracy(scorecards: Iterable[Scorecard]) -> int | None:
    """The accuracy over these hands, in percent; None until there has been a real choice."""
    earned, counted = 0.0, 0
    for scorecard in scorecards:
        earned, counted = earned + scorecard.earned, counted + scorecard.counted
    return round(100 * earned / counted) if counted else None


class HandReview(NamedTuple):
    """A hand as one seat played it, with each of its decisions judged."""

    hand: Hand
    seat: int
    start: float  # the learner's chance of winning the match, before the deal
    end: float
    decisions: list[Decision]
    signs: tuple[Signs, ...] = ()
    own_from: int = 0
    partner_from: int = 0
    second_partner_from: int = 0
    timeouts: int = 0  # how many of the learner's moves the clock made

    def view(self, at: int) -> View:
        """The learner's view, without the cards shown at the end, which may be stand-ins."""
        times = self.own_from, self.partner_from, self.second_partner_from
        return replace(
            PlayedHand(self.hand, self.seat, {}, self.signs, *times).view(at), shown=NO_CARDS
        )

    def decision(self, at: int) -> Decision:
        return next(decision for decision in self.decisions if decision.at == at)

    @property
    def scorecard(self) -> Scorecard:
        counted = [decision.accuracy for decision in self.decisions if decision.counts]
        errors = [
            PlayError(error_kind(self.view(at).table.bets, own.action, best), at, own.verdict)
            for at, own, best in ((d.at, d.own, d.moves[0].action) for d in self.decisions)
            if own.verdict > Verdict.GOOD
        ]
        return Scorecard(sum(counted), len(counted), errors)

    def is_called_bluff(self, decision: Decision) -> bool:
        """Whether it was a sound bluff, which the rival accepted or raised."""
        if not decision.made.bluff or decision.made.verdict > Verdict.GOOD:
            return False
        if decision.action in TRUCO_CALLS:
            return self.hand.table.bets.stake >= truco_accepted(Call(decision.action))
        reply = self.hand.actions[decision.at + 1 :][:1]
        return reply not in ((), (Call.NO_QUIERO,), (Call.MAZO,))


def judge_decision(coach: Coach, played: PlayedHand, at: int) -> Decision:
    """Judge the turn at `at` on that view alone, so that nothing later can sway it."""
    view, action = played.view(at), played.hand.actions[at]
    first, hinted = played.help_at(at)
    worse = max((action, first), key=partial(points_lost, coach.advise(view)))
    verdict, advice = judge(coach, view, worse)
    moves: list[JudgedMove] = []
    for option in advice.options:
        # A mistake is dealt again, and then any move may be tried.
        explained = not moves or option.action in (action, first) or verdict >= Verdict.MISTAKE
        reasons = {lang: say(option.why, lang) for lang in LANGUAGES if explained}
        chance, lost = float(option.value or 0), float(points_lost(advice, option.action))
        rating = verdict_of(advice, option.action)
        moves.append(JudgedMove(option.action, chance, lost, rating, bool(option.bluff), reasons))
    point, matters = float(advice.point), LIMITS[Verdict.GOOD]
    return Decision(at, action, first, hinted, moves, point, advice.basis, matters)


def _chance(rules: Rules, score: Score, side: int) -> float:
    mano = float(match_chance(rules, score))
    return 1 - mano if side else mano


def review_of(played: PlayedHand, decisions: list[Decision]) -> HandReview:
    """The review of a hand whose decisions have all been judged."""
    hand, side = played.hand, played.seat % 2
    setup, (first, second) = hand.table.setup, hand.table.score
    start = _chance(setup.rules, setup.score, side)
    if hand.finished:
        end = _chance(setup.rules, (second, first), 1 - side)
    else:
        end = decisions[-1].made.chance if decisions else start
    signs = played.signs, played.own_from, played.partner_from, played.second_partner_from
    return HandReview(hand, played.seat, start, end, decisions, *signs, len(played.timeouts))


def format_review(review: HandReview) -> dict[str, Any]:
    decisions = [{**d._asdict(), "moves": [m._asdict() for m in d.moves]} for d in review.decisions]
    return {**review._asdict(), "hand": format_record(review.hand), "decisions": decisions}


def _parse_decision(data: dict[str, Any]) -> Decision:
    moves = [JudgedMove(**move) for move in data["moves"]]
    moves = [m._replace(action=parse_action(m.action), verdict=Verdict(m.verdict)) for m in moves]
    action, first = parse_action(data["action"]), parse_action(data["first_choice"])
    return Decision(**data)._replace(action=action, first_choice=first, moves=moves)


def parse_review(data: dict[str, Any]) -> HandReview:
    decisions = [*map(_parse_decision, data["decisions"])]
    signs = tuple(tuple(map(Sign, sent)) for sent in data.get("signs", ()))
    hand = parse_record(data["hand"])
    return HandReview(**data)._replace(hand=hand, decisions=decisions, signs=signs)


def format_scorecard(scorecard: Scorecard) -> dict[str, Any]:
    return {"earned": scorecard.earned, "counted": scorecard.counted, "lapses": scorecard.errors}


def parse_scorecard(data: dict[str, Any]) -> Scorecard:
    errors = [PlayError(kind, at, Verdict(verdict)) for kind, at, verdict in data["lapses"]]
    return Scorecard(data["earned"], data["counted"], errors)
