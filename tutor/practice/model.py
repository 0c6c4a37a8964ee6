"""One learner among bots, in practice or a guided hand: the bots' moves and the coach's advice."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import NamedTuple, Self

from tutor.coach.advice import Advice, Coach
from tutor.coach.adviser import analyse, explain
from tutor.coach.bots import OPPONENTS
from tutor.coach.hints import what_to_think
from tutor.coach.ranking import ranked
from tutor.coach.tips import follows_tip
from tutor.coach.verdicts import Verdict, judge
from tutor.course.model.chapter import Guide
from tutor.engine.calls import Action, Call, parse_action
from tutor.engine.cards import Card
from tutor.engine.hand import Hand
from tutor.engine.rules import Rules
from tutor.engine.view import View
from tutor.match.model.events import MatchEvent, NewDeal, OwnCount, Play, Start, Warn
from tutor.match.model.log import MatchLog
from tutor.match.model.sight import Sight
from tutor.own_bots.model.player import NamedBot, seeded
from tutor.text.messages import Message, joined, tr
from tutor.text.moves import suggest

_PARTNER = "coach"
FIRST_RIVAL, SHORT_TARGET = next(iter(OPPONENTS)), 15  # of a newcomer's match


class RivalProgress(NamedTuple):
    """Whom a learner has beaten. Nobody is locked."""

    beaten: frozenset[str] = frozenset()

    @property
    def next(self) -> str | None:
        """The one above the strongest that they have beaten, or else the first that is left."""
        order = [*OPPONENTS]
        above = max((at + 1 for at, name in enumerate(order) if name in self.beaten), default=0)
        return next((name for name in order[above:] + order if name not in self.beaten), None)


def beaten_in(log: MatchLog) -> str | None:
    """Whom the learner has beaten in a heads-up match: the weakest, if several played it."""
    won = log.start.seats == 2 and log.over and log.standing.winner == log.start.learner
    return next(iter(log.faced), None) if won else None


def solo_start(
    hand: Hand,
    learner: int = 0,
    *,
    seed: str = "",
    index: int | None = None,
    settings: Sequence[MatchEvent] = (),
    signs: bool = True,
) -> Start:
    """The start of a match among bots that opens with this hand, as far as it has been played.

    Chair 0 is its mano. Without the bots' `signs`, the learner is not asked for theirs either.
    """
    setup, deal = hand.table.setup, NewDeal(0, tuple(map(" ".join, hand.dealt)))
    start = Start(setup.rules, len(hand.dealt), seed, 1, setup.score, learner, index, (deal,))
    sent = MatchLog.open(start).honest_signs(_bots(start) if signs else ())
    return replace(start, opening=(deal, *sent, *settings, *map(Play, hand.actions)))


def _bots(start: Start) -> list[int]:
    return [chair for chair in range(start.seats) if chair != start.learner]


@dataclass(frozen=True)
class SoloGame:
    """A log with bots in all chairs but one. A lesson or an assignment may script them."""

    log: MatchLog
    coach: Coach

    def after(self, *events: MatchEvent) -> Self:
        return replace(self, log=self.log.after(*events))

    @property
    def chair(self) -> int:
        """The learner's."""
        return self.log.start.learner or 0

    @cached_property
    def sight(self) -> Sight:
        return self.log.sight(self.chair)

    # The learner's moves

    def offered(self) -> tuple[Action, ...]:
        """What the learner may do now."""
        return self.sight.legal

    def advice(self) -> Advice:
        """For the learner, among the moves on offer."""
        return self.coach.advise(self.sight.view)

    def _is_tipped(self, action: Action) -> bool:
        return follows_tip(self.log.opponent, self.sight.view, action)

    def vet(self, action: Action) -> Play | Warn:
        """Tutor mode: the event that plays this move, or one that holds it back."""
        if action in self.offered() and not self._is_tipped(action):
            verdict = judge(self.coach, self.sight.view, action).verdict
            if verdict >= Verdict.MISTAKE:
                return Warn(action, verdict)
        return Play(action)

    # The bots' moves

    @property
    def bot_to_move(self) -> bool:
        return self.log.to_act not in (None, self.chair)

    @property
    def bot_is_due(self) -> bool:
        """The bots wait for the learner's señas, so that no partner acts before seeing them."""
        return self.bot_to_move and not self.sight.signing

    def bot_action(self) -> Action:
        """The same position gets the same reply, so taking back cannot fish for a kinder one."""
        log, chair = self.log, self.log.to_act
        assert chair is not None
        seed = f"{log.start.seed}/bot/{len(log.hands)}/{' '.join(log.hand.actions)}"
        if (chair - self.chair) % 2:
            return self._rival_action(log.view(chair), seed)
        return OPPONENTS[_PARTNER].move(log.view(chair), Random(seed))

    def _rival_action(self, view: View, seed: str) -> Action:
        return OPPONENTS[self.log.opponent].move(view, Random(seed))

    def after_bots(self) -> Self:
        """The game once the bots have moved as far as they can without the learner."""
        game = self
        while game.bot_is_due:
            game = game.after(Play(game.bot_action()))
        return game

    def dealing(self) -> list[MatchEvent]:
        """The events that begin the next hand or duel."""
        log = self.log
        return log.dealing(Random(f"{log.start.seed}/deal/{len(log.hands)}"), _bots(log.start))

    def skipped(self) -> list[MatchEvent]:
        """What the bots do until the learner's own duel begins, or the pica-pica ends."""
        events = [] if self.sight.watching else [*self.dealing()]  # their own has just ended
        game = self.after(*events)
        while game.sight.watching and (game.bot_to_move or game.sight.duel_follows):
            events += [Play(game.bot_action())] if game.bot_to_move else game.dealing()
            game = game.after(events[-1])
        return events


@dataclass(frozen=True)
class GameAgainst(SoloGame):
    """One function plays every rival's chair. If it fails, `bot_action` raises `BotError`."""

    rival: NamedBot

    def _is_tipped(self, action: Action) -> bool:
        return self.rival.ours and super()._is_tipped(action)

    def _rival_action(self, view: View, seed: str) -> Action:
        try:
            with seeded(seed):
                return self.rival.play(self.log.hand, view).actions[-1]
        except KeyboardInterrupt as error:  # the way out of a bot that never returns
            raise self.rival.failure(view, error) from error


@dataclass(frozen=True)
class GuidedGame(SoloGame):
    """The learner may leave the line; the coach then advises on the position as it stands."""

    guide: Guide

    @staticmethod
    def begin(guide: Guide, rules: Rules, coach: Coach, index: int = 0) -> "GuidedGame":
        """The bots' first moves are part of its start, as nobody is watching yet to pause for."""
        hand, own = guide.opening(rules), [OwnCount(True)]
        start = solo_start(hand, guide.seat, index=index, settings=own, signs=guide.signs)
        moves = GuidedGame(MatchLog.open(start), coach, guide).after_bots().log.hand.actions
        start = replace(start, opening=(*start.opening, *map(Play, moves)))
        return GuidedGame(MatchLog.open(start), coach, guide)

    @property
    def on_line(self) -> bool:
        actions = self.log.hand.actions
        return actions == tuple(action for action, _ in self.guide.line[: len(actions)])

    def planned(self) -> Action | None:
        """The move that the lesson has in mind here."""
        if self.log.hand_over or not self.on_line:
            return None
        return parse_action(self.guide.line[len(self.log.hand.actions)][0])

    def _taught(self, moves: tuple[Action, ...]) -> tuple[Action, ...]:
        return tuple(move for move in moves if isinstance(move, Card) or move in self.guide.calls)

    def offered(self) -> tuple[Action, ...]:
        return self._taught(super().offered())

    def _advice_on_taught(self, view: View) -> Advice:
        analysis = analyse(view)
        values = {action: analysis.values[action] for action in self._taught(view.legal())}
        # With other moves gone, how often the coach plays one means nothing.
        found = replace(analysis, basis="estimated", values=values, frequencies={})
        order = ranked(view, replace(analysis, values=values))
        if Call.TRUCO not in self.guide.calls:
            # The coach may throw a trick to draw a truco, which nobody will call here.
            wins = analysis.card_wins
            cards = iter(sorted((a for a in order if isinstance(a, Card)), key=lambda c: -wins[c]))
            order = [next(cards) if isinstance(action, Card) else action for action in order]
        return explain(view, found, order)

    def advice(self) -> Advice:
        """It speaks only of the moves taught so far, and never against the lesson's own words."""
        advice, planned = super().advice(), self.planned()
        if Call.TRUCO not in self.guide.calls or len(self.offered()) < len(advice.options):
            advice = self._advice_on_taught(self.sight.view)
        note = self.coach_says() if planned else None
        told = (replace(o, why=note) if note and o.action is planned else o for o in advice.options)
        return replace(advice, options=tuple(told))

    def bot_action(self) -> Action:
        assert self.log.to_act is not None
        view = self.log.view(self.log.to_act)
        return self.planned() or self._advice_on_taught(view).options[0].action

    def coach_says(self) -> Message | None:
        """The lesson's words for this moment, or the coach's own once the line has been left."""
        view = self.sight.view
        if self.sight.signing:
            return self.guide.signs_note
        if self.log.owes_count or self.bot_to_move:
            return None
        if self.log.hand_over:
            retry = tr("You went your own way. Replay the hand to see the line that I had in mind.")
            return self.guide.moral if self.on_line else retry
        if self.on_line:
            return self.guide.line[len(self.log.hand.actions)][1]
        left = tr("We have left my plan, so let's think.")
        if not self.guide.ladder:
            return joined(left, what_to_think(view, self.offered()))
        best = self.advice().options[0]
        rough = tr("With partners, that is an estimate.") if view.partners else None
        return joined(left, suggest(best.action, view.table.bets), best.why, rough)
