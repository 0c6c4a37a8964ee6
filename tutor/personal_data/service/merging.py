"""Adding all that a guest has done to another learner's, as a progress code or a slip does."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial

from sqlalchemy import select

from tutor.engine.rules import DEFAULT_RULES, format_rules
from tutor.learners import event_log
from tutor.learners.event_log import START, Entry
from tutor.learners.event_summaries import drop_summaries
from tutor.learners.learner import RULES, Learner
from tutor.personal_data.service.merging_events import Round, merge_activity
from tutor.personal_data.service.merging_tables import hand_over
from tutor.personal_data.service.unfinished import how_far
from tutor.review.service.stored_reviews import is_review
from tutor.store import models, rows
from tutor.store.models import EventRow
from tutor.store.session import Session


def has_work(learner: Learner) -> bool:
    """Whether there is anything to bring."""
    with learner.database.reading() as connection:
        saved = rows.find(connection, models.events, learner_id=learner.id)
        return bool(saved or rows.find(connection, models.chairs, player_id=learner.id))


def _activities(session: Session, learner: str) -> Sequence[str]:
    return session.scalars(select(EventRow.activity).filter_by(learner_id=learner).distinct()).all()


def _replaces(activity: str, theirs: Round, ours: Round) -> bool:
    """The round that is further along is the one to go on with, and else the later."""
    brought, own = (
        how_far(activity, [Entry(row.kind, row.data) for row in one]) for one in (theirs, ours)
    )
    if brought != own:
        return brought > own
    return len(ours) == 1 or theirs[-1].at >= ours[-1].at  # a lone start is a setting, or unused


def _bring_rules(connection: Session, guest: str, owner: str, now: datetime) -> None:
    """Each rule that the guest changed from the usual is added to the owner's."""
    if not merge_activity(connection, guest, owner, RULES, lambda *_: False):
        return
    (theirs,), _ = event_log.last_round(connection, guest, RULES)
    (ours,), position = event_log.last_round(connection, owner, RULES)
    both = {**ours.data, **dict(theirs.data.items() - format_rules(DEFAULT_RULES).items())}
    if both != ours.data:
        event_log.append(connection, owner, RULES, position, [Entry(START, both)], now)


def bring_work(connection: Session, guest: str, owner: str, now: datetime) -> None:
    """Doing it again adds only what is new. It is refused while the guest is in a match."""
    if guest == owner:
        return
    hand_over(connection, guest, owner, now)
    rows.lock(connection, models.learners, id=owner)  # two requests at once take turns
    drop_summaries(connection, owner)
    _bring_rules(connection, guest, owner, now)
    own = set(_activities(connection, owner))
    for activity in _activities(connection, guest):
        if not (is_review(activity) and activity in own):  # a verdict never changes
            merge_activity(connection, guest, owner, activity, partial(_replaces, activity))
