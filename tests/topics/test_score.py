"""The lesson on the score: its prose, questions and explorers, against the engine."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from tests.support.answering import DEAL, asked, questions
from tests.support.course.lesson_claims import LessonClaims
from tests.support.driving import Driver, hand_over
from tests.support.matches import COACH
from tests.support.playing import played
from tutor.coach.prices import price_of_waiting
from tutor.coach.verdicts import Verdict, verdict_of
from tutor.course.model.lessons import LESSONS
from tutor.engine import Rules
from tutor.engine.rules import CHOICES
from tutor.learners.school import School
from tutor.learners.ticket import Ticket
from tutor.questions.model.kinds import KINDS
from tutor.store.location import locate
from tutor.text.messages import say
from tutor.text.narration import spoken_score
from tutor.topics.score.explorers import break_even
from tutor.widgets import Tutor

FIGURES = {}
EXAMPLES = {}
HANDS = {
    "One point is enough": ("WLW", 30, 28),
    "The falta as a shield": ("WW", 30, 28),
    "Nothing left to lose": ("", 30, 29),
}


class TestClaims(LessonClaims):
    slug = "score"


RACE = ("7c 6c 4e", "1e 1b 3o")  # mano has the envido, and pie the cards
WHOLE = "envido quiero 7c 12b truco quiero 5o 6c 4e 4o"  # 2 for mano's envido, 2 for pie's hand
CHAIN = "envido real_envido falta_envido"


def tally(difficulty, score, **rules):
    return replace(asked("read_tally", *DEAL, score=(score, 0), **rules), difficulty=difficulty)


def race(actions, score):
    return asked("first_there", *RACE, actions=actions, score=score)


def facing(kind, actions, score, **rules):
    return asked(kind, *DEAL, actions=actions, seat=played(actions).to_act, score=score, **rules)


CASES = [
    (tally(1, 12), "12", {"10": "square_as_four"}),
    (tally(1, 14, target=24), "14", {"2": "only_buenas"}),
    (tally(2, 18), "18", {"3": "only_buenas"}),
    (tally(3, 9, target=15), "6", {"9": "has_for_lacks", "14": "only_buenas"}),
    (
        asked("score_after", *DEAL, actions=WHOLE, score=(9, 3)),
        "11",
        {"9": "forgot_envido", "13": "took_rivals_points", "2": "hand_points_only"},
    ),
    (
        asked("score_after", *DEAL, actions=WHOLE, seat=1, score=(9, 29)),
        "30",
        {"31": "past_target"},
    ),
    (race("envido quiero", (28, 29)), "you", {"rival": "tricks_before_envido"}),
    (race("envido no_quiero", (28, 29)), "rival", {"you": "envido_falls_short"}),
    (race("envido quiero", (27, 28)), "nobody", {"rival": "hand_falls_short"}),
    (race("truco envido quiero", (27, 28)), "rival", {"nobody": "missed_the_end"}),
    (facing("hands_it_over", "envido", (28, 20)), "mazo", {"neither": "mazo_envido"}),
    (facing("hands_it_over", "truco", (28, 20)), "neither", {"mazo": "mazo_as_dearer"}),
    (facing("hands_it_over", "truco retruco", (20, 28)), "both", {"neither": "refusal_ends_match"}),
    (facing("dearer_answer", CHAIN, (20, 27)), "no_quiero", {"quiero": "ignored_score"}),
    (facing("dearer_answer", CHAIN, (20, 25)), "same", {"no_quiero": "misjudged_prices"}),
    (facing("dearer_answer", CHAIN, (20, 27), falta="trailer"), "quiero", {}),
    (facing("dearer_answer", "envido", (29, 20)), "same", {"quiero": "ignored_score"}),
]


@pytest.mark.parametrize("kind", ["first_there", "hands_it_over", "dearer_answer"])
def test_each_of_the_three_answers_comes_up(kind):
    assert len({KINDS[kind].solve(question) for question in questions(kind)}) == 3


def test_whoever_is_said_to_have_the_cards_takes_the_tricks_however_they_are_played():
    for question in questions("first_there", 24):
        strong = 0 if question.hand().points[1] else 1
        pairs = product(question.hands[strong], question.hands[1 - strong])
        assert all(high.strength > low.strength for high, low in pairs)


def test_the_count_starts_again_in_buenas():
    said = [say(spoken_score(Rules(), score), "en") for score in (1, 14, 15, 18)]
    assert said == ["1 mala", "14 malas", "just into buenas", "3 buenas"]


def test_the_matchsticks_stop_at_the_target():
    sticks = Driver(Tutor("en", rules=Rules(12)).explore("matchsticks"))
    sticks.press("add", "4")
    assert "7 points, or “1 buena”. You lack 5 to reach 12." in sticks.text
    for _ in range(2):
        sticks.press("add", "4")
    assert "12: the match is won" in sticks.text
    assert not sticks.controls("add")


@pytest.mark.parametrize("rules", [Rules(), Rules(12, True, "trailer", True)])
@pytest.mark.parametrize(
    ("name", "winners"), [("race", ["lose", "win", "win"]), ("late_fold", ["lose", "lose", "win"])]
)
def test_each_choice_ends_the_match_as_the_prose_says(name, winners, rules):
    ending = Driver(Tutor("en", rules=rules).explore(name))
    lines = [control["data-value"] for control in ending.controls("try")]
    for line, result in zip(lines, winners, strict=True):
        ending.press("try", line)
        assert f"you {result} the match" in ending.text


@pytest.mark.parametrize(("target", "falta"), [*product(CHOICES["target"], CHOICES["falta"])])
def test_well_behind_takes_less_to_accept_a_falta_and_well_ahead_more(target, falta):
    def needed(mine, theirs):
        view = played("falta_envido", score=(theirs, mine), target=target, falta=falta).view(1)
        return break_even(view, price_of_waiting(view))

    low, high = target // 3, 2 * target // 3
    assert needed(low, high) < 0.25 < needed(low, low) < 0.5 < needed(high, low)


def test_the_three_scores_that_can_follow_a_falta():
    lab = Driver(Tutor("en", seed=0).explore("falta_answer"))
    assert "refuse 10–21 You accept and win 20–20 You accept and lose 10–30 match lost" in lab.text
    lab.send("mine", 27)
    lab.press("chain", CHAIN)
    assert "refuse 27–25 You accept and win 30–20 match won You accept and lose 27–23" in lab.text
    assert "do not refuse" in lab.text


@pytest.mark.parametrize("guide", LESSONS["score"].guides, ids=lambda guide: guide.title.text)
def test_the_coach_approves_of_each_move_that_a_guide_asks_for(guide):
    hand = guide.opening(Rules())
    for action, note in guide.line:
        if note:
            assert verdict_of(COACH.advise(hand.view(guide.seat)), action) <= Verdict.GOOD
        hand = hand.play(action)
    assert hand.table.match_over


@pytest.mark.parametrize("name", ["matchsticks", "scorekeeper", "falta_answer", "late_fold"])
def test_pressing_anything_and_changing_the_rules_never_fails(name):
    widget, rng, seen = Driver(Tutor("pt", seed=0).explore(name)), Random(0), set()
    for _ in range(50):
        control = rng.choice(widget.controls())
        widget.send(control["data-act"], control.get("data-value", rng.choice(["0", "99", "x"])))
        seen.add(widget.widget.frame["html"])
    assert len(seen) >= 3


def test_a_kept_score_is_marked_stored_and_carried_on_to_the_end(tmp_path, monkeypatch):
    hand_over(Ticket(School(locate(tmp_path)).learner("ana")), monkeypatch)

    def reload():
        return Driver(Tutor("en").explore("scorekeeper"))

    def scores(keeper):
        return [row.get_text() for row in keeper.page.select(".tt-sticks b")]

    keeper = reload()
    assert scores(keeper) == ["13", "20"]
    for _ in range(9):
        keeper.press("more", "0")
    keeper.press("check")
    assert "Not quite. You marked 9 for yourself and 0 for your rival." in reload().text
    while "That ends it" not in keeper.text:
        before = [str(sum(map(int, score.split("+")))) for score in scores(keeper)]
        keeper.press("next")
        assert scores(keeper) == before
        saved = keeper.root._saved
        for row, side in (("0", saved.seat), ("1", 1 - saved.seat)):
            for _ in range(saved.hand.points[side]):
                keeper.press("more", row)
        keeper.press("check")
        assert "Right!" in keeper.text
    assert reload().text == keeper.text
    keeper.press("next")
    assert scores(keeper) == ["13", "20"]
