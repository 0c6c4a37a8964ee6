"""Calls and what they pay, in words. A chain of flor lists only the raises, so it may be empty."""

from tutor.engine.bets import Bets
from tutor.engine.calls import Call, Chain
from tutor.engine.cards import Cards
from tutor.engine.counting import is_flor
from tutor.engine.rules import Rules, Score, buenas_from, falta_is_match, falta_value
from tutor.engine.stakes import chain_accepted, chain_refused
from tutor.text.cards import explain_flor
from tutor.text.messages import Message, capital, joined, points, tr


def call_name(call: Call, about_flor: bool = False) -> Message:
    """A call as it is said at the table."""
    if call is Call.MAZO:
        return capital(tr("me voy al mazo"))
    if about_flor and call in (Call.QUIERO, Call.NO_QUIERO):
        return capital(tr("con flor quiero") if call is Call.QUIERO else tr("con flor me achico"))
    return capital(call)


def chain_name(chain: Chain) -> Message:
    return capital(joined(*chain, by=", "))


def explain_accepted(chain: Chain) -> Message:
    value = chain_accepted(chain)
    if value is None:
        return tr("Accepted, the falta replaces everything called before it.")
    if len(chain) == 1:
        return tr("Accepted, {call} is worth {value}.", call=chain[0], value=points(value))
    terms = joined(*(chain_accepted((call,)) for call in chain), by=" + ")
    return tr("Accepted, the calls add up: {terms} = {value}.", terms=terms, value=value)


def explain_refused(chain: Chain) -> Message:
    value = points(chain_refused(chain))
    if len(chain) == 1:
        return tr("A first call that is refused pays {value}, whichever call it is.", value=value)
    text = tr("Refusing pays what stood before the last call ({before}): {value}.")
    return text.given(before=joined(*chain[:-1], by=" + "), value=value)


def explain_quiero(bets: Bets, side: int) -> Message:
    """Who may make the next truco call, when none is waiting."""
    if bets.next_truco is None:
        return tr("Nothing goes above vale cuatro.")
    if bets.quiero is None:
        return tr("Nobody has called truco yet, so either of you may.")
    if bets.quiero == side:
        text = tr("You accepted last, so you have the quiero: only you may call {call}.")
    else:
        text = tr("Your rival accepted last and has the quiero: only they may call {call}.")
    return text.given(call=bets.next_truco)


def explain_falta(rules: Rules, score: Score, winner: int) -> Message:
    """What the falta pays to side `winner` at this score, worked out."""
    value = falta_value(rules, score, winner)
    sums = {"target": rules.target, "score": rules.target - value, "value": value}
    if falta_is_match(rules, score):
        text = tr(
            "Nobody has reached {half}, so the match is in malas and the falta pays the whole "
            "match: for you, {target} − {score} = {value}."
        )
    elif rules.falta == "match":
        text = tr(
            "Someone has reached {half}, so the match is in buenas and the falta pays what the "
            "leader lacks: {target} − {score} = {value}."
        )
    elif rules.falta == "leader":
        text = tr("Here the falta always pays what the leader lacks: {target} − {score} = {value}.")
    else:
        text = tr("Here the falta pays what the side behind lacks: {target} − {score} = {value}.")
    capped = value > rules.target - score[winner]
    return joined(
        text.given(half=buenas_from(rules), **sums),
        tr("No score passes the target, though.") if capped else None,
    )


def spot_flor(cards: Cards) -> Message:
    """Whether these three cards are a flor, and what it counts."""
    if is_flor(cards):
        return joined(tr("All three are {suit}: flor.", suit=cards[0].suit), explain_flor(cards))
    if len({card.suit for card in cards}) == 2:
        return tr("Only two share a suit, and a flor takes all three.")
    return tr("No two share a suit, and a flor takes all three.")


def explain_flor_accepted(chain: Chain) -> Message:
    value = chain_accepted(chain, flor=True)
    if value is None:
        return tr("Accepted, contraflor al resto pays what a falta envido would.")
    if chain:
        text = tr("Accepted, a contraflor pays the better flor {value} in all.")
    else:
        text = tr("Accepted with no raise, flor against flor pays the better one {value}.")
    return text.given(value=points(value))


def explain_flor_refused(chain: Chain) -> Message:
    if not chain:
        text = tr("Backing down from the first flor pays it as a lone one: {value}.")
    elif len(chain) == 1:
        text = tr("Backing down pays what stood before the raise, flor against flor: {value}.")
    else:
        text = tr("Backing down pays what stood before the raise, the contraflor: {value}.")
    return text.given(value=points(chain_refused(chain, flor=True)))
