"""What a count, a flor or a seña gives away about hidden cards, and what the rival's play does."""

from tutor.coach.odds import possible_hands
from tutor.coach.reasons.position import Position
from tutor.coach.reasons.reason import FAR, STRONG, WEAK, Clue, Degree, Tell, TellingAct, degree
from tutor.coach.signalled import best_promise
from tutor.coach.teams.open_trick import OpenTrick
from tutor.engine.calls import Action, Call
from tutor.engine.cards import Card, Cards, strength
from tutor.engine.counting import SUIT_BONUS, envido_cards
from tutor.engine.events import Moved, Said
from tutor.engine.view import View


def telling_act(position: Position, on_counts: bool) -> TellingAct | None:
    """The rival's act that moved the chance far from the plain odds, if one did."""
    found = position.analysis
    shift = found.count_shift if on_counts else found.hand_shift
    chance = found.count_wins if on_counts else found.hand_wins
    if shift is None or abs(chance - shift.plain) < FAR:
        return None
    log = position.view.table.log
    acts = [(at, event.action) for at, event in enumerate(log) if isinstance(event, Moved)]
    at, act = acts[shift.at]
    settled = any(not isinstance(event, Moved) for event in log[at + 1 : at + 2])
    return TellingAct(act, shift.plain, settled)


def rivals_count(view: View) -> int | None:
    """The first count that a rival announced, if any did."""
    said = (event for event in view.table.log if isinstance(event, Said))
    return next((event.count for event in said if event.seat in view.rivals), None)


def clue(position: Position) -> Clue | None:
    """The best clue to the hidden cards. Certainty comes from listing the hands that fit."""
    view = position.view
    if view.partners:
        promise = best_promise(view)
        return promise and Clue(Tell.SIGNALLED, promise[0], card=promise[1])
    rival, count = 1 - view.seat, rivals_count(view)
    played = view.table.tricks.played_by(rival)
    if len(played) == 3:
        return None
    if rival in view.table.setup.flors:
        return Clue(Tell.FLOR, rival, card=played[0]) if played else None
    if count is None:
        return None
    hands = possible_hands(view)
    hidden = [hand[len(played) :] for hand in hands]
    for shown in played:
        pips = count - SUIT_BONUS - shown.pips
        fits = tuple(c for c in view.unseen if c.suit is shown.suit and c.pips == pips)
        if (chance := _holds_one(position, fits, hidden)) >= STRONG:
            return Clue(Tell.HOLDS, rival, count, shown, fits, degree(chance))
    if safe := _unbeaten(view, hidden):
        return Clue(Tell.UNBEATEN, rival, count, safe)
    if count < SUIT_BONUS:
        return None
    if len(played) == 1 and all(card.suit is not played[0].suit for h in hidden for card in h):
        return Clue(Tell.BOTH_HIDDEN, rival, count, played[0])
    pairs = {tuple(sorted(card.pips for card in envido_cards(hand))) for hand in hands}
    if len(pairs) == 1 and not played:
        return Clue(Tell.PAIR, rival, count, cards=envido_cards(hands[0]))
    return None


def bears_on(position: Position, found: Clue, action: Action) -> bool:
    """A card that ends the hand needs no clue. A seña is told only where it is being relied on."""
    view, tricks = position.view, position.view.table.tricks
    sign = found.card if found.tell is Tell.SIGNALLED else None
    if not isinstance(action, Card):
        return action is not Call.MAZO and (not sign or position.analysis.hand_wins >= WEAK)
    if sign:
        later = len(tricks.played_by(found.seat)) == len(tricks.done)
        lowest = action.strength == min(map(strength, view.held))
        return later and lowest and sign.strength > max(map(strength, (action, *tricks.current)))
    return OpenTrick(view).outcome(action) is None


def _holds_one(position: Position, cards: Cards, hidden: list[Cards]) -> float:
    share = sum(any(card in hand for card in cards) for hand in hidden) / len(hidden)
    if share == Degree.CERTAIN.value:
        return share
    read = sum(position.analysis.holds.get(card, 0) for card in cards)
    # The chances of several figures overlap, so their sum may not be trusted over the plain share.
    return min(read, share) if len(cards) > 1 or read >= 1 else read


def _unbeaten(view: View, hidden: list[Cards]) -> Card | None:
    """The weakest card of this seat's that only the count has made safe."""
    tricks = view.table.tricks
    mine = (*view.held, *(tricks.current if tricks.leader == view.seat else ()))
    top = max(card.strength for hand in hidden for card in hand)
    unseen = max(map(strength, view.unseen))
    return min((card for card in mine if top <= card.strength < unseen), key=strength, default=None)
