"""Fifteen tables at once: how soon a move reaches the other seats, and what idle tables cost.

The players are websocket clients, and each takes 0.5 to 1.5 s over a move. The baseline is the
same server with one table.
"""

import asyncio
import statistics
import sys
import tempfile
import time
from contextlib import nullcontext
from random import Random

from benchmarks.measuring import cpu_s, percentile
from tests.support.app.postgres import Postgres
from tests.support.app.serving import Server
from tests.support.app.table_clients import Sitter, quietly

TABLES, PLAYING_S, IDLE_S = 15, 60, 20


async def sit_down(url: str, tables: int, seats: int) -> list[list[Sitter]]:
    crowd = await asyncio.gather(*(Sitter.arrive(url) for _ in range(tables * seats)))
    await asyncio.sleep(1)
    groups = [crowd[at : at + seats] for at in range(0, len(crowd), seats)]
    for host, *guests in groups:
        await host.press("create", f"seats={seats}")
        for guest in guests:
            await guest.press("play_now")
    return groups


async def play(group: list[Sitter], seconds: float, dice: Random) -> list[float]:
    """For each move, the milliseconds from its press until the last seat has been shown it."""
    times, end = [], time.monotonic() + seconds

    def reach(turn: int) -> asyncio.Future:
        return asyncio.gather(*(s.until(lambda s=s: s.turn >= turn) for s in group))

    await reach(1)
    while time.monotonic() < end and not group[0].result:
        turn, mover = group[0].turn, next((s for s in group if s.moves), None)
        if mover is None:
            await reach(turn + 1)  # the next deal
            continue
        await asyncio.sleep(dice.uniform(0.5, 1.5))
        start = time.perf_counter()
        await mover.press("play", quietly(mover.moves))
        await reach(turn + 1)
        times.append(1000 * (time.perf_counter() - start))
    return times


async def idle_share(app: Server) -> float:
    """Percent of one core, for the server and all its kernels."""
    before = cpu_s(app)
    await asyncio.sleep(IDLE_S)
    return 100 * (cpu_s(app) - before) / IDLE_S


async def measure(app: Server, tables: int, seats: int, seconds: float) -> tuple[float, float]:
    groups = await sit_down(app.url, tables, seats)
    played = await asyncio.gather(*(play(g, seconds, Random(n)) for n, g in enumerate(groups)))
    times = [ms for table in played for ms in table]
    await asyncio.sleep(5)  # for the last deals
    idle, slow = await idle_share(app), percentile(times, 95)
    figures = f"median {statistics.median(times):4.0f} ms, 95th percentile {slow:4.0f} ms"
    print(f"{tables:2} tables of {seats}: {len(times):4} moves, {figures}; idle CPU {idle:.1f}%")
    for sitter in (sitter for group in groups for sitter in group):
        if not sitter.result:
            await sitter.page.press("forfeit", "", "tables")
        await sitter.page.leave()
    return slow, idle


async def main(folder: str, options: list[str]) -> None:
    with Server.app(folder, *options) as app:
        await (await Sitter.arrive(app.url)).page.leave()
        await asyncio.sleep(8)
        print(f"nobody there: {await idle_share(app):.1f}% of a core")
        alone, _ = await measure(app, 1, 2, PLAYING_S / 2)
        for seats in (2, 4):
            slow, _ = await measure(app, TABLES, seats, PLAYING_S)
            print(f"   {slow / alone:.1f}× the 95th percentile of one table")


if __name__ == "__main__":
    on_postgres = sys.argv[1:] == ["postgresql"]
    with (
        tempfile.TemporaryDirectory() as scratch,
        (Postgres if on_postgres else nullcontext)() as db,
    ):
        asyncio.run(main(scratch, ["--database", db.create_database()] if db else []))
