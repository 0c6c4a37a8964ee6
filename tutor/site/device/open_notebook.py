"""The notebook of the page on show: its cells, run one at a time, and the panels that they show."""

import ast
import logging
from collections import deque
from typing import Any, NamedTuple

from tutor.course.pages.cells import code_cells
from tutor.learners.ticket import HANDED_OVER, Ticket
from tutor.ui.panel import Panel
from tutor.ui.request import Notebook
from tutor.widgets.served_notebook import this_notebook


class _CellPanel(NamedTuple):
    cell: int
    panel: Panel


def _last_value(code: str, names: dict[str, Any]) -> object:
    """Runs a cell, as Jupyter does."""
    *before, last = statements = ast.parse(code).body
    shows = isinstance(last, ast.Expr)
    exec(compile(ast.Module(before if shows else statements, []), "<cell>", "exec"), names)
    if not isinstance(last, ast.Expr):
        return None
    return eval(compile(ast.Expression(last.value), "<cell>", "eval"), names)


class OpenNotebook:
    """What a kernel is to the server. It holds nothing that matters, and can be made again."""

    def __init__(self, notebook: Notebook, ticket: Ticket) -> None:
        HANDED_OVER.set(ticket)
        this_notebook.cache_clear()
        self.waiting = deque(code_cells(notebook).items())
        self.failed: list[int] = []
        self._names: dict[str, Any] = {}
        self._shown: list[_CellPanel] = []
        self._sent: dict[int, object] = {}

    def run_cell(self) -> None:
        cell, code = self.waiting[0]
        try:
            if isinstance(value := _last_value(code, self._names), Panel):
                self._shown.append(_CellPanel(cell, value))
        except Exception:
            logging.getLogger(__name__).exception("cell %d failed", cell + 1)
            self.failed.append(cell)
        self.waiting.popleft()

    def press(self, index: int, message: dict[str, object]) -> None:
        """Hands a message to a panel, by its place on the page, after running the cells to it."""
        while len(self._shown) <= index and self.waiting:
            self.run_cell()
        self._shown[index].panel.receive(message)

    def news(self) -> list[dict[str, object]]:
        """The frames that the page has not had. One is `fresh` if it is its panel's first."""
        changed = [
            {"index": index, "cell": cell, "frame": panel.frame, "fresh": index not in self._sent}
            for index, (cell, panel) in enumerate(self._shown)
            if panel.frame is not self._sent.get(index)
        ]
        self._sent = {index: shown.panel.frame for index, shown in enumerate(self._shown)}
        return changed
