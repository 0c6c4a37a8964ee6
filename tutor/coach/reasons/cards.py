"""What speaks for or against a card, heads-up and in teams."""

from tutor.coach.reasons.position import Position
from tutor.coach.reasons.reason import RARE, STRONG, SURE, TRAPS, WEAK, Flaw, Merit
from tutor.coach.teams.open_trick import OpenTrick
from tutor.engine.calls import ENVIDO_CALLS, TRUCO_CALLS
from tutor.engine.cards import Card, strength
from tutor.engine.view import View

_GOOD_COUNT = 26
_OPENINGS = Merit.LEAD_HIGH, Merit.LEAD_MIDDLE, Merit.LEAD_LOW


def kept_after(view: View, card: Card) -> Card:
    """The best card left in hand, or that one if it is the last."""
    return max((other for other in view.held if other != card), key=strength, default=card)


def _saves(view: View, card: Card) -> bool:
    return card.strength < kept_after(view, card).strength


def for_card(position: Position, card: Card) -> tuple[Merit, ...]:
    """Why this card, and why no bet before it."""
    view, trick = position.view, OpenTrick(position.view)
    own = in_the_trick(view, card)
    if own is Merit.LET_GO and _baits(position, card):
        own = Merit.GIVE_FIRST
    poor_lead = own in _OPENINGS and position.analysis.hand_wins < RARE
    if poor_lead and all(position.close(card, other) for other in view.held):
        own = Merit.POOR_HAND
    if own is Merit.PLAY_IT_OUT and position.analysis.hand_wins >= STRONG and trick.counts(card):
        own = Merit.GOOD_LAST
    quiet = _why_quiet(position, card)
    if quiet is None or own in TRAPS:
        return (own,)
    if quiet in (Merit.NO_ENVIDO, Merit.CLOSE):
        return (quiet,) if own is Merit.PLAY_IT_OUT else (own, quiet)
    return (quiet, own) if len(view.held) > 1 else (quiet,)


def _baits(position: Position, card: Card) -> bool:
    """It gives away a first trick that could be taken, with cards that can still win the hand."""
    view, hopeful = position.view, position.analysis.card_wins[card] >= WEAK
    could_take = OpenTrick(view).standing(kept_after(view, card)) > 0
    return could_take and hopeful and not view.table.tricks.done and position.stake_can_grow


def _why_quiet(position: Position, card: Card) -> Merit | None:
    view, found, trick = position.view, position.analysis, OpenTrick(position.view)
    envidos, trucos = position.offers(ENVIDO_CALLS), position.offers(TRUCO_CALLS)
    if envidos and not trick.last and view.count >= _GOOD_COUNT and found.count_wins >= STRONG:
        return Merit.HIDE_COUNT
    wins = found.card_wins[card]
    # Nearly everyone waits in the first trick, and playing the best of two cards hides nothing.
    hides = len(view.held) == 1 or (len(view.held) == 2 and _saves(view, card))
    can_wait = trucos and position.stake_can_grow and trick.outcome(card) is None
    if wins >= SURE and hides and can_wait:
        return Merit.HIDE_CARDS
    if card != position.best:
        return None
    if envidos and not position.is_good(envidos[0]):
        return Merit.NO_ENVIDO
    if not trucos or sum(isinstance(action, Card) for action in position.order) > 1:
        return None
    if not position.stake_can_grow:
        return Merit.ENOUGH
    if position.close(card, trucos[0]):
        return Merit.CLOSE
    if position.gap(card, trucos[0]) < 0 or wins == 1:
        return None
    return Merit.NO_BLUFF if wins < WEAK else Merit.NO_RAISE


def in_the_trick(view: View, card: Card) -> Merit:
    """What a card does, from the table alone."""
    trick, kept = OpenTrick(view), kept_after(view, card)
    if (side := trick.outcome(card)) == view.side:
        if not trick.counts(card):
            return Merit.PARTNER_HAS_IT if card == min(view.held, key=strength) else Merit.WINS_NOW
        first = view.table.tricks.results[0] == side
        if first and trick.standing(card) == 0:
            return Merit.PARDA_WINS
        return Merit.WINS_NOW if len(view.held) > 1 else Merit.GOOD_LAST
    if side is not None:
        return Merit.LOST
    if len(view.held) == 1:
        return Merit.PLAY_IT_OUT
    if len(set(map(strength, view.held))) == 1:
        return Merit.EQUAL_CARDS
    return _follow(trick, card, kept) if trick.theirs else _lead(view, card)


def _lead(view: View, card: Card) -> Merit:
    results, top = view.table.tricks.results, not _saves(view, card)
    if results == (None,):
        return Merit.BEST_AFTER_PARDA if top else Merit.HOLD_BACK
    if results:
        return Merit.END_IT if top else Merit.KEEP_BEST
    if top:
        return Merit.LEAD_HIGH
    if card.strength > min(map(strength, view.held)):
        return Merit.LEAD_MIDDLE
    return Merit.LEAVE_TO_PARTNER if view.partners else Merit.LEAD_LOW


def _follow(trick: OpenTrick, card: Card, kept: Card) -> Merit:
    view, standing = trick.view, trick.standing(card)
    tricks = view.table.tricks
    cheaper = [other for other in view.held if other.strength < card.strength]
    if trick.counts(card):
        if trick.partner_leads or any(trick.standing(other) == standing for other in cheaper):
            return Merit.DISGUISE if trick.last else Merit.GO_HIGH
        if standing > 0 and trick.must_hold and not _saves(view, card):
            return Merit.MUST_WIN
        if standing > 0:
            return Merit.CHEAPEST_WINNER if tricks.done else Merit.TAKE_FIRST
        if kept.strength <= card.strength:
            return Merit.TIE_AT_BEST
        return Merit.HOLD_BACK if tricks.done else Merit.TIE_AND_KEEP
    if trick.partner_leads or not trick.counts(kept):
        if cheaper:
            return Merit.DISGUISE
        return Merit.PARTNER_HAS_IT if standing >= 0 else Merit.THROW_LOW
    if len(tricks.current) + 2 < tricks.seats:
        return Merit.LEAVE_TO_PARTNER
    return Merit.HOLD_BACK if standing == 0 or trick.must_hold else Merit.LET_GO


def concedes(position: Position, card: Card) -> bool:
    """It loses the hand at once, and need not. Nothing speaks for that, however little it costs."""
    trick = OpenTrick(position.view)
    return trick.outcome(card) == 1 - position.view.side != trick.outcome(position.best_card)


def against_card(view: View, card: Card, better: Card) -> Flaw:
    """The main flaw of a card, next to a better one."""
    trick = OpenTrick(view)
    ends, would_end = trick.outcome(card), trick.outcome(better)
    if would_end == view.side != ends:
        return Flaw.LETS_SLIP
    if ends is not None:
        return Flaw.LOSES_NOW if would_end is None and ends != view.side else Flaw.WORSE
    if better.strength < card.strength:
        same = trick.theirs and trick.standing(card) == trick.standing(better)
        return Flaw.WASTES if same and (trick.last or not trick.counts(card)) else Flaw.TOO_SOON
    if trick.standing(card) < trick.standing(better):
        return Flaw.GIVES_TRICK
    fights = better.strength > card.strength and trick.counts(better) and not trick.last
    return Flaw.TOO_LOW if fights else Flaw.WORSE
