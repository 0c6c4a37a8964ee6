"""A server killed under people who are playing for chips."""

import asyncio
import time
from contextlib import suppress
from datetime import timedelta

import pytest
from tornado.websocket import WebSocketClosedError

from tests.support.app.serving import Server, wait_until
from tests.support.app.table_clients import Sitter, for_the_match, play_turn, quietly
from tests.support.asynchronous import synchronous
from tests.support.multiplayer.seated import log_of, table_of
from tutor.learners import feeds
from tutor.learners.school import School
from tutor.multiplayer.tables.model import TableOptions
from tutor.multiplayer.tables.service.player_actions import PlayerActions
from tutor.store.location import locate
from tutor.store.models import MatchEventRow, MatchRow, ServerRow


def sleep_through(school, downtime):
    """As if the server had been down this much longer."""
    with school.database.writing() as session:
        for match in session.find_all(MatchRow, MatchRow.due_at.is_not(None)):
            match.due_at -= downtime
        for server in session.find_all(ServerRow):
            server.beat_at -= downtime


def hurry(school, table):
    """Bring the next deadline forward. Returns whether a bot or the clock made each move so far."""
    with school.database.writing() as session:
        session.update(MatchRow, {MatchRow.due_at: school.clock()}, MatchRow.status == "playing")
        feeds.announce(session, [feeds.MATCH])
        moves = session.find_all(
            MatchEventRow, MatchEventRow.match_id == table, MatchEventRow.kind == "play"
        )
    time.sleep(0.3)
    return {"clock" if move.data.get("timed_out") else "bot" for move in moves}


@pytest.mark.slow
@synchronous
async def test_a_server_killed_mid_match_loses_no_move_or_chip(tmp_path, database_url):
    options, shown = ("--database", database_url), []
    with Server.app(tmp_path, *options, "--guest-chips") as app:
        sitters = await asyncio.gather(*(Sitter.arrive(app.url) for _ in range(2)))
        school = School(locate(database=database_url))
        players = [PlayerActions(school.learner(sitter.visitor.learner_id)) for sitter in sitters]
        before = [player.purse().chips for player in players]
        for sitter in sitters:
            await sitter.press("play_now")
        shown += [await play_turn(sitters, quietly) for _ in range(2)]
        last = asyncio.ensure_future(play_turn(sitters, quietly))
        await asyncio.sleep(0.005)  # so that this move is on its way
        app.kill()
        with suppress(ConnectionError, WebSocketClosedError):
            shown.append(await last)
    sleep_through(school, timedelta(hours=1))
    restarted = school.clock()

    with Server.app(tmp_path, *options) as app:
        sitters = await asyncio.gather(*(Sitter.arrive(app.url, s.visitor) for s in sitters))
        assert players[0].lobby().room.chips  # a start without the option leaves them on
        log = log_of(players[0])
        assert list(log.hand.actions[: len(shown)]) == shown
        assert len(log.hand.actions) in (2, 3)
        assert not any(log.missed.values())
        assert table_of(players[0]).due_at > restarted
        assert [player.purse().chips for player in players] == [n - 6000 for n in before]
        while await play_turn(sitters, for_the_match):
            pass
        await sitters[1].until(lambda: sitters[1].result)
        gains = {
            sitter.result: player.purse().chips - held
            for sitter, player, held in zip(sitters, players, before, strict=True)
        }
        assert gains == {"won": 6000, "lost": -6000}

        # With every page gone, the server still runs the clock and moves the bot.
        players[0].create(TableOptions(), bot="club")
        for sitter in sitters:
            await sitter.page.leave()
        wait_until(lambda: not app.kernels())
        wait_until(lambda: hurry(school, table_of(players[0]).id) >= {"bot", "clock"})
    assert "Traceback" not in app.log
