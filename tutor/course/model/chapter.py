"""What a lesson is made of, besides its notebooks."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from tutor.engine.cards import Cards
from tutor.match.model.guides import Guide
from tutor.questions.model.question import Kind
from tutor.text.messages import Message


class Skill(NamedTuple):
    title: Message
    hint: Message  # a reminder that gives no answer away, true under every house rule


@dataclass(frozen=True, slots=True)
class Chapter:
    slug: str
    notebook: str  # its number is its place in the course
    title: Message
    blurb: Message
    cover: Cards
    skills: Mapping[str, Skill]  # those that it is the first to teach
    kinds: tuple[Kind, ...]
    guides: tuple[Guide, ...]
    questions: int  # in its quiz
    puzzles: tuple[Kind, ...] = ()  # for drills and teachers; its own quiz leaves them out

    @property
    def all_kinds(self) -> tuple[Kind, ...]:
        return self.kinds + self.puzzles
