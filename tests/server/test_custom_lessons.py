"""A teacher's folder of notebooks: how it is surveyed, served and assigned."""

import shutil
import subprocess
from html import unescape

from tests.support.app.clients import Visitor
from tests.support.app.serving import TUTOR, Server
from tests.support.asynchronous import synchronous
from tests.support.classroom import Class, student_of, teacher_of
from tests.support.custom_notebooks import QUIZ, save
from tutor.classroom.assignments.model.marks import counted_attempt
from tutor.classroom.assignments.service.assignments import assignments_of
from tutor.study.service.progress import read_progress


async def checked(teacher, group):
    """The class's page, once every notebook has been run."""
    for _ in range(30):
        if "still being checked" not in (page := unescape((await teacher.fetch(group.url)).text)):
            return page
    raise AssertionError("the notebooks were never run")


BAD_QUIZZES = {
    'tutor.quiz("envdio")': "unknown lesson 'envdio'",
    'tutor.quiz("a", kinds=["cuont"])': "unknown kind of question 'cuont'",
    'tutor.quiz("a", kinds="count")': "a list, like",
    'tutor.quiz("envido", questions=0)': "from 1 to 100",
    'tutor.quiz("envido", questions=n)': "name 'n' is not defined",
    'tutor.quiz("envido", 5)': "takes 2 positional arguments",
}


@synchronous
async def test_a_notebook_is_run_once_for_each_save_to_find_its_quizzes(tmp_path):
    folder, runs = tmp_path / "mine", tmp_path / "runs"
    count = f"open({str(runs)!r}, 'a').write('x')"
    save(folder / "good.ipynb", count, 'n = 3\ntutor.quiz("envido", questions=n)', QUIZ)
    save(folder / "bad.ipynb", *BAD_QUIZZES)
    save(folder / "caught.ipynb", 'import ipywidgets\nipywidgets.interact(lambda: tutor.quiz("x"))')
    with Server.app(tmp_path, "--lessons", folder) as app:
        group = Class(app.school())
        teacher = await teacher_of(app, group)
        page = await checked(teacher, group)
        assert (
            "5 questions" in page and [why for why in BAD_QUIZZES.values() if why not in page] == []
        )
        for slug in ("own-bad", "own-caught"):
            assert (await teacher.do(group.url, f"own:{slug}", request="a")).code == 400
        assert assignments_of(group.room) == []
        assert '<span lang="es"><b>El envido' in (await teacher.fetch("/?lang=en")).text
        assert runs.read_text() == "x"
        save(folder / "good.ipynb", count)
        assert "No quiz" in await checked(teacher, group) and runs.read_text() == "xx"


@synchronous
async def test_a_question_drawn_outside_a_function_cannot_be_assigned(tmp_path):
    folder, ask = tmp_path / "mine", 'tutor.number("What is it?", rng.getrandbits(40))'
    save(folder / "loose.ipynb", "import random as rng", ask)
    save(folder / "held.ipynb", f'tutor.quiz("a", questions=[lambda rng: {ask}])')
    with Server.app(tmp_path, "--lessons", folder) as app:
        group = Class(app.school())
        teacher = await teacher_of(app, group)
        assert (await checked(teacher, group)).count("change each time") == 1
        given = [await teacher.do(group.url, f"own:own-{n}", request=n) for n in ("loose", "held")]
        assert [response.code for response in given] == [400, 303]


def test_serve_refuses_what_is_not_a_folder(tmp_path):
    done = subprocess.run([TUTOR, "serve", "--lessons", tmp_path / "no"], capture_output=True)
    assert done.returncode == 2 and b"is not a folder" in done.stderr


@synchronous
async def test_own_lessons_are_in_the_course_and_are_assigned_and_marked(tmp_path):
    folder = tmp_path / "mine"
    save(
        folder / "1 tantos.ipynb", 'assert open("1 tantos.ipynb")', f"%load_ext autoreload\n{QUIZ}"
    )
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
        assert "roto.ipynb is left out" in await checked(teacher, group)
        for slug in ("own-tantos", "own-lectura"):
            assert (await teacher.do(group.url, f"own:{slug}", request=slug)).code == 303
        quiz, reading = sorted(assignments_of(group.room), key=lambda a: a.content.is_reading)
        assert [slot.kind for slot in quiz.content.slots] == ["count", "falta_value"]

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

        attempts = [
            counted_attempt(group.work(group.students[0], given)) for given in (quiz, reading)
        ]
        assert [[result.credit for result in done.results] for done in attempts] == [[0, 0], [1]]
        assert all(done.finished_at for done in attempts)
        for given in (quiz, reading):
            work = f"{group.url}/work/{given.id}"
            for path in (work, f"{work}/students/{group.students[0].id}", f"{group.url}/marks"):
                assert (await teacher.fetch(path)).code == 200, path
            assert (await ana.fetch(f"/work/{given.id}")).code == 200
    assert "Traceback" not in app.log
