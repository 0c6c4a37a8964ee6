from dataclasses import replace

import pytest

from tests.support.exporting import lines, questions_of, soup
from tutor.art.scene import Picture, Scene
from tutor.classroom.assignments.pages.plain_question import house_rules, situation
from tutor.engine.calls import Call
from tutor.engine.cards import parse_cards
from tutor.engine.rules import Rules
from tutor.questions.model.kinds import KINDS
from tutor.questions.model.question import Question
from tutor.ui import felt
from tutor.ui.pieces import card, picture

HANDS = parse_cards("1e 4c 5o"), parse_cards("3b 7o 6e")


def drawn(shown):
    return picture(shown) if isinstance(shown, Picture) else card(shown)


def test_a_scene_is_told_from_the_learners_side():
    actions = (*parse_cards("4c 3b 7o"), Call.TRUCO)
    view = Question("", "", 1, Rules(15), HANDS, actions, 1, (3, 9)).view()
    scene = Scene(view=view, score=True)
    assert lines(scene) == [
        "Score: you 9, your rival 3. The match is to 15.",
        "Your rival is mano.",
        "Trick First Second",
        "Rival 4c –",
        "You 3b 7o",
        "For you Won –",
        "Rival: Truco",
    ]
    left_out = set(lines(scene)) - set(lines(replace(scene, score=False, results=False)))
    assert left_out == {"Score: you 9, your rival 3. The match is to 15.", "For you Won –"}


def test_an_untouched_hand_says_so():
    view = Question("", "", 1, Rules(), HANDS, (), 0, (0, 0)).view()
    assert lines(Scene(view=view)) == ["You are mano. Nothing has been played or said."]


@pytest.mark.parametrize("kind", KINDS)
def test_the_cards_and_calls_are_those_on_the_felt(kind):
    for question in questions_of(kind):
        scene = KINDS[kind].prompt(question).scene
        plain, app = soup(situation(scene, drawn)), soup(felt.scene(scene))
        assert sorted(map(str, plain.select(".tt-card, .tt-picture"))) == sorted(
            map(str, app.select(".tt-card, .tt-picture"))
        )
        assert [b.text for b in plain.select("li b")] == [b.text for b in app.select(".tt-bubble")]


def test_only_the_house_rules_that_decide_an_answer_are_stated():
    assert house_rules(questions_of("which_wins")) is None
    questions = [questions_of(kind)[1] for kind in ("may_envido", "falta_value", "falta_value")]
    assert soup(house_rules(questions)).text == (
        "House rules. With flor. Falta envido pays: Always what the leader lacks."
    )
