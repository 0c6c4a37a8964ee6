"""Turns a formula's TeX into MathML, or into a line of plain text."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING
from xml.etree.ElementTree import ParseError, fromstring

from tutor.ui.formulas.delimiters import Formula
from tutor.ui.formulas.dialect import MACROS, translate
from tutor.ui.formulas.plain_text import words
from tutor.ui.html import Markup, Node, el

if TYPE_CHECKING:
    from math_core import LatexToMathML

_DEEPEST = 300  # math-core recurses, and a thousand levels would overflow the stack
_OVERLINE = re.compile("<mover[^>]*>((?:(?!</?mover).)*)<mo[^>]*>\u0332</mo></mover>")
_STEPS = ("=", "≈", "⇒", "⟹", "⇔", "⟺")
_DEFINITION = re.compile(r"\\(?:(?:re)?newcommand|providecommand|[gex]?def|let|DeclareMath)")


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

    @cached_property
    def _converter(self) -> "LatexToMathML":
        from math_core import LatexToMathML  # no shipped text has a formula: the site goes without

        return LatexToMathML(
            macros=MACROS,
            global_group=True,
            allow_unreliable_rendering=True,
            max_expansions=_DEEPEST,
        )

    def mathml(self, formula: Formula) -> str | None:
        """None if it is not TeX that can be drawn."""
        from math_core import LatexError

        tex = translate(formula.tex)
        if _depth(tex) > _DEEPEST or (_DEFINITION.search(tex) and not self._macros):
            return None
        try:
            return self._converter.convert_with_global_state(tex, displaystyle=formula.display)
        except LatexError:
            return None

    def _drawn(self, formula: Formula, before: str, after: str) -> Node:
        tex, large = re.subn(r"\A\s*\\displaystyle\b", "", formula.tex)  # as `Math` begins
        mathml = self.mathml(Formula(tex, formula.display or bool(large), formula.source))
        if mathml is None:
            return el("span", before, el("code.tex", formula.source), after)
        if mathml.endswith("></math>") and mathml.count("<") == 2:  # it only defines macros
            return el("span", before, after)
        mathml = _in_steps(_with_rules(mathml))
        if formula.display:  # it may scroll, which a keyboard must be able to do
            return el("span.formula.display", Markup(mathml), tabindex=0)
        inline = mathml.replace('<math display="block"', '<math displaystyle="true"', 1)
        return el("span.formula", before, Markup(inline), after)

    def draw(self, parts: Iterable[str | Formula]) -> list[str | Node]:
        """The text as it is, and the formulas drawn. A bad one is shown as it was written.

        Each takes in the punctuation that touches it, or a line could begin with a comma.
        """
        texts, formulas = [""], []
        for part in parts:
            if isinstance(part, str):
                texts[-1] += part
            else:
                formulas.append(part)
                texts.append("")
        drawn: list[str | Node] = []
        text = texts[0]
        for formula, following in zip(formulas, texts[1:], strict=True):
            kept = text if formula.display else text.rstrip("(¿¡")
            rest = following if formula.display else following.lstrip(".,;:?!)")
            drawn += [kept, self._drawn(formula, text[len(kept) :], following.removesuffix(rest))]
            text = rest
        return [*drawn, text]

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
