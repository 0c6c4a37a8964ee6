"""The folder of a teacher's notebooks. It is looked at afresh, so a saved edit shows at once."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from tutor.course.service.custom_notebook import OwnNotebook, UnusableError, read_own
from tutor.course.service.notebooks import lessons_root, read_notebook
from tutor.text.messages import LANGUAGES
from tutor.ui.page import Notebook
from tutor.ui.request import Request

PREFIX = "own-"  # so that no lesson of a later release can take a teacher's slug
MAX_FILES = 200


class Contents(NamedTuple):
    lessons: dict[str, OwnNotebook]  # by slug, in the order of their file names
    problems: list[tuple[str, str]]  # each file that was left out, and why


def _slug(stem: str) -> str:
    """A leading number only orders the lessons, so changing it keeps links and assignments."""
    name = re.sub(r"^\d+[\s._-]+(?=\S)", "", stem)
    letters = "".join(
        c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c)
    )
    words = re.findall(r"[a-z0-9]+", letters.lower())
    return PREFIX + ("-".join(words) or sha256(letters.encode()).hexdigest()[:8])


def _sources(notebook: Notebook) -> list[str]:
    return [cell["source"] for cell in notebook.content["cells"] if cell["source"].strip()]


@lru_cache(maxsize=MAX_FILES)
def _look(path: Path, lang: str, _version: tuple[int, int]) -> OwnNotebook | str | None:
    """The notebook; or why it is unusable; or None for an unedited copy, as `lab` makes."""
    try:
        own = read_own(path, lang)
    except UnusableError as error:
        return str(error)
    shipped = lessons_root() / path.parent.name / path.name
    copied = shipped.is_file() and _sources(read_notebook(shipped)) == _sources(own.notebook)
    return None if copied else own


def _in_order(path: Path) -> list[str | int]:
    parts = re.split(r"(\d+)", path.stem.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]


class Shelf:
    def __init__(self, folder: Path | None) -> None:
        self._folder = folder.resolve() if folder else None

    def _files(self, folder: Path, lang: str) -> Iterator[Path]:
        """Those in the visitor's language first, then those in none, then the others."""
        for name in dict.fromkeys((lang, "", *LANGUAGES)):
            with suppress(OSError):  # there may be no such folder
                for path in sorted((folder / name).iterdir()):
                    # Editors and macOS leave hidden copies beside a file.
                    if path.suffix.lower() == ".ipynb" and not path.name.startswith((".", "~")):
                        yield path

    def contents(self, lang: str) -> Contents:
        if self._folder is None:
            return Contents({}, [])
        found: dict[str, OwnNotebook] = {}
        problems = []
        for number, path in enumerate(self._files(self._folder, lang)):
            name = path.relative_to(self._folder).as_posix().encode(errors="replace").decode()
            slug = _slug(path.stem)
            if number == MAX_FILES:
                problems.append((name, f"only the first {MAX_FILES} notebooks are read"))
                break
            own = self._own(path, lang)
            twin = found.get(slug)
            if isinstance(own, str):
                problems.append((name, own))
            elif own and twin and twin.notebook.path.parent == path.parent:
                problems.append((name, f"its name is too like {twin.notebook.path.name}"))
            elif own:
                found.setdefault(slug, own)
        ordered = sorted(found.items(), key=lambda item: _in_order(item[1].notebook.path))
        return Contents(dict(ordered), problems)

    def _own(self, path: Path, lang: str) -> OwnNotebook | str | None:
        try:
            stat, _ = path.stat(), path.name.encode()
        except UnicodeError:  # as when a zip from Windows is opened on Linux
            return "its name has a letter that cannot be read; rename it"
        except OSError as error:
            return f"it cannot be read: {error.strerror}"
        home = path.parent.name if path.parent != self._folder else lang
        return _look(path, home, (stat.st_mtime_ns, stat.st_size))


def custom_lessons(request: Request) -> Contents:
    """The teacher's own notebooks, in the visitor's language where there is a choice."""
    return Shelf(request.host.lessons_folder).contents(request.lang)
