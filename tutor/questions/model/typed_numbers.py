"""Numbers as people type them, read exactly: 0,05, 5%, 1/20, 9.880, 1½, 1e-3."""

import re
import unicodedata
from decimal import Context, Decimal
from fractions import Fraction
from typing import NamedTuple

from tutor.questions.model.replies import MAX_TYPED, Number, UnreadableError, is_invisible
from tutor.text.messages import Message, joined, tr

MAX_EXPONENT = 99
_SIGNS = str.maketrans("−–—‐‑－＋⁄∕÷／％，．’´×·*", "------+////%,.''xxx")  # noqa: RUF001
_POWERS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_FIGURE = r"[.,]?\d(?:[\d.,' ]*\d)?"
_NUMBER = re.compile(
    rf"""[=≈~]?\ ?(?P<sign>[-+]?)\ ?
    (?: (?P<top>{_FIGURE}) (?:\ ?/\ ?|\ (?:in|out\ of|en|em|de)\ (?:cada\ )?) (?P<bottom>{_FIGURE})
      | (?P<plain>{_FIGURE}) (?:\ ?(?:e|x\ ?10\ ?\^)\ ?(?P<power>[-+]?\d+))? )
    \ ?(?P<percent>%|per\ ?cent|por\ ?ci?ento)?\ ?[.,]?""",
    re.VERBOSE,
)
_DECIMAL = re.compile(r"(\d*)(?:[.,'](\d+))?")
_GROUPED = re.compile(r"([1-9]\d{0,2}([., ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_POWER_OF_TEN = re.compile(r"1[0., ]*00")
_NOT_A_NUMBER = tr("Type just one number: digits, a fraction with / or a percentage with %.")


class Typed(NamedTuple):
    """What a typed number can mean. 9.880 has two readings: 9.88 and 9880."""

    readings: tuple[Fraction, ...]  # of its digits, whether or not a % follows them
    percent: bool
    fraction: bool  # written like 4/39, but not in hundredths or thousandths, as 10/100 is


def visible(text: str) -> str:
    """The text on one line, with nothing that cannot be seen."""
    words = ("".join(char for char in word if not is_invisible(char)) for word in text.split())
    return " ".join(filter(None, words))


def _spelled(char: str) -> str:
    """½ as " 1/2", so that 1½ is not 11/2; and any script's digit as ours."""
    if unicodedata.decomposition(char).startswith("<fraction>"):
        return " " + unicodedata.normalize("NFKC", char)
    return str(unicodedata.decimal(char, char))


def _figures(text: str) -> list[Fraction]:
    """As a decimal, and with its thousands grouped, whichever it can be."""
    found = []
    if decimal := _DECIMAL.fullmatch(text):
        found.append(Fraction(f"{decimal[1] or 0}.{decimal[2] or 0}"))
    if grouped := _GROUPED.fullmatch(text):
        found.append(Fraction(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}"))
    return found


def _fractions(top: str, bottom: str) -> list[Fraction]:
    below = _figures(bottom)
    if 0 in below:
        raise UnreadableError(tr("A fraction cannot have 0 below the line."))
    found = [above / under for above in _figures(top) for under in below]
    whole, _, part = top.partition(" ")
    if whole.isdecimal() and part.isdecimal() and not part.startswith("0"):
        found += [int(whole) + int(part) / under for under in below if int(part) < under]
    return found


def read_number(text: str) -> Typed:
    """Raises `UnreadableError`, with the reason, unless the text is one number."""
    if len(text) > MAX_TYPED:
        raise UnreadableError(tr("That is too long. Type just the number."))
    plain = visible("".join(map(_spelled, text))).translate(_SIGNS).lower()
    if not plain:
        raise UnreadableError(tr("Type a number first. If you mean zero, type 0."))
    plain = re.sub(r"(?<=10)[⁰¹²³⁴-⁹⁻]+", lambda power: "^" + power[0].translate(_POWERS), plain)
    plain = re.sub(r"(?<=\d[.,]) (?=\d)", "", plain)  # a phone adds a space after a comma
    if not (found := _NUMBER.fullmatch(plain)):
        raise UnreadableError(_NOT_A_NUMBER)
    power = int(found["power"] or 0)
    if abs(power) > MAX_EXPONENT:
        raise UnreadableError(tr("That number is too large or too small."))
    values = _fractions(found["top"], found["bottom"]) if found["top"] else _figures(found["plain"])
    if not values:
        raise UnreadableError(_NOT_A_NUMBER)
    scale = Fraction(10) ** power * (-1 if found["sign"] == "-" else 1)
    fraction = bool(found["top"]) and not _POWER_OF_TEN.fullmatch(found["bottom"])
    return Typed(tuple(value * scale for value in values), bool(found["percent"]), fraction)


class AnyNumber(Number):
    """A decimal, a fraction or a percentage. It is kept as it was typed."""

    def parse(self, text: str) -> str:
        read_number(text)
        return visible(text)


def as_decimal(value: Fraction, digits: int = 28) -> Decimal:
    """Rounded to that many significant digits."""
    context = Context(prec=digits)
    return context.divide(value.numerator, value.denominator).normalize(context)


def decimal_words(value: Decimal) -> Message:
    """All its digits, with the reader's decimal sign. Thousands are not grouped."""
    whole, _, decimals = f"{value:f}".replace("-", "−").partition(".")
    return tr("{whole}.{decimals}", whole=whole, decimals=decimals) if decimals else joined(whole)


def rounded(value: Fraction, within: Fraction | None = None) -> Decimal:
    """To four significant digits, or as many more as keep it `within`. A short one is exact."""
    if value.denominator == 1:
        return Decimal(value.numerator)
    if as_decimal(value, 10) == value:
        return as_decimal(value, 10)
    fewest = max(4, len(str(abs(int(value)))) + 2)
    tries = [as_decimal(value, digits) for digits in range(fewest, fewest + 12)]
    near = (one for one in tries if not within or abs(Fraction(one) - value) <= within)
    return next(near, tries[-1])
