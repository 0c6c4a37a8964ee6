"""What eight visits to a teacher's runaway notebook cost everyone else, with fork and without."""

import asyncio
import statistics
import tempfile
import time
from pathlib import Path

import psutil

from tests.support.app.clients import Visitor
from tests.support.app.serving import Server
from tests.support.custom_notebooks import save

VISITS, TRIES = 8, 3
NOTEBOOKS = {
    "sleeps": "import time; time.sleep(3600)",
    "spins": "while True: pass",
    "prints": "while True: print('truco' * 200)",
    "displays": "while True: display('truco')",
    "grows": "kept = []\nwhile True: kept.append(b'x' * 10**6)",
}


async def open_lesson_s(server: Server) -> float:
    times = []
    for _ in range(TRIES):
        start = time.perf_counter()
        page = await Visitor(server.url).open("/lessons/envido")
        times.append(time.perf_counter() - start)
        await page.leave()
    return statistics.mean(times)


async def beside(server: Server, slug: str) -> tuple[float, float, float]:
    """Seconds for another lesson, the server's most memory, and seconds for the last visit."""
    process, start, most = psutil.Process(server.process.pid), time.perf_counter(), 0
    visits = asyncio.gather(*(Visitor(server.url).open(f"/lessons/{slug}") for _ in range(VISITS)))
    await asyncio.sleep(0.5)
    other = asyncio.ensure_future(open_lesson_s(server))
    while not visits.done():
        most = max(most, process.memory_info().rss)
        await asyncio.sleep(0.05)
    last_s = time.perf_counter() - start
    await asyncio.gather(*(page.leave() for page in await visits))
    return await other, most, last_s


async def main(folder: Path) -> None:
    for name, code in NOTEBOOKS.items():
        save(folder / "mine" / f"{name}.ipynb", code, "tutor.ladder()")
    print(f"{'':18}{'a lesson (s)':>14}{'ratio':>7}{'server (MB)':>13}{'ratio':>7}{'told (s)':>10}")
    for fork in "10":
        env = {"TRUCO_TUTOR_FORK": fork}
        with Server.app(folder, "--lessons", folder / "mine", env=env) as server:
            await open_lesson_s(server)
            alone_s = await open_lesson_s(server)
            alone = psutil.Process(server.process.pid).memory_info().rss
            print(f"FORK={fork} {'alone':11}{alone_s:14.2f}{'':7}{alone / 1e6:13.0f}")
            for name in NOTEBOOKS:
                lesson_s, most, last_s = await beside(server, f"own-{name}")
                print(
                    f"FORK={fork} {name:11}{lesson_s:14.2f}{lesson_s / alone_s:7.1f}"
                    f"{most / 1e6:13.0f}{most / alone:7.2f}{last_s:10.1f}",
                    flush=True,
                )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
