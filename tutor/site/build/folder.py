"""Building the site, and putting it in a folder in place of any earlier build."""

import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from tutor.site.build.downloads import BuildError
from tutor.site.build.lessons import slim_lessons
from tutor.site.build.offline import SHELL, write_offline
from tutor.site.build.pages import html_files
from tutor.site.build.runtime import write_runtime
from tutor.site.device.store import EMPTY_STORE, make_empty_store
from tutor.ui.assets import all_assets, version
from tutor.ui.formulas.font import math_font

Progress = Callable[[str, float], None]  # what is being done, and the share of it all that is done
_RUNTIME_SHARE = 0.9


def _write(folder: Path, name: str, content: bytes) -> None:
    path = folder / name.lstrip("/")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def _build(folder: Path, scratch: Path, progress: Progress) -> None:
    progress("Drawing the lessons", 0)
    packed = slim_lessons()
    packed[f"tutor/site/device/{EMPTY_STORE.name}"] = make_empty_store(scratch / EMPTY_STORE.name)
    python = write_runtime(folder, packed, lambda task, done: progress(task, done * _RUNTIME_SHARE))
    progress("Drawing the pages", _RUNTIME_SHARE)
    for name, text in (*html_files(scratch, python), *all_assets().items()):
        _write(folder, name, text.encode())
    if any(b"<math" in content for content in packed.values()):
        _write(folder, f"assets/{version()}/math.woff", math_font())
    write_offline(folder)


def build_site(folder: Path, progress: Progress = lambda task, done: None) -> None:
    """Raises `BuildError`, and then has changed nothing. Other files in the folder are left."""
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        (built := Path(scratch, "site")).mkdir()
        _build(built, Path(scratch), progress)
        taken = sorted(path.name for path in built.iterdir() if (folder / path.name).exists())
        if taken and not (folder / SHELL).exists():
            raise BuildError(f"{folder} is not a site, and has its own {taken[0]}: name another")
        for path in (folder / name for name in taken if name != SHELL):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        shutil.copytree(built, folder, copy_function=shutil.copyfile, dirs_exist_ok=True)
    progress("Done", 1)
