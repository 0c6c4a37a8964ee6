import dataclasses
import json
from collections import Counter
from itertools import combinations, product
from random import Random

import pytest

from tests.support.answering import all_answers, wrong_answers
from tutor.course.model.lessons import LESSONS
from tutor.engine import Hand, Rules
from tutor.engine.calls import parse_actions
from tutor.engine.cards import parse_cards
from tutor.engine.counting import envido_count, is_flor
from tutor.engine.rules import CHOICES
from tutor.questions.model.kinds import KINDS
from tutor.questions.model.question import DIFFICULTIES, Question
from tutor.text.messages import LANGUAGES, say

ALL_RULES = [Rules(*values) for values in product(*CHOICES.values())]


def questions(kind, count=60):
    for seed in range(count):
        rules = ALL_RULES[seed * 7 % len(ALL_RULES)]
        yield KINDS[kind].generate(Random(seed), rules, DIFFICULTIES[seed // 2 % 3])


def test_each_lesson_has_at_least_four_kinds():
    assert min(len(lesson.kinds) for lesson in LESSONS.values()) >= 4
    assert sorted(kind.id for lesson in LESSONS.values() for kind in lesson.all_kinds) == sorted(
        KINDS
    )


@pytest.mark.parametrize("kind", KINDS)
def test_questions_are_plain_data_fixed_by_the_seed_and_do_not_run_out(kind):
    assert list(questions(kind, 10)) == list(questions(kind, 10))
    assert len({json.dumps(dataclasses.asdict(q)["hands"]) for q in questions(kind)}) >= 40
    assert len({KINDS[kind].solve(question) for question in questions(kind)}) > 1


@pytest.mark.parametrize("kind", KINDS)
def test_every_answer_gets_a_reason_and_every_wrong_one_its_mistake(kind):
    for question in questions(kind, 24):
        grades = [KINDS[kind].grade(question, answer) for answer in all_answers(question)]
        assert {grade.correct for grade in grades} == {True, False}
        for grade, lang in product(grades, LANGUAGES):
            assert say(grade.reason, lang)
            assert grade.correct or say(grade.mistake.text, lang)


def asked(kind, *hands, actions="", seat=0, score=(0, 0), **rules):
    cards = tuple(map(parse_cards, hands))
    return Question(kind, "", 1, Rules(**rules), cards, parse_actions(actions), seat, score)


DEAL = ("7c 6c 4e", "5o 4o 12b")
TIE = ("6c 1c 4b", "7b 12b 2o")
PARDAS = ("3e 2c 4o", "3b 2o 5c")
FALTA = "envido falta_envido quiero"
CASES = [
    (asked("count", "11e 6b 3c"), "6", {"3": "wrong_single", "9": "added_suits"}),
    (
        asked("mazo_cost", *DEAL, actions="7c", seat=1, mazo_penalty=True),
        "1",
        {"2": "mazo_penalty"},
    ),
    (
        asked("hand_winner", "4c 3o 12e", "5b 6c 12o", actions="4c 5b 6c 3o 12e 12o"),
        "rival",
        {"you": "forgot_first"},
    ),
    (asked("count", "10c 5c 7b"), "25", {"35": "figure_value", "5": "forgot_twenty"}),
    (asked("count", "10c 5c 7b"), "25", {"32": "added_three", "7": "missed_pair"}),
    (asked("count", "12c 5c 7b"), "25", {"37": "figure_value", "35": "figure_value"}),
    (asked("count", "7o 2o 5o"), "32", {"34": "added_three", "29": "wrong_pair", "3": "miscount"}),
    (asked("count", "4e 6c 12o"), "6", {"26": "twenty_without_pair", "12": "figure_value"}),
    (asked("count", "4e 6c 1o"), "6", {"11": "added_suits", "4": "wrong_single"}),
    (asked("count", "10e 11c 12o"), "0", {"20": "twenty_without_pair"}),
    (asked("which_wins", "1o 2c"), "2c", {"1o": "false_ace"}),
    (asked("which_wins", "7b 10c"), "10c", {"7b": "false_seven"}),
    (asked("which_wins", "12e 3c"), "3c", {"12e": "by_number"}),
    (asked("which_wins", "7o 3c"), "7o", {"3c": "missed_top_card"}),
    (asked("which_wins", "3e 3c"), "tie", {"3e": "suit_breaks_tie"}),
    (asked("order_cards", "1c 7e 12o"), "7e 1c 12o", {"7e 12o 1c": "false_ace"}),
    (
        asked("cheapest_winner", "12o", "3e 1c 12b"),
        "1c",
        {"3e": "wasteful", "12b": "tie_is_no_win"},
    ),
    (asked("cheapest_winner", "2o", "7b 1c 12b"), "none", {"1c": "false_ace"}),
    (asked("false_cards", "1e 7o 7c"), "7c", {"7o": "missed_top_card"}),
    (asked("name_card", "11c", "11c 11o 10c 10o"), "11c", {"11o": "wrong_suit"}),
    (asked("third_trick", *PARDAS, actions="3e 3b 2c 2o"), "yes", {"no": "two_pardas"}),
    (asked("who_leads", *PARDAS, actions="3e 3b", seat=1), "rival", {"you": "lead_after_parda"}),
    (asked("hand_winner", *PARDAS, actions="3e 3b 2c 2o 4o 5c"), "rival", {"you": "parda_to_mano"}),
    (asked("envido_winner", *TIE, actions="envido quiero", seat=1), "rival", {"you": "tie_to_pie"}),
    (
        asked("say_count", *TIE, actions="envido quiero", seat=1),
        "son_buenas",
        {"27": "said_losing_count"},
    ),
    (
        asked("chain_value", *DEAL, actions="envido real_envido no_quiero"),
        "2",
        {"1": "refusal_always_one", "5": "as_accepted"},
    ),
    (asked("falta_value", *DEAL, actions=FALTA, score=(3, 14)), "27", {"16": "falta_by_leader"}),
    (asked("falta_value", *DEAL, actions=FALTA, score=(3, 15)), "15", {"17": "falta_added"}),
    (asked("falta_value", *DEAL, actions=FALTA, score=(2, 14)), "28", {"30": "past_target"}),
    (asked("falta_value", *DEAL, actions=FALTA, score=(0, 19)), "11", {"30": "falta_by_trailer"}),
    (
        asked("falta_value", *DEAL, actions=FALTA, score=(20, 12), falta="trailer"),
        "10",
        {"18": "past_target"},
    ),
    (asked("may_envido", *DEAL, actions="truco", seat=1), "yes", {"no": "truco_closes_envido"}),
    (asked("who_raises", *DEAL, actions="truco quiero"), "rival", {"you": "caller_raises"}),
    (asked("truco_cost", *DEAL, actions="truco retruco quiero"), "3", {"5": "truco_added"}),
    (
        asked("envido_first", *DEAL, actions="truco envido quiero"),
        "rival",
        {"dropped": "envido_cancels_truco"},
    ),
    (asked("mazo_cost", *DEAL, actions="envido", seat=1), "2", {"1": "mazo_envido"}),
    (asked("mazo_cost", *DEAL, mazo_penalty=True), "2", {"1": "mazo_penalty"}),
]


@pytest.mark.parametrize(("question", "right", "mistakes"), CASES)
def test_the_right_value_and_the_named_mistake(question, right, mistakes):
    kind = KINDS[question.kind]
    assert kind.solve(question) == (right,)
    assert {answer: kind.grade(question, answer).mistake.name for answer in mistakes} == mistakes


def test_the_sota_is_named():
    mistake = KINDS["count"].grade(asked("count", "10c 5c 7b"), "35").mistake
    assert say(mistake.text, "en") == "You counted the sota as 10; figures are 0."
    assert say(mistake.text, "es") == "Contaste la sota como 10; las figuras valen 0."


def test_a_number_that_two_slips_give_is_blamed_on_neither_alone():
    def feedback(cards, answer):
        return say(KINDS["count"].grade(asked("count", cards), answer).mistake.text, "en")

    forgot, alone = feedback("3e 4e 1c", "7"), feedback("3e 4e 1c", "4")
    assert forgot != alone
    assert all(slip in feedback("3e 12e 1c", "3") for slip in (forgot, alone))


def worlds(question):
    """The asked position with every holding that the rival could have."""
    view, rival = question.view(), 1 - question.seat
    down = view.table.tricks.played_by(rival)
    for rest in combinations(view.unseen, 3 - len(down)):
        hands = (view.dealt, down + rest) if rival else (down + rest, view.dealt)
        if not (question.rules.flor and is_flor(down + rest)):
            yield Hand.from_cards(hands, question.rules, question.score).play_all(question.actions)


def outcome(hand, seat, moves):
    """Best play by both, as (won or lost the match, points ahead)."""
    if hand.finished:
        ahead = hand.points[seat] - hand.points[1 - seat]
        return (ahead > 0) - (ahead < 0) if hand.table.match_over else 0, ahead
    results = [outcome(hand.play(move), seat, moves) for move in moves(hand)]
    return max(results) if hand.to_act == seat else min(results)


@pytest.mark.parametrize(
    ("kind", "count", "moves"),
    [
        ("which_card", 12, lambda hand: hand.held[hand.to_act]),
        ("answer_truco", 40, lambda hand: hand.legal(mazo=False)),
    ],
)
def test_a_marked_choice_is_best_whatever_the_rival_holds(kind, count, moves):
    for question in questions(kind, count):
        results = {
            answer: [outcome(w.play(answer), question.seat, moves) for w in worlds(question)]
            for answer in all_answers(question)
        }
        for right, wrong in product(KINDS[kind].solve(question), wrong_answers(question)):
            assert all(a >= b for a, b in zip(results[right], results[wrong], strict=True))
            assert results[right] != results[wrong]


def test_tricky_cases_come_up_far_more_often_than_by_chance():
    ties = [len(set(map(envido_count, q.hands))) == 1 for q in questions("envido_winner")]
    assert sum(ties) > len(ties) / 3  # about one random deal in twenty
    patterns = Counter(q.hand().table.tricks.results for q in questions("hand_winner", 120))
    assert patterns[None, None, None] >= 5  # about one random hand in three thousand
    assert {0, 20} <= {envido_count(q.hands[0]) for q in questions("count", 120)}


def test_with_flor_on_no_flor_is_asked_as_an_envido():
    for seed in range(100):
        assert not is_flor(KINDS["count"].generate(Random(seed), Rules(flor=True), 3).hands[0])
