"""Importing a class list, and correcting a student, on a real server."""

import base64
import re
import socket

import psutil
import pytest
from bs4 import BeautifulSoup

from tests.support.asynchronous import synchronous
from tests.support.classroom import Class, teacher_of
from tutor.classroom.accounts.model import Person
from tutor.classroom.classes.service import edit_student, students_of
from tutor.classroom.roster.service import import_people


@pytest.fixture
def group(server):
    return Class(server.school())


async def upload(teacher, group, data):
    fields = {'"_xsrf"': teacher.cookies["_xsrf"].encode(), '"do"': b"preview"}
    fields['"file"; filename="list.csv"'] = data
    head = "--x\r\nContent-Disposition: form-data; name={}\r\n\r\n"
    body = b"".join(head.format(name).encode() + value + b"\r\n" for name, value in fields.items())
    kind = {"Content-Type": "multipart/form-data; boundary=x"}
    return await teacher.fetch(f"{group.url}/roster", body + b"--x--\r\n", **kind)


@synchronous
async def test_a_list_is_previewed_corrected_and_only_then_imported(server, group):
    teacher = await teacher_of(server, group)
    data = "Nombre;Apellido;DNI\r\nIbáñez;Lucía;0042\r\n=1+1;<i>;0043\r\n".encode("cp1252")
    preview = await upload(teacher, group, data)
    assert "Ibáñez Lucía" in preview.text and "<i>" not in preview.text
    swapped = {"data": base64.b64encode(data).decode(), "role0": "surname", "role1": "given_name"}

    async def confirm(page):
        button = re.search(r'value="(confirm:\w+)"', page.text)[1]
        return await teacher.do(f"{group.url}/roster", button, **swapped)

    unseen = await confirm(preview)
    assert "Lucía Ibáñez" in unseen.text and len(students_of(group.room)) == 3
    assert "imported" in (await confirm(unseen)).headers["Location"]
    assert "known" in (await confirm(unseen)).headers["Location"]
    people = {s.person.name: s.person.id for s in students_of(group.room)}
    assert people["Lucía Ibáñez"] == "0042"


@synchronous
async def test_nothing_is_imported_until_each_question_is_answered(server, group):
    teacher = await teacher_of(server, group)
    data = b"Name,Role\nAna Luna,Pupil\nLeo Paz,Guest\nEva Sosa,Aide\nTeo Ruiz,Pupil"
    edit_student(group.room, group.students[0], "Anna Luna", "", "")

    async def press(page, selector):
        soup = BeautifulSoup(page.text, "html.parser")
        carried = {
            name: soup.find("input", {"name": name})["value"] for name in ("data", "answers")
        }
        return await teacher.do(
            f"{group.url}/roster", soup.select_one(selector)["value"], **carried
        )

    page = await press(await upload(teacher, group, data), "[value^=confirm]")
    assert (page.code, len(students_of(group.room))) == (400, 3)
    for button in (
        "#rows [value^=yes]",
        "#duplicates [value^=yes]",
        "#left button",
        "#new li:last-child button",
    ):
        page = await press(page, button)
    assert (
        group.students[1].id
        in BeautifulSoup(page.text, "html.parser").select_one("#unlisted a")["href"]
    )
    assert (await press(page, "[value^=confirm]")).code == 303
    names = [student.person.name for student in students_of(group.room)]
    assert names == ["Beto", "Cora", "Anna Luna", "Leo Paz", "Eva Sosa"]


@synchronous
async def test_a_students_page_left_open_saves_only_what_was_edited(server, group):
    teacher, path = await teacher_of(server, group), f"{group.url}/students/{group.students[0].id}"
    fields = BeautifulSoup((await teacher.fetch(path)).text, "html.parser").select("input")
    form = {field["name"]: field.get("value", "") for field in fields if field["name"] != "_xsrf"}
    import_people(group.room, [Person("Ana", email="ana@example.org")])
    await teacher.do(path, "save", **{**form, "id": "7"})
    ana = students_of(group.room)[0]
    assert (ana.person.email, ana.person.id, [*ana.corrections]) == ("ana@example.org", "7", ["id"])


@pytest.mark.parametrize(
    ("data", "why"),
    [(b"a" * (5 * 2**20 + 1), "5 MB"), (b"a" * 20 * 2**20, "5 MB"), (b"Ana Paz\n" * 5100, "5,000")],
    ids=["just over", "far over", "rows"],
)
@synchronous
async def test_a_list_past_the_limits_is_refused_with_the_cause(server, group, data, why):
    response = await upload(await teacher_of(server, group), group, data)
    assert response.code in (400, 413)
    assert why in re.search(r'role="alert">([^<]*)', response.text)[1]


@synchronous
async def test_uploads_that_are_cut_off_are_not_kept_in_memory(server, group):
    cookie, size = (await teacher_of(server, group)).headers()["Cookie"], 5 * 2**20
    head = f"POST {group.url}/roster HTTP/1.1\r\nHost: localhost\r\nCookie: {cookie}\r\n"
    process = psutil.Process(server.process.pid)
    before = process.memory_info().rss
    for _ in range(40):
        with socket.create_connection(("127.0.0.1", server.port)) as line:
            line.sendall(f"{head}Content-Length: {size + 1}\r\n\r\n".encode() + b"a" * size)
            line.shutdown(socket.SHUT_WR)
            line.recv(1)
    assert process.memory_info().rss - before < 30 * size  # a few await the collector
