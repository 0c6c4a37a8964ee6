"""The open trick, as the seat whose card is due sees it."""

from dataclasses import dataclass

from tutor.engine.cards import Card, strength
from tutor.engine.tricks import judge_hand
from tutor.engine.view import View


@dataclass(frozen=True)
class OpenTrick:
    """Who is taking the trick, and what each card would do to it."""

    view: View

    def _best(self, side: int) -> Card | None:
        tricks = self.view.table.tricks
        return max(tricks.current[(side - tricks.leader) % 2 :: 2], key=strength, default=None)

    @property
    def ours(self) -> Card | None:
        return self._best(self.view.side)

    @property
    def theirs(self) -> Card | None:
        return self._best(1 - self.view.side)

    @property
    def last(self) -> bool:
        tricks = self.view.table.tricks
        return len(tricks.current) == tricks.seats - 1

    @property
    def partner_leads(self) -> bool:
        ours, theirs = self.ours, self.theirs
        return bool(ours and theirs and ours.strength > theirs.strength)

    @property
    def safe(self) -> bool:
        """A partner's card will take the trick, whatever follows."""
        ours = self.ours
        if not (ours and self.partner_leads):
            return False
        return self.last or all(card.strength < ours.strength for card in self.view.unseen)

    def standing(self, card: Card) -> int:
        """With that card on the table: 1 if this side is taking the trick, 0 a parda, or -1."""
        ours = max(card.strength, self.ours.strength if self.ours else 0)
        theirs = self.theirs.strength if self.theirs else 0
        return (ours > theirs) - (ours < theirs)

    def counts(self, card: Card) -> bool:
        """Whether it makes any difference to who takes the trick."""
        idle = self.safe or (self.ours and card.strength <= self.ours.strength)
        return not idle and self.standing(card) >= 0

    def outcome(self, card: Card) -> int | None:
        """The side that has the hand once that card is played, if that ends it."""
        verdict = judge_hand(self.view.table.tricks.after(card).results)
        return verdict.side if verdict else None

    @property
    def must_hold(self) -> bool:
        """Losing this trick loses the hand."""
        return judge_hand((*self.view.table.tricks.results, 1 - self.view.side)) is not None
