"""Which card to play, and why."""

from tutor.coach.advice import Option
from tutor.coach.odds import Odds
from tutor.engine.cards import Card, strength
from tutor.engine.tricks import judge_hand
from tutor.engine.view import View
from tutor.text.messages import Message, portion, tr


def rank_cards(odds: Odds) -> list[Option]:
    """The held cards, best first: by their face-up odds, and then by table habit."""
    view = odds.view
    cards = sorted(_by_habit(view), key=lambda card: -odds.card_wins[card])
    best = cards[0]
    return [Option(best, _why(odds, best))] + [
        Option(card, _why_not(odds, card, best)) for card in cards[1:]
    ]


def _by_habit(view: View) -> list[Card]:
    tricks, cards = view.table.tricks, sorted(view.held, key=strength)
    if not tricks.current:
        return cards[::-1] if tricks.results[:1] == (None,) else cards
    led = tricks.current[0].strength
    return sorted(
        cards,
        key=lambda card: (not _ends_well(view, card), card.strength <= led, card.strength < led),
    )


def _ends_well(view: View, card: Card) -> bool:
    verdict = judge_hand(view.table.tricks.after(card).results)
    return verdict is not None and verdict.side == view.side


def _why(odds: Odds, card: Card) -> Message:
    view = odds.view
    if len(view.held) == 1:
        return tr("It is your last card.")
    return _why_follow(view, card) if view.table.tricks.current else _why_lead(odds, card)


def _why_follow(view: View, card: Card) -> Message:
    tricks = view.table.tricks
    led, top = tricks.current[0], max(view.held, key=strength)
    if _ends_well(view, card):
        if card.strength == led.strength:
            text = tr("You won the first trick, so a parda with the {led} wins you the hand.")
        else:
            text = tr("It beats the {led}, and that wins you the hand.")
    elif card.strength > led.strength:
        if any(led.strength < other.strength < card.strength for other in view.held):
            text = tr("It takes the trick, and what you keep does as well or better later.")
        else:
            text = tr("It is your cheapest card that beats the {led}, so you waste nothing.")
    elif judge_hand(tricks.after(card).results):
        text = tr("Nothing that you hold beats the {led}, so any card loses the hand.")
    elif card.strength == led.strength and not tricks.done:
        text = tr("It makes a parda, and then the second trick can decide the hand.")
    elif card.strength == led.strength:
        text = tr("It makes another parda, which keeps you alive for the third trick.")
    elif top.strength < led.strength:
        text = tr("You cannot beat the {led}, so give up your weakest card and keep the rest.")
    else:
        text = tr("Let this trick go: your {top} is worth more later than against the {led}.")
    return text.given(led=led, top=top)


def _why_lead(odds: Odds, card: Card) -> Message:
    view = odds.view
    results, top = view.table.tricks.results, max(view.held, key=strength)
    if results == (None,):
        text = tr("After a parda this trick can decide the hand, so lead your strongest card.")
    elif results and card.strength == top.strength:
        text = tr("You won the first trick, so winning or tying this one ends the hand.")
    elif results:
        text = tr("You won the first trick, so you can lead low and keep the {top} hidden.")
    elif card.strength == top.strength:
        text = tr("Fight for the first trick: whoever takes it also wins any later tie.")
    elif all(card.strength <= other.strength for other in view.held):
        text = tr("Lead low and keep your two better cards: you need only two tricks.")
    else:
        text = tr("It fights for the first trick and keeps your {top} for later.")
    return text.given(top=top)


def _why_not(odds: Odds, card: Card, best: Card) -> Message:
    wins = odds.card_wins
    if wins[card] == wins[best]:
        return tr("With the cards face up it would do as well as the {best}.", best=best)
    return tr(
        "With the cards face up it would win against {worse} of the hands; the {best}, {better}.",
        worse=portion(wins[card], odds.total),
        better=portion(wins[best], odds.total),
        best=best,
    )
