"""Calls and their costs in words, for one side of a heads-up hand."""

from tutor.engine.bets import Bets
from tutor.engine.calls import Call, Chain
from tutor.engine.rules import Rules, Score, buenas_from, falta_is_match, falta_value
from tutor.engine.stakes import chain_accepted, chain_refused
from tutor.text.messages import Message, capital, joined, points, tr


def call_name(call: Call, about_flor: bool = False) -> Message:
    """As it is said at the table."""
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
    return tr(
        "Refusing pays what stood before the last call ({before}): {value}.",
        before=joined(*chain[:-1], by=" + "),
        value=value,
    )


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
