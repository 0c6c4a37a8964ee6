"""A heads-up hand told line by line, from one seat."""

from tutor.engine.calls import Call
from tutor.engine.cards import Card
from tutor.engine.events import Cause, Event, Moved, Said, SangFlor, Scored
from tutor.engine.tricks import Tricks
from tutor.engine.view import View
from tutor.text.bets import call_name
from tutor.text.messages import Message, capital, joined, points, tr
from tutor.text.tricks import explain_results, explain_trick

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
            return capital("flor")
        case Said(_, count):
            if count is None:
                return capital("son buenas")
            first = not isinstance(log[index - 1], Said)
            return capital(count if first else f"{count} son mejores")
        case Moved(_, Call() as call):
            return call_name(call, _flor_waits(log[:index]))
    return None


def _flor_waits(log: tuple[Event, ...]) -> bool:
    settled = any(isinstance(event, Scored) for event in log)
    return bool(log) and isinstance(log[0], SangFlor) and not settled


def describe_score(event: Scored, side: int) -> Message:
    mine = event.side == side
    text = tr("You score {points} {cause}.") if mine else tr("Your rival scores {points} {cause}.")
    return text.given(points=points(event.points), cause=_CAUSES[event.cause])


def narrate(view: View) -> list[Message]:
    """One line for each event of the log."""
    log, tricks, lines = view.table.log, Tricks(2), []
    for index, event in enumerate(log):
        if isinstance(event, Scored):
            lines.append(describe_score(event, view.side))
            continue
        mine = event.seat == view.seat
        if isinstance(event, Moved) and isinstance(event.action, Card):
            tricks = tricks.after(event.action)
            if tricks.current:
                text = tr("You play the {card}.") if mine else tr("Your rival plays the {card}.")
                lines.append(text.given(card=event.action))
            else:
                trick = explain_trick(tricks.done[-1], view.seat)
                lines.append(joined(trick, explain_results(tricks.results, view.side)))
        else:
            text = tr("You say “{words}”.") if mine else tr("Your rival says “{words}”.")
            lines.append(joined(text.given(words=spoken(log, index)), _tie_note(view, event)))
    return lines


def _tie_note(view: View, event: Event) -> Message | None:
    """Say why an equal count loses; only its holder knows that it was equal."""
    if event == Said(view.seat, None) and Said(0, view.count) in view.table.log:
        return tr("The counts are equal, and a tie goes to mano.")
    return None
