"""The señas of one hand, and when the learner sent theirs."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from tutor.engine.signs import Signs


@dataclass(frozen=True)
class Signals:
    sent: Mapping[int, Signs] = field(default_factory=dict)  # both sides'; a view keeps its own
    own_from: int = 0  # how many actions came before the learner's

    def with_seat(self, seat: int, signs: Signs) -> "Signals":
        return replace(self, sent={**self.sent, seat: signs})

    def reopened(self, seat: int, actions: int) -> "Signals":
        """The learner is to choose again, after that many actions."""
        return Signals({s: signs for s, signs in self.sent.items() if s != seat}, actions)

    def rewound(self, actions: int) -> "Signals":
        """A seña that was seen stays seen when a move is taken back."""
        return replace(self, own_from=min(self.own_from, actions))


def known_at(
    signs: tuple[Signs, ...], seat: int, own_from: int, partner_from: int, at: int
) -> tuple[Signs, ...]:
    """A side's señas by seat, as they stood after `at` actions."""
    sent = tuple(
        each if at >= (own_from if sender == seat else partner_from) else ()
        for sender, each in enumerate(signs)
    )
    return sent if any(sent) else ()
