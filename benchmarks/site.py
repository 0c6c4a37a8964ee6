"""The static site in Chromium on a plain file server, beside stock Voilà; then on a slower CPU.

`python -m benchmarks.site [DIR]` measures the site in DIR, or builds one.
"""

import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from math import nan
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import BrowserContext, Page, Playwright, sync_playwright

from benchmarks.classroom import NOTEBOOK, SLOW_LINK
from benchmarks.site_hints import hint_times
from benchmarks.slowing import slowed
from scripts.get_browser import find_browser
from tests.support.app.browsing import PHONE, press
from tests.support.app.on_device import HAND_OVER, follow, hinted_move, live, saved_for_offline
from tests.support.app.serving import BIN, Server, free_port
from tests.support.app.site import FileServer, build
from tests.support.app.steps import QUIZ
from tutor.site.device.pages import PATHS

LESSON = "/lessons/envido/?lang=en"
VISITS = 3
HINTED_MOVES = 6
HINTED_SHARE = 0.4  # of the hands that benchmarks.site_hints times
LOOP = "a fixed loop in the worker (ms)"
LINK = {"bytes_per_s": SLOW_LINK["downloadThroughput"], "latency_s": SLOW_LINK["latency"] / 1000}

# `when(check)` resolves to the time of the first frame in which the check holds.
WATCH = """window.when = async (check) => {
  const deadline = performance.now() + 120_000;
  do {
    await new Promise(requestAnimationFrame);
    if (performance.now() > deadline) throw new Error(`timed out: ${check}`);
  } while (!check());
  return performance.now() / 1000;
};
window.shown = (selector) => [...document.querySelectorAll(selector)].find(
  (node) => node.checkVisibility());
window.seen = when(() => shown(".tt-step h1, .tt button")); // our text, or stock's widget"""
TAP = f"""async () => {{
  await when(() => shown("{QUIZ} button"));
  const quiz = shown("{QUIZ}");
  for (const pause of document.getAnimations()) pause.id == "look" && pause.finish();
  for (const field of quiz.querySelectorAll("input")) field.value = "27";
  quiz.querySelector("[type=submit], button[data-act=answer]").click();
  return when(() => quiz.querySelector(".tt-feedback"));
}}"""
MOVE = """async (href) => {
  const [left, link] = [document.querySelector("main"), document.createElement("a")];
  const waiting = ".tt-cell[data-loading]:not(:has(.tt), .tt-step[hidden] *)";
  const start = performance.now() / 1000;
  Object.assign(document.body.appendChild(link), { href }).click();
  return (await when(() => !left.isConnected && !document.querySelector(waiting))) - start;
}"""
TASKS = """window.tasks = [];
new PerformanceObserver((seen) => tasks.push(...seen.getEntries().map((task) => task.duration)))
  .observe({ type: "longtask" });"""
SPIN = """() => {
  const start = performance.now();
  let sum = 0;
  for (let n = 0; n < 4e7; n++) sum = (Math.imul(sum, 31) + n) | 0;
  return [performance.now() - start, sum];
}"""

Figures = dict[str, float]


def processes(context: BrowserContext, kind: str) -> list[psutil.Process]:
    listed = context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    return [psutil.Process(one["id"]) for one in listed["processInfo"] if one["type"] == kind]


@contextmanager
def phone(playwright: Playwright, profile: Path, slowdown: int) -> Iterator[Page]:
    """A browser started afresh, which has only what it left on the disk."""
    options = {**PHONE, "executable_path": find_browser(playwright), "reduced_motion": "reduce"}
    with playwright.chromium.launch_persistent_context(profile, **options) as context:
        context.set_default_timeout(180_000)
        context.add_init_script(WATCH)
        with slowed(processes(context, "browser")[0], slowdown):
            yield context.pages[0]


def first_visit(page: Page, files: FileServer) -> Figures:
    page.goto(files.url + LESSON, wait_until="commit")
    page.evaluate("seen")
    page.locator("[href='?step=quiz']").dispatch_event("click")
    page.evaluate(f'when(() => shown("{QUIZ} button"))')
    sent, answered = files.bytes_sent, page.evaluate(TAP)
    files.bytes_per_s = None
    press(page.locator(f"{QUIZ} [data-act=next]"))
    saved_for_offline(page)
    return {
        "first visit at 5 Mbit/s, a quiz's question answered (s)": answered,
        "downloaded before it could be (MB)": sent / 1e6,
        "downloaded in all, to work offline (MB)": files.bytes_sent / 1e6,
    }


def return_visit(page: Page, files: FileServer) -> float:
    page.goto(f"{files.url}{LESSON}&step=quiz", wait_until="commit")
    answered = page.evaluate(TAP)
    press(page.locator(f"{QUIZ} [data-act=next]"))
    return answered


def moving(page: Page, files: FileServer) -> Figures:
    """From the click until the step on show is live. A quiz is among a lesson's last cells."""
    (worker,), figures = page.workers, {}
    lessons = [path for path in PATHS if path.startswith("/lessons/")]
    for name, paths in (
        ("a lesson", lessons),
        ("a lesson's quiz", [f"{path}?step=quiz" for path in lessons]),
        ("any other page", [path for path in PATHS if path not in lessons]),
    ):
        times = {}
        for path in paths:
            times[path] = page.evaluate(MOVE, files.url + path)
            if page.locator("#tt-state").count():
                live(page)
        figures[f"moving to {name}, median of {len(times)} (s)"] = median(times.values())
        figures[f"moving to {name}, worst (s)"] = max(times.values())
        print(f"the slowest move to {name}: {max(times, key=times.get)}", flush=True)
    assert page.workers == [worker], "Python started again"
    return figures


def longest_task_ms(page: Page, files: FileServer) -> float:
    """Of the page's own thread, during hinted play. Chromium reports none under 50 ms."""
    follow(page, f"{files.url}/practice/")
    live(page).evaluate(TASKS)
    for _ in range(HINTED_MOVES):
        hinted_move(page)
        while page.locator(HAND_OVER).count():
            press(page.locator(HAND_OVER))
    return page.evaluate("Math.max(0, ...tasks)")


def tab_mb(page: Page) -> float:
    """Python's heap, and also its files, the compiled code and the page."""
    tabs = processes(page.context, "renderer")
    return max(tab.memory_full_info().uss for tab in tabs) / 1e6


def spin_ms(page: Page) -> float:
    return median(page.workers[0].evaluate(SPIN)[0] for _ in range(3))


def stock_widget_s(page: Page, url: str) -> float | None:
    """Now and then it never draws one."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.send("Network.setBlockedURLs", {"urls": ["https://*"]})  # its links to a CDN
    page.goto(url, wait_until="commit")
    return page.evaluate("Promise.race([seen, new Promise((end) => setTimeout(end, 40_000))])")


def visits(browser: Callable, files: FileServer) -> Figures:
    texts, returns = [], []
    for visit in range(VISITS):
        with FileServer(files.folder, **LINK) as other, browser(f"glance-{visit}") as page:
            page.goto(other.url + LESSON, wait_until="commit")
            texts.append(page.evaluate("seen"))
    figures = {"first visit at 5 Mbit/s, the first step readable (s)": median(texts)}
    with browser("learner") as page:
        figures |= first_visit(page, files)
    for _ in range(VISITS):
        with browser("learner") as page:
            returns.append(return_visit(page, files))
    return figures | {"return visit, a tap answered (s)": median(returns)}


def stock_visits(browser: Callable, scratch: Path) -> Figures:
    options = ["--no-browser", "--Voila.ip=127.0.0.1", f"--port={free_port()}"]
    env, seconds = {"TRUCO_TUTOR_DATA": str(scratch / "data")}, []
    with Server([BIN / "voila", NOTEBOOK, *options], scratch, env) as voila:
        for _ in range(1 + VISITS):
            with browser("stock") as page:
                seconds.append(stock_widget_s(page, voila.url))
        voila.kill()
    drawn = [*filter(None, seconds[1:])]
    return {
        "return visit to stock Voilà on loopback, first widget (s)": median(drawn or [nan]),
        "those of its visits that drew none, and are left out": VISITS - len(drawn),
    }


def measure(site: Path, slowdown: int) -> Figures:
    with (
        TemporaryDirectory() as scratch,
        sync_playwright() as playwright,
        FileServer(site, **LINK) as files,
    ):

        def browser(profile: str):
            return phone(playwright, Path(scratch, profile), slowdown)

        start = time.monotonic()
        figures = visits(browser, files) | stock_visits(browser, Path(scratch))
        with browser("learner") as page:
            page.goto(files.url + LESSON)
            live(page).locator("[data-device]:has-text('✓')").wait_for(state="attached")
            figures |= moving(page, files)
            figures["longest task during hints; 0 is under 50 (ms)"] = longest_task_ms(page, files)
            figures["the tab's whole process by then, private (MB)"] = tab_mb(page)
            figures[LOOP] = spin_ms(page)
            figures |= hint_times(page, HINTED_SHARE)
        assert files.not_found == []
    return figures | {"all this took (s)": time.monotonic() - start}


def main(site: Path) -> None:
    # A process each, or the native coach would remember its hints.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        plain, slow = pool.map(measure, [site, site], [1, 4])
    print(f"{'':64}{'as it is':>10}{'slowed':>10}")
    for name in plain:
        print(f"{name:64}{plain[name]:10.2f}{slow[name]:10.2f}")
    print(f"the slowdown, as measured in the worker: {slow[LOOP] / plain[LOOP]:.1f} times")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(sys.argv[1]) if sys.argv[1:] else build(Path(folder, "site")))
