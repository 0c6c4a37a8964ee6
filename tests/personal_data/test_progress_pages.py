"""The server's /progress, as a guest and a student use its file forms."""

import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

from tests.support.app.clients import Visitor
from tests.support.asynchronous import synchronous
from tests.support.classroom import Class, student_of
from tests.support.journals import answer, quiz_of
from tests.support.personal_data.files import events_of, file_of
from tutor.personal_data.model.file_format import MOST_BYTES
from tutor.ui.request import MOST_BYTES as FORM_BYTES


async def upload(visitor, content, token=None):
    await visitor.fetch("/progress")
    fields = {"_xsrf": visitor.cookies["_xsrf"] if token is None else token, "do": "load"}
    parts = [f'name="{name}"\r\n\r\n{value}'.encode() for name, value in fields.items()]
    parts.append(b'name="file"; filename="DOC-WA0001"\r\n\r\n' + content)
    body = b"".join(b"--cut\r\nContent-Disposition: form-data; %s\r\n" % part for part in parts)
    kind = {"Content-Type": "multipart/form-data; boundary=cut"}
    return await visitor.fetch("/progress", body + b"--cut--\r\n", **kind)


async def guest_of(server):
    visitor = Visitor(server.url)
    await visitor.fetch("/progress")
    return visitor, server.school().learner(visitor.learner_id)


@synchronous
async def test_a_guest_s_file_is_loaded_by_a_student_but_not_during_an_exam(server):
    (visitor, guest), group = await guest_of(server), Class(server.school(), ["Ana"])
    assert (await visitor.do("/progress", "save:off")).code == 400  # there is nothing yet
    answer(quiz_of(guest))
    file = await visitor.do("/progress", "save:off")
    assert file.headers["Content-Type"] == "application/gzip"
    ana, student = await student_of(server, group), group.school.learner(group.students[0].id)
    assert 'name="code"' not in (await ana.fetch("/progress")).text
    assert (await upload(ana, file.body, token="")).code == 403 and not events_of(student)
    first, again = [(await upload(ana, file.body)).text for _ in range(2)]
    assert 'role="status"' in first and 'role="status"' in again and first != again
    assert events_of(student) == events_of(guest)
    exam = group.assign(exam=True)
    group.sit(group.students[0], exam)
    try:
        assert (await ana.do("/progress", "save:off")).code == 303
        assert (await ana.do("/progress", "load")).code == 303
    finally:
        group.sit(group.students[0], exam, "++++")


@synchronous
async def test_a_file_that_lacks_something_is_given_only_after_saying_so(server):
    visitor, guest = await guest_of(server)
    answer(quiz_of(guest))
    guest.change_preference("tutor_mode", lambda _: {"on": "damaged"})
    told = await visitor.do("/progress", "save:off")
    assert told.code == 409 and 'role="alert"' in told.text and 'value="save:on"' in told.text
    assert (await upload(visitor, (await visitor.do("/progress", "save:on")).body)).code == 200


@pytest.mark.slow
@synchronous
async def test_too_much_or_too_often_is_refused(server):
    visitor, _ = await guest_of(server)
    assert (await upload(visitor, b" " * (MOST_BYTES + FORM_BYTES))).code == 413
    assert (await visitor.fetch("/progress", {"code": "a" * FORM_BYTES})).code == 413
    codes = [(await upload(visitor, file_of([]))).code for _ in range(7)]
    assert codes == [200] * 6 + [429]


@pytest.mark.slow
@synchronous
async def test_slow_uploads_hold_only_so_much_and_stop_no_code(server):
    visitor, _ = await guest_of(server)
    address, links = urlsplit(server.url), []
    head = "POST /progress HTTP/1.1\r\nHost: {}\r\nContent-Type: multipart/form-data\r\n"
    head = f"{head.format(address.netloc)}Content-Length: {MOST_BYTES}\r\n\r\n".encode()
    try:
        for _ in range(8):
            links.append(socket.create_connection((address.hostname, address.port)))
            links[-1].sendall(head + bytes(MOST_BYTES - 1))
        assert (await visitor.fetch("/progress", {"issue": "1"})).code == 200
        for link in links:
            link.sendall(b"\0")
        codes = [link.recv(12)[-3:] for link in links]
        assert 0 < codes.count(b"503") < len(links)
        assert (await upload(visitor, file_of([]) + b" " * (MOST_BYTES // 2))).code == 200
    finally:
        for link in links:
            link.close()


@pytest.mark.slow
def test_the_site_s_page_imports_nothing_that_needs_a_server_or_a_large_download():
    script = "import sys, tutor.personal_data.pages.progress_file; print(*sys.modules)"
    names = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "tornado", "argon2", "openpyxl", "tutor.multiplayer"} & {*names}
    assert not [name for name in names if name.startswith("tutor.classroom") and "pages" in name]
