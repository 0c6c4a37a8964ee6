"""How long a hint takes: alone, and for a class in tutor mode on the real server, with memory."""

import asyncio
import statistics
import tempfile
import time
from collections import defaultdict
from random import Random

from tests.support.app.clients import Page, Visitor
from tests.support.app.serving import Server
from tutor.coach import adviser
from tutor.coach.bots import coach_move
from tutor.coach.heads_up import analysis, ranges
from tutor.engine import Match
from tutor.text.messages import say
from tutor.widgets.preload import preload

MATCHES = 8
CLASS, MOVE_EVERY_S, PLAYING_S = 30, 5, 120
HINTED = 0.3  # of moves; the others are picked at random, so tutor mode has much to judge
GAME = "practice"


def summary(seconds: list[float]) -> str:
    cuts = [1000 * cut for cut in statistics.quantiles(seconds, n=20)]
    return f"median {cuts[9]:.0f} ms, 95th percentile {cuts[18]:.0f} ms, of {len(seconds)}"


def alone() -> None:
    """At every decision of some matches between two coaches."""
    preload()
    rng, coach, views, times = Random(0), adviser.SolvedCoach(), [], defaultdict(list)

    def timed(name: str, view, deep: bool = False) -> None:
        start = time.perf_counter()
        for option in coach.advise(view, deep).options:
            say(option.why, "es")
        times[name].append(time.perf_counter() - start)

    for _ in range(MATCHES):
        match = Match.start(rng)
        while match.winner is None:
            if match.to_act is None:
                match = match.deal(rng)
                continue
            views.append(view := match.view(match.to_act))
            timed("a hint during play", view)
            match = match.play(coach_move(view, rng))
    for view in views[::2]:
        ranges._read.cache_clear()
        analysis.analyse_heads_up.cache_clear()
        timed("a hint with the hand read from its start", view)
        timed("the deep solve after it", view, True)
    for name, seconds in times.items():
        print(f"{name}: {summary(seconds)}", flush=True)


async def keep_playing(page: Page, dice: Random, times: dict[str, list[float]]) -> None:
    async def press(act: str, value: str = "", name: str = "") -> None:
        start = time.perf_counter()
        await page.press(act, value, GAME)
        times[name].append(time.perf_counter() - start)

    await asyncio.sleep(dice.uniform(0, MOVE_EVERY_S))
    end = time.monotonic() + PLAYING_S
    while (start := time.monotonic()) < end:
        while onward := [a for a in ("bot", "deal", "new_match") if page.offered(a, GAME)]:
            await press(onward[0], name="the rival's move" if onward[0] == "bot" else "")
        if dice.random() < HINTED:
            await press("hint", name="a hint's first step")
            await press("hint", "move", "a hint's move")
        moves = page.offered("play", GAME)
        if answers := [move for move in moves if "quiero" in move]:
            moves = answers
        await press("play", dice.choice([m for m in moves if m != "mazo"]), "a move, judged")
        for value in page.offered("anyway", GAME):
            await press("anyway", value)
        await asyncio.sleep(max(0, start + MOVE_EVERY_S - time.monotonic()))


def private_mb(server: Server) -> list[float]:
    return [kernel.memory_full_info().uss / 1e6 for kernel in server.kernels()]


async def in_class(folder: str) -> None:
    with Server.app(folder) as app:
        lesson = await Visitor(app.url).open("/lessons/hierarchy?lang=en")
        for _ in range(10):
            await lesson.answer()
        (baseline,) = private_mb(app)
        await lesson.leave()
        pages = await asyncio.gather(*(Visitor(app.url).open("/practice") for _ in range(CLASS)))
        times = defaultdict(list)
        await asyncio.gather(*(keep_playing(p, Random(i), times) for i, p in enumerate(pages)))
        sizes = private_mb(app)
    for name in sorted(filter(None, times)):
        print(f"{CLASS} learners, {name}: {summary(times[name])}")
    print(
        f"private memory: {statistics.mean(sizes) - baseline:.1f} MB a learner more than the "
        f"{baseline:.1f} MB of a quiz page; the largest, {max(sizes) - baseline:.1f} MB more"
    )


if __name__ == "__main__":
    alone()
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(in_class(scratch))
