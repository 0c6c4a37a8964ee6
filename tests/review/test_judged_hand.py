import json
from decimal import Decimal

import pytest
from bs4 import BeautifulSoup

from tests.support.playing import played
from tests.support.reviewing import COACH, REFUSED, reviewed
from tutor.coach.error_kinds import ERROR_KINDS, error_kind
from tutor.coach.verdicts import Verdict
from tutor.engine.calls import Call, parse_action
from tutor.match.model.played_hand import Help
from tutor.review.model.judged_hand import (
    Decision,
    JudgedMove,
    Scorecard,
    accuracy,
    format_review,
    parse_review,
)
from tutor.review.model.trends import WINDOW, luck_and_skill, trend
from tutor.review.widgets.summary import luck_sum
from tutor.review.widgets.verdicts import every_move, explained
from tutor.ui.html import to_html


def test_refusing_with_a_sure_hand_is_a_blunder_with_a_better_move_in_each_language():
    review = reviewed(REFUSED)
    refusal = review.decisions[-1]
    assert (refusal.at, refusal.made.verdict) == (2, Verdict.BLUNDER)
    assert refusal.best.action in (Call.QUIERO, Call.RETRUCO)
    assert len({refusal.best.reason(lang) for lang in ("es", "en", "pt")}) == 3
    assert refusal.best.reason("fr") == refusal.best.reason("en")
    assert ("truco_refused", 2, Verdict.BLUNDER) in review.scorecard.errors
    assert refusal.accuracy < 0.28
    assert parse_review(json.loads(json.dumps(format_review(review)))) == review


def test_a_verdict_depends_on_nothing_that_the_learner_could_not_see():
    weak, strong = (
        reviewed("truco quiero mazo", ("3e 2b 12o", r)) for r in ("4c 5o 6b", "1e 1b 7e")
    )
    assert weak.decisions == strong.decisions


def test_following_the_coach_is_perfect_even_when_it_loses():
    hand = played("", ("7c 6c 4e", "1e 1b 7e"))
    while not hand.finished:
        hand = hand.play(COACH.advise(hand.view(hand.to_act)).options[0].action)
    review = reviewed(" ".join(hand.actions), ("7c 6c 4e", "1e 1b 7e"))
    assert hand.points[1] > 0
    assert accuracy([review.scorecard]) == 100
    assert luck_and_skill([review]).skill == 0


def chose(action, moves):
    """A first decision, among moves with these chances and verdicts, in the order stored."""
    found = [
        JudgedMove(parse_action(name), chance, 0, verdict, False, {"en": "Why."})
        for name, (chance, verdict) in moves.items()
    ]
    return Decision(0, parse_action(action), parse_action(action), False, found, 0.03, "solved")


def sum_shown(reviews):
    page = BeautifulSoup(to_html(luck_sum(reviews), "en"), "html.parser")
    return {row["data-key"]: row.select_one(".tt-figure").text for row in page.select("li")}


def test_luck_and_skill_add_up_to_the_points_over_hands_in_either_seat():
    costly = chose("1e", {"7e": (0.6, Verdict.BEST), "1e": (0.558, Verdict.BLUNDER)})
    lost = reviewed(REFUSED, score=(10, 20))._replace(decisions=[costly])
    won = reviewed("truco retruco no_quiero", seat=1, score=(21, 10))._replace(decisions=[])
    assert luck_and_skill([lost]) == (0, 1, Decimal("-1.4"), Decimal("0.4"))
    assert luck_and_skill([won]) == (2, 0, 0, 2)
    assert sum_shown([lost, won]) == {"luck": "+2.4", "skill": "−1.4", "result": "+1"}
    assert sum_shown([lost._replace(hand=lost.hand.rewind(1))]) == {"skill": "−1.4"}


BEST, GOOD = Verdict.BEST, Verdict.GOOD


@pytest.mark.parametrize(
    "moves",
    [
        {"7e": (0.47, BEST), "1e": (0.4708, BEST), "mazo": (0.49, BEST)},
        {"mazo": (0.49, BEST), "1e": (0.4708, GOOD), "7e": (0.47, GOOD)},  # as once stored
    ],
)
def test_neither_a_higher_value_nor_playing_on_has_a_cost(moves):
    decision = chose("1e", moves)
    review = reviewed(REFUSED)._replace(decisions=[decision])
    review = parse_review(json.loads(json.dumps(format_review(review))))
    assert review.decisions == [decision] and decision.made.verdict == moves["1e"][1]
    assert decision.cost(decision.made) == 0 and sum_shown([review])["skill"] == "0"
    assert "mazo" not in to_html(explained(review, decision, "en"), "en")
    page = BeautifulSoup(to_html(every_move(review.view(0), decision), "en"), "html.parser")
    assert page.select("li")[-1].text == "Al mazo49.0%"


@pytest.mark.parametrize(
    ("action", "lost", "earned", "counted"),
    [
        ("1e", {"7e": 0, "1e": 0.03, "mazo": 2}, 0, 0),
        ("1e", {"7e": 0.031, "1e": 0, "mazo": 2}, 1, 1),
        ("1e", {"mazo": 0, "1e": 0.15}, 0.815, 1),
        ("1e", {"7e": 0, "1e": 0.8}, 0.270, 1),
        ("mazo", {"7e": 0, "mazo": 0}, 0, 0),
        ("mazo", {"7e": 0, "mazo": 0.1}, 0.888, 1),
    ],
)
def test_a_stored_review_keeps_the_accuracy_that_it_was_given(action, lost, earned, counted):
    limits = (0.03, 0.15, 0.35, 0.8)  # as they were when it was stored
    moves = [
        JudgedMove(
            parse_action(name), 0.5, loss, Verdict(sum(loss > most for most in limits)), False, {}
        )
        for name, loss in lost.items()
    ]
    review = reviewed(REFUSED)._replace(decisions=[chose(action, {})._replace(moves=moves)])
    stored = json.loads(json.dumps(format_review(review)))
    del stored["decisions"][0]["matters"]
    scorecard = parse_review(stored).scorecard
    assert (scorecard.earned, scorecard.counted) == (pytest.approx(earned, abs=1e-3), counted)


def test_a_choice_counts_only_where_an_error_was_possible():
    judged = reviewed(REFUSED).decisions[-1]
    harmless = [move._replace(lost=0.1, verdict=GOOD) for move in judged.moves]
    assert judged.counts and not judged._replace(moves=harmless).counts


def test_a_won_match_ends_at_certainty():
    assert reviewed("truco no_quiero", score=(29, 3)).end == 1


def test_a_sound_bluff_that_was_called_is_no_error_and_says_so():
    deals = [(f"{best} 4c 5o", "7e 6e 1b") for best in ("7b", "6b", "5b", "3b", "2b")]
    reviews = (reviewed("envido quiero", deal, mazo_penalty=True) for deal in deals)
    called = next(r for r in reviews if r.is_called_bluff(r.decisions[0]))
    assert called.hand.points == (0, 2) and not called.scorecard.errors
    assert "no error" in to_html(explained(called, called.decisions[0], "en"), "en")
    refused = called._replace(hand=called.hand.rewind(1).play("no_quiero"))
    assert not refused.is_called_bluff(refused.decisions[0])


def test_accuracy_counts_a_first_choice_and_leaves_out_what_a_hint_gave_away():
    best = reviewed(REFUSED).decisions[-1].best.action
    alone, warned, hinted = (
        reviewed(f"1e truco {best}", help_given={2: given}).decisions[-1]
        for given in (Help(hint=2), Help(warned=(Call.NO_QUIERO,)), Help(hint=3))
    )
    assert (alone.counts, alone.accuracy) == (True, 1)
    assert warned.counts and warned.accuracy < 0.28 and warned.made.verdict is Verdict.BEST
    assert not hinted.counts


def test_a_hand_with_no_real_choice_has_no_accuracy():
    assert accuracy([reviewed("mazo", seat=1).scorecard]) is None
    lost = reviewed("1e 4c truco retruco vale_cuatro quiero 1b 5o", seat=1)
    assert not lost.decisions[-1].counts


@pytest.mark.parametrize(
    ("before", "made", "best", "kind"),
    [
        ("", "mazo", "7c", "folded"),
        ("", "4e", "mazo", "played_on"),
        ("", "7c", "envido", "envido_missed"),
        ("envido", "quiero", "real_envido", "envido_missed"),
        ("", "falta_envido", "envido", "envido_overbid"),
        ("envido", "no_quiero", "quiero", "envido_refused"),
        ("envido", "quiero", "no_quiero", "envido_accepted"),
        ("truco", "no_quiero", "envido", "envido_missed"),
        ("truco", "mazo", "quiero", "truco_refused"),
        ("truco", "quiero", "no_quiero", "truco_accepted"),
        ("truco", "quiero", "retruco", "truco_missed"),
        ("", "truco", "4e", "truco_overbid"),
        ("", "7c", "4e", "card_high"),
        ("", "4e", "7c", "card_low"),
    ],
)
def test_an_error_is_named_by_what_was_better(before, made, best, kind):
    assert error_kind(played(before).table.bets, parse_action(made), parse_action(best)) == kind
    assert kind in ERROR_KINDS


def test_the_trend_compares_the_latest_hands_with_those_before():
    poor, good = Scorecard(1, 2, []), Scorecard(3, 3, [])
    now, before, course = trend([poor] * 500 + [good] * WINDOW)
    assert (now, before, course[0], course[-1]) == (100, 50, 50, 100)
    assert course == sorted(course) and len(course) <= 60
    assert trend([good, poor]) == (80, None, [])
    assert trend([]) == (None, None, [])
