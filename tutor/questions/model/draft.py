"""A quiz as a notebook lists it: our kinds, a teacher's questions, and her functions."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from json import dumps
from random import Random

from tutor.engine.rules import Rules
from tutor.questions.model.kinds import find_kind
from tutor.questions.model.question import Question
from tutor.questions.model.quiz import Slot, fill_slots, own_slot, rising_difficulties

MAX_VARIANTS = 40  # of one function: enough for a class
_DRAWS = 200  # to find them
_RETRIES = 10


class MakerError(ValueError):
    """A teacher's function did not give a question."""


@dataclass(frozen=True, slots=True)
class Maker:
    """A teacher's function, which makes a question from a random generator."""

    name: str
    make: Callable[[Random], Question]

    def draw(self, seed: str) -> Question:
        try:
            return self.make(Random(seed))
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            raise MakerError(f"{self.name} failed with some of its values. {cause}") from error

    def persist(self, seed: str) -> Question:
        """Values that it fails with are passed over, so that they stop no learner."""
        for again in range(_RETRIES):
            with suppress(MakerError):
                return self.draw(f"{seed}/{again}")
        return self.draw(seed)

    def variants(self, goes_on: Callable[[], bool]) -> list[Question]:
        """Different questions, the same each time. Raises `MakerError` at any failure."""
        found = [self.draw("0/0")]
        if self.draw("0/0") != found[0]:
            raise MakerError(
                f"{self.name} gave two questions for one generator, so a reload would change it. "
                "Take all chance from its argument, as in rng.randint(1, 6)."
            )
        for number in range(1, _DRAWS):
            if len(found) == MAX_VARIANTS or not goes_on():
                break
            if (question := self.draw(f"{number}/0")) not in found:
                found.append(question)
        return found


@dataclass(frozen=True, slots=True)
class Draft:
    """One quiz, or one question alone. A function's slot holds the first of its variants."""

    name: str | None  # None for a question alone
    slots: tuple[Slot, ...]
    makers: Mapping[int, Maker] = field(default_factory=dict)  # by their place

    @property
    def texts(self) -> set[str]:
        """Of the questions that a teacher wrote."""
        return {slot.own.wording.text for slot in self.slots if slot.own and slot.own.written}

    @property
    def is_fixed(self) -> bool:
        """Whether another round has the same questions."""
        return not self.makers and all(slot.own for slot in self.slots)

    @property
    def fingerprint(self) -> str:
        """Changes when a question is edited."""
        asked = [asdict(slot.own.wording) if slot.own else slot.kind for slot in self.slots]
        cards = [slot.own and slot.own.hands for slot in self.slots]
        return sha256(dumps([asked, cards]).encode()).hexdigest()[:12]

    def draw(self, seed: str, rules: Rules) -> list[Question]:
        """One learner's questions. The same seed gives the same ones."""
        slots = list(self.slots)
        for place, maker in self.makers.items():
            tries = (own_slot(maker.persist(f"{seed}/{place}/{n}")) for n in range(_RETRIES))
            earlier = slots[:place]  # a function that is listed twice asks two things, if it can
            slots[place] = next((slot for slot in tries if slot not in earlier), slots[place])
        return fill_slots(slots, seed, rules)


def draft_of(name: str | None, asks: Sequence[str | Question | Maker]) -> Draft:
    """A string is one of our kinds, which is harder the later it comes."""
    slots = []
    for ask, level in zip(asks, rising_difficulties(len(asks)), strict=True):
        if isinstance(ask, str):
            slots.append(Slot(find_kind(ask).id, level))
        else:
            slots.append(own_slot(ask.persist("0") if isinstance(ask, Maker) else ask))
    makers = {place: ask for place, ask in enumerate(asks) if isinstance(ask, Maker)}
    return Draft(name, tuple(slots), makers)
