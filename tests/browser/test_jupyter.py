"""The same notebooks outside our own server, and a teacher's way from JupyterLab to her class."""

import json
import re
from contextlib import contextmanager

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.support.app.browsing import DESKTOP, awake, check_page, new_context, press
from tests.support.app.serving import BIN, ROOT, TUTOR, Server, free_port, wait_until
from tests.support.classroom import PASSWORD

HER_CELL = r"""%load_ext autoreload
flor = tutor.number(r"What is $\frac{480}{9880}$?", answer=0.0486, tolerance=0.002)
tutor.quiz("flor", questions=[flor])"""


@pytest.fixture
def page(browser):
    """Jupyter's own pages have console noise and CDN links that are not ours to answer for."""
    context = new_context(browser, **DESKTOP)
    context.route(lambda url: "//127.0.0.1" not in url, lambda route: route.abort())
    yield context.new_page()
    context.close()


def answer_in_spanish(page):
    drill = page.locator(".tt-quiz").first
    expect(drill).to_contain_text("¿Quién sale ahora?")
    expect(page.locator("#tt-card-1e")).to_have_count(1)
    expect(drill.locator(".tt-felt")).to_have_css("background-color", "rgb(23, 87, 59)")
    press(drill.get_by_role("button", name="Tu rival"))
    expect(drill.locator(".tt-feedback")).to_be_visible()
    drill.locator("[data-act=next]").press("Enter")
    expect(drill.locator(".tt-feedback")).to_have_count(0)


@pytest.mark.slow
def test_plain_voila(page, tmp_path, own_data):
    notebook = ROOT / "lessons" / "es" / "02-parda.ipynb"
    options = ["--no-browser", "--Voila.ip=127.0.0.1", f"--port={free_port()}"]
    with Server([BIN / "voila", notebook, *options], tmp_path) as voila:
        page.goto(voila.url)
        answer_in_spanish(page)
        quiz = page.locator(".tt:has(.tt-progress)")
        press(quiz.locator("button[data-act=answer]"))
        page.reload()
        expect(quiz.locator(".tt-feedback")).to_be_visible()  # saved, for the local learner


@contextmanager
def jupyterlab(page, folder):
    """`truco-tutor lab mine`, in that folder."""
    config = {
        "ServerApp": {"allow_root": True, "ip": "127.0.0.1", "port": free_port()},
        "LabApp": {"open_browser": False, "expose_app_in_browser": True, "news_url": None},
        "IdentityProvider": {"token": "test"},
    }
    (folder / "jupyter_server_config.json").write_text(json.dumps(config))
    (folder / "jupyter_lab_config.json").write_text(json.dumps(config))
    env = {"JUPYTER_CONFIG_DIR": str(folder)}
    with Server([TUTOR, "lab", "mine", "--lang", "en"], folder, env) as lab:
        wait_until(lambda: "Control-C" in lab.log)
        page.set_viewport_size({"width": 1280, "height": 9000})  # it draws only what is in view
        yield lab


def command(page, name):
    page.evaluate("name => jupyterapp.commands.execute(name).then(() => null)", name)


def test_in_jupyterlab_a_lesson_runs_and_a_label_observes_its_picker(page, tmp_path, own_data):
    with jupyterlab(page, tmp_path) as lab:
        assert f"{len(list(ROOT.glob('lessons/**/*.ipynb')))} notebooks copied" in lab.log
        page.goto(f"{lab.url}/lab/tree/es/03-envido.ipynb?token=test")
        expect(page.get_by_text("| Idle")).to_be_visible()
        saved = page.locator(".jp-OutputArea").get_by_alt_text("5 de espadas, 2 de espadas")
        wait_until(lambda: saved.evaluate("picture => picture.naturalWidth"))

        command(page, "notebook:run-all-cells")
        # Widgets are drawn after their cells have run, and each moves those below it.
        shown = page.locator(".jp-CodeCell", has_text=re.compile(r"tutor\.\w+\("))
        expect(shown.filter(has_not=page.locator(".tt[lang]"))).to_have_count(0)
        cell = page.locator(".jp-CodeCell", has_text="tutor.picker")
        count = cell.locator(".widget-label")
        expect(count).to_have_text("envido: 33")
        expect(cell.locator(".tt-felt")).to_have_css("background-color", "rgb(23, 87, 59)")
        press(cell.get_by_role("button", name="7 de oros"))
        expect(cell.locator(".tt")).to_contain_text("Elegí 1 carta más")
        expect(count).to_have_text("envido: 33")
        press(cell.get_by_role("button", name="2 de oros"))
        expect(count).to_have_text("envido: 28")

        falta = page.locator(".jp-CodeCell", has_text="tutor.falta()")
        falta.get_by_role("slider").first.press("ArrowRight")  # a key of JupyterLab's own
        expect(falta.locator(".tt-tally b").first).to_have_text("11")


def click(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()
    awake(page)


def retype(page, cell, text):
    cell.locator(".cm-content").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(text)


def make_class(teacher):
    """Returns the codes on the students' slips."""
    teacher.get_by_label("User name").fill("marta")
    teacher.get_by_label("New password").fill(PASSWORD)
    teacher.get_by_label("The same again").fill(PASSWORD)
    click(teacher, "Create the account")
    teacher.get_by_label("Name of the class").fill("3B")
    click(teacher, "Create the class")
    teacher.locator("textarea").fill("Ana Acuña\nBeto Bó\nCora Cruz")
    click(teacher, "Preview")
    click(teacher, "Add 3 students")
    click(teacher, "Print the slips", "link")
    expect(teacher.locator(".tt-slip")).to_have_count(3)
    codes = re.findall(r"Long code: (\S+)", teacher.inner_text("main"))
    teacher.goto(teacher.url.rpartition("/")[0])
    return codes


def type_answer(quiz, text):
    quiz.get_by_role("textbox").fill(text)
    press(quiz.locator("[type=submit]"))


def sit(student, choice, ancho, flor):
    """The third is answered rightly, whatever its values, and no envido counts 19."""
    first, second = (student.locator(".tt-quiz").nth(n) for n in (0, 1))
    press(first.get_by_role("button", name=choice))
    type_answer(first, ancho)
    check_page(student)
    type_answer(first, re.search(r"(\d+) beat yours", first.inner_text())[1] + "/37")
    type_answer(first, "19")
    expect(second.locator("mfrac").first).to_have_text("4809880")
    type_answer(second, flor)
    check_page(student)


@pytest.mark.slow
def test_a_teacher_writes_and_assigns_a_lesson_and_has_the_answers_in_pandas(
    page, visit, tmp_path, own_data
):
    mine, serving = tmp_path / "mine", tmp_path / "serving"
    serving.mkdir()
    with jupyterlab(page, tmp_path) as lab, Server.app(serving, "--lessons", mine) as app:
        # The starter opens by itself. She adds a quiz of her own, tries it, and saves.
        page.goto(f"{lab.url}/?token=test")
        expect(page.get_by_text("| Idle")).to_be_visible()
        page.locator(".jp-CodeCell", has_text='tutor.quiz("start"').locator(".cm-content").click()
        command(page, "notebook:insert-cell-below")
        retype(page, page.locator(".jp-CodeCell").last, HER_CELL)
        command(page, "notebook:run-all-cells")
        hers = page.locator(".jp-CodeCell").last.locator(".tt-quiz")
        type_answer(hers, "5%")
        expect(hers.locator(".tt-feedback.tt-right")).to_be_visible()
        command(page, "docmanager:save")

        teacher = visit(app.url + re.search(r"/teacher/register/\S+", app.log)[0], DESKTOP)
        codes = make_class(teacher)
        click(teacher, "Assign lesson: What are the odds?")
        expect(teacher.locator(".tt-seat.tt-not_started")).to_have_count(3)

        ana, beto, cora = (visit(f"{app.url}/join#{code.replace('-', '')}") for code in codes)
        for student in (ana, beto, cora):
            click(student, "Join")
            student.locator(".tt-task", has_text="What are the odds?").click()
            click(student, "Start")
        assert "480 are a flor" not in ana.content() and "0.0486" not in ana.content()
        sit(ana, "a flor", "7,5%", "0,05")
        sit(beto, "33 for envido", "1/40", "1/20")
        states = teacher.locator(".tt-seat .tt-state")
        expect(states).to_contain_text(["Done", "Done", "Working"])

        # Both quizzes count, and Cora, who answered nothing, has the lowest mark of the scale.
        teacher.get_by_text("Close it now").first.click()
        click(teacher, "Yes: Close it now")
        expect(teacher.locator(".tt-seat .tt-figure")).to_have_text(["8", "4", "1"])
        check_page(teacher)
        with teacher.expect_download() as download:
            teacher.get_by_role("link", name="Answers for analysis").click()
        download.value.save_as(file := mine / "en" / "workshops" / "3B.csv")
        answers = pd.read_csv(file)
        assert answers.groupby("item").correct.sum().tolist() == [1, 1, 2, 0, 2]
        assert answers.answer[answers["item"] == 5].tolist() == ["0,05", "1/20"]

        # The workshop reads her file, and her copy of it is no page for the class.
        page.goto(f"{lab.url}/lab/tree/en/workshops/answers.ipynb")
        notebook = page.locator(".jp-NotebookPanel:visible")
        reading = notebook.locator(".jp-CodeCell", has_text="pd.read_csv")
        expect(reading).to_be_visible()
        expect(page.get_by_text("| Idle")).to_be_visible()
        retype(page, reading, 'answers = pd.read_csv("3B.csv")')
        command(page, "notebook:run-all-cells")
        expect(notebook.locator(".dataframe tbody th")).to_have_text(["Beto Bó", "Ana Acuña"])
        expect(notebook.locator(".jp-RenderedImage img")).to_have_count(3)
        command(page, "docmanager:save")
        assert "3B.csv" in file.with_name("answers.ipynb").read_text("utf-8")
        cora.goto(app.url)
        expect(cora.locator("a[href*='/lessons/own-']")).to_have_count(1)
        assert app.get("/lessons/own-workshops--answers").status == 404
        for each in (teacher, ana, beto, cora):
            each.goto("about:blank")
    assert "Traceback" not in app.log
