"""Turns a formula's TeX into MathML, or into a line of plain text."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import pairwise
from xml.etree.ElementTree import ParseError, fromstring

from math_core import LatexError, LatexToMathML

from tutor.ui.formulas.delimiters import Formula
from tutor.ui.formulas.plain_text import words
from tutor.ui.html import Markup, Node, el

_DEEPEST = 300  # math-core recurses, and a thousand levels would overflow the stack
_GROUP = r"\{((?:[^{}]|\{[^{}]*\})*)\}"
# In a Python string that is not raw, "\frac" is a form feed and then "rac".
_SWALLOWED = re.compile(
    r"[\a\b\f\v]|\t(?=imes|ext|heta|frac|ilde|(?:o|an|au)\b)|\r(?=ight|ho\b)|\n(?=eq\b|otin\b)"
)
_ESCAPES = str.maketrans(
    {c: f"\\{name}" for c, name in zip("\a\b\f\v\t\r\n", "abfvtrn", strict=True)}
)
_OVERLINE = re.compile("<mover[^>]*>((?:(?!</?mover).)*)<mo[^>]*>\u0332</mo></mover>")
_STEPS = ("=", "≈", "⇒", "⟹", "⇔", "⟺")
_SIZES = "tiny|scriptsize|footnotesize|small|normalsize|large|Large|LARGE|huge|Huge"
_DEFINITION = re.compile(r"\\(?:(?:re)?newcommand|providecommand|[gex]?def|let|DeclareMath)")


def _text(found: re.Match[str]) -> str:
    """Anything may be typed in a text, even another formula."""
    parts = re.split(r"(?<!\\)\$", found[2])
    parts[::2] = [
        rf"\text{found[1] or ''}{{{text}}}"
        for text in (re.sub(r"(?<!\\)([_&%]|#(?!\d))", r"\\\1", part) for part in parts[::2])
    ]
    return "{" + "".join(parts) + "}"


# What JupyterLab's MathJax reads and math-core does not, in words that it does.
_REWRITES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"(?<=\d)( ?)%", r"\1\\%"),  # nobody who writes 5% means a comment
    (r"(\\(?!operatorname|hspace|tag|(?:re)?newcommand|Declare)[a-zA-Z]+)\*", r"\1 *"),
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
    # Or its lines would run together.
    (r"(?s)\A(?!.*\\(?:begin|def))(.*\\\\.*)", r"\\begin{gathered}\1\n\\end{gathered}"),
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


def _in_steps(mathml: str) -> str:
    """Groups a chain of equalities by its steps, so that a narrow page can put one on each line."""
    cuts, depth, brackets = [], 0, 0
    for tag in re.finditer(r"<(/?)\w+[^>]*?(/?)>([^<]*)", mathml):
        if depth == 1 and tag[0].startswith("<mo"):
            brackets += (tag[3] in ("(", "[", "{")) - (tag[3] in (")", "]", "}"))
            cuts += [tag.start()] if tag[3] in _STEPS and not brackets else []
        depth += -1 if tag[1] else not tag[2]
    if not cuts:
        return mathml
    start, end = mathml.index(">") + 1, mathml.rindex("<")
    steps = (f"<mrow>{mathml[a:b]}</mrow>" for a, b in pairwise((start, *cuts, end)))
    return f'{mathml[: start - 1]} class="tt-steps">{"".join(steps)}</math>'


def _with_rules(mathml: str) -> str:
    """Safari loses what is under a stretched overline, and Chromium leaves the line short."""
    ruled = _OVERLINE.sub(r'<menclose notation="top">\1</menclose>', mathml)
    return mathml if ruled == mathml else _with_rules(ruled)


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
        tex = _SWALLOWED.sub(lambda found: found[0].translate(_ESCAPES), tex)
        if _depth(tex) > _DEEPEST or (_DEFINITION.search(tex) and not self._macros):
            return None
        for pattern, replacement in _REWRITES:
            tex = re.sub(pattern, replacement, tex)
        try:
            return self._converter.convert_with_global_state(tex, displaystyle=formula.display)
        except LatexError:
            return None

    def draw(self, formula: Formula) -> Node:
        """A bad formula is shown as it was written."""
        tex, large = re.subn(r"\A\s*\\displaystyle\b", "", formula.tex)  # as `Math` begins
        mathml = self.mathml(formula._replace(tex=tex))
        if mathml is None:
            return el("code.tex", formula.source)
        if mathml.endswith("></math>") and mathml.count("<") == 2:  # it only defines macros
            return el("span")
        mathml = _in_steps(_with_rules(mathml)).replace("<math", '<math displaystyle="true"', large)
        if formula.display:  # it may scroll, which a keyboard must be able to do
            return el("span.formula.display", Markup(mathml), tabindex=0)
        return el("span.formula", Markup(mathml))

    def as_words(self, formula: Formula) -> str:
        """The formula on one line of plain text."""
        mathml = self.mathml(formula)
        with suppress(ParseError):
            if mathml is not None:
                return " ".join(words(fromstring(mathml.replace("&nbsp;", " "))).split())
        return formula.source

    def learn(self, parts: Iterable[str | Formula]) -> None:
        """Takes note of the macros that these define."""
        for part in parts:
            if isinstance(part, Formula) and _DEFINITION.search(part.tex):
                self.mathml(part)
