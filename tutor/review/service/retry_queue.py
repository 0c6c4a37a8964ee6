"""A learner's mistakes as spots to try again, and which of them are learnt."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tutor.coach.verdicts import Verdict
from tutor.learners import event_log as queries
from tutor.learners.event_log import Entry
from tutor.learners.journal import Journal
from tutor.learners.learner import Learner
from tutor.review.model.judged_hand import Tally

LEARNT = "learnt"


class Spot(NamedTuple):
    hand: str  # the name of its review
    at: int


def spots_in(tallies: Mapping[str, Tally]) -> list[Spot]:
    """Mistakes and blunders: only those have had the deeper solve."""
    return [
        Spot(name, lapse.at)
        for name, tally in tallies.items()
        for lapse in tally.lapses
        if lapse.verdict >= Verdict.MISTAKE
    ]


def learnt_spots(learner: Learner, hands: Sequence[str]) -> set[Spot]:
    """Of these hands."""
    with learner.database.reading() as connection:
        found = queries.naming(connection, learner.id, LEARNT, "hand", hands)
    return {Spot(**data) for data in found}


def mark_learnt(learner: Learner, spot: Spot) -> None:
    journal = Journal(learner, LEARNT)
    journal.read()
    journal.propose({})  # a round of its own, so that the next need not read them all
    journal.add(Entry(LEARNT, spot._asdict()))
