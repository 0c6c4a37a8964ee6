"""A question is plain data; its kind generates, words and grades it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar, NamedTuple

from tutor.art.scene import Scene
from tutor.engine.calls import Action, parse_action
from tutor.engine.cards import Card, Cards
from tutor.engine.hand import Hand
from tutor.engine.rules import Rules, Score, parse_rules
from tutor.engine.view import View
from tutor.questions.model.replies import Reply
from tutor.text.messages import Message, joined, tr

DIFFICULTIES = (1, 2, 3)


class Situation(NamedTuple):
    hands: tuple[Cards, ...]  # a whole deal by seat, or just the cards that are asked about
    actions: tuple[Action, ...] = ()
    seat: int = 0  # the learner's
    score: Score = (0, 0)


@dataclass(frozen=True, slots=True)
class Key:
    """What the coach found when a puzzle was made. Being stored, it outlasts the coach."""

    source: str  # shared by the variations of one puzzle
    losses: dict[str, float]  # in points, for each move on offer; the answer loses 0
    count_wins: float
    hand_wins: float
    card_wins: dict[str, float]
    refusals: dict[str, float]
    holds: dict[str, float]  # only once a count was announced

    @property
    def answers(self) -> tuple[str, ...]:
        return tuple(name for name, loss in self.losses.items() if not loss)


@dataclass(frozen=True, slots=True)
class Question:
    kind: str
    skill: str
    difficulty: int
    rules: Rules
    hands: tuple[Cards, ...]
    actions: tuple[Action, ...]
    seat: int
    score: Score
    key: Key | None = None

    @property
    def identity(self) -> object:
        """Equal for two questions that would feel like the same one."""
        return self.key.source if self.key else self

    def hand(self) -> Hand:
        return Hand.from_cards(self.hands, self.rules, self.score).play_all(self.actions)

    def view(self) -> View:
        return self.hand().view(self.seat)


def parse_question(data: dict[str, Any]) -> Question:
    """The reverse of `dataclasses.asdict`, after a trip through JSON."""
    first, second = data["score"]
    return Question(
        data["kind"],
        data["skill"],
        data["difficulty"],
        parse_rules(data["rules"]),
        tuple(tuple(map(Card, cards)) for cards in data["hands"]),
        tuple(map(parse_action, data["actions"])),
        data["seat"],
        (first, second),
        Key(**data["key"]) if data.get("key") else None,
    )


@dataclass(frozen=True, slots=True)
class Prompt:
    text: Message
    scene: Scene
    reply: Reply


class Mistake(NamedTuple):
    name: str  # the misconception, as a stable id
    text: Message


@dataclass(frozen=True, slots=True)
class Grade:
    answer: str
    right_answers: tuple[str, ...]
    reason: Message
    mistake: Mistake | None

    @property
    def correct(self) -> bool:
        return self.mistake is None


class Kind(ABC):
    id: ClassVar[str]
    skill: ClassVar[str]
    title: ClassVar[Message]
    depends_on: ClassVar[tuple[str, ...]] = ()  # house rules to print beside it, on paper

    @abstractmethod
    def generate(self, rng: Random, rules: Rules, difficulty: int) -> Question: ...

    @abstractmethod
    def prompt(self, question: Question) -> Prompt: ...

    @abstractmethod
    def solve(self, question: Question) -> tuple[str, ...]:
        """Every right answer."""

    @abstractmethod
    def explain(self, question: Question) -> Message: ...

    @abstractmethod
    def diagnose(self, question: Question, answer: str) -> Mistake:
        """What went wrong, given a wrong answer."""

    def reveal(self, question: Question) -> Scene:
        """The scene that goes with the feedback."""
        return self.prompt(question).scene

    def grade(self, question: Question, text: str) -> Grade:
        """Raises `UnreadableError` if the text is not an answer at all."""
        answer = self.prompt(question).reply.parse(text)
        right = self.solve(question)
        mistake = None if answer in right else self.diagnose(question, answer)
        return Grade(answer, right, self.explain(question), mistake)


class DealtKind(Kind):
    """Its cards are dealt on the spot, and the engine works out its answer."""

    @abstractmethod
    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation: ...

    def generate(self, rng: Random, rules: Rules, difficulty: int) -> Question:
        return Question(self.id, self.skill, difficulty, rules, *self.deal(rng, rules, difficulty))


def match_mistake(
    answer: str, slips: Iterable[tuple[int | None, Mistake]], otherwise: Mistake
) -> Mistake:
    """Slips come likeliest first. A number that several of them give accuses of none alone."""
    found: dict[str, Mistake] = {}
    for value, mistake in slips:
        if str(value) == answer:
            found.setdefault(mistake.name, mistake)
    likeliest = next(iter(found.values()), otherwise)
    if len(found) < 2:
        return likeliest
    which = tr("More than one slip gives {answer}. Which was yours?", answer=answer)
    each = [joined(f"({n})", mistake.text) for n, mistake in enumerate(found.values(), 1)]
    return Mistake(likeliest.name, joined(which, *each))
