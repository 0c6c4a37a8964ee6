"""The lesson on the bluff: its answers against the engine, and its advice against the coach."""

from dataclasses import asdict
from random import Random

import numpy as np
import pytest

from tests.support.answering import asked, questions, worlds, wrong_answers
from tests.support.course.lesson_claims import LessonClaims
from tests.support.course.lessons import explore
from tests.support.course.strategy import HOUSES, START, analysis, held, loss, price, starred
from tests.support.playing import played
from tutor.coach import count_habits
from tutor.coach.advice import NOISE, SOUND
from tutor.coach.count_odds import ALL_COUNTS
from tutor.coach.figures import figure, habit, habit_by_level
from tutor.coach.odds import Odds
from tutor.coach.prices import price_of_call, to_accept_falta, to_lie
from tutor.engine import Hand, Rules
from tutor.engine.calls import Call
from tutor.engine.cards import LEVELS, Card
from tutor.engine.counting import envido_count
from tutor.questions.model.kinds import KINDS
from tutor.text.chances import in_ten
from tutor.text.messages import say
from tutor.topics.bluff.explorers import LIES, STRONG, share_of_last_lies
from tutor.topics.odds.explorers.charts import standings

# With no pair, a count is its place in the table.
LIE_SHARES = (
    count_habits.opens(*START, 0)[count_habits.NO_PAIR]
    + count_habits.opens(*START, 1)[count_habits.NO_PAIR]
)
NEEDED = to_lie(price_of_call(played("").view(0), Call.TRUCO))

FIGURES = {
    "envido": LIE_SHARES.argsort()[:-3:-1].tolist(),
    "pays": [NEEDED.numerator, NEEDED.denominator],
    "catch": [*price("truco")],
}
EXAMPLES = {"read-hand": "Truco.* certainly holds the 7 de espadas"}
HANDS = {
    "The trap": ("WLW", 3, 0),
    "Two lies": ("WL", 2, 0),
    "The count gives it away": ("WL", 2, 2),
}


class TestClaims(LessonClaims):
    slug = "bluff"


def plain(kind, count):
    """Under the rules that the coach has solved, one of each difficulty in turn."""
    return [KINDS[kind].generate(Random(seed), Rules(), seed % 3 + 1) for seed in range(count)]


def test_the_reply_that_the_first_trick_stars_is_the_coachs_whatever_is_led():
    trick = explore("first_trick")
    for level in range(len(LEVELS)):
        trick.send("lead", level)
        view, marked = trick.root.view(), Card(trick.page.select_one(".tt-marked")["data-key"])
        led = view.table.tricks.current[0]
        winners = [card for card in view.held if card.strength > led.strength]
        assert marked == (winners or view.held)[0]
        hand = Hand.from_cards(((led, *view.unseen[:2]), view.held)).play(led)
        assert loss(hand, marked, view.held) <= NOISE, led
    assert habit("takes_cheaply") > 0.95


def test_a_great_card_is_kept_for_the_end():
    assert habit("leads_low", slice(Card("3e").strength - 1, None)) > 0.9
    for question in plain("keep_best", 6):
        hand, (right,) = question.hand(), KINDS["keep_best"].solve(question)
        assert loss(hand, right, held(hand)) == 0
        wins = Odds(question.view()).card_wins
        assert wins[right] == max(wins.values())
    assert loss(played("10e 12o", ("10e 2c 3o", "12o 1e 5c")), "1e") > SOUND


def test_a_lone_seven_or_six_is_the_lie_under_every_house_rule_and_blocks_big_counts():
    kind = KINDS["best_lie"]
    for rules in HOUSES:
        opens = dict(zip(ALL_COUNTS, count_habits.opens(rules, (0, 0), 1), strict=True))
        assert min(opens[count] for count in kind.GOOD) > 0.95
        assert min(opens[count] for count in kind.LIE) > 3 * max(opens[c] for c in kind.POOR)
        assert max(opens[20], opens[21]) < min(0.25, opens[7] / 2)
        for seat in (0, 1):
            assert count_habits.share_of_lies(count_habits.opens(rules, (0, 0), seat)) < 0.3
    big = figure("count_deals")[:, ALL_COUNTS.index(27) :].sum(axis=1)
    big = dict(zip(ALL_COUNTS, big / figure("count_deals").sum(axis=1), strict=True))
    assert big[7] < big[6] < min(big[count] for count in kind.POOR)


def test_a_hint_calls_most_with_the_very_hands_that_best_lie_says():
    def calls(cards):
        manos = [card for card in ("12b", "12o", "12e", "12c", "11b", "11o") if card not in cards]
        found = analysis(Hand.from_cards((manos[:3], cards)).play(manos[0]))
        return sum(often for action, often in found.frequencies.items() if "envido" in action)

    for question in plain("best_lie", 3):
        pick = min if question.difficulty == 3 else max
        (right,) = KINDS["best_lie"].solve(question)
        assert question.hands["abc".index(right)] == pick(question.hands, key=calls)


def test_the_last_card_calls_when_best_or_worst_and_keeps_quiet_between():
    calls = np.array(habit_by_level("calls_last"))
    assert calls[-3:].min() > 0.8
    assert calls[:2].min() > 0.2 > 0.1 > calls[LIES:STRONG].max()
    assert share_of_last_lies() < 1 / 3

    def last(card):
        return played("2o 12b 5e 11e", ("2o 5e 6e", f"12b 11e {card}"))

    for worst in map(last, ("4c", "5c", "6c")):
        assert analysis(worst).hand_wins < 1 / 3
        assert loss(worst, "truco") <= NOISE
    for middling in ("7c", "10c", "11c", "12c"):
        assert starred(last(middling)) == middling
    assert loss(last("11c"), "truco") > SOUND
    assert {starred(last(strong)) for strong in ("1c", "2c", "3c", "1e")} == {"truco"}


def test_a_lie_on_a_lost_hand_is_worth_to_the_coach_what_the_lesson_reckons():
    hand = played("6o envido no_quiero 7b 5e 11e 10b", ("6o 11e 10b", "7b 4c 5e"))
    found = analysis(hand)
    gain = (found.values["truco"] - found.values["4c"]) / found.point
    assert gain == pytest.approx(3 * found.refusals["truco"] - 1, abs=NOISE)
    assert abs(gain) < SOUND  # it about breaks even


def test_a_lie_pays_by_the_engines_own_points():
    kind = KINDS["lie_pays"]
    for question in questions("lie_pays", 24):
        hand, ((lie, refuses),) = question.hand(), question.key.refusals.items()
        card, seat = hand.held[question.seat][0], question.seat

        def net(*actions, hand=hand, seat=seat):
            points = hand.play_all(actions).points
            return points[seat] - points[1 - seat]

        lied = refuses * net(lie, "no_quiero") + (1 - refuses) * net(lie, "quiero", card)
        assert abs(lied - net(card)) > 0.15
        assert kind.solve(question) == (lie if lied > net(card) else card,)


def test_a_marked_lie_is_free_and_any_other_cannot_work():
    kind, seen = KINDS["lie_or_not"], set()
    for question in questions("lie_or_not", 30):
        hand, (right,), (wrong,) = question.hand(), kind.solve(question), wrong_answers(question)
        seen.add(mistake := kind.grade(question, wrong).mistake.name)
        if mistake == "gave_up_the_match":
            assert hand.play(wrong).table.match_over
            assert not hand.play(right).play("no_quiero").table.match_over
        elif mistake == "ignored_score":
            assert hand.play(wrong).play("no_quiero").table.match_over
        else:
            odds = Odds(hand.view(1 - question.seat))
            assert odds.hand_wins == odds.total
    assert len(seen) == 3
    for question in plain("lie_or_not", 5):
        assert loss(question.hand(), *kind.solve(question)) <= NOISE, question


def test_only_the_marked_card_fits_what_was_said():
    for question in questions("hidden_card", 30):
        possible = {hand[2] for hand in Odds(question.view()).hands}
        options = KINDS["hidden_card"].prompt(question).reply.cards
        assert len(set(options)) == 4
        assert possible & set(options) == set(KINDS["hidden_card"].solve(question))


def test_a_liar_is_caught_only_when_every_card_that_fits_loses():
    kind, seen = KINDS["catch_liar"], set()
    for question in questions("catch_liar", 12):
        rival, won = 1 - question.seat, set()
        for world in worlds(question):
            if envido_count(world.dealt[rival]) == envido_count(question.hands[rival]):
                hand = world.play("quiero")
                while not hand.finished:
                    hand = hand.play(hand.held[hand.to_act][0])
                won.add(hand.points[question.seat] > world.points[question.seat])
        verdict = "unsure" if len(won) > 1 else "lie" if won.pop() else "true"
        assert kind.solve(question) == (verdict,)
        seen.add(verdict)
    assert len(seen) == 3


TOLD = "envido quiero 6c 11b 5b 3e"
CASES = [
    (asked("best_lie", "7o 4c 5e", "10e 11e 4o", "1e 2c 3o"), "a", {"b": "lied_with_a_pair"}),
    (asked("best_lie", "7o 4c 5e", "10e 11e 4o", "6c 1c 3o"), "b", {"a": "never_lies"}),
    (
        asked("keep_best", "3e 1e 4o", "12b 2o 5c", actions="3e 12b"),
        "4o",
        {"1e": "showed_the_best"},
    ),
    (
        asked("keep_best", "12e 1e 4o", "12b 2o 5c", actions="12e 12b"),
        "1e",
        {"4o": "saved_after_parda"},
    ),
    (
        asked("catch_liar", "6c 3e 7c", "11b 5b 1o", actions=f"{TOLD} truco", seat=1),
        "lie",
        {"unsure": "ignored_count", "true": "misread_count"},
    ),
]


def test_a_falta_takes_less_when_behind_and_more_when_ahead():
    for rules in HOUSES:
        needed = {
            name: to_accept_falta(
                played("falta_envido", score=score[::-1], **asdict(rules)).view(1)
            )
            for name, score in standings(rules).items()
        }
        assert needed["behind"] < 1 / 3 < needed["level"] < 1 / 2 < needed["ahead"]


def test_a_hint_bets_big_when_well_behind_and_small_when_well_ahead():
    def opening(score):
        return played("12e", ("12e 4c 5o", "7b 2b 11o"), score)

    assert starred(opening((20, 10))) == "falta_envido"
    assert starred(opening((10, 20))) == "envido"
    assert loss(opening((10, 20)), "falta_envido") > SOUND


def test_the_score_is_explored_to_its_ends():
    score = explore("ahead_behind")
    assert "even an underdog should accept" in score.text
    for mine, theirs, advice in (
        (20, 10, "only as a clear favourite"),
        (0, 0, "a fair chance"),
        (10, 29, "accept with anything"),
        (1, 28, "all but over"),
    ):
        score.send("mine", mine)
        score.send("theirs", theirs)
        assert advice in score.text
    score.press("rule", "target=12")
    assert "Rival 11" in score.text


def test_the_lies_are_shown_by_seat_and_by_card():
    envido = explore("envido_lies")
    for seat in (1, 0):
        envido.press("seat", str(seat))
        often = say(in_ten(count_habits.opens(Rules(), (0, 0), seat)[7]), "en")
        assert f"With a lone 7, it lies {often}" in envido.text
    last = explore("last_card_lies")
    for level, why in (
        (0, "best hope"),
        (6, "scare off worse"),
        (7, "a casual rival"),
        (13, "bigger stake"),
    ):
        last.send("card", level)
        assert why in last.text
