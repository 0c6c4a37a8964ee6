"""No answer whose feedback was seen is lost: to a kill, another tab, or storage that fails."""

from contextlib import suppress

import psutil
import pytest
from playwright.sync_api import expect

from scripts.get_browser import find_browser
from tests.support.app.browsing import PATIENCE_MS, PHONE, check_page, new_context, press, settle
from tests.support.app.on_device import (
    ANSWERED,
    answer,
    follow,
    live,
    saved_for_offline,
    store_held,
    stored_events,
)
from tests.support.app.steps import go_to_activity, shown_step

pytestmark = pytest.mark.slow

# Faults of a browser's that Chromium has no switch for.
CLOSE_WHILE_OPENING = """() => {
    const { open } = IDBFactory.prototype;
    indexedDB.open = (name) => {
        delete indexedDB.open;
        const opening = open.call(indexedDB, name);
        const close = () => (opening.transaction.oncomplete = () => opening.result.close());
        opening.addEventListener("upgradeneeded", close);
        return opening;
    };
}"""
DROP_CONNECTION = """([request, times]) => {
    const plain = IDBObjectStore.prototype[request];
    self.dropsLeft = times;
    IDBObjectStore.prototype[request] = function (...given) {
        if (!--self.dropsLeft) IDBObjectStore.prototype[request] = plain;
        queueMicrotask(() => (this.transaction.abort(), this.transaction.db.close()));
        return plain.apply(this, given);
    };
}"""


def submit(widget, count):
    widget.get_by_role("textbox").fill(count)
    widget.get_by_role("textbox").press("Enter")


def answers(page):
    return sorted(data["answer"] for kind, data in stored_events(page, "") if kind == "answer")


def kill_browser(profile):
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            if f"--user-data-dir={profile}" in process.cmdline():
                for each in [*process.children(recursive=True), process]:
                    each.kill()
                return
    pytest.fail("there was no browser to kill")


def test_feedback_waits_for_the_disk_and_outlives_a_killed_browser(site, playwright, tmp_path):
    def start():
        chromium = {"executable_path": find_browser(playwright), **PHONE}
        context = playwright.chromium.launch_persistent_context(tmp_path, **chromium)
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.goto(f"{site.url}/lessons/envido/")
        return live(page)

    page = start()
    with store_held(page, "readonly"):
        submit(shown_step(page), "19")
        page.wait_for_timeout(1500)
        assert page.locator(ANSWERED).count() == 0
    page.locator(ANSWERED).wait_for()
    kill_browser(tmp_path)

    page = start()
    expect(page.locator(ANSWERED)).to_have_count(1)
    assert answers(page) == ["19"]
    page.context.close()


def test_two_tabs_that_answer_at_once_keep_both_and_count_one_question_once(site, visit):
    one = live(visit(f"{site.url}/lessons/envido/"))
    other = one.context.new_page()
    other.goto(f"{site.url}/lessons/envido/?step=odd-counts")
    live(other)
    with store_held(one, "readwrite"):
        submit(shown_step(one), "19")
        submit(shown_step(other), "18")
    for tab in (one, other):
        expect(tab.locator(ANSWERED)).to_have_count(1)
    assert answers(one) == ["18", "19"]

    quizzes = [go_to_activity(tab, "quiz/") for tab in (one, other)]
    with store_held(one, "readwrite"):
        submit(quizzes[0], "17")
        submit(quizzes[1], "16")
    for quiz in quizzes:
        expect(quiz.locator(ANSWERED)).to_have_count(1)
    assert sorted(quiz.locator(".tt-alert:visible").count() for quiz in quizzes) == [0, 1]
    assert answers(one) in (["16", "18", "19"], ["17", "18", "19"])


def test_a_full_device_shows_no_feedback_says_why_and_goes_on_once_there_is_room(site, visit):
    page = saved_for_offline(live(visit(f"{site.url}/lessons/envido/")))
    drill, browser = shown_step(page), page.context.new_cdp_session(page)
    origin = page.evaluate("location.origin")
    answer(drill, "19")
    press(drill.locator("[data-act=next]"))
    browser.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    page.wait_for_timeout(31_000)  # Chromium trusts its last look at the free space for 30 s

    answer(drill, "18")
    expect(drill.locator(".tt-alert")).to_be_visible()
    expect(page.locator(".tt-banner [href$='/progress/']")).to_be_visible()
    assert (page.locator(ANSWERED).count(), answers(page)) == (1, ["19"])
    check_page(page)

    browser.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    answer(drill, "17")
    assert (page.locator(ANSWERED).count(), answers(page)) == (2, ["17", "19"])
    expect(page.locator(".tt-banner:visible")).to_have_count(0)


@pytest.mark.parametrize("granted", [False, True])
def test_it_asks_to_keep_the_progress_and_says_when_that_is_refused(site, visit, granted):
    page = live(visit(f"{site.url}/lessons/envido/"))
    if granted:
        browser = page.context.new_cdp_session(page)
        context = browser.send("Target.getTargetInfo")["targetInfo"]["browserContextId"]
        allowed = {"permissions": ["durableStorage"], "browserContextId": context}
        browser.send("Browser.grantPermissions", allowed)
    answer(shown_step(page), "19")
    follow(saved_for_offline(page), f"{site.url}/")
    expect(page.locator("[data-device] p").first).to_be_visible()
    expect(page.locator("[data-device] [href$='/progress/']")).to_have_count(0 if granted else 1)


def clear_data(page):
    cleared = {"origin": page.evaluate("location.origin"), "storageTypes": "indexeddb"}
    page.context.new_cdp_session(page).send("Storage.clearDataForOrigin", cleared)


def cleared_before_an_answer(page):
    """At times the clearing also closes the first connection that is opened after it."""
    page.workers[0].evaluate(CLOSE_WHILE_OPENING)
    clear_data(page)
    submit(shown_step(page), "19")


def cleared_while_reading(page, mode="readwrite"):
    with store_held(page, mode):
        submit(shown_step(page), "19")
        page.wait_for_timeout(1000)
        clear_data(page)


def cleared_while_committing(page):
    cleared_while_reading(page, "readonly")


@pytest.mark.parametrize(
    "clear", [cleared_before_an_answer, cleared_while_reading, cleared_while_committing]
)
def test_a_tab_whose_data_was_cleared_says_so_and_takes_no_answer(site, visit, clear):
    page = live(visit(f"{site.url}/lessons/envido/"))
    clear(page)
    expect(page.locator(".tt-stopped")).to_be_visible()
    assert "has cleared what" in page.locator(".tt-stopped").inner_text()
    assert page.locator(ANSWERED).count() == 0
    with page.expect_navigation():
        page.locator(".tt-banner a").click()
    answer(shown_step(live(page)), "18")
    settle(page)
    assert answers(page) == ["18"]


def test_a_connection_dropped_in_a_read_or_a_commit_costs_no_answer(site, visit):
    page = live(visit(f"{site.url}/lessons/envido/"))
    drill, [worker] = shown_step(page), page.workers
    for count, (request, reply) in enumerate([("get", "18"), ("put", "19")], start=1):
        worker.evaluate(DROP_CONNECTION, [request, 1])
        answer(drill, reply)
        assert worker.evaluate("dropsLeft") == 0
        assert (page.locator(ANSWERED).count(), len(answers(page))) == (count, count)
        assert page.locator(".tt-banner:visible, .tt-alert:visible").count() == 0
        press(drill.locator("[data-act=next]"))
    assert answers(page) == ["18", "19"]


def test_a_browser_that_drops_every_connection_is_given_up_on(site, browser):
    with new_context(browser, **PHONE) as context:  # not `visit`, since this logs an error
        page = context.new_page()
        page.goto(f"{site.url}/lessons/envido/")
        live(page).workers[0].evaluate(DROP_CONNECTION, ["get", 1_000_000])
        submit(shown_step(page), "19")
        expect(page.locator(".tt-stopped")).to_contain_text("not letting the tutor save")
        assert (page.locator(ANSWERED).count(), answers(page)) == (0, [])
