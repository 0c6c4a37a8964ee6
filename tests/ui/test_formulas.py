"""Formulas: where they begin and end, what is drawn for them, and how they read as plain text."""

from io import BytesIO

import pytest
from bs4 import BeautifulSoup
from fontTools.ttLib import TTFont
from hypothesis import given, settings
from hypothesis import strategies as st

from tutor.ui.formulas import Formula, Typesetter, split_formulas, with_formulas, without_formulas
from tutor.ui.formulas.font import math_font
from tutor.ui.html import to_html


def drawn(text):
    return BeautifulSoup(to_html(with_formulas(text), "es"), "html.parser")


def found(text, markdown=False):
    return [p.tex for p in split_formulas(text, markdown) if isinstance(p, Formula)]


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        (r"$a$, $$b$$, \(c\) y \[d\]", ["a", "b", "c", "d"]),
        ("$ 2 + 2 $ es $4$, y $2$ 3 veces", [" 2 + 2 ", "4", "2"]),
        (r"$\text{si $x$}$ y $\$5$", [r"\text{si $x$}", r"\$5"]),
        (r"\begin{cases}a\end{cases}", [r"\begin{cases}a\end{cases}"]),
        ("$a\nb$ pero $c\n\nd", ["a\nb"]),
        ("$500 y $300", []),
        ("$ 500 y $ 300, o $1.000-$2.000", []),
        ("R$ 5 e R$ 10; US$5 o U$S 7; 500$ y 300$", []),
        ("Ganás $500 con probabilidad $p$", ["p"]),
        (r"$300, o \$20 por $a$", ["a"]),
        ("Cuesta $5. Sea $ x $", [" x "]),
        (r"\$a\$", []),
    ],
)
def test_formulas_are_told_from_prices(text, formulas):
    assert found(text) == formulas


def test_in_markdown_code_holds_no_formula_and_a_bracket_takes_two_backslashes():
    text = "`$a` y `$b`\n\n```\n$c$\n\n$d$\n```\n" + r"\[1\] \\(e\\) ``$`$`` $f$"
    assert found(text, markdown=True) == ["e", "f"]


@pytest.mark.parametrize(
    ("tex", "words"),
    [
        (r"\frac{3}{40} \approx 0{,}075", "3/40 ≈ 0,075"),
        (r"{40 \choose 3}=9\,880", "C(40, 3) = 9 880"),
        (r"\frac{a+b}{2}", "(a + b)/2"),
        ("\frac12 \times \binom42", "1/2 × C(4, 2)"),  # the r was forgotten
        (r"x=2\pi*r \\ y=1", "x = 2π\N{ASTERISK OPERATOR}r; y = 1"),
        (r"2\frac13", "2(1/3)"),
        (r"x_1^2+\sqrt2", "x₁² + √2"),
        (r"5% \mbox{ de a_b si $x<1$}", "5% de a_b si x < 1"),
        (r"\begin{eqnarray}a&=&b\\c&=&d\tag{1}\end{eqnarray}", "a = b; c = d (1)"),
        (r"\begin{equation}\begin{split}a&=b\label{x}\end{split}\end{equation}", "a = b"),
        ("a\\\nb", "a b"),
        (r"\left< a \right> \big\lt b \big\gt", "⟨a⟩⟨b⟩"),
        (r"\begin{array}{}a&b\end{array}", "a b"),
        (r"\begin{array} \\ a&b\end{array}", "a b"),
        (r"\begin{array}{r@{\quad}|l}a&b\end{array}", "a b"),
        (r"x=\rule{2cm}{0.4pt}\hspace{10px}", "x = \N{COMBINING LOW LINE}"),
        (r"√2 \text{ o √3}", "√2 o √3"),
        (r"\Large\color{#f00}{90}\color{navy}{}^\circ", "90°"),
    ],
)
def test_what_jupyterlab_draws_is_drawn_and_reads_as_text(tex, words):
    assert len(drawn(f"${tex}$").select("math")) == 1
    assert without_formulas(f"${tex}$") == words


@pytest.mark.parametrize(
    "tex",
    [
        r"\frac{1}{",
        r"\foo<b>",
        r"\href{javascript:x}{y}",
        r"\def\a#1{\a{#1#1}}\a x",
        r"\sqrt" * 1900,
    ],
    ids=lambda tex: tex[:12],
)
def test_a_bad_formula_shows_its_source_and_spoils_no_other(tex):
    html = drawn(f"$x$ ${tex}$")
    assert (html.code.text, len(html.select("math"))) == (f"${tex}$", 1)


def test_a_chain_of_equalities_may_be_broken_before_a_sign_but_not_inside_brackets():
    steps = drawn(r"$\displaystyle P(X=1) = \frac{a=b}{2} \approx 3$").select("math > mrow")
    assert [step.text for step in steps] == ["P(X=1)", "=a=b2", "≈3"]


def test_punctuation_stays_with_its_formula():
    html = drawn("¿$a$, ($b$) o $$c$$.")
    assert [each.text for each in html.select(".tt-formula")] == ["¿a,", "(b)", "c"]
    assert html.text == "¿a, (b) o c."


def test_an_overline_is_a_rule_over_all_that_it_holds():
    rules = drawn(r"$\overline{\overline{A}+B}$").select("menclose[notation=top]")
    assert [rule.text for rule in rules] == ["A+B", "A"]


def test_a_notebook_s_macros_hold_for_its_later_formulas():
    typesetter = Typesetter(macros=True)
    typesetter.learn(split_formulas(r"$\newcommand{\R}[1]{#1!} \DeclareMathOperator{\sen}{sen}$"))
    assert typesetter.as_words(Formula(r"\R{4} + \sen", False, "")) == "4! + sen"


PIECES = r"""$ $$ { } \text{ \mbox{ \operatorname{ \color{ \tag{ \hspace{ \begin{array}{ \end{array}
    \ & % ^ _ x 1 " ' > < <script> </math> <img/src=x/onerror=y> &lt; \verb|""".split()  # noqa: SIM905


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*PIECES, "\0", "\x0b", "\ud83d"]), max_size=8).map("".join))
def test_no_text_becomes_markup(text):
    text = rf"$\text{{{text}}}$ ${text}$"
    without_formulas(text)
    for tag in drawn(text).find_all():
        assert tag.name in ("span", "code") or tag.name.startswith("m")
        assert not {"onerror", "src", "href"} & set(tag.attrs)


@pytest.mark.slow
def test_the_font_keeps_what_stretches_a_bracket_and_spanish_letters():
    font = TTFont(BytesIO(math_font()))
    letters, stretched = font.getBestCmap(), font["MATH"].table.MathVariants.VertGlyphCoverage
    assert {letters[ord(sign)] for sign in "({√∑"} <= set(stretched.glyphs)
    assert {*map(ord, "ñãπ≈♠\N{MATHEMATICAL ITALIC SMALL X}")} <= set(letters)
    assert len(math_font()) < 300_000
