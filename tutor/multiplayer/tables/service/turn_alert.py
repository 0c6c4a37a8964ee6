"""Whether a table is waiting for someone who is on another page."""

from enum import IntEnum, auto

from sqlalchemy import case, select

from tutor.learners.learner import Learner
from tutor.multiplayer.tables.service.storage import IS_LIVE, IS_PLAYING
from tutor.store.models import ChairRow, MatchRow


class TurnAlert(IntEnum):
    """Why someone is wanted at the tables, from the most pressing down."""

    MATCH = auto()
    TEACHER = auto()
    INVITATION = auto()
    SEAT = auto()


def read_turn_alert(learner: Learner) -> TurnAlert | None:
    """The most pressing alert, in one query, which makes nobody a player."""
    sitting = ChairRow.player_id == learner.id
    invited = (ChairRow.invited_id == learner.id) & ~ChairRow.declined
    alert = case(
        (IS_PLAYING, TurnAlert.MATCH.value),
        (MatchRow.arranged, TurnAlert.TEACHER.value),
        (sitting, TurnAlert.SEAT.value),
        else_=TurnAlert.INVITATION.value,
    )
    query = select(alert).join_from(ChairRow, MatchRow).where(sitting | invited, IS_LIVE)
    with learner.database.reading() as session:
        return min(map(TurnAlert, session.scalars(query)), default=None)
