"""A guided hand: a fixed deal, a line through it, and the coach's words at each step."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from tutor.engine.calls import ENVIDO_CALLS, FLOR_CALLS, TRUCO_CALLS, Call
from tutor.engine.hand import Hand
from tutor.engine.rules import Rules, Score
from tutor.text.messages import Message

ENVIDO_TALK = (*ENVIDO_CALLS, Call.QUIERO, Call.NO_QUIERO)
ALL_TALK = (*ENVIDO_TALK, *TRUCO_CALLS, *FLOR_CALLS, Call.MAZO)


@dataclass(frozen=True, slots=True)
class Guide:
    """What a lesson writes of one guided hand."""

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
