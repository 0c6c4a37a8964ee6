"""Turns a formula's TeX into MathML, or into a line of plain text."""

import re
from collections.abc import Callable
from xml.etree.ElementTree import Element, fromstring

from math_core import LatexError, LatexToMathML

from tutor.ui.formulas.delimiters import Formula
from tutor.ui.html import Markup, Node, el

_DEEPEST = 300  # math-core recurses, and a thousand levels would overflow the stack
_GROUP = r"\{((?:[^{}]|\{[^{}]*\})*)\}"
_SIZES = "tiny|scriptsize|footnotesize|small|normalsize|large|Large|LARGE|huge|Huge"
_SPACED = tuple("=≠≈<>≤≥+×∩∪∈→⇒")  # noqa: RUF001
_DIGITS = {"^": "⁰¹²³⁴⁵⁶⁷⁸⁹", "_": "₀₁₂₃₄₅₆₇₈₉"}
DEFINITION = re.compile(r"\\(?:(?:re)?newcommand|providecommand|[gex]?def|let|DeclareMath)")


def _text(found: re.Match[str]) -> str:
    """Anything may be typed in a text, even another formula."""
    parts = re.split(r"(?<!\\)\$", found[2])
    parts[::2] = [
        rf"\text{found[1] or ''}{{{words}}}"
        for words in (re.sub(r"(?<!\\)([_&%]|#(?!\d))", r"\\\1", part) for part in parts[::2])
    ]
    return "{" + "".join(parts) + "}"


# What JupyterLab's MathJax reads and math-core does not, in words that it does.
_REWRITES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"(?<=\d)( ?)%", r"\1\\%"),  # nobody who writes 5% means a comment
    (r"\\[mh]box\b", r"\\text"),
    (r"color\{#([0-9a-fA-F]{6})\}", r"color[HTML]{\1}"),
    (rf"\\tag\*?\s*{_GROUP}", r"\\qquad\\text{(\1)}"),
    (rf"\\text(bf|it|rm|tt|sf)?\s*{_GROUP}", _text),
    (rf"\\(?:label|require)\s*{_GROUP}|\\(?:nonumber|notag|{_SIZES})\b", ""),
    (r"\\(begin|end)\{(?:equation|displaymath)\*?\}", ""),
    (r"\\begin\{align(?:ed)?at\*?\}\{\d+\}", r"\\begin{aligned}"),
    (r"\\(begin|end)\{(?:align|align(?:ed)?at|flalign|split)\*?\}", r"\\\1{aligned}"),
    (r"\\(begin|end)\{(?:gather|multline)\*?\}", r"\\\1{gathered}"),
    (r"\\begin\{eqnarray\*?\}", r"\\begin{darray}{rcl}"),
    (r"\\end\{eqnarray\*?\}", r"\\end{darray}"),
    (r"\\(begin|end)\{smallmatrix\}", r"\\\1{matrix}"),
    (rf"\\substack\s*{_GROUP}", r"\\begin{subarray}{c}\1\\end{subarray}"),
    (rf"\\(p?matrix|cases)\s*{_GROUP}", r"\\begin{\1}\2\\end{\1}"),
    (
        rf"\\DeclareMathOperator(\*?)\s*\{{?(\\[a-zA-Z]+)\}}?\s*{_GROUP}",
        r"\\def\2{\\operatorname\1{\3}}",
    ),
    (r"\\(?:re)?newcommand\*?\s*\{?(\\[a-zA-Z]+)\}?", r"\\def\1{}\\renewcommand{\1}"),
]
_MACROS = {"LaTeX": r"\text{LaTeX}", "TeX": r"\text{TeX}", "colorbox": r"\boxed{\text{#2}}"}


def _depth(tex: str) -> int:
    """An upper bound: any command or bracket may hold what follows it in its group."""
    groups, depth, deepest = [], 0, 0
    for token in re.findall(r"\\.|[{}(\[]", tex):
        if token == "{":
            groups.append(depth)
        depth = groups.pop() if token == "}" and groups else depth + 1
        deepest = max(depth, deepest)
    return deepest


class Typesetter:
    """Draws one text's formulas, in order.

    A macro can be made to grow without end, so only a notebook, which runs code anyway, is
    allowed `macros`. They then hold for its later formulas.
    """

    def __init__(self, macros: bool = False) -> None:
        self._macros = macros
        self._converter = LatexToMathML(
            macros=_MACROS,
            global_group=True,
            allow_unreliable_rendering=True,
            max_expansions=_DEEPEST,
        )

    def mathml(self, formula: Formula) -> str | None:
        """None if it is not TeX that can be drawn."""
        tex = formula.tex.encode(errors="replace").decode()
        if _depth(tex) > _DEEPEST or (DEFINITION.search(tex) and not self._macros):
            return None
        for pattern, replacement in _REWRITES:
            tex = re.sub(pattern, replacement, tex)
        try:
            return self._converter.convert_with_global_state(tex, displaystyle=formula.display)
        except LatexError:
            return None

    def draw(self, formula: Formula) -> Node:
        """A bad formula is shown as it was written."""
        mathml = self.mathml(formula)
        if mathml is None:
            return el("code.tex", formula.source)
        return el("span.formula" + ".display" * formula.display, Markup(mathml))


def as_words(formula: Formula) -> str:
    """The formula on one line of plain text."""
    mathml = Typesetter().mathml(formula)
    return formula.source if mathml is None else " ".join(_words(fromstring(mathml)).split())


def _words(element: Element) -> str:
    parts = [_words(child) for child in element]
    held = [p if re.fullmatch(r"[\w.,]*|.|\(.*\)", p) else f"({p})" for p in map(str.strip, parts)]
    match element.tag:
        case "mfrac" if element.get("linethickness"):
            return f"{parts[0]} {parts[1]}"
        case "mrow" if len(element) == 3 and element[1].get("linethickness"):  # a binomial
            return "C({}, {})".format(*map(_words, element[1]))
        case "mfrac":
            return "/".join(held)
        case "msqrt":
            return f"√({''.join(parts)})" if len("".join(parts)) > 2 else f"√{''.join(parts)}"
        case "mroot":
            return f"{_script(held[1], '^')}√{held[0]}"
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


def _script(text: str, mark: str) -> str:
    if text.isascii() and text.isdigit():
        return text.translate(str.maketrans("0123456789", _DIGITS[mark]))
    return mark + text if text[:1].isalnum() or text[:1] == "(" else text  # an accent, or a prime
