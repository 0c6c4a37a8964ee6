"""The hand that a learner is setting up. Every tap is stored, and each hand is one round."""

from tutor.engine.rules import Rules
from tutor.learners.event_log import Entry
from tutor.learners.journal import Journal
from tutor.review.model.entered_hand import EnteredHand, format_entered, parse_entered

ENTERED_HANDS, TELL = "stories", "tell"


class SavedEntry:
    """The hand being entered, kept in its journal."""

    entered: EnteredHand

    def __init__(self, journal: Journal) -> None:
        self.journal = journal

    def load(self, rules: Rules) -> None:
        self.journal.read()
        if not self.journal.entries:
            self.journal.propose(format_entered(EnteredHand(rules)))
        self.entered = parse_entered(self.journal.entries[-1].data)

    def tell(self, entered: EnteredHand) -> None:
        self.journal.add(Entry(TELL, format_entered(entered)))
        self.entered = entered

    def restart(self) -> None:
        """The next hand is likely from the same table, so the house rules stay."""
        entered = EnteredHand(self.entered.rules)
        self.journal.start(format_entered(entered))
        self.entered = entered
