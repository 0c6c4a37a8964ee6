"""The teacher's tables on a real server: what the projector gives away, and every button."""

import re
from contextlib import contextmanager
from html import unescape
from random import Random

from tests.support.app.clients import Visitor
from tests.support.app.serving import wait_until
from tests.support.asynchronous import synchronous
from tests.support.classroom import Class, teacher_of
from tests.support.multiplayer.seated import SHORT, log_of, place_of
from tutor.engine.signs import Sign
from tutor.multiplayer.tables.model import TableOptions
from tutor.multiplayer.tables.service.player_actions import PlayerActions
from tutor.multiplayer.teacher import service as teacher_controls
from tutor.multiplayer.tournaments.service import read_overview
from tutor.server.background.table_clock import TableClock

NAMES = ("Ana", "Beto", "Cora", "<b>Dani</b>")


@contextmanager
def at_the_tables(group, students):
    """Online through a second server."""
    referee = TableClock(group.school)
    players = {student.id: PlayerActions(group.school.learner(student.id)) for student in students}
    for key in players:
        referee.came(key)
    referee.start()
    try:
        wait_until(lambda: all(player.whereabouts()[0].online for player in players.values()))
        yield players
    finally:
        teacher_controls.stop_everything(group.room)
        referee.stop()


def stage(page):
    return page.text.split('id="stage"')[1].split("data-watch")[0]


@synchronous
async def test_the_projector_shows_no_unplayed_card_and_no_sena(server):
    group = Class(server.school(), NAMES)
    teacher = await teacher_of(server, group)
    with at_the_tables(group, group.students) as players:
        (table,) = teacher_controls.pair_off(group.room, TableOptions(4, SHORT), Random(1))
        seated, url = [players[p.id] for p in table.people], f"{group.url}/tables/{table.id}"
        before = await teacher.fetch(url)
        for player, sign in zip(seated, Sign, strict=False):
            place_of(player).signal(1, (sign,))
        assert stage(await teacher.fetch(url)) == stage(before)
        assert "<b>Dani" not in before.text and "&lt;b&gt;Dani" in before.text
        played = set()
        for _ in range(5):
            log = log_of(seated[0])
            card = next(c for c in log.view(log.to_act).dealt if c not in played)
            place_of(seated[log.to_act]).play(log.turn, card)
            played.add(card)
            # All but the deck's symbols, which every page has.
            html = re.sub(r"<symbol.*?</symbol>", "", (await teacher.fetch(url)).text, flags=re.S)
            for each in (card for cards in log.hand.dealt for card in cards):
                trace = rf"""[-#"]{each}"|\b{each.number} de {each.suit.name.lower()}"""
                assert bool(re.search(trace, html)) == (each in played), each
            assert log.start.seed not in html


@synchronous
async def test_a_tournament_is_run_from_its_buttons(server):
    group = Class(server.school(), NAMES)
    teacher, url = await teacher_of(server, group), f"{group.url}/tournament"

    def live():
        return teacher_controls.live_tables(group.room)

    async def press(path, label):
        html = (await teacher.fetch(path)).text
        action = re.search(rf'value="([^"]+)"[^>]*>{label}', html)[1]
        key = re.search(r'name="tournament" value="(\w+)"', html)
        response = await teacher.do(path, unescape(action), tournament=key[1] if key else "")
        assert response.code == 303
        return read_overview(group.room)

    assert 'type="password"' in (await Visitor(server.url).fetch(f"{group.url}/tables")).text
    assert "Nobody is at the tables" in (await teacher.do(f"{group.url}/tables", "pair")).text
    assert "at least 2 students" in (await teacher.do(f"{url}/new", "start")).text
    with at_the_tables(group, group.students[1:]):
        form = {"who": "everyone", "rounds": "2", "target": "15", "request": "once"}
        forecast = await teacher.do(f"{url}/new", "forecast", **form)
        assert "4 students · 2 rounds · about 21 min" in forecast.text
        for _ in range(2):
            assert (await teacher.do(f"{url}/new", "start", **form)).code == 303
        assert (await press(url, "Walkover for")).tournament.standings[0].won == 1
        assert (await press(url, "Play it after all")).tournament.standings[0].won == 0
        assert len((await press(url, "Withdraw \\S")).tournament.out) == 1
        assert (await press(url, "Bring back")).tournament.out == set()
        await press(url, "Pause")
        (table,) = live()
        assert table.options.rules.target == 15
        await press(f"{group.url}/tables/{table.id}/call-off", "Call off")
        assert live() == []
        await press(url, "Play it again")
        assert live() == []
        await press(url, "Resume")
        assert len(live()) == 1
        assert (await press(url, "Yes: End")).tournament.ended
        assert "Ended early" in (await teacher.fetch(f"{url}/projected")).text
        for label in ("Turn chips on", "Waive", "Close the tables<"):
            room = (await press(f"{group.url}/tables", label)).room
        assert room.chips and room.waived and room.closed
        assert (await teacher.fetch(f"{group.url}/chips")).text.count("30,000") == 4
