"""Real pages in Chromium. Any console error, or any request to another host, fails the test."""

import re
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from scripts.get_browser import MISSING, find_browser
from tests.support.app.clients import Visitor
from tests.support.app.serving import missing

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
ROOM_HOSTS = ("aula.test", "otra.test")  # not localhost, which browsers trust as they do HTTPS
PATIENCE_MS = 60_000
NETWORK_ERROR = "Failed to load resource|WebSocket connection"
OFF_THE_FELT = """[...document.querySelectorAll(".tt-felt :is(.tt-card, .tt-slot, .tt-chair, p)")]
    .filter((part) => {
        const [own, felt] = [part, part.closest(".tt-felt")].map((n) => n.getBoundingClientRect());
        return own.width && (own.left < felt.left || own.right > felt.right);
    }).map((part) => part.className)"""
# A test's next press is meant, so it need not sit out the guards against a double tap.
_SETTLED = """() => {
    if (document.querySelector("[data-busy], [data-after]")) return false;
    document.querySelectorAll(".tt-shield").forEach((shield) => shield.remove());
    document.getAnimations().forEach((pause) => pause.id === "look" && pause.finish());
    return true;
}"""

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def browser(playwright):
    path = find_browser(playwright)
    if not path:
        missing(f"browser test: {MISSING}")
    rules = ", ".join(f"MAP {host} 127.0.0.1" for host in ROOM_HOSTS)
    return playwright.chromium.launch(executable_path=path, args=[f"--host-resolver-rules={rules}"])


def new_context(browser, **options):
    """It waits longer than Playwright's own, as the tests share a busy machine."""
    context = browser.new_context(**options)
    context.set_default_timeout(PATIENCE_MS)
    return context


@pytest.fixture
def visit(browser):
    """Opens a page as a new visitor, and waits for its widgets."""
    contexts, problems = [], []

    def open_page(url, device=PHONE, outages=False, **options):
        context = new_context(browser, **device, reduced_motion="reduce", **options)
        contexts.append(context)
        hosts = ("", urlsplit(url).netloc)

        def heard(line):
            # The browser logs each failed request by itself; a test that causes them says so.
            if line.type == "error" and not (outages and re.match(NETWORK_ERROR, line.text)):
                problems.append(line.text)

        context.on("console", heard)
        context.on("weberror", lambda error: problems.append(str(error.error)))
        context.on("request", lambda r: urlsplit(r.url).netloc in hosts or problems.append(r.url))
        page = context.new_page()
        page.goto(url)
        awake(page)
        return page

    yield open_page
    found = list(problems)
    for context in contexts:
        for page in context.pages:
            page.goto("about:blank")  # as leaving does, this stops the page's kernel
        context.close()
    assert found == []


def visitor_of(page, url):
    """Whoever has this page, as a client without a browser."""
    visitor = Visitor(url)
    visitor.cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
    return visitor


def awake(page):
    page.wait_for_load_state()
    waiting = ".tt-cell[data-loading]:not(:has(.tt-box, .tt-felt), .tt-step[hidden] *)"
    expect(page.locator(waiting)).to_have_count(0)


def settle(page):
    """Wait until Python has answered and the bot has moved."""
    page.wait_for_function(_SETTLED)


def press(locator):
    locator.first.click()
    settle(locator.page)


def check_page(page):
    """Nothing serious from axe, no sideways scroll, and every control big enough for a thumb."""
    violations = Axe().run(page).response["violations"]
    serious = [v for v in violations if v["impact"] in ("serious", "critical")]
    assert [(v["id"], [node["html"] for node in v["nodes"]]) for v in serious] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    small = """controls => controls
        .filter(c => c.checkVisibility() && Math.min(c.offsetWidth, c.offsetHeight) < 44)
        .map(c => c.outerHTML)"""
    assert (
        page.locator("a, button, input:not([type=checkbox]), label, summary").evaluate_all(small)
        == []
    )
