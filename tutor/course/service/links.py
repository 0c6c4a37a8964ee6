"""Where a notebook's links to the files around it lead when it is served.

Pictures, sound, video and PDFs are served. Each one's address holds a digest of it, so only a
reader who has been shown it can ask for it. Notebooks, modules and data are never served.
"""

import mimetypes
import os
import unicodedata
from contextlib import suppress
from functools import cached_property, lru_cache
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from tutor.course.model.lessons import LESSONS
from tutor.course.model.workshops import WORKSHOPS
from tutor.course.service.custom_lessons import CustomLesson, is_lesson, read_folder
from tutor.course.service.notebook_files import Place
from tutor.ui.request import Notebook

_OURS = {
    "start.ipynb": "/",
    **{chapter.notebook: f"/lessons/{slug}" for slug, chapter in LESSONS.items()},
    **{f"{name}.ipynb": f"/workshops/{name}" for name in WORKSHOPS},
}
_SERVED = ("image/", "audio/", "video/", "application/pdf")
_DIGESTED = 2**20  # bytes, with the size: a film is not read whole

for _type, _suffix in (("image/webp", ".webp"), ("audio/ogg", ".ogg"), ("audio/mp4", ".m4a")):
    mimetypes.add_type(_type, _suffix)  # not every system knows them


@lru_cache(maxsize=2000)
def _digest(path: Path, _changed: int, size: int) -> str:
    with path.open("rb") as file:
        return sha256(b"%d %b" % (size, file.read(_DIGESTED))).hexdigest()[:32]


def file_digest(root: Path, name: str) -> str | None:
    """None unless it is under the root, and of a kind that is served."""
    with suppress(OSError, ValueError, RuntimeError):  # the last is a loop of symbolic links
        path = Path(os.path.normpath(root / name))
        if path.is_relative_to(root) and path.is_file():
            kind, stat = mimetypes.guess_type(path.resolve())[0] or "", path.stat()
            if kind.startswith(_SERVED):
                return _digest(path, stat.st_mtime_ns, stat.st_size)
    return None


def is_relative(address: str) -> bool:
    """Whether it names a file beside the notebook, and not a site or a place in the app."""
    return bool(address) and address[0] not in "/#?" and ":" not in address.split("/")[0]


class Links:
    """The addresses of what one notebook names."""

    def __init__(self, notebook: Notebook) -> None:
        self._notebook, self._root = notebook, notebook.root

    @cached_property
    def _lessons(self) -> dict[str, CustomLesson]:
        return read_folder(self._root, self._notebook.lang).lessons if self._root else {}

    def address(self, relative: str) -> str | None:
        """None if nothing is served for it."""
        parts = urlsplit("./" + relative.replace("\\", "/"))
        name = unquote(parts.path)
        # A Mac may have saved the name's accents apart from their letters.
        forms = (name, unicodedata.normalize("NFC", name), unicodedata.normalize("NFD", name))
        paths = [Path(os.path.normpath(self._notebook.path.parent / form)) for form in forms]
        path = next(filter(os.path.exists, paths), paths[0])
        found = self._page(path) if path.suffix.lower() == ".ipynb" else self._file(path)
        return found and found + (f"#{parts.fragment}" if parts.fragment else "")

    def _file(self, path: Path) -> str | None:
        if not (self._root and path.is_relative_to(self._root)):
            return None
        name = path.relative_to(self._root).as_posix()
        digest = file_digest(self._root, name)
        return digest and f"/files/{digest}/{quote(name)}"

    def _page(self, path: Path) -> str | None:
        """A copy of ours that is not listed as the teacher's leads to ours."""
        inside = self._root and path.is_relative_to(self._root)
        place = Place.of(path.relative_to(self._root) if self._root and inside else path)
        found = f"/lessons/{place.slug}" if inside and self._is_listed(path, place) else None
        found = found or _OURS.get(path.name)
        translated = inside and place.lang not in ("", self._notebook.lang)
        return found and found + (f"?lang={place.lang}" if translated else "")

    def _is_listed(self, path: Path, place: Place) -> bool:
        listed = self._lessons.get(place.slug)
        if listed is None or not os.path.exists(path):  # noqa: PTH110
            return listed is not None  # its number, or a capital, may have changed
        other = listed.notebook.path
        return other == path or (other.parent != path.parent and is_lesson(path))
