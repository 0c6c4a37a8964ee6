"""The reason for each move: one that would be marked good is argued for, and any other against."""

from tutor.coach.analysis import SOUND
from tutor.coach.price import price_of_mazo, price_of_waiting
from tutor.coach.ranking import folds_at_once
from tutor.coach.reasons.answers import for_accepting, for_refusing, needed
from tutor.coach.reasons.bets import against_bet, for_bet, is_bluff, missed_bet
from tutor.coach.reasons.cards import against_card, concedes, for_card
from tutor.coach.reasons.clues import bears_on, clue, reading
from tutor.coach.reasons.decision import Spot, is_bet
from tutor.coach.reasons.reason import TRAPS, Clue, Flaw, Merit, Reason
from tutor.engine.calls import TRUCO_CALLS, Action, Call
from tutor.engine.cards import Card

Case = tuple[tuple[Merit | Flaw, ...], Action | None]  # the points, and the move to compare with


def reasons(spot: Spot) -> dict[Action, Reason]:
    """For every move on offer, best first."""
    found = clue(spot)
    return {action: _reason(spot, action, _case(spot, action), found) for action in spot.order}


def argue_for(spot: Spot, action: Action) -> Reason:
    """The case for a move that is being recommended, by the coach or by a lesson."""
    return _reason(spot, action, _for(spot, action), clue(spot))


def _reason(spot: Spot, action: Action, case: Case, found: Clue | None) -> Reason:
    view, (points, other) = spot.view, case
    on_counts = spot.on_counts(action) or points[0] is Merit.HIDE_COUNT
    bluff = is_bet(action) and is_bluff(spot, action) and points[0] is not Merit.LONG_SHOT
    return Reason(
        action,
        points,
        other,
        on_counts,
        chance=spot.analysis.count_wins if on_counts else spot.analysis.hand_wins,
        needed=needed(spot) if view.table.bets.waiting else None,
        refusal=spot.analysis.refusals[action] if bluff else None,
        clue=found if found and not on_counts and bears_on(spot, found, action) else None,
        reading=reading(spot, on_counts),
    )


def _case(spot: Spot, action: Action) -> Case:
    view = spot.view
    if action == spot.best:
        return _for(spot, action)
    if action is Call.MAZO and (flaw := _about_folding(spot)):
        return (flaw,), None
    if not spot.is_good(action) or (isinstance(action, Card) and concedes(spot, action)):
        flaw, better = _against(spot, action)
        return (flaw,), better
    points, other = _for(spot, action)
    # The other merits of a call weigh it against the rest, and only the first move wins that.
    chosen = isinstance(action, Card) and len(view.held) > 1
    if chosen or points[0] in TRAPS:
        return points, other
    return (Merit.CLOSE if spot.close(action, spot.best) else Merit.PLAYABLE,), spot.best


def _for(spot: Spot, action: Action) -> Case:
    merits: tuple[Merit, ...]
    if isinstance(action, Card):
        merits, others = for_card(spot, action), spot.offers(TRUCO_CALLS)
    elif action is Call.QUIERO:
        merits, others = (for_accepting(spot),), [Call.NO_QUIERO]
    elif action is Call.NO_QUIERO:
        merits, others = (for_refusing(spot),), [Call.QUIERO]
    else:
        merits, others = (Merit.PLAYABLE if action is Call.MAZO else for_bet(spot, action),), []
    return merits, others[0] if Merit.CLOSE in merits else None


def _about_folding(spot: Spot) -> Flaw | None:
    view, bets = spot.view, spot.view.table.bets
    if folds_at_once(view, Call.MAZO):
        return Flaw.AT_ONCE
    if price_of_mazo(view) == spot.their_lack:
        return Flaw.GIVES_MATCH
    if bets.contest:
        return Flaw.PAYS_TWICE
    if bets.truco:
        return Flaw.SAME_AS_REFUSING
    return Flaw.THROWS_AWAY if spot.analysis.hand_wins > 0 else None


def _against(spot: Spot, action: Action) -> tuple[Flaw, Action]:
    """The flaw, and the better move that shows it."""
    view, best = spot.view, spot.best
    if is_bet(action):
        return against_bet(spot, action), best
    if isinstance(action, Card):
        better = spot.best_card
        if better == best or concedes(spot, action) or spot.gap(better, action) > SOUND:
            return against_card(view, action, better), better
    elif action is Call.NO_QUIERO and price_of_waiting(view).refuse == spot.their_lack:
        return Flaw.GIVES_MATCH, best
    elif action is Call.QUIERO:
        if Call.NO_QUIERO in spot.order and spot.gap(Call.NO_QUIERO, action) > SOUND:
            return Flaw.RISKS_TOO_MUCH, Call.NO_QUIERO
    elif spot.chance(action) > 0 and not (is_bet(best) and is_bluff(spot, best)):
        return Flaw.GIVES_UP, best
    return (missed_bet(spot, best) if is_bet(best) else Flaw.WORSE), best
