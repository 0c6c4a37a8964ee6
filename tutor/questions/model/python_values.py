"""The values that a notebook gives to a written question, as exact numbers and as words."""

from collections.abc import Iterable, Mapping, Set, Sized
from decimal import Decimal
from fractions import Fraction
from math import isclose, isfinite
from numbers import Rational
from typing import SupportsFloat

from tutor.engine.cards import DECK, Card, CardRow
from tutor.questions.model.typed_numbers import decimal_words, rounded
from tutor.questions.model.written import MAX_OPTIONS, SIMPLE_FRACTION
from tutor.text.messages import say, tr

Option = str | SupportsFloat | Iterable[Card]


def _is_truth(value: object) -> bool:
    return type(value).__name__ in ("bool", "bool_")  # numpy's is no subclass


def exact(value: object, name: str) -> Fraction:
    """The number that was meant: 0.1 + 0.2 is 3/10, and 480 / 9880 is 12/247."""
    if _is_truth(value) or not isinstance(value, SupportsFloat) or isinstance(value, Sized):
        raise TypeError(f"{name} must be a number, not {value!r}")
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if not isfinite(number := float(value)):
        raise ValueError(f"{name} must be a finite number, not {value!r}")
    if isinstance(value, Decimal):
        return Fraction(value if number else 0)
    if hasattr(value, "dtype"):  # a float32 has fewer digits than it gains as a float
        number = float(str(value))
    simple = Fraction(number).limit_denominator(SIMPLE_FRACTION)
    return simple if isclose(simple, number, rel_tol=1e-14) else Fraction(f"{number:.15g}")


def _as_cards(value: Option | Iterable[Option]) -> CardRow | None:
    """A string of several cards, like "1e 3o"."""
    names = value.replace(",", " ").split() if isinstance(value, str) else []
    return CardRow(names) if names[1:] and set(names) <= set(DECK) else None


def _read(value: object, lang: str) -> tuple[object, str]:
    """What an option is worth, and its words."""
    if isinstance(value, str):
        return str(value), say(value, lang)
    if _is_truth(value):
        words = say(tr("True") if value else tr("False"), lang)
    elif isinstance(value, tuple | list) and all(isinstance(one, Card) for one in value):
        return frozenset(value), say(value, lang)
    elif isinstance(value, SupportsFloat):
        number = exact(value, "an option")
        as_written = isinstance(value, Rational) and number.denominator > 1
        words = str(number) if as_written else say(decimal_words(rounded(number)), lang)
        return number, words.replace("-", "−")
    else:
        raise TypeError(f"an option is text, a number or cards, not {value!r}")
    return words, words


def option_words(options: Iterable[Option], answer: Option, lang: str) -> tuple[list[str], str]:
    """The options and the answer as `choice_question` takes them. Equal values read alike."""
    options = _as_cards(options) or options
    if isinstance(options, str | Set | Mapping) or not isinstance(options, Iterable):
        raise TypeError(f'options must be a list, like ["yes", "no"], not {options!r}')
    given = [option for _, option in zip(range(MAX_OPTIONS + 1), options, strict=False)]
    if all(isinstance(option, Card) for option in given):
        return [Card(str(option)) for option in given], str(answer)
    read = [_read(option, lang) for option in given]
    named = dict(reversed(read))
    has_hands = any(isinstance(value, frozenset) for value in named)
    worth, words = _read((has_hands and _as_cards(answer)) or answer, lang)
    return [named[value] for value, _ in read], named.get(worth, words)
