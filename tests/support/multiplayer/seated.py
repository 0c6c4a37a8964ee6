"""People at tables, worked through the school's own functions, with time in the test's hands."""

from datetime import timedelta
from random import Random
from secrets import token_hex

from tutor.coach.bots import club_move
from tutor.engine import Rules
from tutor.multiplayer.play.service.match_actions import MatchActions
from tutor.multiplayer.play.service.timekeeper import Timekeeper
from tutor.multiplayer.tables.model import GUESTS, TableOptions, TableStatus
from tutor.multiplayer.tables.service import match_log as record
from tutor.multiplayer.tables.service import presence
from tutor.multiplayer.tables.service.player_actions import PlayerActions
from tutor.multiplayer.tables.service.seating import lock_room
from tutor.multiplayer.tables.service.storage import read_table

SHORT = Rules(target=12)


class Venue:
    """One server's timekeeper and the people online through it. `school.clock` is a `Clock`."""

    def __init__(self, school, seed=0):
        self.school, self.keeper, self.online = school, Timekeeper(school), set()
        self.dice = Random(seed)

    def enter(self, learner_id=None):
        """A student, or else a new guest."""
        player = PlayerActions(self.school.learner(learner_id or token_hex(16)), self.dice)
        self.online.add(player.id)
        self.tick()
        return player

    def exit(self, player):
        self.online.discard(player.id)
        self.tick()

    def tick(self):
        return self.keeper.tick(set(self.online), None)

    def wait(self, seconds):
        """With the server up all along. To let time pass with it down, use `clock.wait`."""
        clock, step = self.school.clock, presence.DEAD_AFTER - timedelta(seconds=0.5)
        end = clock.now + timedelta(seconds=seconds)
        while clock.now < end:
            clock.now = min(end, clock.now + step)
            self.tick()

    def until_due(self, player):
        self.wait((table_of(player).due_at - self.school.clock.now).total_seconds())

    def set(self, room=GUESTS, **values):
        with lock_room(self.school.database, room, self.school.clock()) as locked:
            locked.change_room(**values)

    def match(self, players=None, **options):
        """Returns its players, by chair, once it has begun."""
        options = TableOptions(**{"rules": SHORT, **options})
        players = players or [self.enter() for _ in range(options.seats)]
        players[0].create(options)
        table = table_of(players[0])
        for player in players[1:]:
            player.sit(table.id, code=table.code)
        return players

    def step(self, players, choose=club_move):
        """One move or deal. Returns False once the match has ended."""
        table = table_of(players[0])
        if table.status is not TableStatus.PLAYING:
            return False
        log = log_of(players[0])
        for player in players:
            if table.chair_of(player.id) == log.to_act:
                MatchActions(player.learner, table).play(log.turn, choose(log.view(log.to_act)))
                return True
        self.until_due(players[0])
        return True

    def finish(self, players, choose=club_move):
        while self.step(players, choose):
            pass
        return table_of(players[0])


def all_in(view):
    """Ends a game in its first hand."""
    return next(call for call in ("falta_envido", "quiero", *view.legal()) if call in view.legal())


def table_of(player):
    return player.whereabouts()[1]


def place_of(player):
    return MatchActions(player.learner, table_of(player))


def log_of(player, table=None):
    with player.learner.database.reading() as connection:
        found = read_table(connection, table) if table else table_of(player)
        return record.read_log(connection, found)
