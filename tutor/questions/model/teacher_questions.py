"""A teacher's own questions: everything that can soundly be asked about a chosen position."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from tutor.engine.calls import ENVIDO_CALLS, TRUCO_CALLS, Call
from tutor.engine.cards import Card, Cards, strength
from tutor.engine.counting import is_flor
from tutor.engine.errors import TrucoError
from tutor.engine.hand import Hand
from tutor.engine.rules import Rules
from tutor.engine.stakes import chain_accepted
from tutor.questions.model.kinds import KINDS
from tutor.questions.model.question import Question, Situation
from tutor.topics.parda.questions import dominant_card

_DIFFICULTY = 2  # at 1, a scene marks who won each trick


def _answers(hand: Hand, calls: tuple[Call, ...]) -> bool:
    """Whether the last action accepted or refused one of these calls."""
    *_, call, answer = None, None, *hand.actions
    return call in calls and answer in (Call.QUIERO, Call.NO_QUIERO)


def _no_calls(hand: Hand) -> bool:
    return all(isinstance(action, Card) for action in hand.actions)


def _tricks_done(hand: Hand) -> int:
    """How many, if nothing but whole tricks has happened."""
    tricks = hand.table.tricks
    return len(tricks.results) if _no_calls(hand) and not tricks.current else 0


def _has_best_card(hand: Hand, seat: int) -> bool:
    at_stake = hand.table.tricks.results in ((None,), (1 - seat,))
    due = _no_calls(hand) and hand.to_act == seat
    return due and at_stake and bool(dominant_card(hand.view(seat)))


# A kind is worded for the positions that it deals itself. These are the others that it is true of.
_FITS: dict[str, Callable[[Hand, int], object]] = {
    "hand_winner": lambda hand, _: _tricks_done(hand) and hand.finished,
    "who_leads": lambda hand, _: _tricks_done(hand) and not hand.finished,
    "third_trick": lambda hand, _: _tricks_done(hand) == 2,
    "which_card": _has_best_card,
    "chain_value": lambda hand, _: (
        _answers(hand, ENVIDO_CALLS)
        and (hand.actions[-1] is Call.NO_QUIERO or chain_accepted(hand.table.bets.chain))
    ),
    "may_envido": lambda hand, seat: hand.to_act == seat and not hand.table.bets.contest,
    "who_raises": lambda hand, _: (
        not hand.finished
        and all(hand.held)  # or one of them has no turn left
        and not hand.table.bets.waiting
        and (hand.table.bets.stake > 1 or hand.table.bets.chain)
    ),
    "truco_cost": lambda hand, _: _answers(hand, TRUCO_CALLS) and not hand.table.bets.chain,
    "envido_first": lambda hand, _: (
        _answers(hand, ENVIDO_CALLS) and hand.table.bets.truco and not hand.finished
    ),
    "mazo_cost": lambda hand, seat: hand.to_act == seat and not any(hand.points),
}


def _about_cards(mine: Cards, theirs: Cards, rules: Rules) -> Iterator[tuple[str, Situation]]:
    if len(mine) == 2:
        yield "which_wins", Situation((mine,))
    if len(mine) == 1 and len(theirs) == 1:
        yield "which_wins", Situation((mine + theirs,))
    if len(mine) == 3 and not (rules.flor and is_flor(mine)):
        yield "count", Situation((mine,))
    if len(set(map(strength, mine))) == 3:
        yield "order_cards", Situation((mine,))
        if len(theirs) == 1:
            yield "cheapest_winner", Situation((theirs, mine))


def _about_play(position: Situation, rules: Rules) -> Iterator[tuple[str, Situation]]:
    hands, actions, seat, score = position
    hand = Hand.from_cards(hands, rules, score).play_all(actions)
    if hand.table.setup.flors:
        return
    if actions[-2:] == (Call.FALTA_ENVIDO, Call.QUIERO) and hand.points[seat]:
        yield "falta_value", position
    if Call.FALTA_ENVIDO not in actions[:-1] or Call.QUIERO not in actions:
        # No other scene shows the score, so their answers must not depend on it.
        level = Hand.from_cards(hands, rules).play_all(actions)
        for kind, fits in _FITS.items():
            if fits(level, seat) and not level.table.match_over:
                yield kind, Situation(hands, actions, seat)
    contest = Situation(hands, (Call.ENVIDO, Call.QUIERO), seat)
    yield "envido_winner", contest
    if seat == 1:
        yield "say_count", contest


def questions_about(position: Situation, rules: Rules) -> list[Question]:
    """A seat may hold fewer than three cards while nothing has been played or said."""
    hands, seat = position.hands, position.seat
    found = list(_about_play(position, rules)) if all(len(cards) == 3 for cards in hands) else []
    found += _about_cards(hands[seat], hands[1 - seat], rules)
    return [Question(kind, KINDS[kind].skill, _DIFFICULTY, rules, *at) for kind, at in found]


def under(question: Question, rules: Rules) -> Question | None:
    """The same question under other house rules, if it can still be asked."""
    first, second, *_ = *question.hands, ()
    hands = (second, first) if question.kind == "cheapest_winner" else (first, second)
    try:
        found = questions_about(
            Situation(hands, question.actions, question.seat, question.score), rules
        )
    except TrucoError:
        return None
    wanted = replace(question, rules=rules)
    return wanted if wanted in found else None
