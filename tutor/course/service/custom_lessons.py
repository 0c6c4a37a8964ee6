"""A teacher's own notebooks. Their folder is looked at afresh, so a saved edit shows at once."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from html.parser import HTMLParser
from pathlib import Path
from typing import Any, NamedTuple

from tutor.course.model.cell_tags import JUPYTER_ONLY, PRIVATE, has_tag
from tutor.course.service.notebook_files import MAX_FOLDERS, Place, find_files
from tutor.course.service.notebooks import is_unedited_copy, read_notebook, with_last_cell
from tutor.questions.model.draft import Draft
from tutor.questions.model.question import Question, parse_question
from tutor.questions.model.quiz import parse_slot
from tutor.text.messages import LANGUAGES, RefusedError, tr
from tutor.ui.formulas import Formula, Typesetter, split_formulas
from tutor.ui.request import Notebook, Request, Survey

MAX_FILES, MAX_BYTES = 200, 10 * 2**20
MAX_ASKED = 200  # questions in all, in one that is assigned
_TITLE, _BLURB = 80, 140  # characters
_UNCHECKED = tr("This notebook is still being checked. Try again in a moment.")
_FAILED = tr("This notebook cannot be assigned until all its cells run.")
_NO_QUESTION = tr("This notebook cannot be assigned yet: {problem}")
_UNSTEADY = tr(
    "This notebook cannot be assigned: its questions change each time that it runs. "
    "Draw random values in a function of rng, and list that function in the quiz."
)
_TOO_MANY = tr("This notebook cannot be assigned: it has over {n} questions.")


class CustomLesson(NamedTuple):
    """One of a teacher's notebooks. Only running it tells its language and its quizzes."""

    notebook: Notebook
    title: str
    blurb: str
    survey: Survey | None = None  # of the notebook as it is now saved
    folder: str = ""  # the subfolders that it is in, as a heading

    def _surveyed_quizzes(self) -> Sequence[Mapping[str, Any]]:
        if self.survey is None:
            raise RefusedError(_UNCHECKED)
        if self.survey.failed:  # the cell may have had a quiz
            raise RefusedError(_FAILED)
        if self.survey.problem:
            raise RefusedError(_NO_QUESTION.given(problem=self.survey.problem))
        if self.survey.unsteady:
            raise RefusedError(_UNSTEADY)
        if sum(len(quiz["slots"]) for quiz in self.survey.quizzes) > MAX_ASKED:
            raise RefusedError(_TOO_MANY.given(n=MAX_ASKED))
        return self.survey.quizzes

    def quizzes(self) -> list[Draft]:
        """In order, with its questions alone. Raises `RefusedError` if it cannot be assigned."""
        found = self._surveyed_quizzes()
        return [Draft(quiz["name"], tuple(map(parse_slot, quiz["slots"]))) for quiz in found]

    def variants(self) -> dict[int, list[Question]]:
        """What each of its functions gave, by its place among all the notebook's questions."""
        found, before = dict[int, list[Question]](), 0
        for quiz in self._surveyed_quizzes():
            found |= {before + at: [*map(parse_question, drawn)] for at, drawn in quiz["variants"]}
            before += len(quiz["slots"])
        return found

    def assigned(self, reading: bool) -> Notebook:
        """For an attempt. A last cell shows what has no place among its own."""
        code = f"from tutor.widgets.served_notebook import closing\nclosing({self.notebook.lang!r})"
        return with_last_cell(self.notebook, code, shows=reading)


class Folder(NamedTuple):
    """What the folder of a teacher's notebooks holds."""

    lessons: dict[str, CustomLesson]  # by slug, in the order of their folders' and files' names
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


def _title_and_blurb(notebook: Notebook) -> tuple[str, str]:
    """Its first heading and paragraph, as plain text."""
    import mistune  # the static site has no teachers' notebooks, and goes without

    title, blurb, typesetter = "", "", Typesetter(macros=True)

    def plain(part: str | Formula) -> str:
        if isinstance(part, str):
            return part
        return "".join(f"&#{ord(letter)};" for letter in typesetter.as_words(part))

    for cell in notebook.content["cells"]:
        if cell["cell_type"] == "markdown" and not has_tag(cell, JUPYTER_ONLY):
            source = "".join(map(plain, split_formulas(cell["source"], markdown=True)))
            html = str(mistune.html(source))
            title = title or _first_text(html, _TITLE, "h1", "h2", "h3")
            blurb = blurb or _first_text(html, _BLURB, "p")
        if title and blurb:
            break
    return title or notebook.path.stem, blurb


def _other_language(notebook: Notebook) -> str | None:
    """That of its code, unless it is Python. The name of its kernel does not matter."""
    match notebook.content["metadata"]:
        case {"kernelspec": {"language": str(name)}} | {"language_info": {"name": str(name)}}:
            code = any(c["cell_type"] == "code" and c["source"] for c in notebook.content["cells"])
            return name if code and name and "python" not in name.lower() else None
    return None


@lru_cache(maxsize=2 * MAX_FILES)
def _read(path: Path, _saved: int, size: int) -> CustomLesson | str | None:
    """The lesson; or why it is unusable; or None if it is private, or as `lab` copied it."""
    if size > MAX_BYTES:
        return f"it is over {MAX_BYTES >> 20} MB; clear its outputs"
    try:
        notebook = read_notebook(path)
    except OSError as error:
        return f"it cannot be read: {error.strerror}"
    except json.JSONDecodeError as error:
        return f"it is not a notebook: line {error.lineno} is not JSON"
    except (AttributeError, LookupError, TypeError, ValueError, RecursionError):
        return "it is not a notebook; save it again from JupyterLab"
    if any(has_tag(c, PRIVATE) for c in notebook.content["cells"]) or is_unedited_copy(notebook):
        return None
    if language := _other_language(notebook):
        return f"its code is {language[:20]!r}, and only Python is run"
    return CustomLesson(notebook, *_title_and_blurb(notebook))


def _look(path: Path) -> CustomLesson | str | None:
    try:
        stat, _ = path.stat(), str(path).encode()
    except UnicodeError:  # as when a zip from Windows is opened on Linux
        return "its name has a letter that cannot be read; rename it"
    except OSError as error:
        return f"it cannot be read: {error.strerror}"
    return _read(path, stat.st_mtime_ns, stat.st_size)


def is_lesson(path: Path) -> bool:
    """Whether the file is a notebook of the teacher's that can be served."""
    return isinstance(_look(path), CustomLesson)


def _name(path: Path, root: Path) -> str:
    return path.relative_to(root).as_posix().encode(errors="replace").decode()


def read_folder(folder: Path, lang: str) -> Folder:
    """What can be told without running anything.

    Of files with one slug, it takes `lang`'s, else the one in no language's folder, else another.
    """
    root = folder.resolve()
    files, preferred = find_files(root), (lang, "", *LANGUAGES)
    places = {path: Place.of(path.relative_to(root)) for path in files.notebooks}
    paths = sorted(places, key=lambda p: (len(places[p].folders), preferred.index(places[p].lang)))
    found: dict[str, CustomLesson] = {}
    taken: dict[tuple[str, str], Path] = {}
    problems = []
    for path in paths[:MAX_FILES]:
        lesson, place = _look(path), places[path]
        if isinstance(lesson, str):
            problems.append((_name(path, root), lesson))
        elif lesson and (twin := taken.setdefault((place.slug, place.lang), path)) != path:
            like = twin.name if twin.parent == path.parent else _name(twin, root)
            problems.append((_name(path, root), f"its name is too like {like}"))
        elif lesson:
            notebook = lesson.notebook._replace(lang=place.lang or lang, root=root)
            within = " / ".join(place.folders)
            found.setdefault(place.slug, lesson._replace(notebook=notebook, folder=within))
    if paths[MAX_FILES:]:
        why = f"only the first {MAX_FILES} notebooks are read"
        problems.append((_name(paths[MAX_FILES], root), why))
    if files.unread:
        why = f"only the first {MAX_FOLDERS} folders are read; begin a data folder's name with _"
        problems.append((_name(files.unread, root), why))
    ordered = sorted(found.items(), key=lambda item: places[item[1].notebook.path].order())
    return Folder(dict(ordered), problems)


def by_folder(lessons: Mapping[str, CustomLesson]) -> dict[str, dict[str, CustomLesson]]:
    """The lessons under the name of each subfolder. Those of the folder itself are under ""."""
    groups: dict[str, dict[str, CustomLesson]] = {}
    for slug, lesson in lessons.items():
        groups.setdefault(lesson.folder, {})[slug] = lesson
    return groups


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
