"""Reads MathML as a line of plain text, for titles and labels."""

import re
from xml.etree.ElementTree import Element

_SPACED = tuple("=≠≈<>≤≥+×∩∪∈→⇒")  # noqa: RUF001
_ACCENTS = {"¯": "\u0304", "\u0332": "\u0304", "\u02c6": "\u0302", "~": "\u0303"}
_DIGITS = {"^": "⁰¹²³⁴⁵⁶⁷⁸⁹", "_": "₀₁₂₃₄₅₆₇₈₉"}


def words(element: Element) -> str:
    """A MathML element as text: a/b, x², C(40, 3)."""
    parts = [words(child) for child in element]
    if len(parts) > 1 and element.tag in ("math", "mrow", "mtd"):
        parts = [_apart(element, index, part) for index, part in enumerate(parts)]
    held = [p if re.fullmatch(r"[\w.,]*|.|\(.*\)", p) else f"({p})" for p in map(str.strip, parts)]
    match element.tag:
        case "mfrac" if element.get("linethickness"):
            return f"{parts[0]} {parts[1]}"
        case "mrow" if len(element) == 3 and element[1].get("linethickness"):  # a binomial
            return "C({}, {})".format(*map(words, element[1]))
        case "mfrac":
            return "/".join(held)
        case "msqrt":
            return f"√({''.join(parts)})" if len("".join(parts)) > 2 else f"√{''.join(parts)}"
        case "mroot":
            return f"{_script(held[1], '^')}√{held[0]}"
        case "mphantom":
            return ""
        case "mover" if parts[1] in _ACCENTS:
            return held[0] + _ACCENTS[parts[1]]
        case "msup" if parts[1] == "∘":
            return f"{parts[0]}°"
        case "msup" | "mover":
            return parts[0] + _script(held[1], "^")
        case "msub" | "munder":
            return parts[0] + _script(held[1], "_")
        case "msubsup" | "munderover":
            return f"{parts[0]}{_script(held[1], '_')}{_script(held[2], '^')} "
        case "mtable":
            return "; ".join(parts)
        case "mtr" | "mspace":
            return " ".join(parts) or " "
        case "mo" if element.text in _SPACED:
            return f" {element.text} "
    return re.sub("[\u2061-\u2064\ufe00-\ufe0f]", "", element.text or "") + "".join(parts)


def _apart(row: Element, index: int, part: str) -> str:
    """A fraction is bracketed if anything but a sign is next to it: 2(1/3) is not 21/3."""
    neighbours = (*row[max(0, index - 1) : index], *row[index + 1 : index + 2])
    crowded = any(each.tag not in ("mo", "mtext", "mspace") for each in neighbours)
    return f"({part})" if row[index].tag == "mfrac" and crowded else part


def _script(text: str, mark: str) -> str:
    if text.isascii() and text.isdigit():
        return text.translate(str.maketrans("0123456789", _DIGITS[mark]))
    return mark + text if text[:1].isalnum() or text[:1] == "(" else text  # an accent, or a prime
