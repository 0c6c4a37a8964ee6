"""With the same store, and so the same seed, the site and the server deal and advise alike."""

import pytest

from tests.support.app.browsing import awake, press, settle
from tests.support.app.on_device import HAND_OVER, follow, live, stored
from tests.support.app.serving import Server
from tutor.learners.school import LOCAL, School
from tutor.personal_data.service.progress_codes import issue_code
from tutor.site.device.store import DeviceDatabase

pytestmark = pytest.mark.slow

_WORDS = """all => all.map((widget) => [
    widget.textContent, [...widget.querySelectorAll("[aria-label]")].map((each) => each.ariaLabel)
])"""


def words(page, widgets):
    return page.locator(widgets).evaluate_all(_WORDS)


def lesson_questions(page):
    page.wait_for_function("!document.querySelector('.tt-cell[data-loading]:empty')")
    awake(page)
    return words(page, "[data-activity^='drill/'] .tt-box, [data-activity^='quiz/'] .tt-box")


def starred_moves(page):
    moves = []
    settle(page)
    while not page.locator(HAND_OVER).count():
        if page.locator("[data-value=son_buenas]").count():
            press(page.locator("[data-value=son_buenas]"))
            continue
        for _ in range(2):
            press(page.locator("[data-act=hint]"))
        moves.append(
            (
                page.locator(".tt-hinted").first.get_attribute("data-value"),
                words(page, ".tt-felt .tt-hand"),
            )
        )
        press(page.locator(".tt-hinted"))
    return moves


def test_the_same_questions_deals_and_stars(site, visit, tmp_path):
    device = live(visit(f"{site.url}/puzzles/"))
    ((secret,),) = stored(device, "SELECT value FROM settings WHERE name = 'secret'")
    database = DeviceDatabase(tmp_path / "data" / "truco.sqlite3")
    School(database)
    database.set_secret(secret)
    code = issue_code(School(database), LOCAL, "request")
    database.close()

    with Server.app(tmp_path) as server:
        served = visit(f"{server.url}/progress")
        served.locator("[name=code]").fill(code)
        with served.expect_navigation():
            served.locator("[name=code]").press("Enter")
        for path, read in (
            ("/lessons/envido?step=all", lesson_questions),
            ("/lessons/bluff?step=all", lesson_questions),
            ("/practice", starred_moves),
        ):
            served.goto(server.url + path)
            follow(device, site.url + path)
            expected = read(live(served))
            assert expected
            assert read(live(device)) == expected
