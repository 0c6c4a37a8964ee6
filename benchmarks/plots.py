"""A class of 30 opens a notebook that plots, on a new server with no home folder to write in."""

import asyncio
import json
import re
import tempfile
import time
from pathlib import Path

from benchmarks.measuring import cpu_s, memory_mb
from tests.support.app.clients import Visitor
from tests.support.app.serving import Server
from tests.support.custom_notebooks import save

CLASS = 30
CELLS = (
    "import matplotlib.pyplot as plt, pandas as pd\nfrom ipywidgets import interact",
    "counts = pd.Series(range(34)).to_frame('hands'); counts.plot.bar(); counts",
    "@interact(n=(1, 33))\ndef _(n=20): plt.plot(counts.hands[:n]); plt.show()",
)


async def opened_in(url: str, start: float) -> float:
    html = (await Visitor(url).fetch("/lessons/own-plots")).text
    state = json.loads(re.findall(r'id="tt-state"[^>]*>(.*?)</script>', html)[0])
    assert not state["failed"] and html.count("data:image/png") == 2
    return time.monotonic() - start


async def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        save(folder / "mine" / "plots.ipynb", *CELLS)
        env = {"HOME": str(folder / "missing")}
        with Server.app(folder, "--lessons", folder / "mine", env=env) as app:
            await (await Visitor(app.url).open("/lessons/envido")).leave()
            memory, cpu, start = memory_mb(app), cpu_s(app), time.monotonic()
            times = await asyncio.gather(*(opened_in(app.url, start) for _ in range(CLASS)))
            print(f"first page {min(times):.1f} s, last {max(times):.1f} s")
            print(f"CPU {(cpu_s(app) - cpu) / CLASS:.2f} s a student")
            print(f"memory {(memory_mb(app) - memory) / CLASS:.0f} MB a student")


if __name__ == "__main__":
    asyncio.run(main())
