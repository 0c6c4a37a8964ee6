"""The players, named by where they sit. Play goes to the right, so chair 1 is on your right."""

from typing import NamedTuple

from tutor.engine.match import Match
from tutor.engine.rules import Rules, pica_pica_scores
from tutor.engine.view import View
from tutor.text.messages import Message, joined, tr


class Duel(NamedTuple):
    """A heads-up hand that is part of a pica-pica, at a table of six."""

    number: int  # from 1
    chair: int = 0  # of the view's seat: the learner's own, or a partner's in a duel only watched


class Names(NamedTuple):
    """At a table between people, whose names stand in for "your rival" and "your partner"."""

    seats: tuple[object, ...]
    around: tuple[object, ...]  # by chair, with those who sit out a duel
    you: int | None  # a seat; None for whoever only watches this hand
    onlooker: bool = False  # they are not at the table at all

    def side(self, view: View, side: int) -> Message:
        """In the order of the chairs, which does not turn with each hand."""
        return joined(self.around[side ^ view.side :: 2])


def duel_of(match: Match, player: int) -> Duel | None:
    """What goes with `match.view(player)`."""
    if match.duel is None:
        return None
    return Duel(match.duel + 1, (match.players[match.view(player).seat] - player) % match.seats)


class _Chair(NamedTuple):
    name: Message  # as a sentence's subject, since Spanish and Portuguese contract prepositions
    label: Message


TABLE_SIZES = {2: tr("Heads-up"), 4: tr("Four players"), 6: tr("Six players")}
YOU, PARTNER, RIVAL = tr("You"), tr("Partner"), tr("Rival")

_OWN = _Chair(tr("you"), YOU)
_RIGHT = _Chair(tr("the rival on your right"), tr("Rival (right)"))
_LEFT = _Chair(tr("the rival on your left"), tr("Rival (left)"))
_CHAIRS = {
    2: (_OWN, _Chair(tr("your rival"), RIVAL)),
    4: (_OWN, _RIGHT, _Chair(tr("your partner"), PARTNER), _LEFT),
    6: (
        _OWN,
        _RIGHT,
        _Chair(tr("your partner on the right"), tr("Partner (right)")),
        _Chair(tr("the rival opposite"), tr("Rival (opposite)")),
        _Chair(tr("your partner on the left"), tr("Partner (left)")),
        _LEFT,
    ),
}


def chairs(view: View, duel: Duel | None = None) -> int:
    """How many sit at the table, even while only two of them duel."""
    return 6 if duel else view.table.tricks.seats


def chair_of(view: View, seat: int, duel: Duel | None = None) -> int:
    """How many places to the learner's right that seat is."""
    step = chairs(view, duel) // view.table.tricks.seats
    return ((duel.chair if duel else 0) + step * (seat - view.seat)) % chairs(view, duel)


def seat_name(view: View, seat: int, duel: Duel | None = None) -> Message:
    """Like "your partner". The learner's own is "you", which takes other verb forms."""
    return _CHAIRS[chairs(view, duel)][chair_of(view, seat, duel)].name


def seat_label(
    view: View, seat: int, duel: Duel | None = None, names: Names | None = None
) -> Message:
    """What a seat's nameplate says."""
    if names and seat != names.you:
        return joined(names.seats[seat])
    return _CHAIRS[chairs(view, duel)][chair_of(view, seat, duel)].label


def side_labels(view: View, duel: Duel | None = None) -> tuple[Message, Message]:
    return (YOU, RIVAL) if chairs(view, duel) == 2 else (tr("Us"), tr("Them"))


def who_is_mano(view: View, names: Names | None = None) -> Message:
    return about(view, 0, tr("You are mano."), tr("{who} is mano."), names=names)


def about(
    view: View,
    seat: int,
    own: Message,
    other: Message,
    duel: Duel | None = None,
    names: Names | None = None,
) -> Message:
    """One of two wordings: for the learner, or for somebody else, who is its `{who}`."""
    if names and seat != names.you:
        return other.given(who=names.seats[seat])
    if chair_of(view, seat, duel) == 0:
        return own
    return Message(other.text, {**other.params, "who": seat_name(view, seat, duel)}, capital=True)


def explain_pica_pica(rules: Rules) -> Message:
    scores = pica_pica_scores(rules)
    return tr(
        "In a match to {target}, every other deal is pica-pica from when a side has {start} "
        "points until a side has {stop}."
    ).given(target=rules.target, start=scores.start, stop=scores.stop)
