"""The truco that a learner has been given to answer, and what they said."""

from random import Random
from typing import Any

from tutor.engine.calls import Call
from tutor.engine.hand import Hand
from tutor.engine.record import format_record, parse_record
from tutor.engine.rules import Rules
from tutor.learners.event_log import Entry
from tutor.learners.journal import Journal
from tutor.questions.model.dealing import deal_for

DILEMMA = "dilemma/truco"


def _facing_truco(rng: Random, rules: Rules) -> Hand:
    """A hand in its second trick, with a truco waiting for its answer."""
    found = deal_for(rng, (rng.choice([0, 1, 0, 1, None]),))
    hand = found.hand(rules)
    if rng.random() < 0.5:
        hand = hand.play(hand.held[found.seat][0])
    return hand.play("truco")


class SavedDilemma:
    """A truco to answer, with no mark."""

    def __init__(self, journal: Journal) -> None:
        self.journal = journal

    def _setup(self, rules: Rules) -> dict[str, Any]:
        return {"hand": format_record(_facing_truco(Random(self.journal.next_seed()), rules))}

    def load(self, rules: Rules) -> None:
        self.journal.read()
        if not self.journal.entries or (not self.choice and self.hand.table.setup.rules != rules):
            self.journal.propose(self._setup(rules))

    def restart(self, rules: Rules) -> None:
        self.journal.start(self._setup(rules))

    def choose(self, call: Call) -> None:
        self.journal.add(Entry("play", {"value": call}))

    @property
    def hand(self) -> Hand:
        return parse_record(self.journal.entries[0].data["hand"])

    @property
    def choice(self) -> Call | None:
        """The last one: a notebook may try several."""
        return next((Call(data["value"]) for _, data in self.journal.entries[:0:-1]), None)
