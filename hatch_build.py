"""Compiles the catalogues whenever a wheel is built, an editable one included."""

from pathlib import Path
from runpy import run_path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileCatalogues(BuildHookInterface):
    def initialize(self, version, build_data):
        run_path(str(Path(self.root, "scripts", "compile_catalogues.py")), run_name="__main__")
