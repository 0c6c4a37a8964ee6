"""What to think about in a hand of teams, and what its odds rest on."""

from collections.abc import Collection

from tutor.coach.teams.open_trick import OpenTrick
from tutor.coach.teams.ranges import believed, best_promise
from tutor.engine.calls import Action, Call
from tutor.engine.events import Said
from tutor.engine.view import View
from tutor.text.cards import the_card
from tutor.text.messages import Message, joined, tr


def about_answer(view: View) -> Message:
    """What to think about before answering a call."""
    if view.table.bets.contest:
        return tr("You answer for your side, and its best count plays. How good is yours?")
    if view.signs:
        return tr("You answer for your side. With the señas, can it still take this hand?")
    return tr("You answer for your side. Can it still take this hand?")


def about_envido(view: View) -> Message:
    """What to think about before opening the envido."""
    if view.seat == view.table.tricks.pie(view.side):
        return tr("You are your side's pie, its last chance to open envido: what do you count?")
    return tr("Your pie can still open envido after you. Is your count too good to wait?")


def about_card(view: View) -> Message:
    """What to think about before playing a card."""
    trick = OpenTrick(view)
    if len(view.held) == 1:
        return tr("Which cards are still out, and which side is likelier to hold them?")
    if trick.partner_leads:
        return tr("Does your partner's card need any help?")
    signalled = tr("What has been signalled by a partner who plays after you?")
    if trick.theirs:
        question = tr("Can you beat {led}, and do you need to?", led=the_card(trick.theirs))
    else:
        question = tr("Who on your side is best placed to take this trick?")
    return joined(question, signalled if best_promise(view, later=True) else None)


def what_is_known(view: View) -> Message:
    """What the sampled deals were made to fit."""
    clues = [tr("the cards in sight")]
    if any(isinstance(event, Said) for event in view.table.log):
        clues.append(tr("the counts that were said"))
    if view.table.setup.flors:
        clues.append(tr("every flor announced"))
    if any(believed(view, seat) for seat in view.partners):
        clues.append(tr("the señas that you were sent"))
    return tr("An estimate, from imagined deals that fit {clues}.", clues=tuple(clues))


def what_is_assumed(view: View, offered: Collection[Action]) -> Message:
    """How the sampled deals were weighted and played."""
    calls = any(isinstance(action, Call) for action in offered)
    return joined(
        tr("Deals that explain the calls and cards so far count for more.")
        if calls
        else tr("Deals that explain the cards played so far count for more."),
        None
        if view.table.bets.contest
        else tr("Each is played out by players who cannot see one another's cards."),
    )
