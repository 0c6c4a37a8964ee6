"""The package declares whatever it imports."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

from packaging.utils import canonicalize_name

from tests.support.app.serving import ROOT


def imported(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.partition(".")[0]


def test_every_library_that_is_imported_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    declared = {re.match(r"[\w-]+", line)[0] for line in project["dependencies"]}
    modules = {module for path in ROOT.glob("tutor/**/*.py") for module in imported(path)}
    providers = packages_distributions()
    needed = {
        canonicalize_name(providers.get(module, [module])[0])
        for module in modules - {"tutor", *sys.stdlib_module_names}
    }
    assert "tornado" in needed
    assert needed - declared == set()
