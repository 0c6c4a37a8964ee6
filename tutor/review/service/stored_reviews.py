"""Judged hands in the store. Each is an activity of its own, written once.

They are derived from the journals, so one that is missing is simply judged again.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from hashlib import sha256

from sqlalchemy import select

from tutor.coach.advice import Coach
from tutor.engine.record import format_record
from tutor.learners import event_log
from tutor.learners.event_log import START, Entry
from tutor.learners.learner import Learner
from tutor.match.model.played_hand import PlayedHand
from tutor.review.model import judged_hand
from tutor.review.model.judged_hand import Decision, HandReview, Scorecard
from tutor.store.errors import StoreError
from tutor.store.models import EventRow
from tutor.store.session import Session

_SCORECARD = "tally"
_PREFIX, _AT_TABLE = "review/", "review/table/"


def review_name(played: PlayedHand) -> str:
    """The activity that holds the review of this play, so that judging it twice stores it once.

    Cards can be tried against a hash of the deal. So a hand against people is named by its place,
    and of any other a page is sent only the learner's `alias`.
    """
    if played.place:
        return _AT_TABLE + played.place
    helped = [played.help_at(at) for at in played.turns]
    facts = [format_record(played.hand), played.seat, helped, *played.signs]
    if played.own_from:
        facts.append(played.own_from)
    if played.partner_from or played.timeouts:
        facts.append({"partner_from": played.partner_from, "timeouts": sorted(played.timeouts)})
    if played.second_partner_from:
        facts.append({"second_partner_from": played.second_partner_from})
    text = json.dumps(facts, sort_keys=True)
    return f"{_PREFIX}{sha256(text.encode()).hexdigest()[:20]}"


def by_review_name(hands: Iterable[PlayedHand]) -> dict[str, PlayedHand]:
    return {review_name(played): played for played in hands}


def is_review(activity: str) -> bool:
    return activity.startswith(_PREFIX)


def is_table_review(activity: str) -> bool:
    """Whether it is of a hand at a table, and so may hold other people's cards."""
    return activity.startswith(_AT_TABLE)


def read_reviews(learner: Learner, names: Sequence[str]) -> dict[str, HandReview]:
    """Those of these reviews that are stored, by name."""
    with learner.database.reading() as session:
        found = event_log.history(session, learner.id, names)
    return {name: judged_hand.parse_review(kept[0].data) for name, kept in found.items() if kept}


def read_scorecards(
    session: Session, learners: Sequence[str], names: Sequence[str]
) -> dict[tuple[str, str], Scorecard]:
    """The scorecards that these learners have of these hands, by learner and name."""
    query = select(EventRow.learner_id, EventRow.activity, EventRow.data).where(
        EventRow.kind == _SCORECARD, EventRow.learner_id.in_(learners), EventRow.activity.in_(names)
    )
    rows = session.execute(query)
    return {(who, name): judged_hand.parse_scorecard(data) for who, name, data in rows}


class Judging:
    """Some hands by name, judged a decision at a time so that no press waits long."""

    def __init__(
        self, learner: Learner, coach: Coach, hands: Mapping[str, PlayedHand], keep: bool = True
    ) -> None:
        self._learner, self._coach, self.hands, self._keeps = learner, coach, hands, keep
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
        """Judge one more decision. If the coach fails, this raises once and skips that hand."""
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
            self._made.append(judged_hand.judge_decision(self._coach, played, at))
        if len(self._made) == len(played.turns):
            review = judged_hand.review_of(played, self._made)
            if self._keeps:
                self.keep(name, review)
            self.found[name], self._made = review, []

    def _belongs(self, session: Session) -> bool:
        return True

    def keep(self, name: str, review: HandReview) -> None:
        """Store a review."""
        scorecard = Entry(_SCORECARD, judged_hand.format_scorecard(review.scorecard))
        self._store(name, [Entry(START, judged_hand.format_review(review)), scorecard])

    def _store(self, activity: str, entries: list[Entry]) -> None:
        """The key refuses a second copy, and the foreign key a learner who has been erased."""
        learner = self._learner
        with suppress(StoreError), learner.database.writing() as session:
            if self._belongs(session):
                event_log.append(session, learner.id, activity, 0, entries, learner.clock())
