"""The coach in the site's Python beside this one: its speed, its heap and whether they agree.

`python -m benchmarks.site_hints [TIMES]` compares TIMES as many results as the usual 10,000 or so.
"""

import sys
from collections import Counter
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from benchmarks.coach import samples
from benchmarks.measuring import percentile
from scripts.get_browser import find_browser
from tests.support.app.device_python import DevicePython
from tests.support.app.site import FileServer, build

TIMED_HANDS = {2: 40, 4: 20, 6: 15}
SEEDS = {
    "questions": 30,
    "rounds": 20,
    "puzzles": 20,
    "match of 2": 4,
    "match of 4": 3,
    "match of 6": 3,
    "hints for 2": 150,
    "hints for 4": 40,
    "hints for 6": 30,
}


def hint_times(page, share: float = 1) -> dict[str, float]:
    """The same hints on both, a hand on each in turn. `page` shows any page of the site."""
    figures = {}
    with DevicePython(page, samples.MODULES) as python:
        for seats, hands in TIMED_HANDS.items():
            here, there = [], []
            for seed in range(round(share * hands)):
                here += samples.hint_seconds(seats, seed)
                there += python.call(samples.hint_seconds, seats, seed)
            native, browser = (1000 * percentile(seconds, 95) for seconds in (here, there))
            figures |= {
                f"hint for {seats}, 95th percentile, native (ms)": native,
                f"hint for {seats}, 95th percentile, in the worker (ms)": browser,
                f"hint for {seats}, times the native one": browser / native,
            }
        return figures | {"heap after those hints (MB)": python.heap_mb}


def agreement(page, times: float) -> None:
    with DevicePython(page, samples.MODULES) as python:
        for name, seeds in SEEDS.items():
            results, unlike, gaps = 0, Counter(), Counter()
            for seed in range(round(times * seeds)):
                here, there = samples.sample(name, seed), python.call(samples.sample, name, seed)
                results += len(here)
                found = set()
                for path, one, other in samples.differences(here, there):
                    if isinstance(one, float):
                        gaps[path[1]] = max(gaps[path[1]], abs(one - other))
                    else:
                        found.add(path[:2])
                unlike.update(path[1] if path else "length" for path in found)
            widest = {part: f"{gap:.0e}" for part, gap in gaps.items()}
            print(f"{name}: of {results}, unlike in {dict(unlike)}; widest gaps {widest}")
            print(f"  heap by now: {python.heap_mb:.0f} MB", flush=True)


def main(times: float = 1) -> None:
    with (
        TemporaryDirectory() as scratch,
        FileServer(build(f"{scratch}/site")) as files,
        sync_playwright() as playwright,
    ):
        page = playwright.chromium.launch(executable_path=find_browser(playwright)).new_page()
        page.goto(f"{files.url}/")
        for label, figure in hint_times(page).items():
            print(f"{label}: {figure:.4g}", flush=True)
        agreement(page, times)


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
