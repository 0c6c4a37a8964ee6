"""Plain pages are told when to look again."""

import asyncio
import re
from datetime import timedelta

import pytest
from tornado.httpclient import HTTPClientError
from tornado.websocket import websocket_connect

from tests.support.app.clients import PATIENCE_S, Visitor
from tests.support.asynchronous import synchronous
from tests.support.classroom import Class
from tutor.classroom.assignments.pages.student_view import until_next_look
from tutor.classroom.classes.service import slip_code


def test_a_student_s_home_looks_again_as_work_opens(group, clock):
    def wait_for(assignment):
        return until_next_look([group.work(group.students[0], assignment)])

    soon = group.assign(opens_at=clock.now + timedelta(seconds=25))
    assert wait_for(soon) == 25 < until_next_look([])
    clock.wait(1)
    assert wait_for(soon) == until_next_look([])


@synchronous
async def test_a_student_s_home_hears_of_new_work(server):
    group, visitor = Class(server.school()), Visitor(server.url)
    await visitor.do("/join", "join", code=slip_code(group.room, group.students[0]))
    html = (await visitor.fetch("/")).text
    path, within = re.search(r'data-watch="([^"]+)" data-within="(\d+)"', html).groups()
    assert int(within) == until_next_look([])

    address = f"ws{server.url[4:]}{path}"
    line = await websocket_connect(address)
    group.assign()
    assert await asyncio.wait_for(line.read_message(), PATIENCE_S) == "changed"
    line.close()
    with pytest.raises(HTTPClientError, match="404"):
        await websocket_connect(address[:-2])
