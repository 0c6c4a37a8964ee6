"""The next person at a school's computer finds nothing of the last one's."""

import time

import pytest
from playwright.sync_api import Error, expect

from tests.support.app.browsing import DESKTOP
from tests.support.app.serving import wait_until
from tests.support.classroom import PASSWORD, Class
from tutor.classroom.classes.service import slip_code

HOUR_MS = 3_601_000


def present(context):
    return next((c for c in context.cookies() if c["name"].endswith("_present")), None)


def seconds_left(context):
    return present(context)["expires"] - time.time()


def sign_in(page, group):
    page.get_by_label("User name").fill(group.login)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()


def joined(visit, server, **options):
    group = Class(server.school())
    page = visit(f"{server.url}/join", DESKTOP, **options)
    page.get_by_label("The code on your slip").fill(slip_code(group.room, group.students[0]))
    page.get_by_role("button", name="Join").click()
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()
    return page


def test_a_reload_that_cannot_reach_the_server_does_not_end_a_sign_in(visit, server):
    page = joined(visit, server, outages=True)
    page.route_web_socket("**/channels*", lambda line: line.close())
    page.goto(f"{server.url}/practice")
    page.route("**/practice*", lambda request: request.abort())
    expect(page.locator(".tt-banner")).to_be_visible()
    with pytest.raises(Error):
        page.reload()
    wait_until(lambda: seconds_left(page.context) > 90, 5)


def test_closing_the_last_tab_ends_a_sign_in_that_the_browser_would_restore(visit, server):
    page = joined(visit, server)
    context = page.context
    wait_until(lambda: seconds_left(context) <= 90)  # should the computer be switched off
    other = context.new_page()
    other.goto(f"{server.url}/glossary")
    other.close(run_before_unload=True)
    wait_until(lambda: seconds_left(context) <= 30)
    wait_until(lambda: seconds_left(context) > 60)  # the first tab is still open
    context.clear_cookies(name=present(context)["name"])  # as a dialog that is left open does
    wait_until(lambda: present(context), 5)
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()
    page.close(run_before_unload=True)
    wait_until(lambda: seconds_left(context) <= 30)

    context.clear_cookies(name=present(context)["name"])  # as half a minute does
    assert any(cookie["name"].endswith("_in") for cookie in context.cookies())
    restored = context.new_page()
    restored.goto(server.url)
    expect(restored.locator("body")).not_to_contain_text("Ana")


def test_an_idle_page_hides_its_draft_until_its_author_is_back(visit, server):
    group = Class(server.school())
    page = visit(f"{server.url}/teacher", DESKTOP, outages=True)
    page.clock.install()
    sign_in(page, group)
    page.goto(f"{server.url}{group.url}/settings")
    draft = page.get_by_label("Name of the class")
    draft.fill("Tercero B")
    other = page.context.new_page()
    other.goto(f"{server.url}{group.url}/students")
    page.clock.fast_forward(HOUR_MS)
    expect(draft).to_be_hidden()
    expect(other.locator("body")).not_to_contain_text("Ana")

    sign_in(other, group)
    expect(draft).to_be_visible()
    expect(draft).to_have_value("Tercero B")
    other.get_by_role("button", name="Sign out").click()
    expect(draft).to_have_count(0)
