"""What a server does unasked: it keeps passwords off the Wi-Fi, and survives odd input."""

import http.client
import json
import re
from contextlib import closing
from urllib.parse import urlencode

import pytest
from jupyter_server.services.kernels.connection.base import (
    deserialize_msg_from_ws_v1,
    serialize_msg_to_ws_v1,
)

from tests.support.app.clients import Visitor, message
from tests.support.app.serving import Server
from tests.support.asynchronous import synchronous
from tests.support.classroom import PASSWORD, Class
from tests.support.routes import GUARDED, OPEN
from tutor.ui.request import MOST_BYTES

OTHER_DEVICE = "127.0.0.2"


def ask(app, path, source="127.0.0.1", form=None, **headers):
    link = http.client.HTTPConnection("127.0.0.1", app.port, source_address=(source, 0))
    with closing(link):
        if form:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        link.request("POST" if form else "GET", path, form and urlencode(form), headers)
        response = link.getresponse()
        response.text = response.read().decode()
        return response


def sign_in(app, group, source):
    form = {"do": "sign_in", "login": group.login, "password": PASSWORD, "_xsrf": "ab"}
    return ask(app, "/teacher/sign-in", source, form, Cookie="_xsrf=ab")


@synchronous
async def test_without_https_teachers_pages_open_only_on_the_servers_computer(server):
    group, teacher = Class(server.school()), Visitor(server.url)
    await teacher.do("/teacher/sign-in", "sign_in", login=group.login, password=PASSWORD)
    assert "Ana" in ask(server, f"{group.url}/students", **teacher.headers()).text
    for pattern, _ in (*OPEN, *GUARDED):
        path = re.sub(r"\(\?:|\)\?|[?\\]", "", re.sub(r"\(\?P<[^)]*\)", "a", pattern))
        page = ask(server, path, OTHER_DEVICE, **teacher.headers())
        assert (path, page.status, 'type="password"' in page.text) == (path, 403, False)
        assert f"http://127.0.0.1:{server.port}{path}" in page.text
    refused = sign_in(server, group, OTHER_DEVICE)
    assert refused.status == 403
    assert "_in=" not in str(refused.headers)
    claims = {"X-Forwarded-Proto": "https", "X-Forwarded-For": "127.0.0.1", "Host": "localhost"}
    assert ask(server, "/teacher", OTHER_DEVICE, **claims).status == 403
    assert ask(server, "/teacher", Host="school.example").status == 403  # through a proxy
    assert ask(server, "/join", OTHER_DEVICE).status == 200


def test_the_host_can_let_teachers_in_from_other_devices(tmp_path):
    with Server.app(tmp_path, "--http-teachers") as app:
        assert sign_in(app, Class(app.school()), OTHER_DEVICE).status == 303
        assert len(list(tmp_path.glob("data/backups/*-start.sqlite3"))) == 1


@pytest.mark.parametrize("kind", ["application/x-www-form-urlencoded", "multipart/form-data"])
@pytest.mark.parametrize("size", [MOST_BYTES + 1, 100 * MOST_BYTES])
@synchronous
async def test_an_oversized_form_gets_a_page_that_names_the_limit(server, kind, size):
    page = await Visitor(server.url).fetch("/join", "a" * size, **{"Content-Type": kind})
    assert page.code == 413
    assert "64 kB" in page.text


@synchronous
async def test_half_an_emoji_is_answered_like_any_other_wrong_text(server):
    page = await Visitor(server.url).open("/lessons/envido?lang=en")
    await page.press("answer", "2\ud83d")
    binary = await page.visitor.socket(page.kernel, ["v1.kernel.websocket.jupyter.org"])
    content = {"method": "custom", "content": {"sync": True, "id": "a\udc00"}}
    press = message("comm_msg", {"comm_id": page.comm("quiz"), "data": content})
    packed = serialize_msg_to_ws_v1(press, "shell", lambda part: json.dumps(part).encode())
    await binary.write_message(packed, binary=True)
    while b'"a?"' not in deserialize_msg_from_ws_v1(await binary.read_message())[1][3]:
        pass
    binary.close()
    assert "tt-feedback" in (await page.answer())["html"]
    await page.leave()
