"""Rules of thumb for truco, retruco and vale cuatro."""

from tutor.coach.advice import Option
from tutor.coach.answers import accept_or_refuse
from tutor.coach.odds import Odds
from tutor.coach.price import break_even, price_of_waiting
from tutor.engine.cards import strength
from tutor.text.messages import Message, joined, portion, tr

# By what the hand is worth before the call: the share of the rival's hands to beat face up.
CALL_FROM = {1: 0.62, 2: 0.85, 3: 0.95}
BLUFF_BELOW = 0.15
BLUFF_RATE = 0.25


def _strength(odds: Odds) -> Message:
    if odds.hand_wins == 0:
        return tr("Against good play, your cards cannot win.")
    return tr(
        "With the cards face up, you would beat {share} of the hands that your rival could hold.",
        share=portion(odds.hand_wins, odds.total),
    )


def _could_be_winning(odds: Odds) -> bool:
    """Whether better hidden cards could still win: otherwise nobody believes a bluff."""
    view = odds.view
    dream = sorted((*view.unseen, *view.held), key=strength, reverse=True)[: len(view.held)]
    return odds.wins(view.table.tricks, tuple(dream)) > 0


def call_truco(odds: Odds) -> Option | None:
    """A call on this seat's own turn and how often to make it, if any is worth making."""
    view, table = odds.view, odds.view.table
    call, stake = table.bets.next_truco, table.bets.stake
    if call is None or call not in view.legal() or table.lacks(view.side) <= stake:
        return None
    if table.lacks(1 - view.side) <= stake:
        why = tr("Losing this hand already loses the match, so raising it risks nothing.")
        return Option(call, why, 1.0)
    if not table.tricks.done:
        return None  # an early call only scares off weak hands and tells strong ones
    share = odds.hand_wins / odds.total
    if share >= CALL_FROM[stake]:
        return Option(call, joined(_strength(odds), tr("Make the hand worth more.")), 1.0)
    if share < BLUFF_BELOW and stake == 1 and _could_be_winning(odds):
        why = tr("A bluff: your cards are losing, but your rival cannot see them and may refuse.")
        return Option(call, why, BLUFF_RATE)
    return None


def answer_truco(odds: Odds) -> Option:
    view, bets = odds.view, odds.view.table.bets
    price, share, fact = price_of_waiting(view), odds.hand_wins / odds.total, _strength(odds)
    gains = view.table.lacks(view.side) > price.win
    if bets.next_truco and gains and share >= CALL_FROM[bets.stake + 1]:
        return Option(bets.next_truco, joined(fact, tr("That is enough to raise.")), 1.0)
    # A caller holds better than a random hand, and more so at each step.
    return accept_or_refuse(view, fact, share, share ** (1 + 0.5 * bets.stake) >= break_even(view))
