"""Progress goes in a file from the site to another device, to the real server, and back."""

import pytest
from playwright.sync_api import expect

from tests.support.app.browsing import DESKTOP, awake, check_page, press, settle, visitor_of
from tests.support.app.on_device import ANSWERED, answer, follow, hinted_move, live, stored
from tests.support.app.steps import go_to_activity
from tests.support.personal_data.files import events_of, rows_of

pytestmark = pytest.mark.slow

LESSON = "/lessons/envido/"


def save(page, path):
    with page.expect_download() as saving:
        page.locator("[value='save:off']").click()
    assert saving.value.suggested_filename.endswith(".gz")
    saving.value.save_as(path)
    return path


def load(page, path, role="status"):
    """Returns what the page then says."""
    page.locator("[type=file]").set_input_files(path)
    page.evaluate("document.querySelector('main').dataset.left = ''")
    page.locator("[value=load]").click()
    return (
        page.locator(f"main:not([data-left]) > :not([data-device]) [role={role}]")
        .or_(page.locator(f"main:not([data-left]) > [role={role}]"))
        .inner_text()
    )


def quiz_of(page):
    go_to_activity(page, "quiz/envido")
    return page.locator("[data-activity='quiz/envido']")


def test_a_quiz_and_a_match_carry_on_everywhere_and_nothing_comes_twice(
    visit, site, server, tmp_path
):
    phone = live(visit(site.url + LESSON))
    answer(quiz_of(phone))
    follow(phone, f"{site.url}/practice/")
    hinted_move(live(phone))
    felt = phone.locator(".tt-felt").inner_text()
    follow(phone, f"{site.url}/progress/")
    check_page(phone)
    first = save(phone, tmp_path / "first")

    tablet = visit(f"{site.url}/progress/")
    (photo := tmp_path / "photo").write_bytes(b"\xff\xd8\xff")
    assert load(tablet, photo, "alert")
    assert "1 answer" in load(tablet, first)
    check_page(tablet)
    tablet.goto(f"{site.url}/practice/")  # Python starts again, from what the device kept
    settle(live(tablet))
    assert tablet.locator(".tt-felt").inner_text() == felt
    follow(tablet, f"{site.url}/progress/")
    second = save(tablet, tmp_path / "second")
    assert rows_of(second.read_bytes()) == rows_of(first.read_bytes())

    laptop = visit(f"{server.url}/progress", DESKTOP)
    assert "1 answer" in load(laptop, second)
    check_page(laptop)
    laptop.goto(server.url + LESSON)
    awake(laptop)
    press(quiz_of(laptop).locator("[data-act=next]"))
    answer(quiz_of(laptop))
    laptop.goto(f"{server.url}/progress")
    third = save(laptop, tmp_path / "third")

    assert "1 answer" in load(phone, third)
    assert "answer" not in load(phone, third)
    on_server = events_of(server.school().learner(visitor_of(laptop, server.url).learner_id))
    query = "SELECT activity, kind FROM events"
    assert sorted(stored(phone, query)) == sorted(event[:2] for event in on_server)
    follow(phone, site.url + LESSON)
    expect(quiz_of(live(phone)).locator(ANSWERED)).to_have_count(2)
