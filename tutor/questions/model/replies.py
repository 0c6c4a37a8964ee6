"""The ways to answer a question. Each parses what was sent into one canonical string."""

import unicodedata
from dataclasses import dataclass

from tutor.engine.calls import Call
from tutor.engine.cards import Cards
from tutor.text.bets import call_name
from tutor.text.messages import Message, say, tr

MAX_TYPED = 100
_MAX_DIGITS = 3
# Letters and symbols by category, but blank on the screen.
_FILLERS = "\u115f\u1160\u3164\uffa0\u2800"


class UnreadableError(ValueError):
    """An answer that could not be understood. It costs the learner nothing."""

    def __init__(self, message: Message) -> None:
        super().__init__(say(message, "en"))
        self.message = message


def _not_offered() -> UnreadableError:
    return UnreadableError(tr("That is not one of the answers. Choose again."))


@dataclass(frozen=True, slots=True)
class Choose:
    """One of some cards, or of some labelled options."""

    options: tuple[tuple[str, Message], ...] = ()
    cards: Cards = ()

    def parse(self, text: str) -> str:
        if text not in self.cards and text not in dict(self.options):
            raise _not_offered()
        return text


@dataclass(frozen=True, slots=True)
class Arrange:
    """All of these cards, in an order."""

    cards: Cards

    def parse(self, text: str) -> str:
        if sorted(text.split()) != sorted(self.cards, key=str):
            raise _not_offered()
        return " ".join(text.split())


@dataclass(frozen=True, slots=True)
class Number:
    """A whole number, typed; or one of some labelled options instead."""

    options: tuple[tuple[str, Message], ...] = ()

    def parse(self, text: str) -> str:
        if text in dict(self.options):
            return text
        if len(text) > MAX_TYPED:
            raise UnreadableError(tr("That is too long. Type just the number."))
        digits = "".join(char for char in text if not is_invisible(char))
        if not digits:
            raise UnreadableError(tr("Type a number first. If you mean zero, type 0."))
        if not digits.isdecimal():
            raise UnreadableError(tr("Type a whole number, using digits only."))
        number = str(int(digits))
        if len(number) > _MAX_DIGITS:
            raise UnreadableError(tr("That is too long. Type just the number."))
        return number


def is_invisible(char: str) -> bool:
    category = unicodedata.category(char)
    return category[0] == "Z" or category in ("Cc", "Cf", "Cs", "Mn") or char in _FILLERS


Reply = Choose | Arrange | Number


def choose_among(**labels: Message) -> Choose:
    """A choice among these answers, in this order."""
    return Choose(tuple(labels.items()))


def choose_call(*offered: Call) -> Choose:
    """A choice among these calls."""
    return Choose(tuple((call, call_name(call)) for call in offered))


YES_NO = choose_among(yes=tr("Yes"), no=tr("No"))
YOU_OR_RIVAL = choose_among(you=tr("You"), rival=tr("Your rival"))
