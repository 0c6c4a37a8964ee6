"""The modules, pictures and data beside a teacher's notebook, on a real server."""

import re
from html import unescape

import pytest

from tests.support.app.serving import Server
from tests.support.asynchronous import synchronous
from tests.support.classroom import Class, teacher_of
from tests.support.custom_notebooks import save

pytestmark = pytest.mark.slow


def test_only_a_file_that_a_page_shows_can_be_fetched(tmp_path):
    folder = tmp_path / "mine"
    save(folder / "u" / "a.ipynb", intro='<audio src="../mi año.mp3"></audio> [b](../b.ipynb)')
    save(folder / "b.ipynb")
    for name in ("mi año.mp3", "clave.png", "notas.csv", "util.py"):
        (folder / name).write_text(f"{name} inside", "utf-8")
    with Server.app(
        tmp_path, "--lessons", folder, "--public-url", "https://aula.test/truco"
    ) as app:
        html = app.get("/truco/lessons/own-u--a").text
        assert 'href="/truco/lessons/own-b"' in html
        address = re.search(r'<audio src="(/truco/files/[^"]+)"', html)[1]
        part = app.get(address, Range="bytes=0-1")
        assert (part.status, part.text, part.headers["Content-Type"]) == (206, "mi", "audio/mpeg")
        for name in ("clave.png", "notas.csv", "util.py", "b.ipynb", "../data", "%00", "u"):
            assert app.get(f"{address.rpartition('/')[0]}/{name}").status == 404


@synchronous
async def test_an_edit_to_a_module_or_to_data_changes_the_quiz_that_is_offered(tmp_path):
    folder, runs = tmp_path / "mine", tmp_path / "runs.log"
    code = f"open({str(runs)!r}, 'a').write('x')\nfrom mazo import N"
    save(folder / "u" / "a.ipynb", code, 'tutor.quiz("envido", questions=N)')

    async def offered():
        for _ in range(30):
            if "being checked" not in (page := unescape((await teacher.fetch(group.url)).text)):
                return re.findall(r"(\d+) questions|cannot be assigned", page)[0]
        raise AssertionError("the notebook was never run")

    with Server.app(tmp_path, "--lessons", folder) as app:
        group = Class(app.school())
        teacher = await teacher_of(app, group)
        assert await offered() == ""
        (folder / "u" / "mazo").mkdir()
        (folder / "u" / "mazo" / "__init__.py").write_text("from .cuenta import N")
        (folder / "u" / "mazo" / "cuenta.py").write_text("N = 3")
        assert await offered() == "3"
        (folder / "n.txt").write_text("4")
        (folder / "u" / "mazo" / "cuenta.py").write_text("N = int(open('../n.txt').read())")
        assert await offered() == "4"
        (folder / "n.txt").write_text("12")
        assert [await offered(), await offered(), runs.read_text()] == ["12", "12", "xxxx"]
