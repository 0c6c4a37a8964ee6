"""What a teacher projects: a table that moves by itself, a tournament and a mistake."""

from playwright.sync_api import expect

from tests.multiplayer.teacher.test_pages import at_the_tables
from tests.support.app.browsing import check_page
from tests.support.classroom import PASSWORD, Class
from tests.support.multiplayer.seated import log_of, place_of, table_of
from tutor.multiplayer.tables.model import TableOptions
from tutor.multiplayer.tournaments.model import Format, TournamentSetup
from tutor.multiplayer.tournaments.service import Organiser, read_overview, start_tournament


def sign_in(page, group):
    page.get_by_label("User name").fill(group.login)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()


def test_a_projected_table_fills_the_screen_and_follows_the_play(visit, server):
    group = Class(server.school(), ("Ana", "Beto", "Cora"))
    with at_the_tables(group, group.students[:2]) as players:
        page = visit(f"{server.url}/teacher")
        sign_in(page, group)
        page.goto(f"{server.url}{group.url}/tables")
        expect(page.locator("#here")).to_contain_text("Not at the tables: 1Cora")
        page.get_by_role("button", name="Pair the class off").click()
        expect(page.locator(".tt-table-card")).to_have_count(1)
        check_page(page)

        page.set_viewport_size({"width": 1280, "height": 720})
        page.get_by_role("link", name="Project").click()
        page.wait_for_load_state()
        anyone = next(iter(players.values()))
        table, log = table_of(anyone), log_of(anyone)
        mano = players[table.chairs[log.to_act].person.id]
        place_of(mano).play(log.turn, "truco")
        expect(page.locator(".tt-commentary")).to_contain_text("Truco")
        box = page.locator(".tt-stage").bounding_box()
        assert box["height"] > 550 and 0 <= box["y"] <= 720 - box["height"]


def test_a_knockout_of_35_and_a_mistake_are_projected_whole_and_large(visit, server):
    group = Class(server.school(), [f"Valentina Fernández {n:02}" for n in range(35)])
    page = visit(f"{server.url}/teacher", {"viewport": {"width": 1024, "height": 768}})
    sign_in(page, group)
    for format in Format:
        start_tournament(group.room, format, TournamentSetup(format, TableOptions(), 4, True))
        page.goto(f"{server.url}{group.url}/tournament/projected")
        names = page.locator(".tt-entrants > span")
        assert sorted(names.all_inner_texts()) == [each.person.name for each in group.students]
        assert names.evaluate_all("all => all.every(n => n.scrollWidth <= n.clientWidth)")
        assert min(names.evaluate_all("all => all.map(n => n.getBoundingClientRect().height)")) > 20
        expect(page.locator(".tt-stage")).to_be_in_viewport(ratio=0.99)
        Organiser(group.room, read_overview(group.room).tournament.id).end()

    quiz = group.assign()
    group.sit(group.students[0], quiz, "----")
    page.goto(f"{server.url}{group.url}/work/{quiz.id}")
    page.get_by_role("link", name="Project").first.click()
    page.locator("summary").click()
    expect(page.locator(".tt-feedback")).to_be_in_viewport(ratio=0.99)
