"""What a page costs at ten times the history, over HTTP. None may cost over twice as much.

Usage: python -m benchmarks.history [CASE...]

A case fills a new server's store with `times` its usual history, and returns a visit to its page.
"""

import asyncio
import statistics
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import ExitStack

from benchmarks.gradebook import fill
from tests.classroom import PASSWORD, Class
from tests.clients import Visitor
from tests.serving import Server

TIMES, LIMIT, RUNS = 10, 2, 15
STUDENTS, ASSIGNMENTS = 300, 10

Visit = Callable[[], Awaitable[None]]


async def teacher_page(app: Server, times: int, path: str) -> Visit:
    """Of a class in which everyone has finished every quiz."""
    group = Class(app.school(), [f"Student {n:03}" for n in range(STUDENTS)])
    fill(group, ASSIGNMENTS * times)
    teacher = Visitor(app.url)
    await teacher.do("/teacher/sign-in", "sign_in", login=group.login, password=PASSWORD)

    async def visit() -> None:
        assert (await teacher.fetch(group.url + path)).code == 200

    return visit


async def class_page(app: Server, times: int) -> Visit:
    return await teacher_page(app, times, "")


CASES: dict[str, Callable[[Server, int], Awaitable[Visit]]] = {
    "class": class_page,
}


async def _seconds(visit: Visit) -> float:
    start = time.perf_counter()
    await visit()
    return time.perf_counter() - start


async def measure(name: str) -> float:
    """The two histories are visited in turn, so that a busy machine slows both alike."""
    with ExitStack() as stack:
        visits = []
        for times in (1, TIMES):
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            visits.append(await CASES[name](stack.enter_context(Server.app(folder)), times))
        first, *runs = [[await _seconds(visit) for visit in visits] for _ in range(1 + RUNS)]
    short, long = map(statistics.median, zip(*runs, strict=True))
    print(
        f"{name}: {short:.3f} s, and {long:.3f} s at {TIMES} times the history: "
        f"{long / short:.2f}x (first visits: {first[0]:.3f} s and {first[1]:.3f} s)",
        flush=True,
    )
    return long / short


def main(*names: str) -> None:
    if over := [name for name in names or CASES if asyncio.run(measure(name)) > LIMIT]:
        sys.exit(f"Over {LIMIT}x: {', '.join(over)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
