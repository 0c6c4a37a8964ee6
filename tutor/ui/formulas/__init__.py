"""Formulas in what teachers write. They are drawn as MathML, so a page needs no script for them."""

from tutor.ui.formulas.delimiters import Formula as Formula
from tutor.ui.formulas.delimiters import split_formulas as split_formulas
from tutor.ui.formulas.mathml import Typesetter as Typesetter
from tutor.ui.html import Node, el


def with_formulas(text: str) -> Node:
    """A user's plain text with its formulas drawn. All else in it stays text."""
    return el("span", Typesetter().draw(split_formulas(text)))


def without_formulas(text: str) -> str:
    r"""For where only text fits, such as a tab's title: `$\frac{3}{40}$` reads 3/40."""
    as_words = Typesetter().as_words
    return "".join(p if isinstance(p, str) else as_words(p) for p in split_formulas(text))
