"""What speaks for accepting or refusing.

The chance is that of a showdown, so the play that is left, or the score, can make an answer right
against it. The reason then names which.
"""

from tutor.coach.prices import price_of_waiting, to_accept
from tutor.coach.reasons.position import COUNT_CALLS, Position
from tutor.coach.reasons.reason import EVENS, RARE, STRONG, SURE, Merit
from tutor.engine.calls import TRUCO_CALLS, Call


def needed(position: Position) -> float | None:
    """The chance at which a quiero breaks even, unless the bet can end the match."""
    price = price_of_waiting(position.view)
    if (
        price.win == position.my_lack
        or price.lose == position.their_lack
        or price.lose <= price.refuse
    ):
        return None
    return float(to_accept(price))


def for_accepting(position: Position) -> Merit:
    """The main merit of a quiero."""
    view, chance, on_counts = (
        position.view,
        position.chance(Call.QUIERO),
        position.on_counts(Call.QUIERO),
    )
    price, least = price_of_waiting(view), needed(position)
    raises = position.offers(COUNT_CALLS if on_counts else TRUCO_CALLS)
    plays_on = bool(view.held) and not on_counts
    if chance >= SURE and raises and plays_on and position.stake_can_grow:
        return Merit.HIDE_CARDS
    if Call.NO_QUIERO in position.order:
        if price.refuse == position.their_lack:
            return Merit.MUST_ACCEPT
        if price.lose <= price.refuse:
            return Merit.FREE_TO_ACCEPT
    if chance >= (EVENS if least is None else STRONG) or Call.NO_QUIERO not in position.order:
        if raises and price.win == position.my_lack and Call.NO_QUIERO not in position.order:
            return Merit.ENOUGH
        if (
            raises
            and price.win < position.my_lack
            and chance < 1
            and not position.is_good(raises[0])
        ):
            return Merit.NO_RAISE
        return Merit.FAVOURITE
    if least is not None and chance >= least:
        return Merit.WORTH_THE_PRICE
    if position.close(Call.QUIERO, Call.NO_QUIERO):
        return Merit.CLOSE
    return Merit.STILL_TO_PLAY if plays_on and least is not None else Merit.ACCEPT_BY_SCORE


def for_refusing(position: Position) -> Merit:
    """The main merit of a no quiero."""
    view, chance, least = position.view, position.chance(Call.NO_QUIERO), needed(position)
    price = price_of_waiting(view)
    if chance == 0 or price.refuse == position.their_lack:
        return Merit.LOST
    if price.lose == position.their_lack:
        return Merit.MATCH_AT_RISK
    if least is not None and chance < least:
        return Merit.NOT_WORTH_THE_PRICE
    if least is None and chance < RARE:
        return Merit.TOO_LITTLE
    if position.close(Call.NO_QUIERO, Call.QUIERO):
        return Merit.CLOSE
    if least is not None and position.my_lack >= position.their_lack:
        if view.table.bets.contest:
            return Merit.KEEP_COUNT_SECRET
        if len(view.held) > 1:
            return Merit.HARD_TO_PLAY
    return Merit.REFUSE_BY_SCORE
