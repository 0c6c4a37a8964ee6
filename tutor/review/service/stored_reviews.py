"""Judged hands in the store. Each is an activity of its own, written once.

They are derived from the journals, so one that is missing is simply judged again.
"""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from hashlib import sha256

from tutor.coach.advice import Coach
from tutor.engine.record import format_record
from tutor.learners import event_log as queries
from tutor.learners.event_log import START, Entry
from tutor.learners.learner import Learner
from tutor.match.model.played_hand import PlayedHand
from tutor.review.model.judged_hand import (
    Decision,
    HandReview,
    Tally,
    format_review,
    judge_decision,
    parse_review,
    parse_tally,
    review_of,
)
from tutor.store import models, rows
from tutor.store.errors import StoreError
from tutor.store.session import Session

_TALLY = "tally"
_OWN = "review/"


def own_name(played: PlayedHand) -> str:
    """Every page that judges the same play writes to the same place, so only one counts.

    It gives the hidden cards away, so a page is sent only the learner's `alias` of it.
    """
    helped = [played.help_at(at) for at in played.turns]
    facts = [format_record(played.hand), played.seat, helped, *played.signs]
    if played.own_from:
        facts.append(played.own_from)
    if played.partner_from or played.timeouts:
        facts.append({"partner_from": played.partner_from, "timeouts": sorted(played.timeouts)})
    if played.second_partner_from:
        facts.append({"second_partner_from": played.second_partner_from})
    text = json.dumps(facts, sort_keys=True)
    return f"{_OWN}{sha256(text.encode()).hexdigest()[:20]}"


def is_review(activity: str) -> bool:
    return activity.startswith(_OWN)


def read_reviews(learner: Learner, names: Sequence[str]) -> dict[str, HandReview]:
    with learner.database.reading() as connection:
        found = queries.history(connection, learner.id, names)
    return {name: parse_review(entries[0].data) for name, entries in found.items() if entries}


def read_tallies(connection: Session, **where: object) -> dict[tuple[str, str], Tally]:
    """By learner and name."""
    found = rows.find_all(connection, models.events, kind=_TALLY, **where)
    return {(row.learner_id, row.activity): parse_tally(row.data) for row in found}


class Judging:
    """Some hands by name, judged a decision at a time so that no press waits long."""

    def __init__(self, learner: Learner, coach: Coach, hands: Mapping[str, PlayedHand]) -> None:
        self._learner, self._coach, self.hands = learner, coach, hands
        self._made: list[Decision] = []
        self._failed: set[str] = set()
        self.found: dict[str, HandReview] = {}
        self._look_up(list(hands))

    @property
    def reviews(self) -> list[HandReview]:
        return [self.found[name] for name in self.hands if name in self.found]

    @property
    def left(self) -> int:
        return len(self.hands) - len(self.found) - len(self._failed)

    @property
    def fraction(self) -> float:
        done = len(self._made) + sum(len(review.decisions) for review in self.found.values())
        return done / max(1, sum(len(played.turns) for played in self.hands.values()))

    def _look_up(self, names: list[str]) -> None:
        with suppress(StoreError):
            self.found |= read_reviews(self._learner, names)

    def advance(self) -> None:
        """If the coach fails on a hand, this raises once and then goes on without it."""
        name = next((n for n in self.hands if n not in self.found and n not in self._failed), None)
        if name and not self._made:
            self._look_up([name])  # another page may be ahead
        if name is None or name in self.found:
            return
        try:
            self._judge_next(name)
        except Exception:
            self._made, self._failed = [], self._failed | {name}
            raise

    def _judge_next(self, name: str) -> None:
        played = self.hands[name]
        for at in played.turns[len(self._made) :][:1]:
            self._made.append(judge_decision(self._coach, played, at))
        if len(self._made) == len(played.turns):
            review = review_of(played, self._made)
            self.keep(name, review)
            self.found[name], self._made = review, []

    def _belongs(self, connection: Session) -> bool:
        return True

    def keep(self, name: str, review: HandReview) -> None:
        """The foreign key refuses a learner who has been erased."""
        learner = self._learner
        entries = [Entry(START, format_review(review)), Entry(_TALLY, review.tally._asdict())]
        with suppress(StoreError), learner.database.writing() as connection:
            if self._belongs(connection):
                queries.append(connection, learner.id, name, 0, entries, learner.clock())


class _Passing(Judging):
    def keep(self, name: str, review: HandReview) -> None:
        pass


def own_judging(
    learner: Learner, coach: Coach, hands: Sequence[PlayedHand], keep: bool = True
) -> Judging:
    named = {own_name(played): played for played in hands}
    return (Judging if keep else _Passing)(learner, coach, named)
