"""A teacher's folder of notebooks: what is told of it without running it."""

import json
import os
import shutil
import sys
import unicodedata

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tests.support.custom_notebooks import INTRO, QUIZ, save, text_of
from tutor.course.service.custom_lessons import MAX_BYTES, MAX_FILES, read_folder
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
    assert "tutor.practice()" in (tmp_path / "README.md").read_text("utf-8")
