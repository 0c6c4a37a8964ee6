"""Whether a table is waiting for someone who is on another page."""

from enum import Enum, auto

from sqlalchemy import select

from tutor.learners.learner import Learner
from tutor.multiplayer.tables.service.storage import IS_LIVE, IS_PLAYING
from tutor.store.models import ChairRow, MatchRow


class TurnAlert(Enum):
    """Why someone is wanted at the tables, from the most pressing down."""

    MATCH = auto()
    TEACHER = auto()
    INVITATION = auto()
    SEAT = auto()


def read_turn_alert(learner: Learner) -> TurnAlert | None:
    """The most pressing alert, in one query, which makes nobody a player."""
    sitting = ChairRow.player_id == learner.id
    invited = (ChairRow.invited_id == learner.id) & ~ChairRow.declined
    query = select(IS_PLAYING, MatchRow.arranged, sitting).join_from(ChairRow, MatchRow)
    with learner.database.reading() as session:
        places = session.execute(query.where(sitting | invited, IS_LIVE)).all()
    found = set()
    for playing, arranged, seated in places:
        if playing:
            found.add(TurnAlert.MATCH)
        elif arranged:
            found.add(TurnAlert.TEACHER)
        else:
            found.add(TurnAlert.SEAT if seated else TurnAlert.INVITATION)
    return next((alert for alert in TurnAlert if alert in found), None)
