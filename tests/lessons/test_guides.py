"""The guided hands. In `claims/SLUG.py`, HANDS has the tricks and the score that each claims."""

import re
from dataclasses import replace
from random import Random

import pytest

from tests.lessons.test_claims import claims
from tests.support.matches import COACH, step
from tests.support.playing import played
from tutor.coach.odds import Odds
from tutor.course.model.lessons import LESSONS
from tutor.engine import Rules
from tutor.engine.counting import envido_count, is_flor
from tutor.match.model.events import Play, Signal
from tutor.practice.model.guided_game import GuidedGame
from tutor.text.messages import LANGUAGES, say

GUIDES = {say(guide.title, "en"): guide for lesson in LESSONS.values() for guide in lesson.guides}
CLAIMS = {title: claim for slug in LESSONS for title, claim in claims(slug).HANDS.items()}
SUITS = {"e": "e", "b": "b", "p": "b", "o": "o", "c": "c"}  # bastos are paus in Portuguese


@pytest.mark.parametrize("rules", [Rules(), Rules(12, True, "trailer", True)])
@pytest.mark.parametrize("title", GUIDES)
def test_a_guided_hand_goes_as_its_coach_says(title, rules):
    guide = GUIDES[title]
    game = GuidedGame.begin(guide, rules, COACH)
    if game.sight.signing:
        assert game.coach_says() == guide.signs_note
        game = game.after(Signal(game.chair, ()))
    assert "flor" in guide.house or not any(map(is_flor, game.log.hand.dealt))
    for action, note in guide.line[len(game.log.hand.actions) :]:
        assert game.bot_to_move == (note is None)
        if note:
            assert (game.coach_says(), game.planned()) == (note, action)
            assert game.advice().best([action]).why == note
            wins = Odds(game.sight.view).card_wins if len(guide.hands) == 2 else {}
            assert action not in wins or wins[action] == max(wins.values())
            for lang in LANGUAGES:
                named = re.findall(r"(\d+) de ([ebcop])", say(note, lang))
                assert {number + SUITS[suit] for number, suit in named} <= {action}
        game = step(game, lambda offered, action=action: offered[offered.index(action)])
        if game.sight.owes_count:
            game = step(game, None)
    letters = {guide.seat % 2: "W", 1 - guide.seat % 2: "L", None: "P"}
    tricks = "".join(letters[result] for result in game.sight.view.table.tricks.results)
    assert (tricks, *game.sight.score) == CLAIMS[title]
    assert game.coach_says() == guide.moral


def test_the_other_facts_that_the_guides_state():
    def counts(title):
        return [envido_count(cards) for cards in played("", GUIDES[title].hands).dealt]

    assert counts("A tie, as pie") == [26, 26]
    assert counts("Raise with the best")[1] == 33
    assert counts("Envido first, then the quiero")[1] == 32
    assert played("12o 3e 5b 6c 2b 1c", GUIDES["Win cheaply"].hands).points == (1, 0)


@pytest.mark.parametrize("title", GUIDES)
def test_off_the_line_the_coach_still_speaks_and_nothing_untaught_is_called(title):
    guide, rng = GUIDES[title], Random(0)
    for _ in range(4):
        game = GuidedGame.begin(guide, Rules(), COACH)
        while not game.log.hand_over:
            assert bool(game.coach_says()) == bool(game.offered())
            game = step(game, rng.choice)
        cards = " ".join(guide.hands).split()
        assert set(game.log.hand.actions) <= {*cards, *guide.calls}


def test_before_truco_is_taught_a_card_that_wins_the_hand_now_is_the_best():
    guide = replace(
        GUIDES["Win cheaply"], hands=("11o 2b 4c", "11c 3o 2o"), line=(("11o", None), ("3o", ""))
    )
    game = GuidedGame.begin(guide, Rules(), COACH)
    for action in ("11c", "2b"):
        game = game.after(Play(action))
    assert [option.action for option in game.advice().options] == ["3o", "2o"]
