"""Take the README's screenshots from a running copy of the app."""

import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from scripts.get_browser import find_browser
from tests.browsing import DESKTOP, PHONE, awake, press
from tests.serving import Server

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def visit(browser: Browser, url: str, device: dict[str, object], scheme: str = "light") -> Page:
    page = browser.new_context(**device, color_scheme=scheme, reduced_motion="reduce").new_page()
    page.goto(url)
    awake(page)
    return page


def main() -> None:
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=find_browser(playwright))
        with Server.app(folder) as app:
            visit(browser, f"{app.url}/?lang=en", PHONE).screenshot(path=IMAGES / "home.png")

            page = visit(browser, f"{app.url}/lessons/envido?lang=en", PHONE)
            quiz = page.locator(".tt:has(.tt-progress)")
            quiz.locator("input").fill("5")
            press(quiz.locator("[type=submit]"))
            quiz.evaluate("quiz => quiz.scrollIntoView({block: 'center'})")
            page.screenshot(path=IMAGES / "quiz.png")

            page = visit(browser, f"{app.url}/lessons/truco?lang=es", PHONE, "dark")
            guided = page.locator(".tt-guided")
            for action in ("3e", "truco"):
                press(guided.locator(f"[data-value='{action}']"))
            guided.evaluate("hand => hand.scrollIntoView()")
            page.screenshot(path=IMAGES / "guided.png")

            page = visit(browser, f"{app.url}/practice?lang=en", DESKTOP)
            press(page.locator(".tt-hand button"))
            for _ in range(2):
                press(page.locator("[data-act=hint]"))
            page.screenshot(
                path=IMAGES / "practice.png", clip={"x": 140, "y": 0, "width": 1000, "height": 710}
            )


if __name__ == "__main__":
    main()
