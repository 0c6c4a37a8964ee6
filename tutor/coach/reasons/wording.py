"""A reason put into sentences. Nothing is decided here."""

from tutor.coach.odds import slip_could_help
from tutor.coach.reasons.cards import kept_after
from tutor.coach.reasons.reason import WEAK, Clue, Degree, Flaw, Merit, Reason, Tell, degree
from tutor.coach.teams.open_trick import OpenTrick
from tutor.engine.calls import Action, Call
from tutor.engine.cards import Card
from tutor.engine.signs import sign_of
from tutor.engine.view import View
from tutor.text.cards import the_card
from tutor.text.chances import chance
from tutor.text.messages import Message, sentence, tr
from tutor.text.moves import doing
from tutor.text.seats import seat_name
from tutor.text.signs import meaning

_OWN_OUTLOOK = {
    Degree.CERTAIN: tr("you are certain to win {prize}"),
    Degree.VERY_LIKELY: tr("you are very likely to win {prize}"),
    Degree.PROBABLE: tr("you will probably win {prize}"),
    Degree.EVEN: tr("you win {prize} about half the time"),
    Degree.IMPROBABLE: tr("you will probably lose {prize}"),
    Degree.SELDOM: tr("you rarely win {prize}"),
    Degree.IMPOSSIBLE: tr("played out, you cannot win {prize}"),
}
_SIDE_OUTLOOK = {
    Degree.CERTAIN: tr("your side is certain to win {prize}"),
    Degree.VERY_LIKELY: tr("your side is very likely to win {prize}"),
    Degree.PROBABLE: tr("your side will probably win {prize}"),
    Degree.EVEN: tr("your side wins {prize} about half the time"),
    Degree.IMPROBABLE: tr("your side will probably lose {prize}"),
    Degree.SELDOM: tr("your side rarely wins {prize}"),
    Degree.IMPOSSIBLE: tr("played out, your side cannot win {prize}"),
}
_HOLDS = {
    Degree.CERTAIN: tr("they certainly hold {what}"),
    Degree.VERY_LIKELY: tr("they very likely hold {what}"),
    Degree.PROBABLE: tr("they probably hold {what}"),
}


def sentences(view: View, reason: Reason) -> list[Message]:
    """The whole reason. Each sentence stands alone, so that one just said can be left out."""
    called = tr("It is a bluff.") if reason.bluff else tr("It is a trap.") if reason.trap else None
    # Between cards the chance is the hand's, and says nothing for one of them.
    weighs = len(view.held) == 1 if isinstance(reason.move, Card) else reason.move is not Call.MAZO
    lines = [called, about_clue(view, reason.clue)]
    if weighs:
        lines += [outlook(view, reason), None if reason.bluff else how_read(view, reason)]
    return [line for line in lines if line] + arguments(view, reason)


def arguments(view: View, reason: Reason) -> list[Message]:
    """A sentence for each of the reason's merits or flaws."""
    other, needed = reason.other and doing(reason.other), reason.needed and chance(reason.needed)
    texts = (argument(view, reason.move, point) for point in reason.points)
    return [
        text.given(move=doing(reason.move), other=other, needed=needed) for text in texts if text
    ]


def argument(view: View, move: Action, point: Merit | Flaw) -> Message | None:
    """One point, with what the table shows filled in."""
    text = point.value.here if isinstance(point, Merit) else point.value
    if text is None or not isinstance(move, Card):
        return text
    trick = OpenTrick(view)
    cards = {"led": trick.theirs, "ours": trick.ours, "kept": kept_after(view, move)}
    named = {name: the_card(card) for name, card in cards.items() if card}
    return text.given(count=view.count, **named)


def rule_of_thumb(reason: Reason) -> Message:
    """The rule of thumb behind a move that is argued for."""
    assert isinstance(reason.points[0], Merit)
    return reason.points[0].value.rule


def outlook(view: View, reason: Reason) -> Message:
    """The chance of winning what the move is about, in words."""
    if reason.bluff and reason.chance >= WEAK:
        return tr("With no pair, your {count} loses to any pair.", count=view.count)
    prize = _counts(view)
    text = (_SIDE_OUTLOOK if view.partners else _OWN_OUTLOOK)[degree(reason.chance)]
    if not reason.on_counts:
        prize = tr("the hand")
        # The chance is that of perfect play, so a certainty needs it while there is a choice.
        if reason.chance == 1 and len(view.held) > 1:
            text = tr("the hand is yours if you play it right")
        elif reason.chance == 0 and not view.partners and slip_could_help(view):
            text = tr("you cannot win the tricks unless your rival slips")
    return sentence(text.given(prize=prize))


def _counts(view: View) -> Message:
    return tr("the flor") if view.table.bets.flor else tr("the envido")


def _played(view: View, card: Card) -> Message:
    """A reply tells most by what it did to the card that was led."""
    led = next((trick.cards[0] for trick in view.table.tricks.done if trick.cards[1] == card), None)
    if led is None:
        return tr("played {card}", card=the_card(card))
    if card.strength > led.strength:
        return tr("answered {led} with {card}", led=the_card(led), card=the_card(card))
    return tr("did not beat {led}", led=the_card(led))


def how_read(view: View, reason: Reason) -> Message | None:
    """Which act of the rival's moved the chance, in words."""
    if reason.reading is None:
        return None
    act, plain = reason.reading.act, reason.reading.plain
    if reason.on_counts and (isinstance(act, Card) or act is Call.TRUCO):
        did = tr("did not call envido")
    elif isinstance(act, Card):
        did = _played(view, act)
    elif act in (Call.QUIERO, Call.NO_QUIERO):
        did = tr("accepted {bet}") if act is Call.QUIERO else tr("refused {bet}")
        did = did.given(bet=_counts(view) if reason.reading.settled_counts else tr("the truco"))
    else:
        did = tr("called {call}", call=act)
    strong = reason.chance < plain
    if reason.on_counts:
        signs = tr("their count is high") if strong else tr("their count is low")
    else:
        signs = tr("they hold good cards") if strong else tr("they have little left")
    return tr(
        "Your rival {did}, which suggests that {signs}: without that reading, your chance would "
        "be {plain}."
    ).given(did=did, signs=signs, plain=chance(plain))


def about_clue(view: View, clue: Clue | None) -> Message | None:
    """A clue to the hidden cards, in words."""
    if clue is None:
        return None
    card, text = clue.card, clue.tell.value.given(count=clue.count)
    if card is None:
        return sentence(text.given(what=_pair(*clue.cards)))
    if clue.tell is Tell.SIGNALLED and (sign := sign_of(card)):
        what = meaning(sign) if sign.cards[1:] else the_card(card)
        text = text.given(who=seat_name(view, clue.seat), what=what)
    if clue.tell is Tell.HOLDS:
        figure = tr("a figure of {suit}", suit=card.suit)
        what = figure if clue.cards[1:] else the_card(clue.cards[0])
        text = text.given(holds=_HOLDS[clue.degree].given(what=what))
    return sentence(text.given(card=the_card(card), suit=card.suit))


def _pair(*cards: Card) -> object:
    if all(card.is_figure for card in cards):
        return tr("two figures")
    return tuple(
        tr("a figure") if card.is_figure else tr("a {number}", number=card.number)
        for card in sorted(cards, key=lambda card: -card.pips)
    )
