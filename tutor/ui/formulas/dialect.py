"""Puts TeX that JupyterLab's MathJax reads, and math-core does not, in words that it does."""

import re
from collections.abc import Callable

_GROUP = r"\{((?:[^{}]|\{[^{}]*\})*)\}"
# In a Python string that is not raw, "\frac" is a form feed and then "rac".
_SWALLOWED = re.compile(
    r"[\a\b\f\v]|\t(?=imes|ext|heta|frac|ilde|(?:o|an|au)\b)|\r(?=ight|ho\b)|\n(?=eq\b|otin\b)"
)
_ESCAPES = str.maketrans(
    {c: f"\\{name}" for c, name in zip("\a\b\f\v\t\r\n", "abfvtrn", strict=True)}
)
_SIZES = "tiny|scriptsize|footnotesize|small|normalsize|large|Large|LARGE|huge|Huge"
MACROS = {
    "LaTeX": r"\text{LaTeX}",
    "TeX": r"\text{TeX}",
    "bbox": r"\boxed",
    "cancelto": r"\cancel{#2}^{#1}",
    "colorbox": r"\boxed{\text{#2}}",
    "cr": r"\\",
    "hfill": "",
    "pmb": r"\boldsymbol",
    "scr": r"\mathscr",
    "smash": "{#1}",
    "strut": r"\mathstrut",
    "textdegree": "°",
}


def _text(found: re.Match[str]) -> str:
    """Anything may be typed in a text, even another formula."""
    parts = re.split(r"(?<!\\)\$", found[2])
    parts[::2] = [
        rf"\text{found[1] or ''}{{{text}}}"
        for text in (re.sub(r"(?<!\\)([_&%]|#(?!\d))", r"\\\1", part) for part in parts[::2])
    ]
    return "{" + "".join(parts) + "}"


def _colour(found: re.Match[str]) -> str:
    """Any of the web's colours. Another name may be one of TeX's."""
    from PIL.ImageColor import getrgb

    try:
        return "color[RGB]{{{},{},{}}}".format(*getrgb(found[1]))
    except ValueError:
        return found[0]


def _array(found: re.Match[str]) -> str:
    """MathJax takes anything for its columns, and heeds only the letters and bars that it knows."""
    columns = re.sub(r"\\[a-z]+|[^lcr|:]", "", found[1])
    return rf"\begin{{array}}{{{columns if columns.strip('|:') else 'c'}}}"


_REWRITES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"(?<=\d)( ?)%", r"\1\\%"),  # nobody who writes 5% means a comment
    (r"(\\(?!operatorname|hspace|tag|(?:re)?newcommand|Declare)[a-zA-Z]+)\*", r"\1 *"),
    (r"(?<!\\)((?:\\\\)*\\)[\n\t]", r"\1 "),
    (r"(\\(?:left|right|[bB]igg?[lr]?))\s*(?:<|\\lt\b)", r"\1\\langle "),
    (r"(\\(?:left|right|[bB]igg?[lr]?))\s*(?:>|\\gt\b)", r"\1\\rangle "),
    (rf"\\begin\{{array\}}(?:\[[tbc]\])?\s*({_GROUP}|\\\\|\w)", _array),
    (rf"\\rule\s*(?:\[.*?\])?{_GROUP}\s*{_GROUP}", r"\\underline{\\hspace{\1}}"),  # a blank to fill
    (r"\\hspace\*?\s*\{([-\d. ]+)px\}", r"\\hspace{\1pt}"),
    (r"\\hdashline\b", r"\\hline"),
    # Chromium leaves room for a bracket that may stretch, even around one letter.
    (r"\\left\(([^\\{}&]*)\\right\)", r"{(\1)}"),
    (r"\\[mh]box\b", r"\\text"),
    (r"\\textcolor\s*(\{#?\w+\})\s*\{", r"{\\color\1"),
    (r"\\dots[bcim]\b", r"\\dots"),
    (r"color\{(#?\w+)\}", _colour),
    (r"(?<=\\bbox)\[.*?\]", ""),
    (r"(?<=\\operatorname)\*|(?<=\\text)(?:normal|up)\b", ""),
    (rf"\\(?:displaylines|eqalign)\s*{_GROUP}", r"\\begin{aligned}\1\\end{aligned}"),
    (rf"\\tag\*?\s*{_GROUP}", r"\\qquad\\text{(\1)}"),
    (rf"\\text(bf|it|rm|tt|sf)?\s*{_GROUP}", _text),
    ("√", r"\\text{√}"),
    (rf"\\(?:label|require|vspace)\s*{_GROUP}|\\(?:nonumber|notag|{_SIZES})\b", ""),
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
        rf"\\DeclareMathOperator\*?\s*\{{?(\\[a-zA-Z]+)\}}?\s*{_GROUP}",
        r"\\def\1{\\operatorname{\2}}",
    ),
    (r"\\(?:re)?newcommand\*?\s*\{?(\\[a-zA-Z]+)\}?", r"\\def\1{}\\renewcommand{\1}"),
    # Or its lines would run together.
    (r"(?s)\A(?!.*\\(?:begin|def))(.*\\\\.*)", r"\\begin{gathered}\1\n\\end{gathered}"),
]


def translate(tex: str) -> str:
    tex = tex.encode(errors="replace").decode()  # half an emoji
    tex = _SWALLOWED.sub(lambda found: found[0].translate(_ESCAPES), tex)
    for pattern, replacement in _REWRITES:
        tex = re.sub(pattern, replacement, tex)
    return tex
