"""A learner against the bot: a match, rebuilt from its events."""

from random import Random
from typing import NamedTuple

from tutor.coach.advice import Advice, Coach, bot_move
from tutor.course.kinds.counts import grade_announcement
from tutor.course.question import Grade
from tutor.engine.calls import Action
from tutor.engine.events import Moved, Said
from tutor.engine.hand import Hand
from tutor.engine.match import Match
from tutor.engine.rules import Score
from tutor.engine.view import View


class GameEvent(NamedTuple):
    kind: str  # play, say, take_back, replay, deal or own_count
    value: str = ""


class Game:
    """Player 0 is mano in the first hand. The seed fixes the deals and the bot's dice."""

    def __init__(self, match: Match, seed: str, coach: Coach, learner: int = 0) -> None:
        self.match = match
        self.seed = seed
        self.coach = coach
        self.learner = learner
        self.own_count = False  # the learner says their count, and is corrected
        self.announcement: Grade | None = None  # how they just did
        self._owes_count = False

    @property
    def seat(self) -> int:
        return self.match.view(self.learner).seat

    @property
    def owes_count(self) -> bool:
        """The engine has settled the envido, but the learner has yet to speak."""
        return self._owes_count

    def view(self) -> View:
        """What the learner knows. It stops short of their count while they still owe it."""
        hand, seat = self.match.hand, self.seat
        if not self._owes_count:
            return hand.view(seat)
        log = hand.table.log
        heard = next(i for i, e in enumerate(log) if isinstance(e, Said) and e.seat == seat)
        table = hand.rewind(len(hand.actions) - 1).table
        bets = table.bets._replace(contest=None)
        return View(seat, hand.dealt[seat], table._replace(log=log[:heard], bets=bets, to_act=seat))

    @property
    def score(self) -> Score:
        """The learner's, then the bot's."""
        view = self.view()
        return view.table.score[view.side], view.table.score[1 - view.side]

    @property
    def hand_over(self) -> bool:
        return self.match.hand.finished and not self._owes_count

    @property
    def bot_to_move(self) -> bool:
        return self.match.to_act == 1 - self.learner and not self._owes_count

    def offered(self) -> tuple[Action, ...]:
        """What the learner may do now."""
        return () if self._owes_count else self.view().legal()

    def advice(self) -> Advice:
        """For the learner, among the moves on offer."""
        advice, offered = self.coach.advise(self.view()), self.offered()
        return Advice(advice.basis, tuple(o for o in advice.options if o.action in offered))

    def bot_action(self) -> Action:
        hand = self.match.hand
        # The same position gets the same reply, so taking back cannot fish for a kinder one.
        dice = Random(f"{self.seed}/bot/{len(self.match.hands)}/{' '.join(hand.actions)}")
        return bot_move(self.coach, self.match.view(1 - self.learner), dice)

    def next_deal(self) -> GameEvent:
        """The event holds the cards, so that a stored match never depends on the shuffle."""
        dealt = Hand.deal(Random(f"{self.seed}/deal/{len(self.match.hands)}")).dealt
        return GameEvent("deal", "/".join(map(" ".join, dealt)))

    def play_bot(self) -> None:
        self.apply(GameEvent("play", self.bot_action()))

    @property
    def last_own_move(self) -> int | None:
        """How many actions of this hand came before the learner's latest."""
        seat = self.seat
        moves = [event for event in self.match.hand.table.log if isinstance(event, Moved)]
        return max((i for i, move in enumerate(moves) if move.seat == seat), default=None)

    def apply(self, event: GameEvent) -> None:
        """Take one event. If it is refused, it raises and nothing changes."""
        hand = self.match.hand
        match event.kind:
            case "own_count":
                self.own_count = event.value == "on"
                self._owes_count &= self.own_count
            case "say" if self._owes_count:
                self.announcement = grade_announcement(hand.view(self.seat), event.value)
                self._owes_count = False
            case "play" if not self._owes_count:
                self._play(hand.play(event.value))
            case "take_back" if self.last_own_move is not None:
                self._reset(self.match.with_hand(hand.rewind(self.last_own_move)))
            case "replay":
                self._reset(self.match.with_hand(hand.rewind(0)))
            case "deal" if not self._owes_count:
                self._reset(self.match.followed_by(event.value.split("/")))
            case _:
                raise ValueError(f"{event.kind} is not possible now")

    def _play(self, after: Hand) -> None:
        news = after.table.log[len(self.match.hand.table.log) :]
        if self.match.to_act == self.learner:
            self.announcement = None
        self.match = self.match.with_hand(after)
        self._owes_count = self.own_count and any(isinstance(event, Said) for event in news)

    def _reset(self, match: Match) -> None:
        self.match, self.announcement, self._owes_count = match, None, False
