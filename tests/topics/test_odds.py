"""The lesson on the odds: its figures against the engine, and its advice against the coach."""

import json
import re
from dataclasses import asdict, replace
from fractions import Fraction
from itertools import combinations, product
from random import Random

import numpy as np
import pytest

from scripts import measure_figures
from tests.support.answering import asked, questions
from tests.support.course.lesson_claims import LessonClaims
from tests.support.course.lessons import explore
from tests.support.course.strategy import HOUSES, START, analysis, loss, price, starred
from tests.support.driving import Driver
from tests.support.playing import played
from tutor.coach import count_habits, count_odds
from tutor.coach.advice import SOUND
from tutor.coach.count_habits import dealt_shares
from tutor.coach.count_odds import ALL_COUNTS
from tutor.coach.figures import HANDS_OF_TYPE, figure, habit, hand_chances, mean_chance
from tutor.coach.hand_arrays import COUNTS, RANK, TYPES, fitting
from tutor.coach.hand_odds import hand_chance
from tutor.coach.heads_up.analysis import Valuer
from tutor.coach.heads_up.ranges import read
from tutor.coach.match_odds import match_chance
from tutor.coach.odds import Odds, face_up_winner
from tutor.engine import Hand, Rules
from tutor.engine.calls import Call
from tutor.engine.cards import DECK, parse_cards
from tutor.engine.counting import SUIT_BONUS, envido_count
from tutor.questions.model.kinds import KINDS
from tutor.questions.model.question import parse_question
from tutor.text.chances import in_ten
from tutor.text.messages import say
from tutor.topics.bluff.explorers import STRONG
from tutor.topics.odds.explorers.charts import standings
from tutor.topics.odds.explorers.sayings import Sayings

EVERY_COUNT = [envido_count(hand) for hand in combinations(DECK, 3)]


def hands_in_ten(test):
    return round(10 * sum(map(test, EVERY_COUNT)) / len(EVERY_COUNT)), 10


def first_with(shares, least):
    return next(
        c for c, s in zip(count_odds.ALL_COUNTS, shares, strict=True) if c > 7 and s >= least
    )


def half_against_a_caller(seat):
    return first_with(count_odds.win_shares(seat, count_habits.opens(*START, 1 - seat)), 0.49)


REYES = sum(card.number == 12 for card in DECK)
FIGURES = {
    "intro": [len(DECK), REYES, REYES, len(DECK), *Fraction(REYES, len(DECK)).as_integer_ratio()],
    "dealt": [
        *hands_in_ten(lambda count: count < SUIT_BONUS),
        *hands_in_ten(lambda count: count >= 30),
        30,
    ],
    "wins": [first_with(count_odds.win_shares(1), 0.5), *map(half_against_a_caller, (0, 1))],
    "price": [*price("envido", "truco")],
    "plan": [first_with(1 - count_habits.answers(*START, 1)[Call.NO_QUIERO], 0.5)],
}
EXAMPLES = {}
HANDS = {
    "A count worth calling": ("WL", 3, 0),
    "A good bet that loses": ("WL", 1, 2),
    "Little to lose": ("WL", 21, 20),
}


class TestClaims(LessonClaims):
    slug = "odds"


ANSWERS = ["quiero", "no_quiero"]


@pytest.mark.slow
def test_the_shipped_habits_are_those_of_the_coachs_table():
    for name, shares in measure_figures.habits().items():
        assert figure(name) == pytest.approx(shares, abs=1e-5), "run scripts.measure_figures"


def test_the_shipped_deals_of_counts_are_the_engines():
    deals, hands = figure("count_deals"), [*combinations(DECK, 3)]
    first, second = ([{*h} for h in hands if envido_count(h) == count] for count in (33, 27))
    apart = sum(mine.isdisjoint(theirs) for mine, theirs in product(first, second))
    assert deals[ALL_COUNTS.index(33), ALL_COUNTS.index(27)] == apart
    assert deals.sum(axis=1) == pytest.approx(9880 * 7770 * dealt_shares())
    assert (len(first), deals.tolist()) == (152, deals.T.tolist())


def test_the_shipped_chances_of_hands_are_the_engines():
    for seed in range(2):
        view = Hand.deal(Random(seed)).view(seed)
        odds = Odds(view)
        wins = sum(
            hands * (face_up_winner(view.table.tricks, seed, view.dealt, theirs) == seed)
            for theirs, hands in odds.holdings.items()
        )
        assert hand_chance(view.dealt, seed) == wins / odds.total
    assert mean_chance(0) + mean_chance(1) == pytest.approx(1)


@pytest.mark.parametrize(("seat", "flor"), [(0, False), (1, True)])
def test_the_hands_that_a_count_beats_are_the_hints_own(seat, flor):
    view = played("", ("5c 1c 4e", "6o 12o 12b"), flor=flor).view(seat)
    assert count_odds.hands_beaten(view) == (Odds(view).count_wins, Odds(view).total)


def test_a_chance_is_none_or_all_only_when_it_is():
    words = [say(in_ten(share), "en") for share in (0, 0.01, 0.05, 0.25, 0.94, 0.96, 1)]
    assert words == [
        *("0 times in 10", "less than 1 time in 10", "1 time in 10", "3 times in 10"),
        *("9 times in 10", "nearly every time", "every time"),
    ]


def test_the_second_best_card_says_most_about_a_hand():
    hands = HANDS_OF_TYPE.astype(int)
    chances = (hand_chances(0) + hand_chances(1)).repeat(hands)
    worst, second, best = (np.corrcoef(card.repeat(hands), chances)[0, 1] for card in TYPES[3].T)
    assert second > max(worst, best)
    for seat in (0, 1):
        twos, ancho = (hand_chance(parse_cards(text), seat) for text in ("2e 2b 2o", "4c 5o 1e"))
        assert twos > 2 * ancho


@pytest.mark.parametrize("rules", HOUSES, ids=lambda rules: f"{rules.target}-{rules.falta}")
def test_the_coach_plays_the_envido_by_seat_and_score_as_the_lesson_says(rules):
    for seat in (0, 1):
        stays = 1 - count_habits.answers(rules, (0, 0), seat)[Call.NO_QUIERO]
        assert stays[ALL_COUNTS.index(24) :].min() > 0.9 > 0.3 > stays[8:10].max()  # 20 and 21
        calls, faltas, lies = {}, {}, {}
        for name, score in standings(rules).items():
            spot = rules, score[::-1] if seat else score, seat
            calls[name] = count_habits.opens(*spot) @ dealt_shares()
            faltas[name] = count_habits.openings(*spot)[Call.FALTA_ENVIDO] @ dealt_shares()
            lies[name] = count_habits.share_of_lies(count_habits.opens(*spot))
        assert calls["ahead"] < calls["level"]
        assert faltas["ahead"] < 0.02
        assert faltas["behind"] > calls["behind"] / 2
        assert lies["behind"] > lies["level"] + 0.1
    assert count_habits.opens(rules, (0, 0), 1)[ALL_COUNTS.index(23) :].min() > 0.85
    assert count_habits.opens(rules, (0, 0), 0)[-3:].min() < 0.85


def test_a_hint_accepts_from_about_23_and_calls_with_it_as_pie():
    def as_pie(opening, cards):
        return starred(played(opening, ("10e 2e 5b", cards)))

    answers = [as_pie("envido", f"{number}o 12o 4c") for number in (1, 4)]
    assert answers == ["no_quiero", "quiero"]
    assert as_pie("10e", "3o 12o 4c") == "envido"


def test_the_sayings_and_the_guides_agree_with_the_coach():
    assert loss(played("10e", ("10e 2e 5b", "3o 12o 4c")), "12o") > SOUND  # 23 is worth a call
    assert match_chance(Rules(), (0, 0)) == pytest.approx(0.5, abs=0.01)
    assert habit("takes_first", slice(6)) > 0.85 > 0.3 > habit("takes_first", slice(9, None))
    taken, could = figure("takes_first")
    assert (could - taken)[STRONG:].sum() > (could - taken)[:STRONG].sum()
    good, poor = (played("12b 4c truco", ("12b 2o 5c", f"4c 3e {c}")) for c in ("2e", "5o"))
    assert loss(good, "no_quiero", ANSWERS) > SOUND
    assert analysis(poor).hand_wins < 0.15
    assert loss(poor, "no_quiero", ANSWERS) == 0
    assert 1 / 4 < analysis(played("envido", ("6b 12b 5o", "4c 11c 2e"))).count_wins < 1 / 2
    assert analysis(played("10e", ("10e 2e 5b", "4o 12o 3c"))).count_wins > 0.6
    level = played("falta_envido", ("3e 12b 6o", "7c 2c 12e"))
    assert analysis(level).frequencies["no_quiero"] > 0.95
    leader = played("", ("3e 12b 6o", "7c 2c 12e"), (20, 10))
    assert loss(leader, "falta_envido") > SOUND


@pytest.mark.parametrize("kind", ["worth_a_quiero", "falta_gamble"])
def test_the_coach_gives_the_marked_answer_against_the_rival_that_is_described(kind):
    for question in questions(kind, 12):
        view = replace(question, rules=replace(question.rules, flor=False)).view()
        least = (20, 22, 23)[question.difficulty - 1] if kind == "worth_a_quiero" else 0
        rival = (COUNTS[False][RANK[False]] >= least) & fitting((), view.dealt)
        values = Valuer(view, read(view.table), rival / rival.sum()).values()
        assert (max(ANSWERS, key=values.get),) == KINDS[kind].solve(question), question


LAST = ("2o 5e 3c", "12b 11e 6b")
CASES = [
    (
        asked("card_chance", "1o 4e 7o 12c 3b", "1o 7o"),
        "2/5",
        {"3/5": "counted_the_rest", "2/3": "over_the_rest", "1/4": "uneven_cases"},
    ),
    (asked("count_chance", "7c 6c 4e", "5o 4o 12b"), "10", {"7": "count_underrated"}),
    (
        asked("count_chance", "10c 11c 4e", "5o 4o 12b"),
        "4",
        {"1": "forgot_no_pair", "7": "count_overrated"},
    ),
    (asked("stronger_hand", "1e 4c 5o", "2e 2b 12o"), "b", {"a": "one_big_card"}),
    (asked("stronger_hand", "3e 3c 5o", "7c 6c 4o"), "a", {"b": "count_for_cards"}),
    (asked("cards_to_fear", *LAST, actions="2o 12b 5e 11e"), "4", {"7": "feared_ties"}),
    (
        asked("cards_to_fear", "12b 11e 3c", "3o 5e 6b", actions="12b 3o 5e 11e"),
        "6",
        {"4": "forgot_ties", "7": "counted_seen"},
    ),
    (
        asked("call_price", *LAST, actions="envido", seat=1),
        "1/4",
        {"1/2": "refusal_is_free", "1/3": "price_too_high", "1/8": "price_too_low"},
    ),
    (asked("call_price", *LAST, actions="real_envido", seat=1), "1/3", {}),
    (asked("call_price", *LAST, actions="truco retruco"), "1/6", {}),
    (
        asked("worth_a_quiero", "7c 6c 4e", "5o 12o 12b", actions="envido", seat=1),
        "quiero",
        {"no_quiero": "needs_to_be_favourite"},
    ),
    (
        asked("worth_a_quiero", "7c 6c 4e", "1o 12o 12b", actions="envido", seat=1),
        "no_quiero",
        {"quiero": "envido_accepted"},
    ),
]


def test_a_stored_falta_is_marked_by_its_key():
    kind = KINDS["falta_gamble"]
    question = kind.generate(Random(0), Rules(), 3)
    stored = parse_question(json.loads(json.dumps(asdict(question))))
    assert kind.solve(stored) == kind.solve(question)
    turned = dict(zip(stored.key.losses, reversed(stored.key.losses.values()), strict=True))
    assert kind.solve(replace(stored, key=replace(stored.key, losses=turned))) != kind.solve(stored)


def test_counts_are_dealt_and_weighed():
    dealt = explore("counts_dealt")
    dealt.press("deal", "20")
    dealt.press("deal", "1")
    assert "You have dealt 21 hands" in dealt.text
    assert "33 2%" in dealt.text  # 152 of 9,880
    odds = explore("count_odds")
    odds.send("count", ALL_COUNTS.index(33))
    odds.press("seat", "0")
    for junk in ("-1", "x", "9" * 5000):
        odds.send("count", junk)
    assert "A count of 33 wins… Against any hand every time" in odds.text


def test_a_hand_steps_along_the_ladder_without_a_card_twice():
    hand = explore("hand_odds")
    for place in "01":
        while f"{place}:1" in [control["data-value"] for control in hand.controls("step")]:
            hand.press("step", f"{place}:1")
    assert [card["data-key"] for card in hand.page.select(".tt-card")] == ["1b", "7e", "1e"]
    assert "As mano, it wins every time" in hand.text


def test_the_price_adds_up_both_answers():
    price = explore("call_price")
    assert "✓ Quiero −8 3 × 2 − 7 × 2 No quiero −10" in price.text
    price.press("call", "real_envido")
    assert "No quiero loses less. The two come out even if you win 1 time in 3." in price.text


def test_the_plan_follows_the_seat_and_the_score():
    plan = explore("envido_plan")
    assert "It starts calling at about 23. It also lies, with 5, 6 and 7." in plan.text
    plan.press("seat", "0")
    plan.press("standing", "behind")
    assert "any count at all. Its usual call here is the falta." in plan.text
    plan.press("standing", "ahead")
    assert "Even with a good count, it often keeps quiet." in plan.text
    plan.press("moment", "answer")
    assert "accepts or raises from 26 up" in plan.text


def test_a_saying_shows_its_evidence_only_after_a_guess_which_is_kept():
    sayings, seen = explore("sayings"), []
    for _ in range(5):
        assert not sayings.page.select(".tt-stamp")
        sayings.press("guess", "depends")
        assert Driver(Sayings(sayings.widget.context)).text == sayings.text
        seen.append(sayings.text)
        sayings.press("next")
    assert "Saying 1 of 5" in sayings.text
    claims = ("from 23 up", "8 times in 10", "mano 53%.*mano 45%", "8 times in 10", "only 1 time")
    assert all(map(re.search, claims, seen))
