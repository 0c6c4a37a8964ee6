"""A hand told line by line from one seat, and the score that it leaves."""

from tutor.engine.calls import Call
from tutor.engine.cards import Card
from tutor.engine.events import Cause, Event, Moved, Said, SangFlor, Scored
from tutor.engine.rules import Rules, buenas_from
from tutor.engine.tricks import Tricks
from tutor.engine.view import View
from tutor.text.bets import call_name
from tutor.text.messages import Message, capital, joined, points, tr, trn
from tutor.text.seats import Duel, Names, about
from tutor.text.tricks import (
    explain_results,
    explain_team_results,
    explain_team_trick,
    explain_trick,
)

_CAUSES = {
    Cause.TRICKS: tr("for the hand"),
    Cause.TRUCO_REFUSED: tr("for the refused call"),
    Cause.MAZO: tr("for the folded hand"),
    Cause.MAZO_PENALTY: tr("more, for a fold before anything was played"),
    Cause.ENVIDO_WON: tr("for the envido"),
    Cause.ENVIDO_REFUSED: tr("for the refused envido"),
    Cause.FLOR_ALONE: tr("for the flor"),
    Cause.FLOR_WON: tr("for the better flor"),
    Cause.FLOR_REFUSED: tr("for the refused flor"),
}


def spoken(log: tuple[Event, ...], index: int) -> Message | None:
    """The words that the table hears at this event, if any."""
    match log[index]:
        case SangFlor():
            return capital(tr("flor"))
        case Said(_, count):
            if count is None:
                return capital(tr("son buenas"))
            first = not isinstance(log[index - 1], Said)
            return capital(count if first else tr("{count} son mejores", count=count))
        case Moved(_, Call() as call):
            settled = any(isinstance(event, Scored) for event in log[:index])
            return call_name(call, about_flor=isinstance(log[0], SangFlor) and not settled)
    return None


def describe_score(event: Scored, side: int, teams: bool = False) -> Message:
    if teams:
        ours = tr("Your side scores {points} {cause}.")
        theirs = tr("The rivals score {points} {cause}.")
    else:
        ours, theirs = tr("You score {points} {cause}."), tr("Your rival scores {points} {cause}.")
    text = ours if event.side == side else theirs
    return text.given(points=points(event.points), cause=_CAUSES[event.cause])


def quote(
    view: View, seat: int, words: object, duel: Duel | None = None, names: Names | None = None
) -> Message:
    """Who said these words, in a sentence."""
    own, other = tr("You say “{words}”."), tr("{who} says “{words}”.")
    return about(view, seat, own, other, duel, names).given(words=words)


def narrate(view: View, duel: Duel | None = None, names: Names | None = None) -> list[Message]:
    """One line for each event of the log."""
    log, tricks, lines = view.table.log, Tricks(view.table.tricks.seats), []
    watched = duel if duel and duel.chair else None  # one's own duel is told as any heads-up hand
    teams = tricks.seats > 2 or watched is not None
    for index, event in enumerate(log):
        if isinstance(event, Scored):
            lines.append(describe_score(event, view.side, teams))
        elif isinstance(event, Moved) and isinstance(event.action, Card):
            tricks = tricks.after(event.action)
            own, other = tr("You play the {card}."), tr("{who} plays the {card}.")
            played = about(view, event.seat, own, other, watched, names).given(card=event.action)
            if tricks.current:
                lines.append(played)
            elif teams:
                trick = explain_team_trick(view, tricks.done[-1], watched, names)
                named = tricks.done[-1].winner == event.seat  # then the card is told only once
                outlook = explain_team_results(tricks.results, view.side)
                lines.append(joined(None if named else played, trick, outlook))
            else:
                trick = explain_trick(tricks.done[-1], view.seat)
                lines.append(joined(trick, explain_results(tricks.results, view.side)))
        else:
            said = quote(view, event.seat, spoken(log, index), watched, names)
            lines.append(joined(said, None if watched else _tie_note(view, index)))
    return lines


def _tie_note(view: View, index: int) -> Message | None:
    """Say why an equal count loses; only its holder knows that it was equal."""
    log = view.table.log
    if log[index] != Said(view.seat, None):
        return None
    best = [e.count for e in log[:index] if isinstance(e, Said) and e.count is not None][-1]
    if best != view.count:
        return None
    if view.table.tricks.seats == 2:
        return tr("The counts are equal, and a tie goes to mano.")
    return tr("Your count is equal, and a tie goes to the player nearest mano.")


def spoken_score(rules: Rules, score: int) -> Message:
    """Like "3 buenas": the count starts again halfway."""
    buenas = score - buenas_from(rules)
    if buenas > 0:
        return trn("{n} buena", "{n} buenas", buenas)
    return trn("{n} mala", "{n} malas", score) if buenas else tr("just into buenas")


def match_state(view: View) -> Message:
    """The score, and whether the match is over."""
    mine, theirs = view.table.score[view.side], view.table.score[1 - view.side]
    if not view.table.match_over:
        text = tr("It is {mine} to {theirs}, and the match goes on.")
    elif mine > theirs:
        text = tr("That ends it: you win the match, {mine} to {theirs}.")
    else:
        text = tr("That ends it: you lose the match, {mine} to {theirs}.")
    return text.given(mine=mine, theirs=theirs)
