"""Nobody loses their place, as seen in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.app.browsing import DESKTOP, awake, check_page, press, settle
from tests.support.app.serving import Server, alive, wait_until
from tests.support.app.steps import QUIZ


def connected(page):
    expect(page.locator("html")).to_have_attribute("data-line", "up")


def answer(page):
    press(page.locator(f"{QUIZ} button[data-act=answer]"))


def marks(page):
    return page.locator(QUIZ).locator(".tt-dots .tt-right, .tt-dots .tt-wrong")


def test_a_reload_a_second_tab_and_continue_all_come_back_to_the_same_question(server, visit):
    page = visit(f"{server.url}/lessons/parda?lang=en&step=quiz")
    answer(page)
    press(page.locator(f"{QUIZ} [data-act=next]"))
    cards = page.locator(f"{QUIZ} .tt-felt").aria_snapshot()
    page.reload()
    expect(page.locator(QUIZ)).to_contain_text("Question 2 of 7")
    expect(page.locator(QUIZ)).to_be_in_viewport()

    second = page.context.new_page()
    second.goto(server.url)
    expect(second.locator(".tt-tile[href$=parda]")).to_contain_text("Quiz: 1 of 7 answered")
    check_page(second)
    second.get_by_role("link", name="Continue").click()
    expect(second.locator(QUIZ)).to_be_in_viewport(ratio=0.9)
    assert second.locator(f"{QUIZ} .tt-felt").aria_snapshot() == cards
    answer(second)
    answer(page)
    expect(page.locator(QUIZ).get_by_role("alert")).to_contain_text("another tab")
    expect(marks(page)).to_have_count(2)

    press(second.locator(f"{QUIZ} [data-act=next]"))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")  # as coming back does
    expect(page.locator(QUIZ)).to_contain_text("Question 3 of 7")


def test_a_code_carries_a_match_to_another_device(server, visit):
    phone = visit(f"{server.url}/practice?lang=es")
    press(phone.locator(".tt-hand button"))
    table = phone.locator(".tt-table").aria_snapshot()
    phone.goto(f"{server.url}/progress")
    phone.get_by_role("button", name="Pedir un código").click()
    code = phone.locator(".tt-code").inner_text()
    check_page(phone)
    phone.reload()
    expect(phone.locator(".tt-code")).to_have_text(code)

    laptop = visit(f"{server.url}/?lang=es", DESKTOP, color_scheme="dark")
    laptop.get_by_role("link", name="otro dispositivo").click()
    check_page(laptop)
    laptop.get_by_label("El código").fill(code.lower().replace("-", " "))
    laptop.keyboard.press("Enter")
    laptop.locator(".tt-hero .tt-cta").click()
    awake(laptop)
    assert laptop.locator(".tt-table").aria_snapshot() == table


def test_a_dropped_connection_shows_a_banner_and_delivers_the_answer_once(server, visit):
    page = visit(f"{server.url}/lessons/deck?lang=en&step=all", outages=True)
    connected(page)
    example = page.locator("[data-step=deal] .tt-box")
    undealt = example.inner_text()
    press(example.locator("[data-act=go]"))
    page.context.set_offline(True)
    expect(page.locator(".tt-banner")).to_be_visible()
    check_page(page)
    for _ in range(2):
        page.locator(f"{QUIZ} button[data-act=answer]").first.click()
    expect(marks(page)).to_have_count(0)
    page.context.set_offline(False)
    expect(page.locator(".tt-banner")).to_be_hidden()
    settle(page)
    expect(marks(page)).to_have_count(1)
    assert example.inner_text() != undealt  # the same kernel, not a new one


@pytest.mark.slow
def test_a_silent_kernel_a_dead_one_and_a_restarted_server_all_resume_in_place(tmp_path, visit):
    with Server.app(tmp_path) as app:
        page = visit(f"{app.url}/lessons/parda?lang=en&step=quiz", outages=True)
        connected(page)
        page.evaluate("window.neverReloaded = true")
        (kernel,) = app.kernels()
        kernel.suspend()  # like a locked phone's socket: open, and silent
        page.locator(f"{QUIZ} button[data-act=answer]").first.click()
        expect(page.locator(".tt-banner")).to_be_visible()
        expect(marks(page)).to_have_count(1)  # by way of a new kernel
        connected(page)

        wait_until(lambda: not alive(kernel))
        app.kernels()[0].kill()
        press(page.locator(f"{QUIZ} [data-act=next]"))
        expect(page.locator(QUIZ)).to_contain_text("Question 2 of 7")
        app.process.kill()
        expect(page.locator(".tt-banner")).to_be_visible()
        page.locator(f"{QUIZ} button[data-act=answer]").first.click()
    with Server.app(tmp_path, port=app.port):
        expect(page.locator(f"{QUIZ} .tt-feedback")).to_be_visible()
        expect(marks(page)).to_have_count(2)
        assert page.evaluate("window.neverReloaded")


@pytest.mark.slow
def test_a_culled_page_stays_asleep_until_it_is_touched(tmp_path, visit):
    with Server.app(tmp_path, "--idle-timeout", "3") as app:
        page = visit(f"{app.url}/practice?lang=en")
        hand = page.locator(".tt-hand").aria_snapshot()
        wait_until(lambda: not app.kernels())
        page.wait_for_timeout(2000)
        assert app.kernels() == []
        expect(page.locator(".tt-banner")).to_be_hidden()
        press(page.locator("[data-act=hint]"))
        expect(page.locator(".tt-hint")).to_be_visible()
        assert page.locator(".tt-hand").aria_snapshot() == hand


@pytest.mark.slow
def test_the_waiting_page_lets_the_visitor_in_once_a_tab_is_closed(tmp_path, visit):
    with Server.app(tmp_path, "--max-pages", "1") as app:
        first = visit(f"{app.url}/practice")
        connected(first)
        waiting = visit(f"{app.url}/lessons/parda?lang=es#quiz/parda", outages=True)
        expect(waiting.locator("h1")).to_have_text("Esperando un lugar")
        first.close()
        expect(waiting.locator(QUIZ)).to_be_in_viewport(ratio=0.9)


@pytest.mark.slow
def test_leaving_a_page_stops_its_kernel_at_once(tmp_path, visit):
    with Server.app(tmp_path) as app:
        page = visit(f"{app.url}/practice")
        connected(page)
        page.get_by_role("link", name="Truco Tutor").click()
        wait_until(lambda: not app.kernels(), seconds=30)  # well short of the sweep
        page.go_back()
        press(page.locator("[data-act=hint]"))
        expect(page.locator(".tt-hint")).to_be_visible()
