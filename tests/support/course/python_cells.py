"""Running a lesson's `jupyter-only` cells in this process, and moving their controls."""

import ast
from contextlib import redirect_stdout
from functools import cache
from io import StringIO
from itertools import product

from ipywidgets import Checkbox, Dropdown, IntSlider

from tests.support.course.lessons import jupyter_cells
from tutor.course.model.lessons import LESSONS
from tutor.widgets import Tutor


def settings(control):
    """Every value of a stock control. A card picker has too many, so it keeps its first."""
    if isinstance(control, Dropdown):
        return control.options
    if isinstance(control, IntSlider):
        return range(control.min, control.max + 1)
    return (False, True) if isinstance(control, Checkbox) else (control.value,)


class Session:
    """A lesson after Run All, so a cell that spoils an earlier one's names is found out."""

    def __init__(self, slug):
        found = jupyter_cells("en", LESSONS[slug].notebook)
        self.sources = {c.id.removeprefix("py-"): c.source for c in found if c.cell_type == "code"}
        self._displayed = []
        self.names = {"tutor": Tutor("en", seed=1), "display": lambda *a: self._displayed.extend(a)}
        self.shown = {cell: self._run(source, self.names) for cell, source in self.sources.items()}

    def _capture(self, action):
        """What it displays, the lines that it prints, and then its result."""
        self._displayed.clear()
        with redirect_stdout(StringIO()) as printed:
            result = action()
        lines = [" ".join(line.split()) for line in printed.getvalue().splitlines()]
        return [*self._displayed, *lines, *([] if result is None else [result])]

    def _run(self, source, names):
        *body, last = ast.parse(source).body
        result = last.value if isinstance(last, ast.Expr) else ast.Constant(None)
        statements = ast.Module(body if isinstance(last, ast.Expr) else [*body, last], [])

        def action():
            exec(compile(statements, "<cell>", "exec"), names)
            return eval(ast.unparse(result), names)

        return self._capture(action)

    def edited(self, cell, old, new, *later):
        """What is shown last when a reader makes that change and runs the cell, then any others."""
        assert old in self.sources[cell]
        names = dict(self.names)
        sources = [self.sources[cell].replace(old, new), *(self.sources[c] for c in later)]
        return [self._run(source, names) for source in sources][-1]

    def call(self, function, *values):
        return self._capture(lambda: self.names[function](*values))

    def states(self, function):
        """What an `interact` shows, for every setting of its controls."""
        controls = self.names[function].widget.kwargs_widgets
        return {
            values if values[1:] else values[0]: self.call(function, *values)
            for values in product(*map(settings, controls))
        }


session = cache(Session)
