"""`advise`: the coach as a notebook asks it, with its reasons put into words."""

from dataclasses import dataclass
from typing import SupportsIndex, overload

from tutor.engine.calls import Action
from tutor.engine.errors import TrucoError, quote
from tutor.engine.hand import Hand
from tutor.engine.match import Match
from tutor.engine.notebook import attribute_help, picture
from tutor.engine.view import View
from tutor.text.messages import check_language, say
from tutor.text.notebook_language import NOTEBOOK


@attribute_help
@dataclass(frozen=True, slots=True)
class AdvisedMove:
    """One legal move, as the coach sees it.

    Attributes:
        action: The card or the call, ready for `hand.play`.
        value: The chance of winning the whole match after this move, from 0 to 1.
        frequency: How often the coach itself makes this move here, from 0 to 1.
        why: The coach's reason, in words.
        basis: "solved", or "estimated" where the figures are rougher, as in teams.
    """

    action: Action
    value: float
    frequency: float
    why: str
    basis: str

    def __repr__(self) -> str:
        return f"<{self.action}: value {self.value:.2f}, frequency {self.frequency:.2f}>"

    _repr_mimebundle_ = picture


class AdvisedMoves(tuple[AdvisedMove, ...]):
    """Every legal move, best first. Each has `action`, `value`, `frequency` and `why`."""

    __slots__ = ()

    @overload
    def __getitem__(self, index: SupportsIndex) -> AdvisedMove: ...
    @overload
    def __getitem__(self, index: slice) -> "AdvisedMoves": ...
    def __getitem__(self, index: SupportsIndex | slice) -> "AdvisedMove | AdvisedMoves":
        if isinstance(index, slice):
            return AdvisedMoves(super().__getitem__(index))
        return super().__getitem__(index)

    def __repr__(self) -> str:
        return f"<Advice: {', '.join(move.action for move in self)}>"

    _repr_mimebundle_ = picture


def advise(position: Hand | View | Match, lang: str | None = None) -> AdvisedMoves:
    """The moves of the seat to act, best first, each with `action`, `value`, `frequency` and `why`.

    The coach sees only that seat's cards and what is public. Moves whose values are within its
    noise are put in the order of good habit. `why` is in `lang`: "es", "en" or "pt", and by
    default that of the latest `Tutor`, or else English.

    >>> hand = Hand.from_cards(["1e 1b 7o", "4c 5b 12e"]).play_all("7o 4c 1b truco")
    >>> advise(hand)[0].action
    'retruco'
    """
    from tutor.coach.adviser import SolvedCoach  # it takes NumPy, which the rest can do without

    lang = check_language(NOTEBOOK.lang if lang is None else lang)
    found = SolvedCoach().advise(_view_to_act(position))
    return AdvisedMoves(
        AdvisedMove(
            o.action, float(o.value or 0), float(o.frequency), say(o.why, lang), found.basis
        )
        for o in found.options
    )


def _view_to_act(position: Hand | View | Match) -> View:
    if not isinstance(position, Hand | View | Match):
        raise TypeError(
            f"advise takes a Hand, a View or a Match, not {quote(position)}: "
            "make one with Hand.from_cards"
        )
    seen = position.hand if isinstance(position, Match) else position
    if seen.table.to_act is None:
        raise TrucoError("the hand is over, so there is no move to advise")
    view = seen.view() if isinstance(seen, Hand) else seen
    if not view.legal():
        raise TrucoError(f"this view has no move to make: seat {view.table.to_act} is to act")
    return view
