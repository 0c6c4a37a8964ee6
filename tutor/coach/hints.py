"""A hint: first what to think about, then one move. The plain odds stand behind it."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from tutor.coach.advice import Advice
from tutor.coach.odds import Odds
from tutor.coach.prices import price_of_waiting
from tutor.coach.reasons import wording
from tutor.coach.reasons.choosing import argue_for
from tutor.coach.reasons.clues import rivals_count
from tutor.coach.reasons.position import Position
from tutor.coach.signalled import believed, best_promise
from tutor.coach.teams.open_trick import OpenTrick
from tutor.engine.calls import Action, Call
from tutor.engine.events import Said
from tutor.engine.view import View
from tutor.text.cards import the_card
from tutor.text.messages import Message, joined, tr, trn


def what_to_think(view: View, offered: Collection[Action]) -> Message:
    """A question or two that point at what matters here, without giving the move away.

    An early lesson offers fewer moves than are legal, and its hints must not mention the rest.
    """
    bets, tricks, teams = view.table.bets, view.table.tricks, bool(view.partners)
    hidden = not teams and len(tricks.played_by(1 - view.seat)) < 3
    told = None
    if hidden and rivals_count(view) is not None:
        told = tr("What does your rival's count say about the cards that they still hide?")
    if bets.waiting:
        price, lacks = price_of_waiting(view), view.table.lacks
        ends = price.win == lacks(view.side) or price.lose == lacks(1 - view.side)
        score = tr("Look at the score first: what can each answer do to the match?")
        first = Call.ENVIDO in offered and not bets.contest
        return joined(
            score if ends else None,
            told or _about_answer(view),
            tr("And is there an envido to play first?") if first else None,
        )
    envido = truco = None
    if Call.ENVIDO in offered:
        envido = _about_envido(view)
    elif tricks.done and bets.next_truco in offered:
        truco = tr("If you called {call}, which hands would accept?", call=bets.next_truco)
    card = told or (_about_card_in_teams(view) if teams else _about_card(view))
    return joined(envido, card, truco)


def _about_answer(view: View) -> Message:
    on_counts = view.table.bets.contest
    if view.partners:
        if on_counts:
            return tr("You answer for your side, and its best count plays. How good is yours?")
        if view.signs:
            return tr("You answer for your side. With the señas, can it still take this hand?")
        return tr("You answer for your side. Can it still take this hand?")
    if on_counts:
        return tr("Which counts would your rival call that with, and how many of them do you beat?")
    return tr("Which cards would your rival call that with, and can yours beat them?")


def _about_envido(view: View) -> Message:
    if not view.partners:
        return tr("Is your count worth an envido, before your card goes down?")
    if view.seat == view.table.tricks.pie(view.side):
        return tr("You are your side's pie, its last chance to open envido: what do you count?")
    return tr("Your pie can still open envido after you. Is your count too good to wait?")


def _about_card_in_teams(view: View) -> Message:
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


def _about_card(view: View) -> Message:
    tricks = view.table.tricks
    if len(view.held) == 1:
        if tricks.current:
            return tr("Is your card enough to take the hand?")
        return tr("How many of the cards that you have not seen would beat yours?")
    if tricks.current:
        return tr("Can you beat {led}, and how cheaply?", led=the_card(tricks.current[0]))
    if tricks.done:
        return tr("Which card do you need now, and which can wait?")
    return tr("You need two tricks. Which two of your cards could take them?")


@dataclass(frozen=True, slots=True)
class MoveHint:
    """The second step of a hint: one move, and the case for it."""

    move: Action
    label: Message | None  # that it is a bluff, or a trap
    why: Message  # what is particular to this hand; it may be empty
    rule: Message  # a rule of thumb that carries over to other hands
    chance: float  # the one that the move is about
    chance_of: Message  # a caption for it
    reading: Message | None  # which act of the rival's moved it far from the plain odds


def move_hint(view: View, advice: Advice, action: Action) -> MoveHint:
    """The hint for that move, which is the coach's first or a lesson's own."""
    assert advice.analysis is not None
    position = Position(view, advice.analysis, [option.action for option in advice.options])
    reason = argue_for(position, action)
    label = tr("Bluff") if reason.bluff else tr("Trap") if reason.trap else None
    clue, here = wording.about_clue(view, reason.clue), wording.arguments(view, reason)
    rule = wording.rule_of_thumb(reason)
    if reason.refusal is not None:
        why = joined(clue, wording.outlook(view, reason), *here)
        refuses = tr("Your rivals refuse") if view.partners else tr("Your rival refuses")
        return MoveHint(action, label, why, rule, reason.refusal, refuses, None)
    hand = tr("Your side wins the hand") if view.partners else tr("Your cards take the hand")
    caption = _count_label(view) if reason.on_counts else hand
    why, read = joined(clue, *here), wording.how_read(view, reason)
    return MoveHint(action, label, why, rule, reason.chance, caption, read)


def _count_label(view: View) -> Message:
    flor = view.table.bets.flor
    if view.partners:
        return tr("Your side wins the flor") if flor else tr("Your side wins the envido")
    label = tr("Your {count} wins the flor") if flor else tr("Your {count} wins the envido")
    return label.given(count=view.count)


class Chance(NamedTuple):
    label: Message
    wins: int
    total: int


class OddsReport(NamedTuple):
    """The plain odds, with what they rest on."""

    known: Message  # what the possible hands are
    chances: tuple[Chance, ...]
    assumption: Message


def exact_odds(view: View, offered: Collection[Action]) -> OddsReport:
    """The plain odds behind a hint. With partners they are an estimate, and say so."""
    if view.partners:
        return _sampled_odds(view, offered)
    odds, bets = Odds(view), view.table.bets
    chances = []
    if bets.contest or Call.ENVIDO in offered:
        chances.append(Chance(_count_label(view), odds.count_wins, odds.total))
    if bets.truco and not bets.contest:
        chances.append(Chance(tr("You win the hand"), odds.hand_wins, odds.total))
    elif not bets.contest:
        for card, wins in odds.card_wins.items():
            label = tr("You win with the {card} next", card=card)
            chances.append(Chance(label, wins, odds.total))
    face_up = tr("The tricks are worked out as if both of you played perfectly, cards face up.")
    assumed = tr("Each of those hands counts as equally likely.")
    if any(isinstance(action, Call) for action in offered):
        assumed = tr(
            "Each of those hands counts as equally likely, but a caller's cards are not random."
        )
    assumed = joined(assumed, None if bets.contest else face_up)
    return OddsReport(_known(view, odds.total), tuple(chances), assumed)


def _sampled_odds(view: View, offered: Collection[Action]) -> OddsReport:
    from tutor.coach.teams.analysis import USUAL, estimate  # the rest of a hint needs no NumPy

    found, bets, chances = estimate(view, USUAL), view.table.bets, []
    if bets.contest or Call.ENVIDO in offered:
        chances.append((_count_label(view), found.count_wins))
    if bets.truco and not bets.contest:
        chances.append((tr("Your side wins the hand"), found.hand_wins))
    for card, chance in found.card_wins.items():
        chances.append((tr("Your side wins with the {card} next", card=card), chance))

    def share(chance: float) -> int:
        """None or all only when that is certain."""
        wins = round(chance * USUAL)
        return wins if chance in (0, 1) else min(max(wins, 1), USUAL - 1)

    counted = tuple(Chance(label, share(chance), USUAL) for label, chance in chances)
    unseen = tr("Each is played out by players who cannot see one another's cards.")
    assumed = tr("Deals that explain the cards played so far count for more.")
    if any(isinstance(action, Call) for action in offered):
        assumed = tr("Deals that explain the calls and cards so far count for more.")
    assumed = joined(assumed, None if bets.contest else unseen)
    return OddsReport(_known_in_teams(view), counted, assumed)


def _known_in_teams(view: View) -> Message:
    clues = [tr("the cards in sight")]
    if any(isinstance(event, Said) for event in view.table.log):
        clues.append(tr("the counts that were said"))
    if view.table.setup.flors:
        clues.append(tr("every flor announced"))
    if any(believed(view, seat) for seat in view.partners):
        clues.append(tr("the señas that you were sent"))
    return tr("An estimate, from imagined deals that fit {clues}.", clues=tuple(clues))


def _known(view: View, total: int) -> Message:
    hands = trn("Your rival could hold {n} hand.", "Your rival could hold {n} hands.", total)
    rival = 1 - view.seat
    for event in view.table.log:
        if isinstance(event, Said) and event.seat == rival:
            if event.count is None:
                return joined(tr("“Son buenas” rules out every count above yours."), hands)
            return joined(tr("Only hands that count {count} fit.", count=event.count), hands)
    if rival in view.table.setup.flors:
        return joined(tr("Only a flor fits what was said."), hands)
    no_flor = view.rules.flor and not view.table.bets.flor
    return joined(tr("No flor was announced.") if no_flor else None, hands)
