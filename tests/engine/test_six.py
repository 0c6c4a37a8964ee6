import json
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings

from tests.support.playing import cards_inside, house_rules, played, seeds
from tutor.engine import Hand, IllegalMoveError, MalformedError, Match, Rules
from tutor.engine.events import Said
from tutor.engine.record import format_record, parse_record
from tutor.engine.rules import pica_pica_scores

# They count 7, 29, 5, 33, 33 and 6.
SIX = ("3e 4c 7o", "2b 11c 7b", "3o 4b 5c", "7e 6e 3b", "7c 6c 1e", "12e 6o 10c")
FLORS = ("3e 4c 7o", "1b 2b 4b", "3o 4o 5o", "7e 6e 3b", "7c 6c 1c", "12e 11e 10e")


def test_the_first_of_tied_partners_leads_and_tied_rivals_make_a_parda():
    assert played("4c 11c 3o 6e 7c 12e", SIX).to_act == 2
    tied = played("3e 11c 3o 6e 7c 12e", SIX)
    assert (tied.table.tricks.results, tied.to_act) == ((0,), 0)
    parda = played("4c 11c 3o 3b 7c 12e", SIX)
    assert (parda.table.tricks.results, parda.to_act) == ((None,), 0)
    broken = played("3e 11c 3o 3b 1e 12e", SIX)
    assert (broken.table.tricks.results, broken.to_act) == ((0,), 4)


def test_the_next_seat_answers_and_a_raise_goes_back():
    cards = "4c 11c 3o 6e 7c "
    assert played(cards + "truco", SIX).to_act == 0
    assert played(cards + "truco retruco", SIX).to_act == 5
    assert played("4c truco envido", SIX).to_act == 3
    assert played("4c truco envido no_quiero", SIX).to_act == 2


def test_a_tied_count_goes_to_the_player_nearest_mano():
    hand = played("envido quiero", SIX)
    said = [event.count for event in hand.table.log if isinstance(event, Said)]
    assert (said, hand.points) == ([7, 29, None, 33, None, None], (0, 2))


def test_the_first_holder_of_each_side_bets_for_all_its_flors():
    assert played("", FLORS, flor=True).to_act == 2
    assert played("contraflor", FLORS, flor=True).to_act == 1
    hand = played("quiero", FLORS, flor=True)
    assert (hand.points, hand.to_act, hand.view(0).shown) == ((4, 0), 0, ())


@pytest.mark.parametrize(
    ("target", "start", "stop"), [(30, 5, 25), (24, 4, 20), (15, 3, 13), (12, 2, 10), (40, 7, 34)]
)
def test_pica_pica_keeps_its_proportion_to_the_target(target, start, stop):
    assert pica_pica_scores(Rules(target=target)) == range(start, stop)


@pytest.mark.parametrize(
    ("score", "duels"), [((4, 3), False), ((0, 4), True), ((24, 23), True), ((9, 24), False)]
)
def test_the_score_after_a_team_hand_decides_on_duels(score, duels):
    match = Match((played("mazo", SIX, score),))  # which gives the second side a point
    assert match.followed_by(SIX).duel == (0 if duels else None)


def test_three_duels_are_played_from_one_deal():
    match = Match.from_duels(SIX, score=(10, 8))
    assert (match.players, match.hand.dealt) == ((0, 3), Hand.from_cards(SIX).dealt[::3])
    match = match.play("falta_envido").play("quiero").play("3e").play("mazo")
    assert match.score == (11, 14)
    with pytest.raises(IllegalMoveError, match="hand not over"):
        match.followed_by(SIX)
    match = match.next_duel()
    assert (match.players, match.hand.table.setup.score) == ((1, 4), (14, 11))
    assert match.hand.table.setup.seen == ("3e", "7e", "6e")
    assert {"3e", "7e", "6e", "4c"} & set(match.view(1).unseen) == {"4c"}
    match = match.play("mazo").next_duel().play("mazo")
    assert (match.players, match.score) == ((2, 5), (12, 15))
    with pytest.raises(MalformedError, match="no duel"):
        match.next_duel()
    match = match.followed_by(SIX)
    assert (match.players, match.score) == ((1, 2, 3, 4, 5, 0), (12, 15))


@pytest.mark.parametrize("falta", ["match", "leader", "trailer"])
def test_the_falta_of_a_duel_is_six_but_never_passes_the_target(falta):
    def paid(cards, actions, score, flor=False):
        hand = Hand.from_cards(cards, Rules(falta=falta, flor=flor), score, duel=True)
        return hand.play_all(actions.split()).points

    assert paid(SIX[::3], "real_envido falta_envido quiero", (5, 0)) == (0, 6)
    assert paid(SIX[::3], "falta_envido quiero", (28, 0)) == (0, 6)
    assert paid(SIX[::3], "falta_envido quiero", (0, 27)) == (0, 3)
    assert paid(FLORS[1:3], "contraflor_al_resto quiero", (5, 0), flor=True) == (0, 6)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"hands": list(SIX)}, "a duel has 2 seats"),
        ({"seen": ["3e"]}, "only one 3e"),
        ({"seen": "1b"}, "seen is a list"),
        ({"seen": ["8e"]}, "is not a card"),
    ],
)
def test_a_bad_duel_record_names_its_cause(change, cause):
    with pytest.raises(MalformedError, match=cause):
        parse_record({"hands": list(SIX[::3]), "actions": [], "duel": True, **change})


def check_views(match):
    for player in range(6):
        view = match.view(player)
        assert bool(view.legal()) == (player == match.to_act)
        assert view.dealt == (match.cards_of(player) if player in match.players else ())
        assert match.players[view.seat] % 2 == player % 2
        others = {card for p in range(6) if p != player for card in match.cards_of(p)}
        assert not cards_inside(view) & (others - set(view.face_up))


@settings(max_examples=12)
@given(seeds, house_rules)
def test_a_match_of_six_alternates_scores_and_hides_cards(seed, rules):
    rng, totals, deals = Random(seed), [0, 0], []
    match = Match.start(rng, rules, 6)
    while True:
        if not match.duel:
            deals.append((match.duel == 0, max(totals)))
        mano = (len(deals) - 1 + (match.duel or 0)) % 6
        step = 1 if match.duel is None else 3
        assert match.players == tuple(p % 6 for p in range(mano, mano + 6, step))
        check_views(match)
        while match.to_act is not None:
            match = match.play(rng.choice([a for a in match.hand.legal() if a != "falta_envido"]))
        assert parse_record(json.loads(json.dumps(format_record(match.hand)))) == match.hand
        assert match.hand.rewind(0).table.setup == match.hand.table.setup
        for side, points in enumerate(match.hand.points):
            totals[match.players[side] % 2] += points
        assert match.score == tuple(totals)
        if match.winner is not None:
            break
        match = match.deal(rng)
    assert totals[match.winner] == rules.target and not match.duel_follows
    for (was, _), (duels, lead) in pairwise(deals):
        assert duels == (not was and rules.target <= 6 * lead < 5 * rules.target)
