"""The reason for each move: one that would be marked good is argued for, and any other against."""

from tutor.coach.advice import SOUND
from tutor.coach.prices import price_of_mazo, price_of_waiting
from tutor.coach.ranking import folds_at_once
from tutor.coach.reasons.bets import (
    against_bet,
    for_accepting,
    for_bet,
    for_refusing,
    is_bluff,
    missed_bet,
    needed,
)
from tutor.coach.reasons.cards import against_card, concedes, for_card
from tutor.coach.reasons.clues import bears_on, clue, telling_act
from tutor.coach.reasons.position import Position, is_bet
from tutor.coach.reasons.reason import TRAPS, Clue, Flaw, Merit, Reason
from tutor.engine.calls import TRUCO_CALLS, Action, Call
from tutor.engine.cards import Card

Case = tuple[tuple[Merit | Flaw, ...], Action | None]  # the points, and the move to compare with


def reasons(position: Position) -> dict[Action, Reason]:
    """The reason for every move on offer, best first."""
    found = clue(position)
    return {
        action: _reason(position, action, _case(position, action), found)
        for action in position.order
    }


def argue_for(position: Position, action: Action) -> Reason:
    """The case for a move that is being recommended, by the coach or by a lesson."""
    return _reason(position, action, _for(position, action), clue(position))


def _reason(position: Position, action: Action, case: Case, found: Clue | None) -> Reason:
    view, (points, other) = position.view, case
    on_counts = position.on_counts(action) or points[0] is Merit.HIDE_COUNT
    bluff = is_bet(action) and is_bluff(position, action) and points[0] is not Merit.LONG_SHOT
    return Reason(
        action,
        points,
        other,
        on_counts,
        chance=position.analysis.count_wins if on_counts else position.analysis.hand_wins,
        needed=needed(position) if view.table.bets.waiting else None,
        refusal=position.analysis.refusals[action] if bluff else None,
        clue=found if found and not on_counts and bears_on(position, found, action) else None,
        reading=telling_act(position, on_counts),
    )


def _case(position: Position, action: Action) -> Case:
    if action == position.best:
        return _for(position, action)
    if action is Call.MAZO and (flaw := _about_folding(position)):
        return (flaw,), None
    if not position.is_good(action) or (isinstance(action, Card) and concedes(position, action)):
        flaw, better = _against(position, action)
        return (flaw,), better
    points, other = _for(position, action)
    # The other merits of a call weigh it against the rest, and only the first move wins that.
    chosen = isinstance(action, Card) and len(position.view.held) > 1
    if chosen or points[0] in TRAPS:
        return points, other
    merit = Merit.CLOSE if position.close(action, position.best) else Merit.PLAYABLE
    return (merit,), position.best


def _for(position: Position, action: Action) -> Case:
    merits: tuple[Merit, ...]
    if isinstance(action, Card):
        merits, others = for_card(position, action), position.offers(TRUCO_CALLS)
    elif action is Call.QUIERO:
        merits, others = (for_accepting(position),), [Call.NO_QUIERO]
    elif action is Call.NO_QUIERO:
        merits, others = (for_refusing(position),), [Call.QUIERO]
    else:
        merits, others = (Merit.PLAYABLE if action is Call.MAZO else for_bet(position, action),), []
    return merits, others[0] if Merit.CLOSE in merits else None


def _about_folding(position: Position) -> Flaw | None:
    view, bets = position.view, position.view.table.bets
    if folds_at_once(view, Call.MAZO):
        return Flaw.AT_ONCE
    if price_of_mazo(view) == position.their_lack:
        return Flaw.GIVES_MATCH
    if bets.contest:
        return Flaw.PAYS_TWICE
    if bets.truco:
        return Flaw.SAME_AS_REFUSING
    return Flaw.THROWS_AWAY if position.analysis.hand_wins > 0 else None


def _against(position: Position, action: Action) -> tuple[Flaw, Action]:
    """The flaw, and the better move that shows it."""
    view, best = position.view, position.best
    if is_bet(action):
        return against_bet(position, action), best
    if isinstance(action, Card):
        better = position.best_card
        if better == best or concedes(position, action) or position.gap(better, action) > SOUND:
            return against_card(view, action, better), better
    elif action is Call.NO_QUIERO and price_of_waiting(view).refuse == position.their_lack:
        return Flaw.GIVES_MATCH, best
    elif action is Call.QUIERO:
        if Call.NO_QUIERO in position.order and position.gap(Call.NO_QUIERO, action) > SOUND:
            return Flaw.RISKS_TOO_MUCH, Call.NO_QUIERO
    elif position.chance(action) > 0 and not (is_bet(best) and is_bluff(position, best)):
        return Flaw.GIVES_UP, best
    return (missed_bet(position, best) if is_bet(best) else Flaw.WORSE), best
