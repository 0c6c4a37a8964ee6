"""A second build, with one more migration, reaches a device that is using the first."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.support.app.browsing import press
from tests.support.app.on_device import (
    ANSWERED,
    LOOK_FOR_BUILD,
    answer,
    finish_hand,
    follow,
    live,
    saved_for_offline,
    stored,
    stored_events,
)
from tests.support.app.serving import edited_copy
from tests.support.app.site import build
from tests.support.app.steps import QUIZ
from tutor.store.schema import known_revisions

pytestmark = pytest.mark.slow

OLD = known_revisions()[-1]
NEW = f"{int(OLD) + 1:04}"
MIGRATION = f"""
import sqlalchemy as sa
from alembic import op

revision, down_revision = "{NEW}", "{OLD}"


def upgrade():
    op.add_column("events", sa.Column("remark", sa.String))
    op.execute("UPDATE events SET remark = 'upgraded'")
"""
LESSON = "/lessons/envido/?lang=en&step=quiz"


@pytest.fixture(scope="module")
def second_build(built_site, tmp_path_factory):
    folder = tmp_path_factory.mktemp("second")
    copy, env = edited_copy(folder)
    (copy / "tutor/store/migrations/versions" / f"{NEW}_remarks.py").write_text(MIGRATION)
    with (copy / "tutor/ui/page.css").open("a") as styles:
        styles.write(":root { --second: yes; }")
    return build(folder / "site", env)


def is_second(page):
    return page.evaluate("getComputedStyle(document.body).getPropertyValue('--second')") == "yes"


def schema(page):
    return stored(page, "SELECT version_num FROM alembic_version")[0][0]


def test_it_comes_whole_and_after_the_hand_and_keeps_the_answers(
    site, visit, second_build, tmp_path
):
    page = live(visit(site.url + LESSON))
    answer(page.locator(QUIZ))
    answers = stored_events(page, "quiz/")
    follow(saved_for_offline(page), f"{site.url}/practice/")
    live(page)

    site.folder = shutil.copytree(second_build, tmp_path / "half")
    (pack,) = site.folder.glob("python/tutor-*")
    pack.write_bytes(pack.read_bytes()[:-1000])
    assert not page.evaluate(LOOK_FOR_BUILD)
    site.folder = second_build
    assert page.evaluate(LOOK_FOR_BUILD)
    assert sum("python/wasm-" in served.path for served in site.requests) == 1
    site.stop()

    home = page.context.new_page()
    home.goto(f"{site.url}/")
    expect(home.locator("[data-device]")).to_contain_text("✓")
    assert not is_second(home)
    home.close()
    page.reload()
    assert not is_second(live(page))
    context = page.context
    page.close()  # as a phone does, in the middle of a hand
    page = context.new_page()
    page.goto(f"{site.url}/practice/")
    finish_hand(live(page))
    score = page.locator(".tt-tally b").all_inner_texts()
    assert not is_second(page) and schema(page) == OLD

    with page.expect_event("load"):
        page.locator(".tt-brand").click()
    expect(page.locator("[data-device]")).to_contain_text("✓")
    assert is_second(page) and schema(page) == NEW
    assert stored_events(page, "quiz/") == answers
    assert stored(page, "SELECT DISTINCT remark FROM events") == [("upgraded",)]
    follow(page, f"{site.url}/practice/")
    expect(page.locator(".tt-tally b")).to_have_text(score)
    follow(page, site.url + LESSON)
    quiz = live(page).locator(QUIZ)
    press(quiz.locator("[data-act=next]"))
    answer(quiz)
    expect(quiz.locator(ANSWERED)).to_have_count(2)


def test_an_old_tab_writes_nothing_in_an_upgraded_store(site, visit, second_build):
    old = live(visit(site.url + LESSON))
    answer(old.locator(QUIZ))
    press(old.locator(f"{QUIZ} [data-act=next]"))
    saved_for_offline(old)

    site.folder = second_build
    new = old.context.new_page()
    new.goto(site.url + LESSON)
    with new.expect_event("load"):  # as Shift and Reload, which goes round the service worker
        new.context.new_cdp_session(new).send("Page.reload", {"ignoreCache": True})
    assert is_second(live(new)) and schema(new) == NEW
    before = stored(new, "SELECT * FROM events")

    quiz = old.locator(QUIZ)
    if quiz.locator("input").count():
        quiz.locator("input").fill("2")
    quiz.locator("[type=submit], button[data-act=answer]").first.click()
    reload = old.get_by_role("alert").get_by_role("link")
    expect(reload).to_be_visible()
    expect(quiz.locator(".tt-feedback")).to_have_count(0)
    assert stored(new, "SELECT * FROM events") == before

    assert new.evaluate(LOOK_FOR_BUILD)
    new.close()
    with old.expect_event("load"):
        reload.click()
    assert is_second(old)
    answer(live(old).locator(QUIZ))
    expect(quiz.locator(ANSWERED)).to_have_count(2)
