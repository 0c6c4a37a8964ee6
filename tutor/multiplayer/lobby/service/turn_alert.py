"""Whether a table is waiting for someone who is on another page."""

from enum import Enum, auto

from tutor.learners.learner import Learner
from tutor.multiplayer.tables.service.table import LIVE, TableStatus
from tutor.store import table_queries


class Summons(Enum):
    """The most pressing comes first."""

    MATCH = auto()
    TEACHER = auto()
    INVITATION = auto()
    SEAT = auto()


def read_summons(learner: Learner) -> Summons | None:
    """One query, which makes nobody a player."""
    with learner.database.reading() as connection:
        places = table_queries.chairs_for(connection, learner.id, LIVE)
    found = set()
    for status, arranged, sitting in places:
        if status == TableStatus.PLAYING:
            found.add(Summons.MATCH)
        elif arranged:
            found.add(Summons.TEACHER)
        else:
            found.add(Summons.SEAT if sitting else Summons.INVITATION)
    return next((summons for summons in Summons if summons in found), None)
