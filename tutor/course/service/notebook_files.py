"""Finds the notebooks under a teacher's folder, and names each by its place there."""

import os
import re
import time
import unicodedata
from collections import deque
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from pathlib import Path, PurePath
from typing import NamedTuple

from tutor.text.messages import LANGUAGES

MAX_FOLDERS = 1000
_PREFIX = "own-"  # so that no lesson of a later release can take a teacher's slug
_NOT_HERS = {"node_modules", "site-packages", "venv"}
_ENVIRONMENT = {"pyvenv.cfg", "conda-meta"}  # what a Python environment holds, whatever its name
_SETTLED_NS = 3 * 10**9  # some disks keep a folder's time only to two seconds


class Place(NamedTuple):
    """Where a notebook is. A folder that is named for a language only tells its language."""

    folders: tuple[str, ...]
    stem: str
    lang: str  # or nothing

    @classmethod
    def of(cls, relative: PurePath) -> "Place":
        parts = relative.parent.parts
        lang = next((part for part in reversed(parts) if part in LANGUAGES), "")
        return cls(tuple(part for part in parts if part not in LANGUAGES), relative.stem, lang)

    @property
    def slug(self) -> str:
        """A file's leading number only orders it, so changing it keeps links and assignments.

        A folder's is part of its name, as in "3 A" and "4 A".
        """
        name = re.sub(r"^\d+[\s._-]+(?=\S)", "", self.stem)
        return _PREFIX + "--".join(map(_in_address, (*self.folders, name)))

    def order(self) -> tuple[list[list[str | int]], list[str | int]]:
        """A folder's own notebooks come before its subfolders', and 2 comes before 10."""
        return [[*_numbered(folder), folder] for folder in self.folders], _numbered(self.stem)


def _unaccented(name: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))


def _in_address(name: str) -> str:
    letters = _unaccented(name)
    words = re.findall(r"[a-z0-9]+", letters.lower())
    return "-".join(words) or sha256(letters.encode(errors="replace")).hexdigest()[:8]


def _numbered(name: str) -> list[str | int]:
    """Text and numbers by turns. It ends with a number, so that more text may follow."""
    parts = re.split(r"(\d+)", _unaccented(name).casefold())
    return [*(int(part) if index % 2 else part for index, part in enumerate(parts)), -1]


class Found(NamedTuple):
    """What a walk through the folder came upon."""

    notebooks: list[Path]
    modules: list[Path]
    unread: Path | None = None  # the first folder past the limit


@lru_cache(maxsize=2 * MAX_FOLDERS)
def _listing(folder: Path, _changed: int) -> tuple[list[Path], list[Path]]:
    """Its folders, and its notebooks and modules. It may also hold ten thousand pictures."""
    with os.scandir(folder) as listed:
        # Editors and macOS leave hidden copies beside a file.
        entries = sorted((e for e in listed if e.name[0] not in ".~"), key=lambda e: e.name)
    folders = [Path(e) for e in entries if os.path.isdir(e)]  # noqa: PTH112
    files = [Path(e) for e in entries if e.name.lower().endswith((".ipynb", ".py"))]
    return [f for f in folders if _is_hers(f)], sorted({*files} - {*folders})


def _is_hers(folder: Path) -> bool:
    if folder.name.startswith("_") or folder.name in _NOT_HERS:
        return False
    return not any(os.path.exists(folder / mark) for mark in _ENVIRONMENT)  # noqa: PTH110


def _leads_back(link: Path, root: Path) -> bool:
    """Following it would list notebooks twice, or those of the folders around the root."""
    target = link.resolve()
    is_language = link.parent == root and link.name in LANGUAGES
    return root.is_relative_to(target) or (target.is_relative_to(root) and not is_language)


def find_files(root: Path) -> Found:
    """Level by level, so that a deep tree of data cannot use up the limit. `root` is resolved."""
    found, waiting, seen = Found([], []), deque([root]), set[tuple[int, int]]()
    while waiting and len(seen) < MAX_FOLDERS:
        folder = waiting.popleft()
        with suppress(OSError):  # it has gone, or it is not ours to read
            stat = folder.stat()
            if folder.is_symlink() and (
                (stat.st_dev, stat.st_ino) in seen or _leads_back(folder, root)
            ):
                continue
            seen.add((stat.st_dev, stat.st_ino or len(seen)))
            settled = time.time_ns() - stat.st_mtime_ns > _SETTLED_NS
            listing = _listing if settled else _listing.__wrapped__
            folders, files = listing(folder, stat.st_mtime_ns)
            waiting += folders
            for file in files:
                (found.modules if file.suffix == ".py" else found.notebooks).append(file)
    return found._replace(unread=waiting[0] if waiting else None)
