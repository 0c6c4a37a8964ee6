"""One learner among bots: what the bots do next, and what the coach offers the learner."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Self

from tutor.coach.advice import Advice, Coach
from tutor.coach.bots import OPPONENTS
from tutor.coach.verdicts import Verdict, judge
from tutor.engine.calls import Action
from tutor.engine.hand import Hand
from tutor.match.model.events import MatchEvent, NewDeal, Play, Start, Warn
from tutor.match.model.log import MatchLog
from tutor.match.model.sight import Sight

_PARTNER = "coach"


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

    def vet(self, action: Action) -> Play | Warn:
        """Tutor mode: the event that plays this move, or one that holds it back."""
        if action in self.offered():
            verdict = judge(self.coach, self.sight.view, action).verdict
            if verdict >= Verdict.MISTAKE:
                return Warn(action, verdict)
        return Play(action)

    # The bots' moves

    @property
    def bot_to_move(self) -> bool:
        return self.log.to_act not in (None, self.chair)

    def bot_action(self) -> Action:
        """The same position gets the same reply, so taking back cannot fish for a kinder one."""
        log, chair = self.log, self.log.to_act
        assert chair is not None
        dice = Random(f"{log.start.seed}/bot/{len(log.hands)}/{' '.join(log.hand.actions)}")
        bot = OPPONENTS[log.opponent if (chair - self.chair) % 2 else _PARTNER]
        return bot.move(log.view(chair), dice)

    def after_bots(self) -> Self:
        """The game once the bots have moved as far as they can without the learner."""
        game = self
        while game.bot_to_move and not game.sight.signing:
            game = game.after(Play(game.bot_action()))
        return game

    def dealing(self) -> list[MatchEvent]:
        """The events that begin the next hand or duel."""
        log = self.log
        return log.dealing(Random(f"{log.start.seed}/deal/{len(log.hands)}"), _bots(log.start))

    def skipped(self) -> list[MatchEvent]:
        """What the bots do until the learner's own duel begins, or the pica-pica ends."""
        game, events = self, list[MatchEvent]()
        while game.sight.watching and (game.bot_to_move or game.sight.duel_follows):
            events += [Play(game.bot_action())] if game.bot_to_move else game.dealing()
            game = game.after(events[-1])
        return events
