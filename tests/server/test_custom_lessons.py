"""A teacher's folder of notebooks: how it is read, served and assigned."""

import json
import os
import shutil
import subprocess
import sys
import unicodedata

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_raw_cell

from tests.classroom.test_pages import student_of, teacher_of
from tests.support.asynchronous import synchronous
from tests.support.classroom import Class
from tests.support.clients import Visitor
from tests.support.serving import TUTOR, Server
from tutor.classroom.assignments.service.assignments import assignments_of
from tutor.course.pages.prose import prose_html
from tutor.course.service.custom_lessons import MAX_FILES, Shelf
from tutor.course.service.custom_notebook import MAX_BYTES
from tutor.course.service.notebooks import copy_lessons
from tutor.study.service.progress import read_progress
from tutor.widgets import Tutor

OPENING = 'from tutor.widgets import Tutor\ntutor = Tutor("es")'
QUIZ = 'tutor.quiz("tantos", questions=2, kinds=["count", "falta_value"])'
INTRO = "# El *envido* de 3.º B &lt;b&gt;\n\nRepaso para el viernes."


def text_of(*code, intro=INTRO):
    cells = [new_markdown_cell(intro), new_raw_cell("-"), *map(new_code_cell, (OPENING, *code))]
    return nbformat.writes(new_notebook(cells=cells))


def save(path, *code, **options):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text_of(*code, **options), encoding="utf-8")


def titles(folder, lang="es"):
    return {slug: own.title for slug, own in Shelf(folder).contents(lang).lessons.items()}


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
    lessons, problems = Shelf(tmp_path).contents("en")
    assert (list(lessons), problems) == (["own-leccion-1"], [])
    own = lessons["own-leccion-1"]
    assert (own.title, own.blurb) == ("El envido de 3.º B <b>", "Repaso para el viernes.")
    assert ([slot.kind for slot in own.slots], own.notebook.lang) == (
        ["count", "falta_value"],
        "es",
    )


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "line 1 is not JSON"),
        ("[1]", "not a notebook"),
        ('{"nbformat": 3, "worksheets": []}', "not a notebook"),
        ('{"cells": [{"source": "x"}]}', "not a notebook"),
        ('{"cells": [7]}', "not a notebook"),
        ("[" * 100_000, "not a notebook"),
        (" " * (MAX_BYTES + 1), "over 10 MB"),
        (text_of('tutor.quiz("envdio")'), "cell 4: unknown lesson 'envdio'"),
        (text_of('tutor.quiz("a", kinds=["cuont"])'), "unknown kind of question 'cuont'"),
        (text_of('tutor.quiz("a", kinds="count")'), "a list, like"),
        (text_of('tutor.quiz("envido", questions=0)'), "from 1 to 100"),
        (text_of('tutor.quiz("envido", questions=n)'), "written out"),
        (text_of('tutor.quiz("envido", 5)'), "must be written like"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_named_with_its_cause_and_spoils_no_other(tmp_path, text, why):
    (tmp_path / "bad.ipynb").write_text(text, encoding="utf-8")
    save(tmp_path / "good.ipynb")
    lessons, ((name, cause),) = Shelf(tmp_path).contents("es")
    assert (list(lessons), name) == (["own-good"], "bad.ipynb")
    assert why in cause


def test_half_a_letter_in_a_notebook_or_its_name_reaches_no_page(tmp_path):
    (tmp_path / "a.ipynb").write_text(text_of(intro="# Hola X").replace("X", r"\ud83d"))
    assert titles(tmp_path) == {"own-a": "Hola ?"}
    if sys.platform == "linux":  # elsewhere, no file can have such a name
        save(tmp_path / os.fsdecode(b"lecci\xf3n.ipynb"))
        lessons, ((name, cause),) = Shelf(tmp_path).contents("es")
        assert (list(lessons), name, "rename" in cause) == (["own-a"], "lecci?n.ipynb", True)
    with pytest.raises(ValueError, match="cannot be called"):
        Tutor("es", seed=0).quiz("a\0", kinds=["count"])


def test_order_languages_twins_and_the_limit(tmp_path):
    for name in ("10 c", "2 b", "es/1 a", "pt/1 a", "en/3 only", "B"):
        save(tmp_path / f"{name}.ipynb", intro=f"# {name}")
    assert list(titles(tmp_path, "pt").values()) == ["pt/1 a", "2 b", "en/3 only", "10 c"]
    assert titles(tmp_path, "en")["own-a"] == "es/1 a"
    assert Shelf(tmp_path).contents("es").problems == [
        ("B.ipynb", "its name is too like 2 b.ipynb")
    ]
    for number in range(MAX_FILES):
        shutil.copyfile(tmp_path / "B.ipynb", tmp_path / f"z{number}.ipynb")
    assert "only the first 200" in Shelf(tmp_path).contents("es").problems[-1][1]


def test_of_the_copies_that_lab_makes_only_the_edited_ones_appear(tmp_path):
    copy_lessons(tmp_path)
    assert titles(tmp_path) == {}
    path = tmp_path / "en" / "02-parda.ipynb"
    path.write_text(path.read_text("utf-8").replace("# Tricks and", "# Our"), "utf-8")
    assert titles(tmp_path) == {"own-parda": "Our pardas"}


def test_pictures_are_put_inside_the_page_but_only_from_the_notebooks_folder(tmp_path):
    intro = "![](attachment:a.png) ![](<mi foto.png>) ![](../out.png) ![](marks.csv)"
    save(tmp_path / "in" / "a.ipynb", intro=intro)
    for name in ("in/mi foto.png", "out.png", "in/marks.csv"):
        (tmp_path / name).write_bytes(b"foto")
    notebook = Shelf(tmp_path / "in").contents("es").lessons["own-a"].notebook
    cell = {**notebook.content["cells"][0], "attachments": {"a.png": {"image/png": "QQ==\n"}}}
    sources = [part.partition('"')[0] for part in prose_html(cell, notebook).split('src="')[1:]]
    png = "data:image/png;base64,"
    assert sources == [f"{png}QQ==", f"{png}Zm90bw==", "../out.png", "marks.csv"]


def test_serve_refuses_what_is_not_a_folder(tmp_path):
    done = subprocess.run([TUTOR, "serve", "--lessons", tmp_path / "no"], capture_output=True)
    assert done.returncode == 2 and b"is not a folder" in done.stderr


@synchronous
async def test_own_lessons_are_in_the_course_and_are_assigned_and_marked(tmp_path):
    folder = tmp_path / "mine"
    save(folder / "1 tantos.ipynb", 'assert open("1 tantos.ipynb")', QUIZ)
    save(folder / "2 lectura.ipynb", "tutor.ladder()", intro="# Lectura")
    (folder / "roto.ipynb").write_text("{")
    with Server.app(tmp_path, "--lessons", folder) as app:
        assert "roto.ipynb is left out: it is not a notebook" in app.log
        save(folder / "3 copia.ipynb", 'tutor.quiz("envido", questions=1)', intro="# Copia")
        guest = Visitor(app.url)
        home = (await guest.fetch("/")).text
        assert "3.º B &lt;b&gt;" in home and 'href="/lessons/own-copia"' in home
        page = await guest.open("/lessons/own-copia")
        await page.press("answer", "27", "own-copia/quiz")
        assert read_progress(app.school().learner(guest.learner_id)).lessons["envido"].answered == 0

        group = Class(app.school())
        teacher, ana = await teacher_of(app, group), await student_of(app, group)
        assert "roto.ipynb is left out" in (await teacher.fetch(group.url)).text
        for slug in ("own-tantos", "own-lectura"):
            assert (await teacher.do(group.url, f"own:{slug}", request=slug)).code == 303
        quiz, reading = sorted(assignments_of(group.room), key=lambda a: a.content.is_reading)

        await ana.do(f"/work/{reading.id}", "start:1")
        page = await ana.open(f"/work/{reading.id}/go")
        assert "Tu docente" in (await page.press("read", activity="work"))["html"]
        await ana.do(f"/work/{quiz.id}", "start:1")
        page = await ana.open(f"/work/{quiz.id}/go")
        assert "Repaso para el viernes" in page.html
        await page.press("answer", "999", "work")
        shutil.rmtree(folder)  # the attempt outlives its notebook
        page = await ana.open(f"/work/{quiz.id}/go")
        await page.press("next", activity="work")
        await page.press("answer", "999", "work")

        attempts = [group.work(group.students[0], given).counted for given in (quiz, reading)]
        assert [[result.credit for result in done.results] for done in attempts] == [[0, 0], [1]]
        assert all(done.finished_at for done in attempts)
        for given in (quiz, reading):
            work = f"{group.url}/work/{given.id}"
            for path in (work, f"{work}/students/{group.students[0].id}", f"{group.url}/marks"):
                assert (await teacher.fetch(path)).code == 200, path
            assert (await ana.fetch(f"/work/{given.id}")).code == 200
    assert "Traceback" not in app.log
