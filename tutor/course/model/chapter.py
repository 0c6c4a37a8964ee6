"""What a lesson is made of, besides its notebooks."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from tutor.engine.cards import Cards, parse_cards
from tutor.match.model.guides import Guide
from tutor.questions.model.puzzles import Puzzle
from tutor.questions.model.question import Kind
from tutor.text.messages import Message, say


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
