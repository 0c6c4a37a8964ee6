"""A teacher's own notebooks. Their folder is looked at afresh, so a saved edit shows at once."""

import json
import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from html.parser import HTMLParser
from pathlib import Path
from typing import NamedTuple

import mistune

from tutor.course.service.notebooks import is_unedited_copy, read_notebook, with_last_cell
from tutor.questions.model.quiz import Slot, slots_for
from tutor.text.messages import LANGUAGES, RefusedError, tr
from tutor.ui.request import Notebook, Request, Survey

MAX_FILES, MAX_BYTES = 200, 10 * 2**20
_PREFIX = "own-"  # so that no lesson of a later release can take a teacher's slug
_TITLE, _BLURB = 80, 140  # characters
_UNCHECKED = tr("This notebook is still being checked. Try again in a moment.")
_FAILED = tr("This notebook cannot be assigned until all its cells run.")


class CustomLesson(NamedTuple):
    """One of a teacher's notebooks. Only running it tells its language and its quiz."""

    notebook: Notebook
    title: str
    blurb: str
    survey: Survey | None = None  # of the notebook as it is now saved

    def slots(self) -> tuple[Slot, ...]:
        """Those of its first quiz, if it has one. Raises `RefusedError` if that is not known."""
        if self.survey is None:
            raise RefusedError(_UNCHECKED)
        if self.survey.questions:
            with suppress(ValueError):  # a kind that the notebook made up
                return tuple(slots_for(self.survey.kinds, self.survey.questions))
        elif not self.survey.failed:  # a cell that failed may have been the quiz
            return ()
        raise RefusedError(_FAILED)

    def assigned(self, reading: bool) -> Notebook:
        """For an attempt, which takes the place of its first quiz, or else comes at its end."""
        code = f"from tutor.widgets.tutor import closing\nclosing({self.notebook.lang!r})"
        return with_last_cell(self.notebook, code, shows=reading)


class Folder(NamedTuple):
    """What the folder of a teacher's notebooks holds."""

    lessons: dict[str, CustomLesson]  # by slug, in the order of their file names
    problems: list[tuple[str, str]]  # each file that was left out, and why


class _Texts(HTMLParser):
    """The plain text of each element with one of these tags."""

    def __init__(self, *tags: str) -> None:
        super().__init__()
        self._tags, self._open = tags, False
        self.found: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in self._tags:
            self._open = True
            self.found.append("")

    def handle_endtag(self, tag: str) -> None:
        self._open &= tag not in self._tags

    def handle_data(self, data: str) -> None:
        if self._open:
            self.found[-1] += data


def _first_text(html: str, most: int, *tags: str) -> str:
    texts = _Texts(*tags)
    texts.feed(html)
    text = next((" ".join(text.split()) for text in texts.found if text.strip()), "")
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


@lru_cache(maxsize=MAX_FILES)
def _read(path: Path, lang: str, _saved: int, size: int) -> CustomLesson | str | None:
    """The lesson; or why it is unusable; or None for an unedited copy, as `lab` makes."""
    if size > MAX_BYTES:
        return f"it is over {MAX_BYTES >> 20} MB; clear its outputs"
    try:
        notebook = read_notebook(path, lang)
    except OSError as error:
        return f"it cannot be read: {error.strerror}"
    except json.JSONDecodeError as error:
        return f"it is not a notebook: line {error.lineno} is not JSON"
    except (AttributeError, KeyError, TypeError, UnicodeError, RecursionError):
        return "it is not a notebook; save it again from JupyterLab"
    if is_unedited_copy(notebook):
        return None
    prose = (cell for cell in notebook.content["cells"] if cell["cell_type"] == "markdown")
    html = "".join(str(mistune.html(cell["source"])) for cell in prose)
    title = _first_text(html, _TITLE, "h1", "h2", "h3") or path.stem
    return CustomLesson(notebook, title, _first_text(html, _BLURB, "p"))


def _look(path: Path, lang: str) -> CustomLesson | str | None:
    try:
        stat, _ = path.stat(), path.name.encode()
    except UnicodeError:  # as when a zip from Windows is opened on Linux
        return "its name has a letter that cannot be read; rename it"
    except OSError as error:
        return f"it cannot be read: {error.strerror}"
    return _read(path, lang, stat.st_mtime_ns, stat.st_size)


def _slug(stem: str) -> str:
    """A leading number only orders the lessons, so changing it keeps links and assignments."""
    name = re.sub(r"^\d+[\s._-]+(?=\S)", "", stem)
    split = unicodedata.normalize("NFKD", name)
    letters = "".join(c for c in split if not unicodedata.combining(c))
    words = re.findall(r"[a-z0-9]+", letters.lower())
    return _PREFIX + ("-".join(words) or sha256(letters.encode()).hexdigest()[:8])


def _in_order(path: Path) -> list[str | int]:
    parts = re.split(r"(\d+)", path.stem.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]


def _files(folder: Path, lang: str) -> Iterator[tuple[Path, str]]:
    """Each with its likely language: the visitor's first, then those in none, then the others."""
    for name in dict.fromkeys((lang, "", *LANGUAGES)):
        with suppress(OSError):  # there may be no such folder
            for path in sorted((folder / name).iterdir()):
                # Editors and macOS leave hidden copies beside a file.
                if path.suffix.lower() == ".ipynb" and not path.name.startswith((".", "~")):
                    yield path, name or lang


def read_folder(folder: Path, lang: str) -> Folder:
    """What can be told without running anything. Of files with one slug, it takes `lang`'s."""
    found: dict[str, CustomLesson] = {}
    problems, folder = [], folder.resolve()
    for number, (path, its_lang) in enumerate(_files(folder, lang)):
        name = path.relative_to(folder).as_posix().encode(errors="replace").decode()
        if number == MAX_FILES:
            problems.append((name, f"only the first {MAX_FILES} notebooks are read"))
            break
        lesson, slug = _look(path, its_lang), _slug(path.stem)
        twin = found.get(slug)
        if isinstance(lesson, str):
            problems.append((name, lesson))
        elif lesson and twin and twin.notebook.path.parent == path.parent:
            problems.append((name, f"its name is too like {twin.notebook.path.name}"))
        elif lesson:
            found.setdefault(slug, lesson)
    ordered = sorted(found.items(), key=lambda item: _in_order(item[1].notebook.path))
    return Folder(dict(ordered), problems)


def _visitors_folder(request: Request) -> Folder:
    folder = request.host.lessons_folder
    return read_folder(folder, request.lang) if folder else Folder({}, [])


def _surveyed(lesson: CustomLesson, surveys: Mapping[Path, Survey]) -> CustomLesson:
    """A survey from before the last save still tells the language."""
    survey = surveys.get(lesson.notebook.path)
    if survey is None:
        return lesson
    notebook = lesson.notebook._replace(lang=survey.lang or lesson.notebook.lang)
    current = survey if survey.saved == notebook.saved else None
    return lesson._replace(notebook=notebook, survey=current)


def list_custom_lessons(request: Request, wait_s: float = 0) -> Folder:
    """Those saved since they were last surveyed are run, and waited for that long."""
    lessons, problems = _visitors_folder(request)
    surveys = request.host.survey([lesson.notebook for lesson in lessons.values()], wait_s)
    return Folder({slug: _surveyed(each, surveys) for slug, each in lessons.items()}, problems)


def find_custom_lesson(request: Request, slug: str, wait_s: float = 0) -> CustomLesson | None:
    """With `wait_s`, it is surveyed first if it needs to be."""
    lesson = _visitors_folder(request).lessons.get(slug)
    asked = [lesson.notebook] if lesson and wait_s else []
    return lesson and _surveyed(lesson, request.host.survey(asked, wait_s))
