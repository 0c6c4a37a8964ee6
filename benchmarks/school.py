"""30 and then 300 students at work, on two replicas behind nginx, with PostgreSQL.

Each is a websocket client over HTTPS. They arrive at 5 a second, sign in, open an assigned
quiz, and answer every 10 s on average. Each class's teacher follows its live grid.
"""

import asyncio
import re
import statistics
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import psutil
import psycopg
from tornado.httpclient import HTTPRequest
from tornado.websocket import websocket_connect

from benchmarks.measuring import cpu_s, memory_mb, percentile
from tests.support.app.clients import Page, Visitor
from tests.support.app.postgres import Postgres
from tests.support.app.proxy import Site
from tests.support.classroom import PASSWORD, Class
from tutor.classroom.assignments.model.content import AssignmentContent
from tutor.classroom.classes.service import slip_code
from tutor.engine import Rules
from tutor.learners.school import School
from tutor.questions.model.quiz import slots_for
from tutor.store.location import locate

CLASS, ARRIVALS_A_SECOND, ANSWER_EVERY_S, WORKING_S = 30, 5, 10, 90
PLAN = AssignmentContent(Rules(), tuple(slots_for(["count", "which_wins"], 30)))
WORK, REST_S = "work/", 0.4


@dataclass
class Tally:
    opening_s: list[float] = field(default_factory=list)
    answer_ms: list[float] = field(default_factory=list)
    marked: Counter[str] = field(default_factory=Counter)
    refused: int = 0
    connections: int = 0


class Cluster:
    """PostgreSQL's processes. A backend that has exited is counted in its parent's children."""

    def __init__(self, postgres: Postgres) -> None:
        pid = Path(postgres.folder, "data", "postmaster.pid").read_text().split()[0]
        self.process = psutil.Process(int(pid))

    def family(self) -> list[psutil.Process]:
        return self.process.children()


async def arrive(site: Site, code: str, work: str, delay: float, tally: Tally) -> Page:
    await asyncio.sleep(delay)
    visitor = Visitor(site.url, site.certificate)
    await visitor.do("/join", "join", code=code)
    await visitor.fetch("/")
    await visitor.do(f"/work/{work}", "start:1")
    start = time.perf_counter()
    page = await visitor.open(f"/work/{work}/go")
    assert page.offered("answer", WORK)
    tally.opening_s.append(time.perf_counter() - start)
    return page


async def keep_answering(page: Page, student: str, dice: Random, tally: Tally) -> None:
    due = time.monotonic() + dice.uniform(0, ANSWER_EVERY_S)
    for _ in range(WORKING_S // ANSWER_EVERY_S):
        await asyncio.sleep(due - time.monotonic())
        due += ANSWER_EVERY_S
        start = time.perf_counter()
        frame = await page.press("answer", page.offered("answer", WORK)[0] or "27", WORK)
        tally.answer_ms.append(1000 * (time.perf_counter() - start))
        tally.marked[student] += "tt-feedback" in frame["html"]
        await asyncio.sleep(dice.uniform(1, 4))
        while not page.offered("answer", WORK):
            tally.refused += bool((await page.press("next", "", WORK))["notice"])
        tally.refused += bool(frame["notice"])


async def follow_grid(site: Site, teacher: Visitor, path: str) -> None:
    """As forms.js does."""
    watch = re.search(r'data-watch="([^"]+)"', (await teacher.fetch(path)).text)[1]
    address = f"ws{site.origin[4:]}{watch}"
    line = await websocket_connect(HTTPRequest(address, headers=teacher.headers(), **teacher.tls))
    while await line.read_message() is not None:
        began = time.perf_counter()
        assert (await teacher.fetch(path, **{"X-Truco-Part": "main"})).code == 200
        await asyncio.sleep(min(3, REST_S + 15 * (time.perf_counter() - began)))


async def count_connections(database: str, tally: Tally) -> None:
    query = "SELECT count(*) - 1 FROM pg_stat_activity WHERE backend_type = 'client backend'"
    async with await psycopg.AsyncConnection.connect(database, autocommit=True) as link:
        while True:
            (now,) = await (await link.execute(query)).fetchone()
            tally.connections = max(tally.connections, now)
            await asyncio.sleep(0.1)


async def measure(site: Site, cluster: Cluster, size: int) -> dict[str, float]:
    school, tally, seats, teachers = School(locate(database=site.database)), Tally(), [], []
    for _ in range(size // CLASS):
        group = Class(school, [f"Student {n}" for n in range(CLASS)])
        work = group.assign(PLAN).id
        seats += [(student.id, slip_code(group.room, student), work) for student in group.students]
        teacher = Visitor(site.url, site.certificate)
        await teacher.do("/teacher/sign-in", "sign_in", login=group.login, password=PASSWORD)
        teachers.append((teacher, f"{group.url}/work/{work}"))
    school.database.close()
    servers = list(site.replicas.values())
    empty_mb = sum(map(memory_mb, servers))
    watching = [asyncio.ensure_future(count_connections(site.database, tally))]
    watching += [asyncio.ensure_future(follow_grid(site, *teacher)) for teacher in teachers]
    arriving = (
        arrive(site, code, work, n / ARRIVALS_A_SECOND, tally)
        for n, (_, code, work) in enumerate(seats)
    )
    spent = sum(map(cpu_s, (*servers, cluster)))
    pages = await asyncio.gather(*arriving, return_exceptions=True)
    seated = [(p, seat[0]) for p, seat in zip(pages, seats, strict=True) if isinstance(p, Page)]
    before, start = [cpu_s(part) for part in (*servers, cluster)], time.monotonic()
    await asyncio.gather(*(keep_answering(*one, Random(n), tally) for n, one in enumerate(seated)))
    *app, database = (
        100 * (cpu_s(part) - was) / WORKING_S
        for part, was in zip((*servers, cluster), before, strict=True)
    )
    elapsed, total_mb = time.monotonic() - start, sum(map(memory_mb, servers))
    for task in watching:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task
    with psycopg.connect(site.database) as link:
        query = "SELECT learner_id, count(*) FROM events WHERE kind = 'answer' GROUP BY 1"
        stored = Counter(dict(link.execute(query).fetchall()))
    return {
        "pages opened": len(seated),
        "pages lost": size - len(seated),
        "answers marked": tally.marked.total(),
        "presses refused": tally.refused,
        "marked answers not stored": (tally.marked - stored).total(),
        "most connections": tally.connections,
        "replicas' memory (MB)": total_mb,
        "  added by each student (MB)": (total_mb - empty_mb) / size,
        "CPU to sign in and open, each (s)": (sum(before) - spent) / size,
        "replicas' CPU (% of a core)": sum(app),
        "PostgreSQL's CPU (% of a core)": database,
        "seconds taken": elapsed,
        "page opened, median (s)": statistics.median(tally.opening_s),
        "page opened, 95th percentile (s)": percentile(tally.opening_s, 95),
        "answer to feedback, median (ms)": statistics.median(tally.answer_ms),
        "answer to feedback, 95th percentile (ms)": percentile(tally.answer_ms, 95),
    }


def run(size: int) -> dict[str, float]:
    with (
        tempfile.TemporaryDirectory() as folder,
        Postgres(durable=True) as postgres,
        Site(Path(folder), postgres.create_database()) as site,
    ):
        time.sleep(10)  # for the warm parents
        return asyncio.run(measure(site, Cluster(postgres), size))


if __name__ == "__main__":
    sizes = [int(size) for size in sys.argv[1:]] or [30, 300]
    results = [run(size) for size in sizes]
    print(f"{'students':42}", *(f"{size:9}" for size in sizes), f"{'ratio':>8}")
    for name, first in results[0].items():
        ratio = f"{results[-1][name] / first:8.1f}" if first else ""
        print(f"{name:42}", *(f"{result[name]:9.2f}" for result in results), ratio)
