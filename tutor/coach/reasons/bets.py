"""What speaks for or against a call, a raise or an answer: truco, envido and flor alike."""

from tutor.coach.prices import Price, price_of_call, price_of_waiting, to_accept
from tutor.coach.reasons.position import COUNT_CALLS, Position, is_bet
from tutor.coach.reasons.reason import EVENS, RARE, STRONG, SURE, WEAK, WIDE_LEAD, Flaw, Merit
from tutor.engine.calls import TRUCO_CALLS, Call
from tutor.engine.counting import SUIT_BONUS

_BLOCKERS = (6, 7)  # with no pair, the counts whose card a big count needs


def _without(position: Position, call: Call) -> Price | None:
    """What would be played for without this bet: the stake, a quiero, or a plain envido."""
    view, bets = position.view, position.view.table.bets
    if bets.contest or (bets.truco and call in TRUCO_CALLS):
        return price_of_waiting(view)
    if call in TRUCO_CALLS:
        return Price(min(bets.stake, position.my_lack), min(bets.stake, position.their_lack), 0)
    return None if call is Call.ENVIDO else price_of_call(view, Call.ENVIDO)


def is_bluff(position: Position, call: Call) -> bool:
    """Probably losing, and not made for another end: a refusal must be what it hopes for."""
    price, plain = price_of_call(position.view, call), _without(position, call)
    # A 7 may beat most counts, but those are the ones that refuse.
    no_pair = call in COUNT_CALLS and position.view.count < SUIT_BONUS
    losing = position.chance(call) < (SURE if no_pair else WEAK)
    lowers = plain is not None and price.lose < plain.lose
    return losing and price.refuse < position.my_lack and not lowers


def _pie_speaks(position: Position) -> bool:
    """By custom, a player with little to show leaves the opening of the envido to their pie."""
    view = position.view
    waits = not view.table.bets.waiting and view.seat != view.table.tricks.pie(view.side)
    return waits and position.analysis.count_wins < EVENS


def for_bet(position: Position, call: Call) -> Merit:
    """The main merit of that call."""
    view, chance, on_counts = position.view, position.chance(call), call in COUNT_CALLS
    price, plain = price_of_call(view, call), _without(position, call)
    if chance == 1:
        return Merit.CANNOT_LOSE
    if plain and price.lose < plain.lose:
        return Merit.CHEAPER_BET
    if plain and plain.lose == position.their_lack and price.win > plain.win:
        return Merit.FREE_BET
    if is_bluff(position, call):
        if position.analysis.refusals[call] < RARE:
            return Merit.LONG_SHOT
        if on_counts:
            return Merit.BLUFF_BLOCKING if view.count in _BLOCKERS else Merit.BLUFF
        return Merit.BLUFF_WORST if chance < RARE else Merit.BLUFF
    if on_counts and price.refuse == position.my_lack:
        return Merit.COUNT_FOR_MATCH
    if on_counts and view.table.bets.truco and not view.table.bets.contest:
        return Merit.ENVIDO_FIRST
    all_in = call in (Call.FALTA_ENVIDO, Call.CONTRAFLOR_AL_RESTO)
    if all_in and position.my_lack - position.their_lack >= WIDE_LEAD:
        return Merit.BET_BEHIND
    if chance < STRONG or (plain and price.win <= plain.win):
        return Merit.TWO_WAYS
    if not on_counts:
        return Merit.GOOD_CARDS
    return Merit.BIG_COUNT if plain else Merit.GOOD_COUNT


def against_bet(position: Position, call: Call) -> Flaw:
    """The main flaw of that call, next to the best move."""
    view, best = position.view, position.best
    price, plain = price_of_call(view, call), _without(position, call)
    if best in COUNT_CALLS and call in TRUCO_CALLS:
        return Flaw.MISSES_ENVIDO
    if plain and price.win <= plain.win and price.lose > plain.lose:
        return Flaw.WINS_NO_MORE
    if is_bet(best):
        other = price_of_call(view, best)
        if position.on_counts(best) != position.on_counts(call) or other.win == price.win:
            return Flaw.WORSE
        return Flaw.TOO_SMALL if other.win > price.win else Flaw.TOO_BIG
    if call in COUNT_CALLS and _pie_speaks(position):
        return Flaw.BEFORE_PIE
    if is_bluff(position, call):
        return Flaw.NOT_BELIEVED
    if position.their_lack - position.my_lack >= WIDE_LEAD and position.chance(call) < SURE:
        return Flaw.AHEAD
    if position.chance(call) < STRONG:
        return Flaw.RISKS_TOO_MUCH
    return Flaw.SCARES if position.analysis.refusals[call] >= WEAK else Flaw.WORSE


def missed_bet(position: Position, bet: Call) -> Flaw:
    """What is wrong with a move that passes over the best one, which is that bet."""
    if is_bluff(position, bet):
        return Flaw.MISSES_BLUFF
    opens = bet in COUNT_CALLS and not position.view.table.bets.contest
    return Flaw.MISSES_ENVIDO if opens else Flaw.MISSES_BET


def needed(position: Position) -> float | None:
    """The chance at which a quiero breaks even, unless the bet can end the match."""
    price = price_of_waiting(position.view)
    ends_match = price.win == position.my_lack or price.lose == position.their_lack
    return None if ends_match or price.lose <= price.refuse else float(to_accept(price))


def for_accepting(position: Position) -> Merit:
    """The main merit of a quiero, which may be the play that is left, or the score."""
    view, chance = position.view, position.chance(Call.QUIERO)
    on_counts, can_refuse = position.on_counts(Call.QUIERO), Call.NO_QUIERO in position.order
    price, least = price_of_waiting(view), needed(position)
    raises = position.offers(COUNT_CALLS if on_counts else TRUCO_CALLS)
    plays_on = bool(view.held) and not on_counts
    if chance >= SURE and raises and plays_on and position.stake_can_grow:
        return Merit.HIDE_CARDS
    if can_refuse:
        if price.refuse == position.their_lack:
            return Merit.MUST_ACCEPT
        if price.lose <= price.refuse:
            return Merit.FREE_TO_ACCEPT
    if chance >= (EVENS if least is None else STRONG) or not can_refuse:
        if raises and price.win == position.my_lack and not can_refuse:
            return Merit.ENOUGH
        could_gain = raises and price.win < position.my_lack and chance < 1
        return Merit.NO_RAISE if could_gain and not position.is_good(raises[0]) else Merit.FAVOURITE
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
