"""Joining a tournament that began with those who were at the tables."""

from random import Random

import pytest

from tests.support.classroom import Class
from tests.support.driving import Driver
from tests.support.multiplayer.seated import SHORT
from tests.support.multiplayer.seated_class import (
    PAIRS,
    SINGLES,
    SeatedClass,
    on_sqlite,
    twice_at_once,
)
from tests.support.reviewing import COACH
from tutor.learners.ticket import Ticket
from tutor.multiplayer.lobby.widgets.tables_widget import TablesWidget
from tutor.multiplayer.tournaments.model import Format, TournamentSetup
from tutor.multiplayer.tournaments.service import Organiser, join_tournament, start_tournament
from tutor.store.errors import NotFoundError
from tutor.text.messages import RefusedError
from tutor.ui.context import Context


def begun(school, here, format):
    """Returns the lesson, and the player who then arrives."""
    lesson = SeatedClass(school, here + 1, here)
    start_tournament(lesson.room, "once", TournamentSetup(format, SINGLES, 4, False), Random(1))
    late = lesson.venue.enter(lesson.group.students[-1].id)
    lesson.players[late.id] = late
    return lesson, late


def play_out(lesson):
    """Returns who sat at each table."""
    seated = []
    while live := lesson.live:
        for table in live:
            seated.append([person.id for person in table.people])
            lesson.concede(table)
        lesson.rest()
    assert lesson.tournament.complete
    return seated


@on_sqlite
@pytest.mark.parametrize(
    ("here", "format", "matches"),
    [(3, Format.ROUND_ROBIN, {3}), (4, Format.ROUND_ROBIN, {2}), (3, Format.KNOCKOUT, {1, 2})],
)
def test_a_latecomer_joins_from_their_own_page_and_is_seated(school, clock, here, format, matches):
    lesson, late = begun(school, here, format)
    page = Driver(
        TablesWidget(Context("en", Ticket(late.learner, dice=Random(0)), SHORT, True, COACH))
    )
    page.press("enter_tournament")
    assert not page.controls("enter_tournament")
    assert sum(late.id in table for table in play_out(lesson)) in matches


def test_in_pairs_a_teacher_adds_them_once_in_the_bots_place(school, clock):
    lesson = SeatedClass(school, 4, here=3)
    lesson.venue.set(lesson.room.id, closed=True)  # or its only match would have begun
    start_tournament(
        lesson.room, "once", TournamentSetup(Format.ROUND_ROBIN, PAIRS, 4, False), Random(1)
    )
    organiser, late = Organiser(lesson.room, lesson.tournament.id), lesson.group.students[-1]
    twice_at_once(lambda: organiser.add(late.id))
    assert [len(team.people) for team in lesson.tournament.teams] == [2, 2]
    with pytest.raises(NotFoundError):
        organiser.add(Class(school).students[0].id)


@on_sqlite
def test_a_full_bracket_says_so(school, clock):
    lesson, late = begun(school, 4, Format.KNOCKOUT)
    assert "no place is left" in lesson.shown_to(late)
    with pytest.raises(RefusedError, match="no place is left"):
        join_tournament(late, lesson.tournament.id)
