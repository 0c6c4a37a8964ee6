"""The events of a match, who may see each, and how they are stored (docs/format.md).

A player keeps one chair for the whole match, and even chairs are side 0.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar, Self

from tutor.coach.verdicts import Verdict
from tutor.engine.calls import Action, parse_action
from tutor.engine.hand import SEATS
from tutor.engine.record import UNSEEN
from tutor.engine.rules import Rules, Score, format_rules, parse_rules
from tutor.engine.signs import Sign, Signs

# A learner's practice matches are stored as these activities, one for each size of table.
MATCHES = {seats: "practice" if seats == 2 else f"practice/{seats}" for seats in SEATS}
THINK_STEP, MOVE_STEP = 1, 3  # of a hint; a stored 2 showed the odds without the move


@dataclass(frozen=True)
class MatchEvent:
    """Something that happened in a match. Everyone sees it, unless its type says otherwise."""

    kind: ClassVar[str]  # as stored

    def seen_from(self, chair: int) -> Self | None:
        """As much of it as that chair may know, if anything."""
        return self


@dataclass(frozen=True)
class Start(MatchEvent):
    """The terms of a match. Its `opening` happens with it, and is stored in the same row."""

    kind = "start"
    rules: Rules
    seats: int
    seed: str = ""  # of the coming deals and the bots' dice
    games: int = 1
    score: Score = (0, 0)  # before the first hand, its mano's side first
    learner: int | None = None  # the chair of the one person among bots
    index: int | None = None  # which of a lesson's or an assignment's hands it is
    opening: tuple[MatchEvent, ...] = ()

    def seen_from(self, chair: int) -> Self:
        seen = filter(None, (event.seen_from(chair) for event in self.opening))
        return replace(self, seed="", opening=tuple(seen))


@dataclass(frozen=True)
class NewDeal(MatchEvent):
    """It holds the cards, so that a stored match never depends on the shuffle."""

    kind = "deal"
    mano: int  # a chair
    hands: tuple[str, ...]  # from mano on, each like "3o 11e 6c"

    def seen_from(self, chair: int) -> Self:
        own, hidden = (chair - self.mano) % len(self.hands), " ".join(UNSEEN * 3)
        hands = (cards if seat == own else hidden for seat, cards in enumerate(self.hands))
        return replace(self, hands=tuple(hands))


@dataclass(frozen=True)
class NextDuel(MatchEvent):
    """The second or third duel of a pica-pica begins."""

    kind = "duel"


@dataclass(frozen=True)
class Play(MatchEvent):
    """A card or a call, for the chair whose turn it is."""

    kind = "play"
    action: str
    timed_out: bool = False  # the clock chose it


@dataclass(frozen=True)
class Signal(MatchEvent):
    """All the señas that a chair sends in this hand, which may be none."""

    kind = "signs"
    chair: int
    signs: Signs

    def seen_from(self, chair: int) -> Self | None:
        return None if (chair - self.chair) % 2 else self


@dataclass(frozen=True)
class Hint(MatchEvent):
    """The chair to act was shown this step of a hint."""

    kind = "hint"
    chair: int
    step: int

    def seen_from(self, chair: int) -> Self | None:
        return self if chair == self.chair else None


@dataclass(frozen=True)
class Remark(MatchEvent):
    """Table talk."""

    kind = "say"
    chair: int
    phrase: str  # one of PHRASES


@dataclass(frozen=True)
class Leave(MatchEvent):
    """A chair forfeits the match for its side."""

    kind = "leave"
    chair: int
    timed_out: bool = False


@dataclass(frozen=True)
class CallOff(MatchEvent):
    """The match ends with no winner."""

    kind = "call_off"
    timed_out: bool = False


# The rest happen only among bots, and are the learner's.


@dataclass(frozen=True)
class TakeBack(MatchEvent):
    """A return to before their last move."""

    kind = "take_back"


@dataclass(frozen=True)
class Replay(MatchEvent):
    """A return to the deal."""

    kind = "replay"


@dataclass(frozen=True)
class Warn(MatchEvent):
    """Tutor mode holds a costly move back until they insist."""

    kind = "warn"
    move: Action
    verdict: Verdict


@dataclass(frozen=True)
class ThinkAgain(MatchEvent):
    """They drop the move that was held back."""

    kind = "think"


@dataclass(frozen=True)
class ReopenSigns(MatchEvent):
    """Having sent no seña, they ask to choose again."""

    kind = "reopen_signs"


@dataclass(frozen=True)
class OwnCount(MatchEvent):
    """Whether they say their own count, and are corrected."""

    kind = "own_count"
    on: bool


@dataclass(frozen=True)
class SayCount(MatchEvent):
    """What they said their count was."""

    kind = "say_count"
    text: str


@dataclass(frozen=True)
class ChooseOpponent(MatchEvent):
    """Which bot their rivals are from here on."""

    kind = "opponent"
    name: str


@dataclass(frozen=True)
class HandOver(MatchEvent):
    """Marks the end of a hand, so that hands can be counted and marked without replaying them."""

    kind = "hand_over"
    score: Score  # their side's first
    credit: float | None = None  # in an assignment, for the play that counts
    hints: int | None = None
    errors: tuple[Verdict, ...] | None = None


HAND_OVER = HandOver.kind

_TYPES = {each.kind: each for each in MatchEvent.__subclasses__()}
# By the name of a field, for those that JSON cannot hold as they are.
_PARSERS: dict[str, Callable[[Any], object]] = {
    "rules": parse_rules,
    "score": tuple,
    "hands": tuple,
    "move": parse_action,
    "verdict": Verdict,
    "errors": lambda errors: tuple(map(Verdict, errors)),
    "signs": lambda names: tuple(map(Sign, names)),
    "opening": lambda events: tuple(parse_event(*event) for event in events),
}


def parse_event(kind: str, data: Mapping[str, Any]) -> MatchEvent:
    """The event that `format_event` stored."""
    return _TYPES[kind](**{k: _PARSERS[k](v) if k in _PARSERS else v for k, v in data.items()})


def _format(value: object) -> object:
    if isinstance(value, MatchEvent):
        return list(format_event(value))
    if isinstance(value, tuple):
        return [_format(each) for each in value]
    return format_rules(value) if isinstance(value, Rules) else value


def format_event(event: MatchEvent) -> tuple[str, dict[str, Any]]:
    """Its kind and its JSON data. A field at its default is left out, so no default may change."""
    values = ((field, getattr(event, field.name)) for field in fields(event))
    return event.kind, {field.name: _format(v) for field, v in values if v != field.default}
