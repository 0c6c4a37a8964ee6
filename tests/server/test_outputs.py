"""What a served notebook shows, and what it must not, as the page's messages have it."""

import asyncio
import json
import re

import nbformat
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tests.server.test_notebook_limits import faults_of, state_of
from tests.support.app.clients import Page, Visitor
from tests.support.app.serving import ROOT, Server, wait_until
from tests.support.asynchronous import synchronous
from tests.support.classroom import Class
from tutor.classroom.assignments.service.gradebook import read_gradebook
from tutor.classroom.exports import model as exports
from tutor.server.kernels.outputs.printed import MOST_CHARACTERS, draw_text
from tutor.text.messages import LANGUAGES
from tutor.ui.html import to_html

OPENING = """import logging, sys, threading, traceback, warnings
from IPython.display import *
from ipywidgets import *
def fail(*_): raise KeyError("sotto\\nsotto")"""
FAULT = "fault"


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    folder = tmp_path_factory.mktemp("outputs")
    (folder / "mine").mkdir()
    with Server.app(folder, "--lessons", folder / "mine") as running:
        running.lessons = folder / "mine"
        yield running


class Reader:
    """Keeps a page's outputs as its script does. Cell 0 is the opening one."""

    @classmethod
    async def of(cls, app, name, *cells):
        self, visitor = cls(), Visitor(app.url)
        self.path = app.lessons / f"{name}.ipynb"
        cells = [new_code_cell(c) if isinstance(c, str) else c for c in (OPENING, *cells)]
        nbformat.write(new_notebook(cells=cells), self.path)
        html = (await visitor.fetch(f"/lessons/own-{name}?lang=en")).text
        self.state, self.areas, self.known = state_of(html), {}, {}
        self.page = Page(
            visitor, html, kernel := self.state["kernel"], await visitor.socket(kernel)
        )
        self.take(self.state["outputs"])
        await self.send("outputs", "custom", content={"since": self.state["outputs"]["version"]})
        self.models = await self.page.all_states()
        return self

    def take(self, changes):
        for name, outputs in changes["areas"].items():
            self.areas[name] = [self.known.setdefault(each["key"], each) for each in outputs]

    async def hear(self):
        heard = await self.page.hear()
        if "areas" in (data := heard["content"].get("data", {})):
            self.take(data)
        return heard

    async def send(self, comm, method, **data):
        await self.page.post("comm_msg", {"comm_id": comm, "data": {"method": method, **data}})
        states = []
        while states[-2:] != [("comm_msg", "busy"), ("comm_msg", "idle")]:
            if state := (heard := await self.hear())["content"].get("execution_state"):
                states.append((heard["parent_header"].get("msg_type"), state))

    def comm(self, label):
        return next(c for c, model in self.models.items() if model.get("description") == label)

    async def move(self, label, value):
        await self.send(self.comm(label), "update", state={"value": value})

    async def click(self, label):
        await self.send(self.comm(label), "custom", content={"event": "click"})

    def _inside(self, comm):
        children = self.models[comm].get("children", [])
        nested = [text for child in children for text in self._inside(child[len("IPY_MODEL_") :])]
        return nested + self._texts(comm)

    def _texts(self, area):
        texts = []
        for output in self.areas.get(area, []):
            if "widget" in output:
                texts += self._inside(output["widget"])
            else:
                texts.append(text_of(output["html"]) if "html" in output else FAULT)
        return texts

    def sees(self, cell):
        return self._texts(f"cell-{cell}") + self._texts(f"later-{cell}")

    async def comes_to_see(self, cell, texts):
        async with asyncio.timeout(60):
            while self.sees(cell) != texts:
                await self.hear()


def text_of(html):
    return BeautifulSoup(html, "html.parser").get_text().strip()


@pytest.mark.parametrize(
    ("printed", "shown"),
    [
        ("<b>1</b> & 2\n", "<b>1</b> & 2"),
        ("a\n\r10%\r55%\r100%\nb\r\n", "a\n100%\nb"),
        ("10%\r55%\r", "55%"),
        ("enbb\b\bvido\n\bx", "envido\nx"),
        ("\x1b[1;31m<i>\x1b[0m\n\x1b[2Kquiero", "<i>\nquiero"),
    ],
)
def test_printed_text_is_text_as_a_terminal_would_leave_it(printed, shown):
    assert text_of(to_html(draw_text(printed), "en")) == shown


def test_a_very_long_text_keeps_its_first_and_last_lines():
    lines = text_of(to_html(draw_text("\n".join(map(str, range(10**5)))), "en")).split("\n")
    assert (lines[0], lines[-1]) == ("0", "99999") and sum(map(len, lines)) < MOST_CHARACTERS
    assert [line for line in lines if not line.isdecimal()] == ["⋮"]


FIRST_RUN = {
    "print(1); display(HTML(value='')); print(2, end=''); print(3); 4": ["1", "23", "4"],
    "print(1); clear_output(); print(2); clear_output(wait=True)": ["2"],
    "handle = display(1, display_id=True)": ["2"],
    "handle.update(2)": [],
    "warnings.warn('sotto'); logging.error('sotto'); print('sotto', file=sys.stderr)": [],
    "for n in (0, 50): sys.stderr.write(f'\\r{n}%')": ["50%"],
    "fail": [],
    "'<function of a string>'": ["'<function of a string>'"],
    "print('\\ud83d')": ["?"],
    "a, b = Output(), Output()\nwith a:\n print(1); display(b)\n with b: print(2)\n print(3)\n"
    "a.append_stdout('4'); a.append_stderr('sotto'); b.append_display_data(Markdown('*5*')); a": [
        *("1", "2", "5", "3\n4")
    ],
    "c = Output(); c.append_stdout('1'); c.outputs = (); c": [],
    "with Output(): print(1)": [],
}


@synchronous
async def test_outputs_are_in_order_and_follow_their_widgets(app):
    later = """out, go = Output(), Button(description="go")
def work():
    with out: sys.stdout.write("thread\\n")
@go.on_click
def _(_):
    clear_output(); print("clicked"); handle.update(3); threading.Timer(0.2, work).start()
display(go, out)"""
    reader = await Reader.of(
        app,
        "order",
        *FIRST_RUN,
        "@interact(n=(1, 7))\ndef _(n=4): print(20 + n); return -n",
        "@interact_manual(m=(1, 7))\ndef _(m=4): print(m)",
        "k = IntSlider(description='k'); interactive_output(lambda k: print(k), {'k': k})",
        later,
    )
    assert [reader.sees(n) for n, _ in enumerate(FIRST_RUN, 1)] == [*FIRST_RUN.values()]
    cells = range(len(FIRST_RUN) + 1, len(FIRST_RUN) + 5)
    assert [*map(reader.sees, cells)] == [["24", "-4"], [], ["0"], []]
    for slider in "nmk":
        await reader.move(slider, 6)
    for button in ("Run Interact", "go", "go"):
        await reader.click(button)
    await reader.comes_to_see(cells[-1], ["thread\nthread", "clicked"])
    assert [*map(reader.sees, (3, *cells[:-1]))] == [["3"], ["26", "-6"], ["6"], ["6"]]
    assert "sotto" not in reader.page.html + "".join(reader.page.traffic)
    assert faults_of(app, reader.path) == []


FAILURES = (
    "fail()",
    "with (o := Output()): fail()\no",
    "interact(fail)",
    "class A: _repr_html_ = fail\ndisplay(A(), include=['text/html'])",
    "t = threading.Thread(target=fail); t.start(); t.join()",
    "try: fail()\nexcept KeyError: logging.exception('sotto')",
    "try: fail()\nexcept KeyError: traceback.print_exc(file=sys.stdout)",
    "try: fail()\nexcept KeyError: print(traceback.format_exc())",
    "p = Output()\ntry: fail()\nexcept KeyError: p.append_stdout(traceback.format_exc())\np",
)


@pytest.mark.parametrize("later", [False, True])
@synchronous
async def test_no_message_tells_a_reader_of_an_error_and_the_teacher_is_told(app, later):
    """Each way to fail, as its cell runs or else when a button is pressed."""
    button = """b = Button(description="{n}")
b.on_click(lambda _: (clear_output(), exec({code!r}, globals())))
b"""
    shown = [re.sub(r"\n([op])$", r"\ndisplay(\1)", code) for code in FAILURES]
    cells = (
        [button.format(n=n, code=code) for n, code in enumerate(shown, 1)] if later else FAILURES
    )
    reader = await Reader.of(app, f"errors-{later:d}", *cells)
    numbers = range(1, len(FAILURES) + 1)
    for n in numbers if later else ():
        await reader.click(str(n))
    reader.models = await reader.page.all_states()
    failed = {int(cell): [FAULT] for cell in reader.state["failed"]}
    assert [failed.get(n) or reader.sees(n) for n in numbers] == [[FAULT]] * len(FAILURES)
    sent = reader.page.html + "".join(reader.page.traffic)
    assert not re.search(r"sotto|KeyError|Traceback|fail\(", sent)
    wait_until(lambda: {fault.cell for fault in faults_of(app, reader.path)} == {*numbers})
    assert all("sotto" in fault.error for fault in faults_of(app, reader.path))


@synchronous
async def test_an_output_that_needs_an_extension_is_a_notice_and_not_a_silent_gap(app):
    reader = await Reader.of(app, "chart", "display({'application/vnd.chart+json': {}}, raw=True)")
    assert reader.sees(1) == [FAULT]
    [fault] = wait_until(lambda: faults_of(app, reader.path))
    assert "application/vnd.chart+json" in fault.error


@synchronous
async def test_a_widget_works_on_after_an_error(app):
    observed = "s = IntSlider(1, description='s'); s.observe(lambda c: 1 / c.new, 'value'); s"
    reader = await Reader.of(app, "on", "@interact(n=(0, 3))\ndef _(n=0): return 30 / n", observed)
    for value, first, second in ((2, ["15.0"], []), (0, [FAULT], [FAULT]), (3, ["10.0"], [])):
        await reader.move("n", value)
        await reader.move("s", value)
        assert (reader.sees(1), reader.sees(2)) == (first, second)


@synchronous
async def test_a_page_gets_the_address_only_of_files_that_its_notebook_names(app):
    for name in ("shown.png", "solution.png"):
        (app.lessons / name).write_text(name)
    reader = await Reader.of(app, "files", """HTML('<img src="shown.png">', description='h')""")
    forged = '<img src="solution.png">'
    await reader.move("h", forged)
    for question in ({"label": forged}, {"widget": reader.comm("h")}):
        await reader.send("outputs", "custom", content=question)
    assert re.findall(r"/files/\w+/(\w+)", "".join(reader.page.traffic)) == ["shown"]


@synchronous
async def test_tags_keep_a_cell_to_jupyter_or_show_its_code(app):
    def tagged(make, source, tag):
        return make(source, metadata={"tags": [tag]})

    code = "if 1 < 2:\n    print('<b>')"
    reader = await Reader.of(
        app,
        "tags",
        tagged(new_markdown_cell, "Only for teachers", "jupyter-only"),
        tagged(new_code_cell, "fail()", "jupyter-only"),
        tagged(new_code_cell, code, "show-code"),
        "quiero",
    )
    page = BeautifulSoup(reader.page.html, "html.parser")
    assert [pre.get_text().strip() for pre in page.select("main pre")] == [code]
    assert "Only for teachers" not in page.main.get_text() and reader.sees(3) == ["<b>"]
    assert [fault.cell for fault in faults_of(app, reader.path)] == [4]


@pytest.mark.slow
@synchronous
async def test_only_notebooks_that_plot_have_matplotlib_and_find_it_ready(app):
    asks = "print('matplotlib' in sys.modules, 'pandas' in sys.modules)"
    plot = "import pandas as pd\n@interact(n=(1, 9))\ndef _(n=2): pd.Series(range(n)).plot()"
    reader = await Reader.of(app, "plots", asks, plot)
    await reader.move("n", 5)
    assert reader.sees(1) == ["True True"]
    assert len(set(re.findall("image/png;base64,[^ ]+", json.dumps(reader.known)))) == 2
    assert (await Reader.of(app, "no-plots", asks)).sees(1) == ["False False"]
    lesson = (await Visitor(app.url).fetch("/lessons/parda")).text
    assert "outputs" not in state_of(lesson) and "outputs." not in lesson


@synchronous
async def test_a_teachers_notebook_cannot_show_her_students_answers(app):
    sample = pd.read_csv(ROOT / "lessons" / "en" / "workshops" / "sample_answers.csv")
    sample.to_csv(app.lessons / "3B.csv", index=False, encoding="utf-8-sig")
    sample.to_csv(app.lessons / "Excel.CSV", sep=";")
    sample.drop(columns="student").to_csv(app.lessons / "nameless.csv")
    reader = await Reader.of(
        app,
        "analysis",
        "import pandas as pd, pathlib\npd.read_csv('3B.csv')",
        "print([file.read_bytes() for file in pathlib.Path().glob('Excel.*')])",
        "len(pd.read_csv('nameless.csv'))",
    )
    assert [reader.sees(cell) for cell in (1, 2, 3)] == [[], [], [str(len(sample))]]
    assert "Hugo" not in reader.page.html + "".join(reader.page.traffic)
    told = [fault.error for fault in faults_of(app, reader.path)]
    assert len(told) == 2 and "'3B.csv'" in told[0] and all("'private'" in why for why in told)


@synchronous
async def test_a_teachers_notebook_cannot_show_her_students_marks(app):
    sheet = read_gradebook(Class(app.school(), ["Hugo Ibarra", "Inés Paz"]).room).by_assignment()
    files = {}
    for lang in LANGUAGES:
        files[f"marks-{lang}.xlsx"] = exports.marks_xlsx(sheet, sheet, lang)
        for write in (exports.marks_csv, exports.hints_csv, exports.moodle_csv, exports.canvas_csv):
            files[f"{write.__name__}-{lang}.csv"] = write(sheet, lang)
    for name, data in files.items():
        (app.lessons / name).write_bytes(data)
    pd.DataFrame({"Player": ["Eva"], "Points": [3]}).to_excel(app.lessons / "points.xlsx")
    (app.lessons / "about.txt").write_text("Student was a pen name, in 1908.")
    (app.lessons / "broken.xlsx").write_text("no workbook")
    tries = f"""for name in {[*files, "points.xlsx", "about.txt", "broken.xlsx"]}:
        with contextlib.suppress(PermissionError), open(name): print(name, end=";")"""
    reader = await Reader.of(
        app,
        "marks",
        "import contextlib, pandas as pd\npd.read_excel('marks-es.xlsx')",
        tries,
        "print(pd.read_excel('points.xlsx').Player[0])",
    )
    opened = "points.xlsx;about.txt;broken.xlsx;"
    assert [reader.sees(cell) for cell in (1, 2, 3)] == [[], [opened], ["Eva"]]
    assert "Ibarra" not in reader.page.html + "".join(reader.page.traffic)
    (fault,) = faults_of(app, reader.path)
    assert "'marks-es.xlsx'" in fault.error and fault.error.endswith("'private'")
