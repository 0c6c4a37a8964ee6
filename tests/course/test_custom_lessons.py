"""A teacher's folder of notebooks: what is told of it without running it."""

import json
import os
import shutil
import sys
import unicodedata

import nbformat
import pytest
from nbformat import v3
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tests.support.custom_notebooks import INTRO, QUIZ, save, text_of
from tutor.course.service.custom_lessons import MAX_BYTES, MAX_FILES, by_folder, read_folder
from tutor.course.service.notebook_files import MAX_FOLDERS
from tutor.course.service.notebooks import copy_lessons, lessons_root
from tutor.widgets import Tutor


def titles(folder, lang="es"):
    return {slug: own.title for slug, own in read_folder(folder, lang).lessons.items()}


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("Lección 1.ipynb", text_of(QUIZ).encode()),
        ("03 - LECCIÓN_1.IPYNB", text_of(QUIZ).replace("\n", "\r\n").encode("utf-8-sig")),
        (unicodedata.normalize("NFD", "Lección 1.ipynb"), text_of(QUIZ).encode("utf-16")),
        ("lección 1.ipynb", json.dumps(json.loads(text_of("%time 1", f"x = 1\n{QUIZ}"))).encode()),
        ("lección 1.ipynb", text_of(QUIZ, intro=INTRO.replace("# ", "#\xa0")).encode()),
    ],
    ids=["plain", "windows", "utf-16", "magic", "hard space"],
)
def test_a_notebook_reads_alike_however_it_was_saved(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    (tmp_path / f"._{name}").write_bytes(b"\0\5")
    (tmp_path / "notes.txt").write_text("not a notebook")
    save(tmp_path / ".ipynb_checkpoints" / "old.ipynb")
    lessons, problems = read_folder(tmp_path, "en")
    assert (list(lessons), problems) == (["own-leccion-1"], [])
    own = lessons["own-leccion-1"]
    assert (own.title, own.blurb) == ("El envido de 3.º B <b>", "Repaso para el viernes.")
    assert any("".join(cell["source"]).endswith(QUIZ) for cell in own.notebook.content["cells"])


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "line 1 is not JSON"),
        ("[1]", "not a notebook"),
        ('{"nbformat": 3, "worksheets": 7}', "not a notebook"),
        ('{"cells": [{"source": "x"}]}', "not a notebook"),
        ('{"cells": [7]}', "not a notebook"),
        ("[" * 100_000, "not a notebook"),
        (" " * (MAX_BYTES + 1), "over 10 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_named_with_its_cause_and_spoils_no_other(tmp_path, text, why):
    (tmp_path / "bad.ipynb").write_text(text, encoding="utf-8")
    save(tmp_path / "good.ipynb")
    lessons, ((name, cause),) = read_folder(tmp_path, "es")
    assert (list(lessons), name) == (["own-good"], "bad.ipynb")
    assert why in cause


def test_half_a_letter_in_a_notebook_or_its_name_reaches_no_page(tmp_path):
    (tmp_path / "a.ipynb").write_text(text_of(intro="# Hola X").replace("X", r"\ud83d"))
    assert titles(tmp_path) == {"own-a": "Hola ?"}
    if sys.platform == "linux":  # elsewhere, no file can have such a name
        save(tmp_path / os.fsdecode(b"lecci\xf3n.ipynb"))
        lessons, ((name, cause),) = read_folder(tmp_path, "es")
        assert (list(lessons), name, "rename" in cause) == (["own-a"], "lecci?n.ipynb", True)
    with pytest.raises(ValueError, match="cannot be called"):
        Tutor("es", seed=0).quiz("a\0", kinds=["count"])


def test_order_languages_twins_and_the_limit(tmp_path):
    for name in ("10 c", "2 b", "es/1 a", "pt/1 a", "en/3 only", "B"):
        save(tmp_path / f"{name}.ipynb", intro=f"# {name}")
    assert list(titles(tmp_path, "pt").values()) == ["pt/1 a", "2 b", "en/3 only", "10 c"]
    assert titles(tmp_path, "en")["own-a"] == "es/1 a"
    assert read_folder(tmp_path, "es").problems == [("B.ipynb", "its name is too like 2 b.ipynb")]
    for number in range(MAX_FILES):
        shutil.copyfile(tmp_path / "B.ipynb", tmp_path / f"z{number}.ipynb")
    assert "only the first 200" in read_folder(tmp_path, "es").problems[-1][1]


def test_of_the_copies_that_lab_makes_only_the_edited_ones_appear(tmp_path):
    copy_lessons(tmp_path)
    assert titles(tmp_path) == {}
    path = tmp_path / "en" / "02-parda.ipynb"
    path.write_text(path.read_text("utf-8").replace("# Tricks and", "# Our"), "utf-8")
    assert titles(tmp_path) == {"own-parda": "Our pardas"}


def test_a_copy_that_an_earlier_release_made_appears_only_once_it_is_edited(tmp_path):
    opening = 'from tutor.widgets import Tutor\n\ntutor = Tutor("es")'
    prose = new_markdown_cell("# Práctica\n\nUn partido contra la compu, con pistas.")
    cells = [prose, new_code_cell(opening), new_code_cell("tutor.practice()")]
    (tmp_path / "es").mkdir()
    nbformat.write(new_notebook(cells=cells), tmp_path / "es" / "practice.ipynb")
    assert read_folder(tmp_path, "es") == ({}, [])
    prose.source += " Juguen dos."
    nbformat.write(new_notebook(cells=cells), tmp_path / "es" / "practice.ipynb")
    assert titles(tmp_path) == {"own-practice": "Práctica"}


def test_subfolders_are_listed_in_order_and_languages_may_be_at_any_level(tmp_path):
    names = ["z", "3 A/1 b", "3 A/2 a", "3 A/Más/a", "Unidad 2/pt/a", "es/Unidad 10/a"]
    hidden = ["_borrador/a", ".ipynb_checkpoints/a", "py/lib/a", "node_modules/a"]
    for name in (*names, *hidden, "es/Unidad 2/a", "unidad-10/es/a"):
        save(tmp_path / f"{name}.ipynb", intro=f"# {name}")
    (tmp_path / "py" / "pyvenv.cfg").touch()
    lessons, problems = read_folder(tmp_path, "pt")
    assert [own.title for own in lessons.values()] == names
    assert list(by_folder(lessons)) == ["", "3 A", "3 A / Más", "Unidad 2", "Unidad 10"]
    assert list(lessons)[:4] == ["own-z", "own-3-a--b", "own-3-a--a", "own-3-a--mas--a"]
    assert problems == [("unidad-10/es/a.ipynb", "its name is too like es/Unidad 10/a.ipynb")]


@pytest.mark.skipif(sys.platform == "win32", reason="a symbolic link takes a privilege there")
def test_a_linked_folder_is_followed_once_and_never_back(tmp_path):
    for name in ("mine/u/a", "shared/b", "private"):
        save(tmp_path / f"{name}.ipynb")
    links = {"alias": "u", "up": "..", "loop": "loop", "s": "../shared", "s/again": "."}
    for name, target in links.items():
        (tmp_path / "mine" / name).symlink_to(target)
    assert list(titles(tmp_path / "mine")) == ["own-s--b", "own-u--a"]


def test_a_folder_that_is_remembered_is_read_again_when_it_changes(tmp_path):
    save(tmp_path / "a.ipynb")
    os.utime(tmp_path, (0, 0))
    assert list(titles(tmp_path)) == ["own-a"]
    save(tmp_path / "b.ipynb")
    assert list(titles(tmp_path)) == ["own-a", "own-b"]
    for number in range(MAX_FOLDERS):
        (tmp_path / f"d{number}").mkdir()
    assert [name for name, _ in read_folder(tmp_path, "es").problems] == ["d999"]


def test_a_private_notebook_is_not_listed_and_one_in_r_is_refused(tmp_path):
    marks = new_notebook(cells=[new_code_cell("1"), new_code_cell(metadata={"tags": ["private"]})])
    nbformat.write(marks, tmp_path / "marks.ipynb")
    for language in ("R", "python"):
        kernel = {"name": "other", "display_name": "Other", "language": language}
        notebook = new_notebook(cells=[new_code_cell("1")], metadata={"kernelspec": kernel})
        nbformat.write(notebook, tmp_path / f"{language}.ipynb")
    lessons, ((name, cause),) = read_folder(tmp_path, "es")
    assert (list(lessons), name, "Python" in cause) == (["own-python"], "R.ipynb", True)


def test_an_old_or_a_bare_notebook_is_read(tmp_path):
    cells = [v3.new_heading_cell("Vieja", level=1), v3.new_code_cell("x = 1")]
    old = v3.new_notebook(worksheets=[v3.new_worksheet(cells=cells)])
    nbformat.write(old, tmp_path / "old.ipynb", version=3)
    raw = {"cell_type": "raw", "source": "# Clave"}
    html = {"cell_type": "raw", "source": "<h1>Cruda</h1>", "metadata": {"format": "text/html"}}
    cells = [{"cell_type": "code", "outputs": None, "metadata": None}, raw, html]
    (tmp_path / "bare.ipynb").write_text(json.dumps({"cells": cells}))
    assert titles(tmp_path) == {"own-bare": "Cruda", "own-old": "Vieja"}


def test_a_title_and_a_summary_read_their_formulas_as_text(tmp_path):
    intro = r"$\def\p{\frac{3}{40}}$" + "\n\n# Sale $\\p$\n\nSi $a_1<b_1$, son $500 y $300."
    save(tmp_path / "a.ipynb", intro=intro)
    own = read_folder(tmp_path, "es").lessons["own-a"]
    assert (own.title, own.blurb) == ("Sale 3/40", "Si a₁ < b₁, son $500 y $300.")


def test_a_title_may_be_written_in_html(tmp_path):
    save(tmp_path / "a.ipynb", intro='<h2 style="color: red">Los <i>tantos</i></h2>')
    assert titles(tmp_path) == {"own-a": "Los tantos"}


def test_copying_the_lessons_overwrites_nothing(tmp_path):
    shipped = len([*lessons_root().rglob("*.ipynb")])
    assert copy_lessons(tmp_path) == (shipped, 0)
    mine = tmp_path / "es" / "03-envido.ipynb"
    mine.write_text("my changes")
    (tmp_path / "en" / "02-parda.ipynb").unlink()
    assert copy_lessons(tmp_path) == (1, shipped - 1)
    assert mine.read_text() == "my changes"
    assert "es/start.ipynb" in (tmp_path / "README.md").read_text("utf-8")
