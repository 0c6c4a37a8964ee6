"""The hints and warnings that a learner has had in a match."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from tutor.coach.verdicts import Verdict
from tutor.engine.calls import Action
from tutor.engine.match import Match

# A hint's steps, as events store them. Older events also have 2: the odds, without the move.
THINK_STEP, MOVE_STEP = 1, 3


class HeldMove(NamedTuple):
    """A costly move, which tutor mode keeps back until the learner insists."""

    action: Action
    verdict: Verdict


class Help(NamedTuple):
    """What the learner was given before one decision."""

    hint: int = 0  # the furthest step shown
    warned: tuple[Action, ...] = ()


def count_hints(given: Mapping[int, Help]) -> int:
    """One for each decision that had any step of a hint."""
    return sum(bool(each.hint) for each in given.values())


_Position = tuple[int, tuple[Action, ...]]


def _position(match: Match) -> _Position:
    return len(match.hands) - 1, match.hand.actions


@dataclass(frozen=True)
class HelpGiven:
    """By hand and position, so that taking a move back does not wipe out a hint."""

    _given: Mapping[_Position, Help] = field(default_factory=dict)

    def now(self, match: Match) -> Help:
        return self._given.get(_position(match), Help())

    def in_hand(self, match: Match, index: int) -> dict[int, Help]:
        """By how many actions came before each decision."""
        actions = match.hands[index].actions
        return {
            len(before): given
            for (hand, before), given in self._given.items()
            if hand == index and actions[: len(before)] == before
        }

    def with_hint(self, match: Match, step: int) -> "HelpGiven":
        given = self.now(match)
        return self._with(match, given._replace(hint=max(given.hint, step)))

    def with_warning(self, match: Match, action: Action) -> "HelpGiven":
        given = self.now(match)
        return self._with(match, given._replace(warned=(*dict.fromkeys((*given.warned, action)),)))

    def _with(self, match: Match, given: Help) -> "HelpGiven":
        return HelpGiven({**self._given, _position(match): given})
