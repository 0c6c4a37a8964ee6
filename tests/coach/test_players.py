from random import Random

import pytest
from hypothesis import given, settings

from tests.support.playing import house_rules, played, random_states, seeds
from tutor.coach.bots import OPPONENTS, beginner_move, club_move
from tutor.engine import Match, Rules

JUNK = "4c 5e 6o"


def club(actions, mano, pie=JUNK, **rules):
    hand = played(actions, (mano, pie), **rules)
    return club_move(hand.view(hand.to_act))


@pytest.mark.parametrize(
    ("actions", "mano", "pie", "card"),
    [
        ("", "3e 12o 4b", JUNK, "3e"),
        ("", "7o 12e 4b", JUNK, "12e"),  # one of the top four is kept back
        ("truco quiero 3e 4c", "3e 12o 4b", JUNK, "4b"),
        ("truco quiero 4b 4c", "3e 12o 4b", JUNK, "3e"),
        ("6o", JUNK, "3e 12o 6b", "12o"),
        ("6o", JUNK, "4e 5o 6b", "6b"),
        ("6o", JUNK, "4e 5o 5b", "4e"),
    ],
)
def test_the_club_players_card(actions, mano, pie, card):
    assert club(actions, mano, pie) == card


@pytest.mark.parametrize(
    ("actions", "mano", "pie", "move"),
    [
        ("", "3e 2o 4b", JUNK, "truco"),  # it needs two tricks, so the second best is the key
        ("", "3e 1o 4b", JUNK, "3e"),
        ("12o 4c", "12o 2e 4b", JUNK, "truco"),  # and now only one
        ("6o 4b truco", JUNK, "3e 11o 4b", "no_quiero"),
        ("6o 4b truco", JUNK, "3e 12o 4b", "quiero"),
        ("6o 4b truco", JUNK, "1e 3o 4b", "quiero"),
        ("6o 4b truco", JUNK, "1e 7o 4b", "retruco"),
        ("truco retruco", "3e 1o 4b", JUNK, "no_quiero"),
        ("truco retruco", "3e 2o 4b", JUNK, "quiero"),
        ("truco retruco vale_cuatro", JUNK, "3e 2o 4b", "no_quiero"),
        ("truco retruco vale_cuatro", JUNK, "3e 3o 4b", "quiero"),
    ],
)
def test_the_club_players_truco(actions, mano, pie, move):
    assert club(actions, mano, pie) == move


def counting(count):
    high = min(7, count - 20) if count > 27 else count - 20
    return f"{high}b {count - 20 - high or 10}b 11c"


@pytest.mark.parametrize(
    ("actions", "count", "below", "move"),
    [
        ("", 25, "11c", "envido"),
        ("envido", 26, "no_quiero", "quiero"),
        ("envido", 31, "quiero", "real_envido"),
        ("real_envido", 28, "no_quiero", "quiero"),
        ("envido real_envido", 30, "no_quiero", "quiero"),
        ("falta_envido", 32, "no_quiero", "quiero"),
    ],
)
def test_the_club_players_envido(actions, count, below, move):
    def with_count(count):
        hands = [counting(count), JUNK]
        return club(actions, *(hands[::-1] if len(actions.split()) % 2 else hands))

    assert (with_count(count - 1), with_count(count)) == (below, move)


@settings(max_examples=60)
@given(seeds, house_rules)
def test_the_simple_players_always_have_a_legal_move_and_never_fold(seed, rules):
    for hand in random_states(seed, rules):
        if not hand.finished:
            view = hand.view(hand.to_act)
            assert {club_move(view), beginner_move(view, Random(seed))} <= {*hand.legal(mazo=False)}


def test_the_club_player_beats_the_beginner():
    rng, wins = Random(0), 0
    for number in range(200):
        match, names = Match.start(rng, Rules()), ["club", "beginner"][:: (-1) ** number]
        while match.winner is None:
            if (player := match.to_act) is None:
                match = match.deal(rng)
            else:
                move = OPPONENTS[names[player]].move(match.view(player), rng)
                match = match.play(move)
        wins += names[match.winner] == "club"
    assert wins > 115
