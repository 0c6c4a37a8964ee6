"""What a kernel imports after the fork it does not share, so the warm parent must have it all."""

import ast
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from tests.support.app.serving import ROOT

PRELOADED = """
import sys, tutor.widgets.preload
tutor.widgets.preload.preload()
print(*sys.modules)
"""
# These are for the server's own pages, the store's upkeep, PostgreSQL and a formula's colours.
NOT_FOR_EVERY_KERNEL = (
    *("alembic", "argon2", "mistune", "nbformat", "PIL", "sqlalchemy.dialects"),
    *("tutor.store.lending", "tutor.store.postgres"),
)


def late_imports(module):
    source = Path(find_spec(module).origin).read_text(encoding="utf-8")
    if not re.search(r"\n +(from|import) ", source):  # which spares parsing most
        return
    for function in ast.walk(ast.parse(source)):
        for node in ast.walk(function) if isinstance(function, ast.FunctionDef) else ():
            if isinstance(node, ast.ImportFrom | ast.Import):
                yield getattr(node, "module", node.names[0].name)


def test_whatever_the_widgets_import_late_is_preloaded():
    loaded = subprocess.check_output([sys.executable, "-c", PRELOADED], cwd=ROOT, text=True).split()
    ours = [name for name in loaded if name.startswith("tutor.")]
    late = {name for module in ours for name in late_imports(module)}
    assert "tutor.coach.heads_up.analysis" in late
    assert not {name for name in late - {*loaded} if not name.startswith(NOT_FOR_EVERY_KERNEL)}
    assert {"numpy.random", "tutor.topics.odds.explorers.charts"} <= {*loaded}
