"""One of a teacher's notebooks, and what can be told of it without running it."""

import ast
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from html import unescape
from pathlib import Path
from typing import Any, NamedTuple

import mistune

from tutor.course.model.lessons import find_lesson
from tutor.course.service.notebooks import read_notebook
from tutor.questions.model.quiz import Slot, slots_for
from tutor.text.messages import LANGUAGES
from tutor.ui.page import Notebook

MAX_BYTES = 10 * 2**20
_TITLE, _BLURB = 80, 140  # characters


class UnusableError(ValueError):
    """A file that cannot be a lesson, and why."""


class _Call(NamedTuple):
    cell: int
    node: ast.Call


@dataclass(frozen=True)
class OwnNotebook:
    notebook: Notebook
    title: str
    blurb: str
    slots: tuple[Slot, ...]  # of its first quiz
    _quiz: _Call | None

    def assigned(self) -> Notebook:
        """With the attempt in its quiz's place, or else at its end."""
        cells = list(self.notebook.content["cells"])
        if self._quiz:
            index, call = self._quiz
            source = cells[index]["source"]
            asked = ast.get_source_segment(source, call) or ""
            assert isinstance(call.func, ast.Attribute)
            source = source.replace(asked, f"{ast.unparse(call.func.value)}.assignment()", 1)
            cells[index] = _code_cell(source)
        else:
            opening = "from tutor.widgets import Tutor"
            cells.append(_code_cell(f"{opening}\nTutor({self.notebook.lang!r}).assignment()"))
        return self.notebook._replace(content={**self.notebook.content, "cells": cells})


def _code_cell(source: str) -> dict[str, Any]:
    shows = [{"output_type": "display_data", "data": {}, "metadata": {}}]
    return {"cell_type": "code", "metadata": {}, "source": source, "outputs": shows}


def _calls(notebook: Notebook, name: str) -> Iterator[_Call]:
    for index, cell in enumerate(notebook.content["cells"]):
        if cell["cell_type"] == "code":
            # A magic or a typo is for the kernel to run or to report.
            with suppress(SyntaxError, ValueError, RecursionError):
                for node in ast.walk(ast.parse(cell["source"])):
                    if isinstance(node, ast.Call) and name in (
                        getattr(node.func, "attr", None),
                        getattr(node.func, "id", None),
                    ):
                        yield _Call(index, node)


def _quiz_slots(lesson: str, *, questions: int = 10, kinds: tuple[str, ...] = ()) -> list[Slot]:
    """Takes what `Tutor.quiz` takes."""
    if isinstance(kinds, str):
        raise ValueError(f'kinds is a list, like ["{kinds}"]')
    return slots_for(kinds or [kind.id for kind in find_lesson(lesson).kinds], questions)


def _slots(quiz: _Call) -> tuple[Slot, ...]:
    where = f"the quiz in cell {quiz.cell + 1}"
    try:
        args = [ast.literal_eval(arg) for arg in quiz.node.args]
        named = {str(given.arg): ast.literal_eval(given.value) for given in quiz.node.keywords}
    except (TypeError, ValueError):
        raise UnusableError(f"{where} must have its values written out, not in variables") from None
    try:
        return tuple(_quiz_slots(*args, **named))
    except TypeError:
        model = 'tutor.quiz("name", questions=6, kinds=["count"])'
        raise UnusableError(f"{where} must be written like {model}") from None
    except ValueError as error:
        raise UnusableError(f"{where}: {error}") from None


def _first(tag: str, notebook: Notebook, most: int) -> str:
    """The plain text of the first such element of the prose."""
    for cell in notebook.content["cells"]:
        if cell["cell_type"] == "markdown":
            html = str(mistune.html(cell["source"]))
            for found in re.finditer(rf"<({tag})\b[^>]*>(.*?)</\1>", html, re.S):
                if text := " ".join(unescape(re.sub(r"<[^>]*>", "", found[2])).split()):
                    return text if len(text) <= most else text[: most - 1].rstrip() + "…"
    return ""


def _read(path: Path, lang: str) -> Notebook:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise UnusableError(f"it is over {MAX_BYTES >> 20} MB; clear its outputs")
        return read_notebook(path, lang)
    except OSError as error:
        raise UnusableError(f"it cannot be read: {error.strerror}") from None
    except json.JSONDecodeError as error:
        raise UnusableError(f"it is not a notebook: line {error.lineno} is not JSON") from None
    except (AttributeError, KeyError, TypeError, UnicodeError, RecursionError):
        raise UnusableError("it is not a notebook; save it again from JupyterLab") from None


def read_own(path: Path, lang: str) -> OwnNotebook:
    """`lang` is taken for its language, unless it makes a `Tutor` in another."""
    notebook = _read(path, lang)
    for _, call in _calls(notebook, "Tutor"):
        given = [
            getattr(arg, "value", None) for arg in (*call.args, *(k.value for k in call.keywords))
        ]
        notebook = notebook._replace(lang=next((c for c in LANGUAGES if c in given), notebook.lang))
    quiz = next(
        (c for c in _calls(notebook, "quiz") if isinstance(c.node.func, ast.Attribute)), None
    )
    title, blurb = _first("h[1-3]", notebook, _TITLE), _first("p", notebook, _BLURB)
    return OwnNotebook(notebook, title or path.stem, blurb, _slots(quiz) if quiz else (), quiz)
