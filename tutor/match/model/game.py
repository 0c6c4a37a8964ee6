"""A learner among bots: a match, rebuilt from its events."""

from collections.abc import Mapping
from copy import copy
from random import Random
from typing import NamedTuple

from tutor.coach.advice import Advice, Coach
from tutor.coach.bots import OPPONENTS
from tutor.coach.verdicts import Verdict, judge
from tutor.engine.calls import Action, parse_action
from tutor.engine.events import Moved, Said
from tutor.engine.hand import Hand
from tutor.engine.match import Match
from tutor.engine.rules import Score
from tutor.engine.signs import Sign, Signs, signs_for
from tutor.engine.view import View
from tutor.match.model.hints_used import HeldMove, Help, HelpGiven
from tutor.match.model.signs_sent import Signals
from tutor.questions.model.count_announcing import before_count, grade_announcement
from tutor.questions.model.question import Grade

DEFAULT_OPPONENT = PARTNER = "coach"


class GameEvent(NamedTuple):
    kind: str  # those that `Game.apply` takes; docs/format.md lists them
    value: str = ""


def signs_event(seat: int, signs: Signs) -> GameEvent:
    """All that one seat signals in this hand, which may be nothing."""
    return GameEvent("signs", " ".join((str(seat), *signs)))


def read_signs(value: str) -> tuple[int, Signs]:
    seat, *names = value.split()
    return int(seat), tuple(map(Sign, names))


class Game:
    """Player 0 is mano in the first hand. The seed fixes the deals and the bots' dice."""

    uses_signs = True
    hint_steps = 2

    def __init__(self, match: Match, seed: str, coach: Coach, learner: int = 0) -> None:
        self.match = match
        self.seed = seed
        self.coach = coach
        self.learner = learner
        self.own_count = False  # the learner says their count, and is corrected
        self.announcement: Grade | None = None  # how they just did
        self.opponent = DEFAULT_OPPONENT
        self.held: HeldMove | None = None
        self._owes_count = False
        self._help = HelpGiven()
        self._signals: Mapping[int, Signals] = {}  # by hand; a copy of the game shares the old one

    @property
    def seat(self) -> int:
        """The learner's, or their partner's in a duel that they only watch."""
        return self.match.view(self.learner).seat

    @property
    def watching(self) -> bool:
        return self.learner not in self.match.players

    @property
    def duellists(self) -> set[int]:
        """Those whose duel in this pica-pica has begun."""
        back = range(-1 - (self.match.duel or 0), 0)
        return {player for index in back for player in self.match.players_in(index)}

    def signals_in(self, index: int) -> Signals:
        return self._signals.get(index, Signals())

    @property
    def signals(self) -> Signals:
        return self.signals_in(len(self.match.hands) - 1)

    @property
    def _takes_signs(self) -> bool:
        """Señas come straight after the deal, or when the learner asks to send theirs late."""
        hand = self.match.hand
        due = len(hand.actions) == self.signals.own_from and not hand.finished
        return self.uses_signs and len(hand.dealt) > 2 and due

    @property
    def signing(self) -> bool:
        """The table waits for the learner to send their señas, or to send none."""
        return self._takes_signs and self.seat not in self.signals.sent

    @property
    def may_signal(self) -> bool:
        """They have sent no seña in this hand, and can on their turn while they hold a card."""
        silent = self.signals.sent.get(self.seat) == ()
        return silent and bool(self.offered() and self.view().held) and not self.held

    def due_signs(self) -> list[GameEvent]:
        """Those that the bots have yet to send."""
        return [
            signs_event(seat, signs_for(cards))
            for seat, cards in enumerate(self.match.hand.dealt)
            if self._takes_signs and seat != self.seat and seat not in self.signals.sent
        ]

    @property
    def owes_count(self) -> bool:
        """The engine has settled the envido, but the learner has yet to speak."""
        return self._owes_count

    def view_of(self, player: int) -> View:
        return self.match.view(player).with_signs(self.signals.sent)

    def view(self) -> View:
        """What the learner knows. It stops short of their count while they still owe it."""
        view = self.view_of(self.learner)
        return before_count(self.match.hand, view) if self._owes_count else view

    @property
    def score(self) -> Score:
        """The learner's side's, then the rivals'."""
        view = self.view()
        return view.table.score[view.side], view.table.score[1 - view.side]

    @property
    def hand_over(self) -> bool:
        return self.match.hand.finished and not self._owes_count

    @property
    def under_way(self) -> bool:
        """The learner has something in this match, and it has not ended."""
        begun = len(self.match.hands) > 1 or self.hand_over or self.last_own_move is not None
        return begun and not (self.hand_over and self.match.winner is not None)

    @property
    def bot_to_move(self) -> bool:
        return self.match.to_act not in (None, self.learner) and not self._owes_count

    def offered(self) -> tuple[Action, ...]:
        """What the learner may do now."""
        return () if self._owes_count else self.view().legal()

    def advice(self) -> Advice:
        """For the learner, among the moves on offer."""
        return self.coach.advise(self.view())

    def planned(self) -> Action | None:
        """The move that a lesson has in mind here."""
        return None

    def vet(self, action: str) -> GameEvent:
        """Tutor mode: the event that plays this move, or one that holds it back."""
        if action in self.offered():
            verdict = judge(self.coach, self.view(), parse_action(action)).verdict
            if verdict >= Verdict.MISTAKE:
                return GameEvent("warn", f"{action} {verdict.name.lower()}")
        return GameEvent("play", action)

    @property
    def help(self) -> Help:
        """With the decision that is due now."""
        return self._help.now(self.match)

    def help_in(self, index: int) -> dict[int, Help]:
        return self._help.in_hand(self.match, index)

    def bot_action(self) -> Action:
        hand, player = self.match.hand, self.match.to_act
        assert player is not None
        # The same position gets the same reply, so taking back cannot fish for a kinder one.
        dice = Random(f"{self.seed}/bot/{len(self.match.hands)}/{' '.join(hand.actions)}")
        bot = OPPONENTS[self.opponent if (player - self.learner) % 2 else PARTNER]
        return bot.move(self.view_of(player), dice)

    def bot_event(self) -> GameEvent:
        """In teams it has a kind of its own, which a page does not count as a step."""
        return GameEvent("bot" if self.match.seats > 2 else "play", self.bot_action())

    def next_deal(self) -> GameEvent:
        """The event holds the cards, so that a stored match never depends on the shuffle."""
        if self.match.duel_follows:
            return GameEvent("duel")
        dice = Random(f"{self.seed}/deal/{len(self.match.hands)}")
        dealt = Hand.deal(dice, seats=self.match.seats).dealt
        return GameEvent("deal", "/".join(map(" ".join, dealt)))

    def skipped(self) -> list[GameEvent]:
        """What the bots do until the learner's own duel begins, or the pica-pica ends."""
        ahead, events = copy(self), []
        while ahead.watching and (ahead.bot_to_move or ahead.match.duel_follows):
            events.append(ahead.bot_event() if ahead.bot_to_move else ahead.next_deal())
            ahead.apply(events[-1])
        return events

    def play_bot(self) -> None:
        self.apply(self.bot_event())

    @property
    def last_own_move(self) -> int | None:
        """How many actions of this hand came before the learner's latest."""
        seat = self.match.seat_of(self.learner)
        moves = [event for event in self.match.hand.table.log if isinstance(event, Moved)]
        return max((i for i, move in enumerate(moves) if move.seat == seat), default=None)

    def apply(self, event: GameEvent) -> None:
        """Take one event. If it is refused, it raises and nothing changes."""
        hand = self.match.hand
        match event.kind:
            case "own_count":
                self.own_count = event.value == "on"
                self._owes_count &= self.own_count
            case "opponent" if event.value in OPPONENTS:
                self.opponent = event.value
            case "hint" if self.offered():
                self._help = self._help.with_hint(self.match, int(event.value))
            case "warn" if self.offered():
                action, verdict = event.value.split()
                self.held = HeldMove(parse_action(action), Verdict[verdict.upper()])
                self._help = self._help.with_warning(self.match, self.held.action)
            case "think" if self.held:
                self.held = None
            case "say" if self._owes_count:
                self.announcement = grade_announcement(hand.view(self.seat), event.value)
                self._owes_count = False
            case "signs" if self._takes_signs:
                self._signal(self.signals.with_seat(*read_signs(event.value)))
            case "signal" if self.may_signal:
                self._signal(self.signals.reopened(self.seat, len(hand.actions)))
            case "play" | "bot" if not self._owes_count:
                self._play(hand.play(event.value))
            case "take_back" if self.last_own_move is not None:
                self._reset(self.match.with_hand(hand.rewind(self.last_own_move)))
                self._signal(self.signals.rewound(len(self.match.hand.actions)))
            case "replay":
                self._reset(self.match.with_hand(hand.rewind(0)))
                self._signal(self.signals.reopened(self.seat, 0))
            case "duel" if not self._owes_count:
                self._reset(self.match.next_duel())
            case "deal" if not self._owes_count:
                self._reset(self.match.followed_by(event.value.split("/")))
            case _:
                raise ValueError(f"{event.kind} is not possible now")

    def _signal(self, signals: Signals) -> None:
        self._signals = {**self._signals, len(self.match.hands) - 1: signals}

    def _play(self, after: Hand) -> None:
        news = after.table.log[len(self.match.hand.table.log) :]
        if self.match.to_act == self.learner:
            self.announcement = None
        self.match, self.held = self.match.with_hand(after), None
        speakers = [event.seat for event in news if isinstance(event, Said)]
        self._owes_count = self.own_count and self.match.seat_of(self.learner) in speakers

    def _reset(self, match: Match) -> None:
        self.match, self.announcement, self.held, self._owes_count = match, None, None, False
