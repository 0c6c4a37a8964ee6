"""Whatever the lessons say of good play, against the coach."""

from dataclasses import replace
from random import Random

import pytest

from tests.support.answering import all_answers
from tests.support.course.lessons import GUIDES
from tests.support.course.strategy import analysis, held, loss, starred
from tests.support.playing import played
from tutor.coach.advice import SOUND
from tutor.coach.heads_up.analysis import bot_mix
from tutor.engine import Hand, Rules
from tutor.engine.calls import parse_actions
from tutor.engine.cards import Card
from tutor.questions.model.dealing import deal_for
from tutor.questions.model.kinds import KINDS

ALL_IN = parse_actions("truco retruco vale_cuatro quiero")


@pytest.mark.parametrize("title", [title for title in GUIDES if len(GUIDES[title].hands) == 2])
def test_each_move_that_a_guided_hand_asks_for_is_a_good_one(title):
    guide = GUIDES[title]
    hand = guide.opening(Rules())
    for action, note in guide.line:
        taught = [a for a in hand.legal() if isinstance(a, Card) or a in guide.calls]
        if note and len(taught) > 1:
            assert loss(hand, action, taught) <= SOUND, action
        hand = hand.play(action)


@pytest.mark.parametrize("kind", ["which_card", "answer_truco"])
def test_a_choice_that_a_quiz_marks_right_is_a_good_one(kind):
    for seed in range(9):
        question = KINDS[kind].generate(Random(seed), Rules(), seed % 3 + 1)
        if kind == "which_card":  # it asks about the tricks alone, so leave nothing to bet
            question = replace(question, actions=(*ALL_IN, *question.actions))
        for right in KINDS[kind].solve(question):
            assert loss(question.hand(), right, all_answers(question)) <= SOUND, question


def test_the_cheapest_winner_is_the_usual_move_and_with_none_the_weakest_card():
    rng, wins, gives_up = Random(0), [], []
    for _ in range(30):
        hand = Hand.deal(rng)
        hand = hand.play(hand.held[0][0])
        cards, led = held(hand), hand.actions[0].strength
        if winners := [card for card in cards if card.strength > led]:
            wins.append(loss(hand, winners[0], cards) <= SOUND)
        elif cards[-1].strength < led:
            gives_up.append(loss(hand, cards[0], cards) <= SOUND)
    assert sum(wins) > 0.75 * len(wins)
    assert all(gives_up)
    assert len(gives_up) >= 4


def test_after_a_parda_the_best_card_is_played():
    for seed in range(5):
        hands, actions, *_ = deal_for(Random(seed), (None,))
        hand = Hand.from_cards(hands).play_all(actions)
        assert loss(hand, held(hand)[-1], held(hand)) <= SOUND


def test_the_first_trick_is_worth_more_than_the_second():
    hands = ("5e 4o 12b", "4e 5o 12c")
    assert played("5e 4e 4o 5o 12c 12b", hands).points == (1, 0)
    assert played("4o 5o 4e 5e 12b 12c", hands).points == (0, 1)
    hand = played("12e", ("12e 4c 5c", "12b 1o 2c"))
    assert loss(hand, "1o", held(hand)) <= SOUND


def test_bluffing_is_part_of_the_game():
    bets = ("envido", "real_envido", "falta_envido")
    opens = [
        sum(analysis(played("", (f"3e 2b {number}c", "5o 4o 12b"))).frequencies[b] for b in bets)
        for number in (4, 5, 6, 7)
    ]
    assert max(opens) > 0.1


def test_a_bigger_envido_takes_a_better_count_and_a_very_good_one_raises():
    def facing(call, cards):
        return played(call, ("10e 11b 12c", cards))

    answers, middling = ["quiero", "no_quiero"], "4o 12o 6b"
    assert analysis(facing("envido", middling)).count_wins < 0.5
    assert loss(facing("envido", middling), "no_quiero", answers) > SOUND
    calls = ("envido", "real_envido", "falta_envido")
    refusals = [analysis(facing(call, middling)).frequencies["no_quiero"] for call in calls]
    assert refusals == sorted(refusals)
    assert refusals[-1] > 0.5
    assert loss(facing("envido", "7o 6o 4b"), "quiero") > SOUND


def test_accepting_a_last_truco_pays_from_about_one_win_in_four():
    answers, seen = ["quiero", "no_quiero"], set()
    for last in ("4c", "6c", "11c", "1c", "2c", "3c", "7o"):
        hand = played(f"5e 12b 4b 10e {last} truco", (f"5e 10e {last}", "12b 4b 1b"))
        by_odds = "quiero" if analysis(hand).hand_wins > 1 / 4 else "no_quiero"
        assert loss(hand, by_odds, answers) <= SOUND
        seen.add(by_odds)
    assert seen == set(answers)


def test_folding_gains_only_as_manos_free_first_move_and_the_coach_never_does_it():
    poor = ("4e 5b 10c", "4o 6b 11e")

    def gain(hand):
        others = [action for action in hand.legal() if action != "mazo"]
        return -loss(hand, "mazo", others)

    assert gain(played("", poor)) > SOUND
    assert starred(played("", poor)) != "mazo"
    assert bot_mix(played("", poor).view(0))["mazo"] == 0
    assert gain(played("", poor, mazo_penalty=True)) <= SOUND
    for actions in ("10c", "10c 11e", "10c 11e 6b", "10c truco", "envido"):
        assert gain(played(actions, poor)) <= SOUND
