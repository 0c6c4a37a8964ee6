"""What a lesson is made of, besides its notebooks."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from tutor.engine.calls import ENVIDO_CALLS, FLOR_CALLS, TRUCO_CALLS, Call
from tutor.engine.cards import Cards, parse_cards
from tutor.engine.hand import Hand
from tutor.engine.rules import Rules, Score
from tutor.questions.model.puzzles import Puzzle
from tutor.questions.model.question import Kind
from tutor.text.messages import Message, say

ENVIDO_TALK = (*ENVIDO_CALLS, Call.QUIERO, Call.NO_QUIERO)
ALL_TALK = (*ENVIDO_TALK, *TRUCO_CALLS, *FLOR_CALLS, Call.MAZO)


class Skill(NamedTuple):
    """Something that questions test, and whose mastery is traced."""

    title: Message
    hint: Message  # a reminder that gives no answer away, true under every house rule
    drilled: bool = True  # whether the daily review, the placement quiz and the exam ask about it


class Term(NamedTuple):
    """An entry of the glossary."""

    id: str
    # Its name, a colon, and the forms that lead to it. A form after * is an everyday word too, and
    # counts only in bold.
    words: Message
    meaning: Message  # true under every house rule
    shown: str = ""  # cards to draw beside it
    lesson: str = ""  # that explains it; `TERMS` fills it in

    @property
    def cards(self) -> Cards:
        return parse_cards(self.shown)

    def name(self, lang: str) -> str:
        return say(self.words, lang).partition(":")[0]

    def forms(self, lang: str) -> list[str]:
        return say(self.words, lang).partition(": ")[2].lower().split(", ")


@dataclass(frozen=True, slots=True)
class Guide:
    """One guided hand: a fixed deal, a line through it, and the coach's words at each step.

    Off the line, the coach plays the other seats and advises the learner. The scoreboard shows
    when there are calls, a score or a flor.
    """

    title: Message
    hands: tuple[str, ...]  # by seat, from mano
    seat: int  # the learner's
    line: tuple[tuple[str, Message | None], ...]  # each action, with a note if it is the learner's
    moral: Message
    calls: tuple[Call, ...] = ()  # those taught so far; nobody makes any other
    score: Score = (0, 0)  # by side, mano's first
    house: Mapping[str, Any] = field(default_factory=dict)  # rules that its words rely on
    signs: bool = True  # with partners, whether the hand opens with señas
    signs_note: Message | None = None  # what the coach says while they are sent
    ladder: bool = True  # whether it has been taught, as odds and advice rest on it

    def opening(self, rules: Rules) -> Hand:
        return Hand.from_cards(self.hands, replace(rules, **self.house), self.score)


@dataclass(frozen=True, slots=True)
class Chapter:
    """One lesson, as its topic's chapter.py declares it."""

    slug: str
    notebook: str  # its number is its place in the course
    title: Message
    blurb: Message
    cover: Cards
    skills: Mapping[str, Skill]  # those that it is the first to teach
    terms: tuple[Term, ...]  # those that it explains
    all_kinds: tuple[Kind, ...]
    guides: tuple[Guide, ...]
    questions: int  # in its quiz

    @property
    def kinds(self) -> tuple[Kind, ...]:
        """Those of its quiz, which leaves the puzzles out."""
        return tuple(kind for kind in self.all_kinds if not isinstance(kind, Puzzle))
