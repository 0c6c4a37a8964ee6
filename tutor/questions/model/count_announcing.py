"""The table as it looks to a learner who has yet to say their count."""

from dataclasses import replace

from tutor.engine.events import Said
from tutor.engine.hand import Hand
from tutor.engine.view import View

SON_BUENAS = "son_buenas"  # as an answer, and as a step of a story


def before_count(hand: Hand, view: View) -> View:
    """The engine has settled the envido, so this hides the later counts and who won."""
    seat, log = view.seat, hand.table.log
    heard = next(i for i, e in enumerate(log) if isinstance(e, Said) and e.seat == seat)
    table = hand.rewind(len(hand.actions) - 1).table
    bets = table.bets._replace(contest=None)
    return replace(view, table=table._replace(log=log[:heard], bets=bets, to_act=seat), shown=())
