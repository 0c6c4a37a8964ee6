"""Whole hands, played out for the learner to score."""

from random import Random

from tutor.engine.counting import SUIT_BONUS, envido_count
from tutor.engine.hand import Hand
from tutor.engine.rules import Rules, Score
from tutor.questions.model.dealing import by_difficulty, plain_deal, until
from tutor.questions.model.question import Grade, Mistake
from tutor.text.messages import Message, joined, tr
from tutor.text.score import describe_scores, match_state

_ENVIDOS = (
    ("envido quiero", "envido quiero", "envido no_quiero"),
    ("envido quiero", "real_envido quiero", "envido envido quiero", "envido real_envido no_quiero"),
    ("envido real_envido quiero", "envido envido no_quiero", "envido falta_envido no_quiero"),
)
_TRUCOS = (
    ("", "truco quiero"),
    ("truco quiero", "truco no_quiero", "mazo"),
    ("truco retruco quiero", "truco retruco no_quiero", "truco quiero mazo"),
)


def play_out(hand: Hand, script: str = "") -> Hand:
    """Through a script in which "card" is the next card, and on to the end of the hand."""
    words = iter(script.split())
    while hand.to_act is not None:
        word = next(words, "card")
        hand = hand.play(hand.held[hand.to_act][0] if word == "card" else word)
    return hand


def played_hand(rng: Random, rules: Rules, score: Score, difficulty: int) -> Hand:
    envido, truco = (by_difficulty(rng, difficulty, *tiers) for tiers in (_ENVIDOS, _TRUCOS))
    first_trick = rng.choice((f"{envido} card card", f"card {envido} card"))
    hands = until(lambda: plain_deal(rng), lambda deal: min(map(envido_count, deal)) > SUIT_BONUS)
    return play_out(Hand.from_cards(hands, rules, score), f"{first_trick} {truco}")


def uncapped(hand: Hand) -> Score:
    """What each side would have won had the target been far away. Not for an accepted falta."""
    return Hand.from_cards(hand.dealt, hand.table.setup.rules).play_all(hand.actions).points


def explain_points(hand: Hand, seat: int) -> Message:
    view = hand.view(seat)
    capped = tr("It was worth more, but no score passes the target.")
    cut_short = uncapped(hand) != hand.points
    return joined(describe_scores(view), capped if cut_short else None, match_state(view))


def grade_marking(hand: Hand, seat: int, marked: Score) -> Grade:
    """`marked` is the matchsticks given to the learner, and then to the rival."""
    right = hand.points[seat], hand.points[1 - seat]
    mistake = None
    if marked != right:
        given = tr("You marked {mine} for yourself and {theirs} for your rival.")
        mistake = Mistake("marked_wrongly", given.given(mine=marked[0], theirs=marked[1]))
    answer, right_answer = (f"{mine} {theirs}" for mine, theirs in (marked, right))
    return Grade(answer, (right_answer,), explain_points(hand, seat), mistake)
