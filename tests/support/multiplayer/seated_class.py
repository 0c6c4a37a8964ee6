"""A class at its tables, with the teacher's controls and tournaments to hand."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from tests.support.classroom import Class
from tests.support.multiplayer.seated import SHORT, Venue
from tutor.multiplayer.tables.model import TableOptions
from tutor.multiplayer.teacher import service as teacher_controls
from tutor.multiplayer.tournaments.model import TournamentSetup
from tutor.multiplayer.tournaments.service import REST, Organiser, read_overview, start_tournament
from tutor.multiplayer.tournaments.widgets import TournamentCard
from tutor.store.models import BaseRow
from tutor.ui.html import to_html

NAMES = ("Ana", "Beto", "Cora", "Dani", "Eva", "Fede", "Gabi", "Hugo")
SINGLES, PAIRS, SIXES = (TableOptions(seats, SHORT) for seats in (2, 4, 6))
on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


class SeatedClass:
    """A class of this size, of whom the first `here` are at the tables."""

    def __init__(self, school, size, here=None):
        self.group, self.venue = Class(school, NAMES[:size]), Venue(school)
        self.room, self.school = self.group.room, school
        self.players = {s.id: self.venue.enter(s.id) for s in self.group.students[:here]}

    def start(self, format, options=SINGLES, rounds=9, request="once"):
        start_tournament(
            self.room, request, TournamentSetup(format, options, rounds, True), Random(1)
        )
        return Organiser(self.room, self.tournament.id)

    @property
    def tournament(self):
        return read_overview(self.room).tournament

    @property
    def live(self):
        return teacher_controls.live_tables(self.room)

    def concede(self, table):
        """The first person at it gives up. Returns the loser and the last person."""
        loser, last = (self.players[table.people[at].id] for at in (0, -1))
        loser.leave(table.id, forfeit=True)
        return loser, last

    def rest(self):
        self.venue.wait(REST.total_seconds())

    def student(self, key):
        return next(student for student in self.group.students if student.id == key)

    def shown_to(self, player):
        return to_html(TournamentCard(player).draw(closed=False), "en")


def stored(school):
    """Every row of the store, by table."""
    with school.database.reading() as session:
        tables = BaseRow.metadata.tables.items()
        return {name: session.execute(table.select()).all() for name, table in tables}


def twice_at_once(work):
    with ThreadPoolExecutor(2) as pool:
        return [job.result() for job in [pool.submit(work), pool.submit(work)]]
