"""The events of a match, who may see each, and how they are stored (docs/format.md).

A player keeps one chair for the whole match, and even chairs are side 0.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar, Self, dataclass_transform

from tutor.coach.verdicts import Verdict
from tutor.engine.calls import Action, parse_action
from tutor.engine.hand import SEATS
from tutor.engine.record import UNSEEN
from tutor.engine.rules import Rules, Score, format_rules, parse_rules
from tutor.engine.signs import Sign, Signs

# A learner's practice matches are stored as these activities, one for each size of table.
MATCHES = {seats: "practice" if seats == 2 else f"practice/{seats}" for seats in SEATS}
LOADED = "loaded"  # a field of any stored event that came from a file, and so earns nothing
THINK_STEP, MOVE_STEP = 1, 3  # of a hint; a stored 2 showed the odds without the move


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class MatchEvent:
    """Something that happened in a match. Everyone sees it, unless its type says otherwise."""

    kind: ClassVar[str]

    def __init_subclass__(cls, kind: str) -> None:
        """Each type of event is a frozen dataclass, and is stored as its `kind`."""
        dataclass(frozen=True)(cls).kind = kind

    def seen_from(self, chair: int) -> Self | None:
        """As much of it as that chair may know, if anything."""
        return self


class Start(MatchEvent, kind="start"):
    """The terms of a match. Its `opening` happens with it, and is stored in the same row."""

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


class NewDeal(MatchEvent, kind="deal"):
    """It holds the cards, so that a stored match never depends on the shuffle."""

    mano: int  # a chair
    hands: tuple[str, ...]  # from mano on, each like "3o 11e 6c"

    def seen_from(self, chair: int) -> Self:
        own, hidden = (chair - self.mano) % len(self.hands), " ".join(UNSEEN * 3)
        hands = (cards if seat == own else hidden for seat, cards in enumerate(self.hands))
        return replace(self, hands=tuple(hands))


class NextDuel(MatchEvent, kind="duel"):
    """The second or third duel of a pica-pica begins."""


class Play(MatchEvent, kind="play"):
    """A card or a call, for the chair whose turn it is."""

    action: str
    timed_out: bool = False  # the clock chose it


class Signal(MatchEvent, kind="signs"):
    """All the señas that a chair sends in this hand, which may be none."""

    chair: int
    signs: Signs

    def seen_from(self, chair: int) -> Self | None:
        return None if (chair - self.chair) % 2 else self


class Hint(MatchEvent, kind="hint"):
    """The chair to act was shown this step of a hint."""

    chair: int
    step: int

    def seen_from(self, chair: int) -> Self | None:
        return self if chair == self.chair else None


class Remark(MatchEvent, kind="say"):
    """Table talk."""

    chair: int
    phrase: str  # one of PHRASES


class Leave(MatchEvent, kind="leave"):
    """A chair forfeits the match for its side."""

    chair: int
    timed_out: bool = False


class CallOff(MatchEvent, kind="call_off"):
    """The match ends with no winner."""

    timed_out: bool = False


# The rest happen only among bots, and are the learner's.


class TakeBack(MatchEvent, kind="take_back"):
    """A return to before their last move."""


class Replay(MatchEvent, kind="replay"):
    """A return to the deal."""


class Warn(MatchEvent, kind="warn"):
    """Tutor mode holds a costly move back until they insist."""

    move: Action
    verdict: Verdict


class ThinkAgain(MatchEvent, kind="think"):
    """They drop the move that was held back."""


class ReopenSigns(MatchEvent, kind="reopen_signs"):
    """Having sent no seña, they ask to choose again."""


class OwnCount(MatchEvent, kind="own_count"):
    """Whether they say their own count, and are corrected."""

    on: bool


class SayCount(MatchEvent, kind="say_count"):
    """What they said their count was."""

    text: str


class ChooseOpponent(MatchEvent, kind="opponent"):
    """Which bot their rivals are from here on."""

    name: str


class HandOver(MatchEvent, kind="hand_over"):
    """Marks the end of a hand, so that hands can be counted and marked without replaying them."""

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
    if LOADED in data:
        data = {name: value for name, value in data.items() if name != LOADED}
    if not _PARSERS.keys().isdisjoint(data):
        data = {name: _PARSERS[name](v) if name in _PARSERS else v for name, v in data.items()}
    return _TYPES[kind](**data)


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
