"""Purses as pages read them: with whatever study has earned since they were last looked at."""

from typing import NamedTuple

from tutor.classroom.classes.service.classes import Classroom
from tutor.learners.learner import Learner
from tutor.multiplayer.chips.service import stakes
from tutor.multiplayer.chips.service.earnings import collect
from tutor.multiplayer.chips.service.purses import Purse, read_purse, read_purses
from tutor.multiplayer.tables.service.room import read_room
from tutor.multiplayer.tables.service.table import SharedTable
from tutor.store import models, rows


class Payout(NamedTuple):
    """What a match that has ended did to one purse, the fee aside."""

    staked: int  # 0 where the house staked for them
    received: int
    experience: int

    @property
    def net(self) -> int:
        return self.received - self.staked


class Wallet:
    def __init__(self, learner: Learner, room: str) -> None:
        self._learner, self._room = learner, room

    def purse(self) -> Purse | None:
        """None with chips off."""
        learner = self._learner
        with learner.database.reading() as connection:
            room = read_room(connection, self._room)
        if not room.chips:
            return None
        collect(learner)
        with learner.database.reading() as connection:
            return read_purse(connection, learner.id, room.waived)

    def payout(self, table: SharedTable) -> Payout | None:
        """None until it has ended, and if it was not played for chips."""
        if not (table.options.stake and table.ended_at):
            return None
        with self._learner.database.reading() as connection:
            own = rows.find_all(connection, models.chips, key=table.id, player_id=self._learner.id)
        amounts = {row.reason: row.amount for row in own}
        received = amounts.get(stakes.WON, 0) + amounts.get(stakes.RETURNED, 0)
        return Payout(-amounts.get(stakes.STAKE, 0), received, sum(row.experience for row in own))


def class_purses(classroom: Classroom) -> dict[str, Purse]:
    """By student."""
    school = classroom.school
    with school.database.reading() as connection:
        students = classroom.student_ids(connection)
    collect(*map(school.learner, students))
    with school.database.reading() as connection:
        return read_purses(connection, students)
