"""The ★ against enumeration, and the enumeration against hands whose answer is plain."""

from random import Random

import pytest

from benchmarks.coach.enumeration import Play
from benchmarks.coach.positions import positions
from benchmarks.coach.soundness import FOLDS, GIVES_UP, REFUSES, fault
from tests.support.playing import played
from tutor.coach.adviser import analyse
from tutor.coach.bots import OPPONENTS, stand_in_move
from tutor.coach.ranking import folds_at_once, ranked
from tutor.coach.teams.certainty import certain
from tutor.engine import Hand, Rules
from tutor.engine.calls import parse_action

PAIRS = ("1e 3b 4c", "3e 5b 11o", "4e 5c 6b", "7c 6o 12c")


@pytest.mark.parametrize(
    ("hands", "actions", "move", "wrong"),
    [
        (("3e 12o 4c", "2b 6o 5e"), "", "mazo", FOLDS),
        (("3e 12o 4c", "2b 6o 5e"), "4c", "mazo", GIVES_UP),
        (("3e 12o 4c", "2b 6o 5e"), "4c 5e 2b", "12o", GIVES_UP),
        (("3e 12o 4c", "2b 6o 5e"), "4c 5e 2b", "3e", None),
        (("3e 12o 4c", "1e 6o 5e"), "4c 5e 1e", "mazo", None),
        (("3e 12o 4c", "1b 6o 5e"), "4c 5e 6o 12o 3e", "mazo", REFUSES),
        (("3e 12o 4c", "1e 6o 5e"), "4c 6o 5e 12o truco", "no_quiero", REFUSES),
        (("3e 12o 4c", "1b 6o 5e"), "4c 6o 5e 12o truco", "no_quiero", None),
        (("3e 12o 5c", "1b 6o 12e"), "12o 12e 3e", "6o", GIVES_UP),
        (("3e 12o 5c", "1b 5e 12e"), "12o 12e 5c", "5e", REFUSES),
        (("7e 6e 4c", "2b 6o 5e"), "4c envido", "no_quiero", REFUSES),
        (("4c 3e 12o", "7e 6e 5c"), "envido", "no_quiero", None),  # mano may have 33 too
        # The count of 33 gives the last card away: it is the 7 de oros.
        (("7o 6o 4c", "7e 5c 10b"), "envido quiero 4c 10b 5c 6o truco", "no_quiero", REFUSES),
        (("7o 6o 4c", "7e 5c 10b"), "4c 10b 5c 6o truco", "no_quiero", None),
        (PAIRS, "3b 5b 4e 7c 4c 11o 5c truco", "no_quiero", REFUSES),
        (PAIRS, "4c 3e 4e 7c 5b", "mazo", GIVES_UP),
        (PAIRS, "4c 3e 4e 7c 5b 5c 6o 3b 1e", "mazo", None),
    ],
)
def test_the_enumeration_finds_what_is_thrown_away(hands, actions, move, wrong):
    hand = played(actions, hands)
    assert fault(hand.view(hand.to_act), parse_action(move)) == wrong


def test_the_star_throws_nothing_away():
    stars = [(view, ranked(view, analyse(view))[0]) for _, view in positions(60, seed=0)]
    assert [(view, star) for view, star in stars if fault(view, star)] == []


def test_what_the_team_coach_calls_certain_the_enumeration_does_too():
    found = set()
    for _, view in positions(1500, seed=0):
        for card in view.held if view.partners and not view.table.bets.waiting else ():
            if (side := certain(view, card)) is not None:
                play = Play.of(view).after(card)
                assert play.is_certain() if side == view.side else not play.is_alive()
                found.add(side == view.side)
    assert found == {True, False}


@pytest.mark.parametrize("seats", [2, 4])
def test_no_bot_folds_as_its_first_action(seats):
    rng = Random(seats)
    for _ in range(12):
        view = Hand.deal(rng, Rules(), (rng.randrange(30), rng.randrange(30)), seats).signalled(0)
        moves = [rival.move(view, rng) for rival in OPPONENTS.values()]
        assert not any(folds_at_once(view, move) for move in (*moves, stand_in_move(view)))
        assert analyse(view).frequencies["mazo"] == 0
