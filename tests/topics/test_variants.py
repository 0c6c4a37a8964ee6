"""Known right values for the lesson on house rules, and the facts about the other games."""

from random import Random

import pytest

from tests.questions.test_kinds import DEAL, asked, questions
from tests.support.answering import FALTA
from tests.support.course.lesson_claims import LessonClaims
from tests.support.driving import Driver, this_learner
from tests.support.playing import played
from tests.topics.test_flor import explore
from tutor.classroom.assignments.model.content import lesson_content
from tutor.course.model.lessons import LESSONS
from tutor.engine import Rules
from tutor.engine.cards import DECK, Card
from tutor.text.messages import say
from tutor.topics.variants.questions import (
    manilhas,
    paulista_ladder,
    piezas,
    uruguayan_ladder,
)
from tutor.widgets import Tutor

PAULISTA_TARGET, PAULISTA_BETS = 12, (3, 6, 9, 12)  # the topic's questions.py has the sources

FIGURES = {
    "paulista": [sum(map(len, paulista_ladder(Card("4o")))) + 1, PAULISTA_TARGET, *PAULISTA_BETS],
    "uruguay": [card.number for card in piezas(Card("6c"))],
}
EXAMPLES = {
    "flor-tables": "Without flor.*Your rival scores 2 points.*With flor.*You score 3 points",
    "mazo-tables": "nothing extra.*1 point for the folded hand. Costs one.*1 point more",
}
HANDS = {
    "Three oros, without flor": ("WP", 1, 2),
    "The same cards, with flor": ("WP", 4, 0),
    "A falta that does not end the match": ("W", 25, 10),
}


class TestClaims(LessonClaims):
    slug = "variants"


LESSON = LESSONS["variants"]
THREE = ("7o 2o 5o", "4e 5b 6c")
REFUSED = "truco retruco no_quiero"  # 2 to pie


def stands(before, target):
    return asked("rule_target", *DEAL, actions=REFUSED, seat=1, score=(0, before), target=target)


CASES = [
    (stands(10, 24), "buenas", {"malas": "usual_target", "won": "won_too_soon"}),
    (stands(5, 15), "malas", {"buenas": "halfway"}),
    (stands(6, 15), "buenas", {}),
    (stands(28, 40), "buenas", {"won": "usual_target"}),
    (stands(11, 12), "won", {"buenas": "exact_target"}),
    (asked("rule_flor", *THREE), "32", {"34": "flor_not_played"}),
    (asked("rule_flor", *THREE, flor=True), "34", {"32": "flor_as_envido"}),
    (asked("rule_flor", *DEAL, flor=True), "33", {"37": "added_three"}),
    (asked("rule_falta", *DEAL, actions=FALTA, score=(4, 10), falta="leader"), "20", {}),
    (asked("rule_mazo", *DEAL, mazo_penalty=True), "2", {"1": "mazo_penalty"}),
    (asked("rule_mazo", *DEAL), "1", {"2": "mazo_penalty"}),
    (
        asked("vira_wins", "7o", "10o 7b 3e"),
        "french_10o",
        {"french_7b": "vira_promoted", "french_3e": "missed_manilha"},
    ),
    (asked("vira_wins", "3o", "4e 4c 2b"), "french_4c", {"french_4e": "manilha_suit"}),
    (asked("vira_wins", "4o", "1e 3c 2b"), "french_3c", {"french_1e": "paulista_order"}),
    (asked("muestra_wins", "6c", "1e 10c 3c"), "10c", {"1e": "missed_pieza", "3c": "whole_suit"}),
    (asked("muestra_wins", "4b", "12b 5b 7o"), "12b", {"5b": "pieza_order"}),
    (asked("muestra_wins", "6b", "12b 3c 7o"), "7o", {"3c": "ladder_below"}),
]


@pytest.mark.parametrize("kind", LESSON.kinds, ids=lambda kind: kind.id)
def test_a_question_names_its_table_or_its_game_whatever_the_learner_plays(kind):
    one, other = (kind.generate(Random(1), r, 2) for r in (Rules(), Rules(12, True, "trailer")))
    assert (kind.prompt(one), kind.solve(one)) == (kind.prompt(other), kind.solve(other))
    for question in questions(kind.id, 12):
        opening = "Another game" if kind.skill == "other_trucos" else ("This table", "Here")
        assert say(kind.prompt(question).text, "en").startswith(opening)


def words(ladder):
    return " · ".join(" ".join(sorted(step, key=str)) for step in ladder)


def test_paulista():
    above = {4: 5, 5: 6, 6: 7, 7: 10, 10: 11, 11: 12, 12: 1, 1: 2, 2: 3, 3: 4}
    assert {n: manilhas(Card(f"{n}o"))[0].number for n in above} == above
    assert words(paulista_ladder(Card("11o"))).startswith(
        "12b · 12c · 12e · 12o · 3b 3c 3e 3o · 2b 2c 2e 2o · 1b 1c 1e 1o · 11b 11c 11e · 10b"
    )


def test_uruguay():
    assert words(uruguayan_ladder(Card("6c"))).startswith(
        "2c · 4c · 5c · 11c · 10c · 1e · 1b · 7e · 7o · 3b 3c 3e 3o · 2b 2e 2o · 1c 1o · 12b"
    )
    assert " ".join(piezas(Card("4o"))) == "2o 12o 5o 11o 10o"
    assert " ".join(piezas(Card("12o"))) == "2o 4o 5o 11o 10o"


@pytest.mark.parametrize("ladder", [paulista_ladder, uruguayan_ladder])
def test_every_card_but_the_turned_one_has_one_place(ladder):
    for turned in DECK:
        assert sorted((turned, *sum(ladder(turned), ())), key=str) == sorted(DECK, key=str)


def test_turning_a_card():
    paulista, uruguayan = explore("paulista"), explore("uruguayan")
    paulista.press("number", "7")
    assert "each Q is a manilha" in paulista.text and "3 2 A K J 7 6 5 4" in paulista.text
    uruguayan.press("number", "2")
    assert "12, 4, 5, 11 and 10 of copas" in uruguayan.text and "30 29 28 27 27" in uruguayan.text
    for game in (paulista, uruguayan):
        before = game.text
        game.press("turn")
        assert game.text != before and game.text.startswith("Not our game")


@pytest.mark.parametrize(
    ("rule", "case", "without", "with_it"),
    [
        ("flor", "1", "You score 2 points", "Your rival scores 3 points"),
        ("flor", "2", "You score 2 points", "Your rival scores 4 points"),
        ("mazo_penalty", "1", "1 point for the folded hand.", "1 point for the folded hand."),
        ("mazo_penalty", "2", "1 point for the folded hand.", "1 point for the folded hand."),
    ],
)
def test_the_same_cards_at_two_tables(rule, case, without, with_it):
    tables = explore("two_tables", rule)
    tables.press("case", case)
    off, on = (table.get_text(" ") for table in tables.page.select(".tt-other-table"))
    assert without in off and with_it in on and "more, for a fold" not in on


def test_trying_a_rule_out_does_not_set_it(own_data):
    targets = Driver(Tutor("en").explore("targets"))
    targets.press("target", "24")
    assert "buenas begin at 12. With 11 you lack 13 points" in targets.text
    assert this_learner().house_rules() == Rules()


def test_the_three_faltas():
    faltas = explore("three_faltas")

    def pays():
        return [cell.text for cell in faltas.page.select(".tt-pays")]

    assert pays() == ["10 points", "10 points", "the match"]
    faltas.send("mine", 4)
    faltas.send("theirs", 10)
    assert pays() == ["the match", "20 points", "the match"]


def test_a_custom_opens_beside_what_we_do():
    customs = explore("customs")
    customs.press("open", "3")
    assert "3 for each flor, or 6" in customs.text and "flor against flor 4" in customs.text
    assert played("", ("7o 6o 5o", "1e 2b 3c", "7c 6c 5c", "4e 5b 1o"), flor=True).points == (3, 0)


def test_the_other_facts_that_the_guides_state():
    oros, _, falta = LESSON.guides
    assert played("", oros.hands).view(1).count == 29
    assert played("", falta.hands).view(1).count == 33
    assert played("falta_envido quiero", falta.hands, falta.score, **falta.house).points == (0, 20)
    assert played("falta_envido quiero", falta.hands, falta.score).table.match_over


def questionnaire():
    return Driver(Tutor("en").explore("questionnaire"))


def test_the_questionnaire_sets_the_rules_resumes_and_is_followed(own_data):
    tutor = Tutor("en")
    asking, faltas = Driver(tutor.explore("questionnaire")), Driver(tutor.explore("three_faltas"))
    asking.press("rule", "target=24")
    asking.press("unknown")
    assert "to 24" in faltas.text
    asking = questionnaire()
    assert "Question 3 of 4" in asking.text
    asking.press("rule", "falta=trailer")
    asking.press("back")
    asking.press("rule", "falta=leader")
    assert [c.text for c in asking.controls("rule")] == ["1 point", "2 points"]
    asking.press("rule", "mazo_penalty=True")
    assert this_learner().house_rules() == Rules(24, False, "leader", True)
    done = questionnaire()
    assert done.text.count("You did not know") == 1 and done.page.select("a[href='/crib']")
    done.press("restart")
    done.press("unknown")
    assert this_learner().house_rules().target == 24


def test_only_the_rule_that_is_asked_about_can_be_set(own_data):
    asking = questionnaire()
    for choice in ("flor=True", "target=31", "target"):
        asking.send("rule", choice)
    assert this_learner().house_rules() == Rules() and "Question 1 of 4" in asking.text


def test_in_an_assignment_the_rules_are_the_teachers(group, enter):
    tutor = enter(group.assign(lesson_content(LESSON, Rules(flor=True))))
    for name in ("questionnaire", "flor_setting"):
        shown = Driver(tutor.explore(name))
        assert "teacher" in shown.text and "ith flor" in shown.text and not shown.controls()
