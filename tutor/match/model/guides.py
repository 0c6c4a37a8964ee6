"""A guided hand: a fixed deal, a line through it, and the coach's words at each step."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from tutor.coach.advice import Advice, Coach
from tutor.coach.adviser import analyse
from tutor.coach.hints import what_to_think
from tutor.coach.ranking import ranked
from tutor.coach.reasons import explain
from tutor.engine.calls import ENVIDO_CALLS, FLOR_CALLS, TRUCO_CALLS, Action, Call, parse_action
from tutor.engine.cards import Card
from tutor.engine.hand import Hand
from tutor.engine.match import Match
from tutor.engine.rules import Rules, Score
from tutor.engine.view import View
from tutor.match.model.game import Game
from tutor.text.messages import Message, joined, tr
from tutor.text.moves import suggest

ENVIDO_TALK = (*ENVIDO_CALLS, Call.QUIERO, Call.NO_QUIERO)
ALL_TALK = (*ENVIDO_TALK, *TRUCO_CALLS, *FLOR_CALLS, Call.MAZO)


@dataclass(frozen=True, slots=True)
class Guide:
    title: Message
    hands: tuple[str, ...]  # by seat, from mano
    seat: int  # the learner's
    line: tuple[tuple[str, Message | None], ...]  # each action, with a note if it is the learner's
    moral: Message
    calls: tuple[Call, ...] = ()  # those taught so far; nobody makes any other
    score: Score = (0, 0)  # by side, mano's first
    house: Mapping[str, Any] = field(default_factory=dict)  # the rules that its words rely on
    signs: bool = True  # with partners, whether the hand opens with señas
    signs_note: Message | None = None  # what the coach says while they are sent
    ladder: bool = True  # whether it has been taught, as odds and advice rest on it

    def opening(self, rules: Rules) -> Hand:
        return Hand.from_cards(self.hands, replace(rules, **self.house), self.score)


class GuidedGame(Game):
    """The learner may leave the line; the coach then advises on the position as it stands."""

    def __init__(self, guide: Guide, rules: Rules, coach: Coach) -> None:
        super().__init__(Match((guide.opening(rules),)), "", coach, guide.seat)
        self.guide = guide
        self.own_count, self.uses_signs = True, guide.signs
        if not guide.ladder:
            self.hint_steps = 1
        for event in self.due_signs():
            self.apply(event)
        while self.bot_to_move and not self.signing:  # there is nobody watching yet to pause for
            self.play_bot()

    @property
    def on_line(self) -> bool:
        actions = self.match.hand.actions
        return actions == tuple(action for action, _ in self.guide.line[: len(actions)])

    def _taught(self, view: View) -> tuple[Action, ...]:
        return tuple(a for a in view.legal() if isinstance(a, Card) or a in self.guide.calls)

    def offered(self) -> tuple[Action, ...]:
        return () if self.owes_count else self._taught(self.view())

    def _advice_on_taught(self, view: View) -> Advice:
        analysis, taught = analyse(view), self._taught(view)
        values = {action: analysis.values[action] for action in taught}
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
        view, planned = self.view(), self.planned()
        advice = super().advice()
        if Call.TRUCO not in self.guide.calls or len(self.offered()) < len(advice.options):
            advice = self._advice_on_taught(view)
        note = self.coach_says() if planned else None
        options = (
            replace(o, why=note) if note and o.action is planned else o for o in advice.options
        )
        return replace(advice, options=tuple(options))

    def planned(self) -> Action | None:
        if self.hand_over or not self.on_line:
            return None
        return parse_action(self.guide.line[len(self.match.hand.actions)][0])

    def bot_action(self) -> Action:
        assert self.match.to_act is not None
        view = self.view_of(self.match.to_act)
        return self.planned() or self._advice_on_taught(view).options[0].action

    def coach_says(self) -> Message | None:
        if self.owes_count or self.bot_to_move:
            return None
        if self.hand_over:
            retry = tr("You went your own way. Replay the hand to see the line that I had in mind.")
            return self.guide.moral if self.on_line else retry
        if self.on_line:
            return self.guide.line[len(self.match.hand.actions)][1]
        left = tr("We have left my plan, so let's think.")
        if not self.guide.ladder:
            return joined(left, what_to_think(self.view(), self.offered()))
        best = self.advice().options[0]
        rough = tr("With partners, that is an estimate.") if self.view().partners else None
        return joined(left, suggest(best.action, self.view().table.bets), best.why, rough)
