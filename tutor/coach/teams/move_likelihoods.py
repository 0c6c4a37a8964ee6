"""How often an imagined player would make each move, from the seat that is being advised."""

from tutor.coach.analysis import ByAction
from tutor.coach.teams.count_game import PASS, Contest
from tutor.coach.teams.deal_batch import Tables
from tutor.coach.teams.playout import Playout, card_mix
from tutor.engine.calls import Action, Call
from tutor.engine.view import View

_ANY_MOVE = 0.01  # no move is out of the question


def _cards_and_truco(view: View, playout: Playout, tables: Tables) -> dict[Action, float]:
    bets, tricks = view.table.bets, view.table.tricks
    found: dict[Action, float]
    if bets.truco:
        calls, refuses = playout.answer(tables, (view.seat - tricks.leader) % tricks.seats)
        found = {Call.NO_QUIERO: refuses.mean(), Call.QUIERO: (1 - calls - refuses).mean()}
    else:
        chances, calls = playout.turn(tables)
        by_slot = (card_mix(chances) * (1 - calls)).mean(axis=1)
        strengths = tables.held[tables.place, :, 0]
        found = {card: by_slot[strengths == card.strength].sum() for card in view.held}
    return found | ({bets.next_truco: calls.mean()} if bets.next_truco else {})


def habits(view: View, contest: Contest, playout: Playout, tables: Tables) -> ByAction:
    """`tables` are the sampled deals, as they stand now."""
    legal, found = view.legal(), dict[Action, float]()
    counts = view.table.bets.contest or Call.ENVIDO in legal
    steps = {step: often[view.count] for step, often in contest.mix.items()} if counts else {}
    if not view.table.bets.contest:
        passes = steps.get(PASS, 1)
        found = {a: passes * often for a, often in _cards_and_truco(view, playout, tables).items()}
    found |= {step: often for step, often in steps.items() if step}
    return {action: float(found.get(action, 0)) + _ANY_MOVE for action in legal}
