"""What Windows, macOS and small laptops need of the server, as far as Linux can show it."""

import asyncio
import configparser
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.support.app.serving import ROOT
from tutor.server.event_loop import BatchSelector
from tutor.server.kernels.time_and_memory import pages_that_fit, spares_for

GB = 2**30


def test_a_loop_with_more_sockets_than_one_select_takes_serves_them_all():
    async def echo(ours, theirs, text):
        loop = asyncio.get_running_loop()
        ours.setblocking(False)
        loop.call_later(0.02, theirs.sendall, text)
        with ours, theirs:
            return await loop.sock_recv(ours, 10)

    async def echo_all(texts):
        async with asyncio.timeout(30):
            return await asyncio.gather(*(echo(*socket.socketpair(), text) for text in texts))

    texts = [b"%d" % number for number in range(10)]
    loop = asyncio.SelectorEventLoop(BatchSelector(at_once=3))
    with closing(loop), ThreadPoolExecutor(1) as pool:  # Playwright may occupy this thread's loop
        assert pool.submit(loop.run_until_complete, echo_all(texts)).result() == texts


@pytest.mark.parametrize(
    ("fork", "pages"), [("0", [8, 15, 47, 100]), ("1", [8, 40, 100, 100])], ids=["whole", "forked"]
)
def test_the_page_cap_follows_the_memory(monkeypatch, fork, pages):
    monkeypatch.setenv("TRUCO_TUTOR_FORK", fork)
    assert [pages_that_fit(size * GB) for size in (2, 4, 8, 16)] == pages


def test_a_class_is_prepared_for_only_when_one_can_connect():
    assert all(spares_for(host, False) == 2 for host in ("127.0.0.1", "localhost", "::1"))
    assert all(spares_for(host, False) > 30 for host in ("0.0.0.0", "::", "", "laptop.local"))
    assert spares_for("127.0.0.1", proxied=True) > 30


def test_the_units_home_outlasts_a_stop_and_its_sockets_are_out_of_a_cleaners_way():
    unit = configparser.RawConfigParser(strict=False)
    unit.read(ROOT / "deploy" / "truco-tutor@.service")
    service = unit["Service"]
    env = dict(pair.split("=") for pair in service["Environment"].split())
    assert env["HOME"] == f"%S/{service['StateDirectory']}"
    assert env["TMPDIR"] == f"%t/{service['RuntimeDirectory']}"
