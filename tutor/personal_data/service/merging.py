"""Adding all that a guest has done to another learner's, as a progress code or a slip does."""

from datetime import datetime

from sqlalchemy import select

from tutor.classroom.classes.service import join
from tutor.engine.rules import DEFAULT_RULES, format_rules
from tutor.learners import event_log
from tutor.learners.event_log import START, Entry
from tutor.learners.event_summaries import drop_summaries
from tutor.learners.learner import RULES, Learner
from tutor.learners.school import School
from tutor.personal_data.service.merging_events import merge_activity
from tutor.personal_data.service.merging_tables import merge_player
from tutor.review.service.stored_reviews import is_review
from tutor.store.models import ChairRow, EventRow, LearnerRow
from tutor.store.session import Session


def has_work(learner: Learner) -> bool:
    """Whether there is anything to bring."""
    with learner.database.reading() as session:
        saved = session.find(EventRow, EventRow.learner_id == learner.id)
        return bool(saved or session.find(ChairRow, ChairRow.player_id == learner.id))


def _activities(session: Session, learner: str) -> set[str]:
    query = select(EventRow.activity).where(EventRow.learner_id == learner)
    return set(session.scalars(query.distinct()))


def _bring_rules(session: Session, guest: str, owner: str, now: datetime) -> None:
    """Each rule that the guest changed from the usual is added to the owner's."""
    if not merge_activity(session, guest, owner, RULES):
        return
    (theirs,), _ = event_log.last_round(session, guest, RULES)
    (ours,), position = event_log.last_round(session, owner, RULES)
    both = {**ours.data, **dict(theirs.data.items() - format_rules(DEFAULT_RULES).items())}
    if both != ours.data:
        event_log.append(session, owner, RULES, position, [Entry(START, both)], now)


def bring_work(session: Session, guest: str, owner: str, now: datetime) -> None:
    """Adds the guest's work to the owner's, each thing once. It is refused during a match."""
    if guest == owner:
        return
    merge_player(session, guest, owner, now)
    session.lock(LearnerRow, LearnerRow.id == owner)  # two requests at once take turns
    drop_summaries(session, owner)
    _bring_rules(session, guest, owner, now)
    judged = set(filter(is_review, _activities(session, owner)))  # a verdict never changes
    for activity in sorted(_activities(session, guest) - judged - {RULES}):
        merge_activity(session, guest, owner, activity)


def join_with_work(school: School, code: str, own_device: bool, guest: str) -> str | None:
    """Signs a student in by their code, and makes the guest's work theirs."""

    def bring(session: Session, student: str) -> None:
        bring_work(session, guest, student, school.clock())
        # A guest with a code of their own may still be in use on another device.
        session.remove(LearnerRow, LearnerRow.id == guest, LearnerRow.code_hash.is_(None))

    return join(school, code, own_device, bring)
