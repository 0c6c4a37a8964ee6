"""The coach as a notebook asks it."""

import pytest

from tutor.coach import Odds, advise
from tutor.coach.adviser import SolvedCoach
from tutor.engine import Hand, Match, TrucoError
from tutor.text.messages import say
from tutor.text.notebook_language import NOTEBOOK
from tutor.widgets import Tutor

HAND = Hand.from_cards(["7o 6o 1e", "3b 12c 4e"]).play_all("6o 3b truco")


def test_advice_is_the_coachs_own_from_a_hand_a_view_or_a_match():
    options = SolvedCoach().advise(HAND.view(0)).options
    expected = [(o.action, o.value, o.frequency, say(o.why, "pt")) for o in options]
    for position in (HAND, HAND.view(0), Match((HAND,))):
        assert [(m.action, m.value, m.frequency, m.why) for m in advise(position, "pt")] == expected


def test_hidden_cards_change_nothing():
    other = Hand.from_cards(["7o 6o 1e", "3b 1b 7e"]).play_all(HAND.actions)
    assert advise(other) == advise(HAND)


def test_it_speaks_the_language_of_the_latest_tutor(monkeypatch):
    monkeypatch.setattr(NOTEBOOK, "lang", "en")
    english = advise(HAND)
    Tutor("es", seed=1)
    assert advise(HAND) == advise(HAND, lang="es") != english


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        (HAND.play("no_quiero"), "hand is over"),
        (Match((HAND.play("no_quiero"),)), "hand is over"),
        (HAND.view(1), "seat 0 is to act"),
        ("7o 6o 1e", "Hand.from_cards"),
    ],
)
def test_it_says_why_there_is_nothing_to_advise(position, cause):
    with pytest.raises((TrucoError, TypeError), match=cause):
        advise(position)


def test_the_odds_of_a_finished_hand_count_the_cards_that_were_shown():
    hand = Hand.from_cards(["7o 6o 1e", "3b 12c 4e"]).play_all("envido quiero mazo")
    odds = Odds(hand.view(1))
    assert odds.total == 35 and all(cards[:2] == ("7o", "6o") for cards in odds.hands)
