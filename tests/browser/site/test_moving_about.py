"""The site's pages, its links and its history, before Python has come and after."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.app.browsing import DESKTOP, PHONE, check_page, new_context, press, settle
from tests.support.app.on_device import (
    HAND_OVER,
    answer,
    finish_hand,
    follow,
    live,
    saved_for_offline,
    store_held,
)
from tests.support.app.site import FileServer
from tests.support.app.steps import shown_step
from tutor.site.device.pages import PATHS

pytestmark = pytest.mark.slow


def hold_back(context, pattern):
    """Those downloads fail, as with no signal, until the function that it returns is called."""
    context.route(re.compile(pattern), lambda route: route.abort())
    return context.unroute_all


def is_at(page, step):
    expect(shown_step(page)).to_have_attribute("data-step", step)


def test_every_page_opens_in_the_one_python_and_no_link_is_dead(site, visit):
    page = saved_for_offline(live(visit(f"{site.url}/practice/", DESKTOP)))
    (python,), links = page.workers, set()
    for number, path in enumerate(PATHS):
        lang = ("es", "en", "pt")[number % 3]
        follow(page, f"{site.url}{path}?lang={lang}")
        if page.locator("#tt-state").count():
            page.wait_for_function("!document.querySelector('.tt-cell[data-loading]:empty')")
        assert page.locator("html").get_attribute("lang") == lang
        assert page.locator(".tt-notice:visible, .tt-message").count() == 0, path
        if page.locator(".tt-stepped").count():
            page.locator(".tt-show-all").evaluate("link => link.click()")
        links.update(page.locator("a[href]").evaluate_all("all => all.map(a => a.href)"))
    assert page.workers == [python]
    places = {re.sub(r"/?([?#].*)?$", "", link, count=1).removeprefix(site.url) for link in links}
    assert {place or "/" for place in places} <= set(PATHS)


def test_a_newcomer_reads_and_moves_on_before_python_comes_and_loses_no_place(site, browser):
    with new_context(browser, **PHONE, locale="pt-BR") as context:
        let_through = hold_back(context, r"/python/|/device_store\.js")
        page = context.new_page()
        page.goto(f"{site.url}/")
        lesson = page.locator("a[href$='/lessons/envido']")
        lesson.wait_for()
        page.route("**/steps.css", lambda route: route.abort(), times=1)
        lesson.click()
        expect(page.locator(".tt-banner a")).to_be_visible()  # and not a lesson with no style
        lesson.click()
        is_at(page, "intro")
        assert page.locator("html").get_attribute("lang") == "pt"
        shown_step(page).locator(".tt-term").first.click()
        expect(page.locator("#glossary .tt-entry")).to_be_visible()
        page.keyboard.press("Escape")
        page.locator("[rel=next]").click()
        is_at(page, "odd-counts")
        check_page(page)
        page.locator("[rel=next]").click()
        page.locator("[rel=next]").click()
        place = shown_step(page).get_attribute("data-step")
        follow(page, f"{site.url}/glossary")

        let_through()
        saved_for_offline(page)
        follow(page, f"{site.url}/lessons/envido")
        is_at(page, place)
        follow(page, f"{site.url}/lessons/envido?step=odd-counts")
        answer(shown_step(live(page)), "19")
        page.goto(f"{site.url}/lessons/envido")
        is_at(page, "odd-counts")
        expect(shown_step(page).locator(".tt-feedback")).to_be_visible()


def test_back_and_forward_go_by_steps_and_by_pages(site, visit):
    page = live(visit(f"{site.url}/lessons/envido/"))
    page.locator("[rel=next]").click()
    page.locator(".tt-brand").click()
    expect(page.locator("main :is(h1, h2)").first).to_be_focused()
    crib = page.locator("a[href$='/crib']")
    crib.scroll_into_view_if_needed()
    scrolled = page.evaluate("scrollY")
    crib.click()
    expect(page).to_have_url(f"{site.url}/crib/")
    assert page.evaluate("scrollY") == 0 < scrolled

    page.go_back()
    expect(crib).to_be_in_viewport()
    page.go_back()
    is_at(page, "odd-counts")
    page.get_by_role("link", name="Español").click()
    expect(page.locator("html")).to_have_attribute("lang", "es")
    is_at(page, "odd-counts")
    page.go_back()
    page.go_back()
    expect(page).to_have_url(re.compile("step=intro"))
    is_at(page, "intro")
    answer(shown_step(live(page)), "19")
    page.locator(".tt-brand").click()
    page.locator("button[name=rival]").first.click()
    expect(page).to_have_url(f"{site.url}/practice/")
    expect(page.locator(".tt-felt")).to_be_visible()


def test_forward_and_reload_keep_the_place_in_a_long_page_and_a_link_does_not(site, visit):
    page = live(visit(f"{site.url}/lessons/envido/"))
    answer(shown_step(page), "19")
    follow(page, f"{site.url}/glossary/")
    first, last = page.locator(".tt-entry").first, page.locator(".tt-entry").last
    last.scroll_into_view_if_needed()
    expect(last).to_be_in_viewport()
    page.go_back()
    is_at(page, "intro")
    page.go_forward()
    expect(last).to_be_in_viewport()
    page.reload()
    expect(last).to_be_in_viewport()
    page.goto("about:blank")
    page.goto(f"{site.url}/glossary/")
    expect(first).to_be_in_viewport()

    last.scroll_into_view_if_needed()
    for path in ("/crib/", "/glossary/", "/crib/"):
        follow(page, site.url + path)
    page.go_back()
    expect(first).to_be_in_viewport()


def test_going_back_while_python_is_busy_leaves_nothing_hanging(site, visit):
    page = live(visit(f"{site.url}/puzzles/"))
    other = page.context.new_page()
    other.goto(f"{site.url}/manifest.webmanifest")
    follow(page, f"{site.url}/crib")
    follow(page, f"{site.url}/lessons/envido")
    term = shown_step(live(page)).locator(".tt-term").first
    with store_held(other, "readwrite"):
        term.click()
        page.go_back()
    expect(page.locator("[data-print]")).to_be_visible()
    page.go_forward()
    term.click()
    expect(page.locator("#glossary .tt-entry")).to_be_visible()
    page.keyboard.press("Escape")

    page.locator("[rel=next]").click()
    with store_held(other, "readwrite"):
        page.reload()
        page.locator("main > .tt-cell[data-loading]").wait_for()
        page.go_back()
    is_at(page, "intro")


def test_home_counts_the_hands_of_a_match_that_was_left_and_a_form_leads_to_its_outcome(
    site, visit
):
    page = saved_for_offline(live(visit(f"{site.url}/practice/")))
    for _ in range(3):
        finish_hand(page)
        press(page.locator(HAND_OVER))
    follow(page, f"{site.url}/")
    assert page.locator("#counting").count() == 1
    expect(page.locator("#counting")).to_have_count(0)

    follow(page, f"{site.url}/progress")
    page.locator("[type=file]").set_input_files(__file__)
    page.locator("[value=load]").click()
    expect(page.locator("main [role=alert]")).to_be_focused()


def test_a_hint_waits_for_the_coach_and_says_so_while_the_lessons_go_on(site, browser):
    with new_context(browser, **PHONE, reduced_motion="reduce") as context:
        let_through = hold_back(context, "/python/numpy")
        page = context.new_page()
        page.goto(f"{site.url}/lessons/envido/")
        answer(shown_step(live(page)), "19")
        follow(page, f"{site.url}/practice")
        settle(live(page))
        press(page.locator("[data-act=hint]"))  # what to think about needs no solver
        page.locator("[data-act=hint]").click()
        expect(page.locator(".tt-banner:visible")).to_have_count(1)

        let_through()
        settle(page)
        expect(page.locator(".tt-banner:visible")).to_have_count(0)
        expect(page.locator(".tt-hinted").first).to_be_visible()
        assert page.locator(".tt-alert:visible").count() == 0


def test_it_works_at_the_root_of_a_host_and_over_plain_http(built_site, visit):
    """There a browser gives no service worker, no cache and no persistent storage."""
    with FileServer(built_site, subpath="") as files:
        url = files.url.replace("127.0.0.1", "aula.test")
        page = live(visit(f"{url}/lessons/envido/"))
        answer(shown_step(page), "19")
        page.goto(f"{url}/")
        expect(page.locator(".tt-streak")).to_be_visible()
        expect(page.locator("[data-device] p")).to_have_count(2)
        check_page(page)
    assert files.not_found == []
