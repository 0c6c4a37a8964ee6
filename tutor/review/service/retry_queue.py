"""A learner's mistakes in play that are dealt again, and which of them are learnt."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tutor.coach.verdicts import Verdict
from tutor.learners import event_log
from tutor.learners.event_log import Entry
from tutor.learners.journal import Journal
from tutor.learners.learner import Learner
from tutor.review.model.judged_hand import Scorecard

LEARNT = "learnt"


class RetryItem(NamedTuple):
    """A decision to be tried again."""

    hand: str  # the name of its review
    at: int


def mistakes_in(scorecards: Mapping[str, Scorecard]) -> list[RetryItem]:
    """The mistakes and blunders in these hands. Lesser errors have not had the deeper solve."""
    return [
        RetryItem(name, error.at)
        for name, scorecard in scorecards.items()
        for error in scorecard.errors
        if error.verdict >= Verdict.MISTAKE
    ]


def learnt_mistakes(learner: Learner, hands: Sequence[str]) -> set[RetryItem]:
    """Those in these hands that the learner has since got right at the first try."""
    with learner.database.reading() as session:
        found = event_log.naming(session, learner.id, LEARNT, "hand", hands)
    return {RetryItem(**data) for data in found}


def mark_learnt(learner: Learner, item: RetryItem) -> None:
    journal = Journal(learner, LEARNT)
    journal.read()
    journal.propose({})  # a round of its own, so that the next need not read them all
    journal.add(Entry(LEARNT, item._asdict()))
