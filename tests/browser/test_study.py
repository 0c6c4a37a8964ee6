from playwright.sync_api import expect

from tests.support.app.browsing import awake, check_page, press


def test_a_newcomer_is_placed_practises_a_skill_and_finds_it_on_the_map(server, visit):
    page = visit(f"{server.url}/?lang=en")
    page.get_by_role("link", name="I already play").click()
    awake(page)
    press(page.get_by_role("button", name="Start"))
    for _ in range(3):
        press(page.get_by_role("button", name="I don't know"))
    expect(page.locator(".tt-result")).to_contain_text("Start at lesson 1")

    page.goto(f"{server.url}/skills/leading")
    awake(page)
    press(page.locator("[data-act=begin]"))
    press(page.locator("[data-act=answer]"))
    page.goto(server.url)
    # "Nothing is due today", or "1 skill is due" if the server's day has turned meanwhile.
    expect(page.get_by_role("link", name="Daily review")).to_contain_text("is due")
    page.locator("summary", has_text="Tricks and pardas").click()
    expect(page.locator(".tt-map [href='/skills/leading']")).to_contain_text("Learning")
    check_page(page)
