"""What a call stands to win or lose at this score, and the chance at which it breaks even."""

from dataclasses import dataclass
from fractions import Fraction

from tutor.coach.match_odds import match_odds
from tutor.engine.calls import Call
from tutor.engine.stakes import chain_refused, truco_accepted, truco_refused
from tutor.engine.table import Table
from tutor.engine.view import View


@dataclass(frozen=True, slots=True)
class Price:
    """The points that ride on a call: never more than the side that gets them lacks."""

    win: int  # to this seat, if accepted and won
    lose: int  # to the rival, if accepted and lost
    refuse: int  # to whoever made the call, if it is refused


def price_of_waiting(view: View) -> Price:
    """The price of the call that waits for an answer, whichever seat made it."""
    table, bets, side = view.table, view.table.bets, view.side
    assert bets.waiting is not None
    if bets.contest:
        win, lose = table.contest_value(side), table.contest_value(1 - side)
        refuse = chain_refused(bets.chain, bets.flor)
    else:
        call = bets.waiting_truco
        assert call is not None
        win = lose = truco_accepted(call)
        refuse = truco_refused(call)
    refuse = min(refuse, table.lacks(bets.waiting.caller % 2))
    return Price(min(win, table.lacks(side)), min(lose, table.lacks(1 - side)), refuse)


def _after(view: View, call: Call) -> Table:
    return view.table.after_call(view.seat, call, lambda _seat: 0)  # only a quiero needs counts


def price_of_call(view: View, call: Call) -> Price:
    """The price of a bet or a raise that this seat could make."""
    return price_of_waiting(View(view.seat, view.dealt, _after(view, call)))


def price_of_mazo(view: View) -> int:
    """The points that folding now would give the rivals."""
    rival = 1 - view.side
    return _after(view, Call.MAZO).points[rival] - view.table.points[rival]


def chance_after_mazo(view: View) -> float:
    """This side's chance of the match if it folds now."""
    table = _after(view, Call.MAZO)
    manos = match_odds(view.rules).after(table.lacks(0), table.lacks(1))
    return 1 - manos if view.side else manos


def to_accept(price: Price) -> Fraction:
    """The chance of winning at which quiero and no quiero come to the same points."""
    return Fraction(price.lose - price.refuse, price.win + price.lose)


def to_lie(price: Price) -> Fraction:
    """How often a truco call on a lost hand must be refused, to do as well as giving it up."""
    return Fraction(price.lose - price.refuse, price.lose + price.refuse)


def match_chances(view: View) -> tuple[float, float, float]:
    """This seat's chance of the match if the waiting envido is won, lost or refused."""
    price, table = price_of_waiting(view), view.table

    def after(side: int, points: int) -> float:
        first, second = (table.lacks(each) - points * (each == side) for each in (0, 1))
        manos = match_odds(view.rules).before_cards((first, second))
        return 1 - manos if view.side else manos

    rival = 1 - view.side
    return after(view.side, price.win), after(rival, price.lose), after(rival, price.refuse)


def to_accept_falta(view: View) -> float:
    """The same as `to_accept`, in chance of winning the match."""
    won, lost, refused = match_chances(view)
    return (refused - lost) / (won - lost)
