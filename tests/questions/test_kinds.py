import dataclasses
import json
from collections import Counter
from itertools import product

import pytest

from tests.support.answering import DEAL, all_answers, asked, questions, worlds, wrong_answers
from tutor.course.model.lessons import LESSONS
from tutor.engine.counting import envido_count
from tutor.questions.model.kinds import KINDS, rules_to_print
from tutor.text.messages import LANGUAGES, say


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


def test_a_rule_is_printed_where_a_kind_depends_on_it_or_no_kind_says(monkeypatch):
    def printed(kind, **rules):
        return [say(rule, "en") for rule in rules_to_print([asked(kind, *DEAL, **rules)] * 2)]

    assert printed("may_envido") == ["Without flor"]
    assert printed("count", flor=True) == []
    for kind in KINDS.values():
        monkeypatch.setattr(kind, "depends_on", ())
    assert (printed("count"), printed("count", flor=True)) == ([], ["With flor"])
