import ast
import json
import sys
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.app.serving import ROOT
from tests.support.playing import cards_inside, house_rules, random_states, seeds
from tutor.engine import Hand, IllegalMoveError, MalformedError, Match
from tutor.engine.calls import ACTIONS
from tutor.engine.cards import DECK
from tutor.engine.events import Scored
from tutor.engine.record import format_record, parse_record

seats = st.sampled_from([2, 4, 6])


@given(seeds, house_rules, seats)
def test_an_action_is_accepted_exactly_when_it_is_listed(seed, rules, seats):
    for hand in random_states(seed, rules, seats):
        legal = hand.legal()
        assert len(set(legal)) == len(legal)
        assert ("mazo" in legal) != hand.finished
        assert hand.legal(mazo=False) == tuple(a for a in legal if a != "mazo")
        for action in ACTIONS.values():
            allowed = hand.table.why_not(action, hand.held[hand.to_act or 0]) is None
            assert allowed == (action in legal)
            if not allowed:
                with pytest.raises(IllegalMoveError):
                    hand.play(action)


@given(seeds, house_rules, seats)
def test_points_only_grow_match_the_log_and_stop_at_the_target(seed, rules, seats):
    before = (0, 0)
    for hand in random_states(seed, rules, seats):
        awards = [event for event in hand.table.log if isinstance(event, Scored)]
        for side in (0, 1):
            assert before[side] <= hand.points[side]
            assert hand.points[side] == sum(a.points for a in awards if a.side == side)
        assert max(hand.table.score) <= rules.target
        assert hand.finished or max(hand.table.score) < rules.target
        before = hand.points
    assert sum(before) > 0


@given(seeds, house_rules, seats)
def test_a_hand_is_its_deal_plus_its_actions(seed, rules, seats):
    states = list(random_states(seed, rules, seats))
    for count, hand in enumerate(states):
        assert parse_record(json.loads(json.dumps(format_record(hand)))) == hand
        assert states[-1].rewind(count) == hand


@given(seeds, house_rules, seats)
def test_a_view_holds_no_hidden_card(seed, rules, seats):
    for hand in random_states(seed, rules, seats):
        for seat in range(seats):
            view = hand.view(seat)
            hidden = {card for other in range(seats) if other != seat for card in hand.held[other]}
            assert not cards_inside(view) & (hidden - set(view.shown))
            assert hidden - set(view.shown) <= set(view.unseen)
            assert view.legal() == (hand.legal() if hand.to_act == seat else ())


@given(seeds, house_rules, st.sampled_from([2, 4]))
def test_a_match_rotates_mano_and_ends_at_the_target(seed, rules, seats):
    rng, totals = Random(seed), [0, 0]
    match = Match.start(rng, rules, seats)
    while True:
        mano = (len(match.hands) - 1) % seats
        assert match.view(mano).seat == 0
        while match.to_act is not None:
            match = match.play(rng.choice(match.view(match.to_act).legal()))
        for side, points in enumerate(match.hand.points):
            totals[(side + mano) % 2] += points
        assert match.score == tuple(totals)
        if match.winner is not None:
            break
        match = match.deal(rng)
    assert totals[match.winner] == rules.target > totals[1 - match.winner]
    with pytest.raises(IllegalMoveError, match="match over"):
        match.deal(rng)


def test_the_next_hand_waits_for_this_one():
    with pytest.raises(IllegalMoveError, match="hand not over"):
        Match.start(Random(0)).deal(Random(0))


def test_dealing_depends_only_on_the_dice_and_reaches_every_card():
    assert Hand.deal(Random(5)) == Hand.deal(Random(5))
    rng = Random(0)
    assert {Hand.deal(rng).dealt[1][2] for _ in range(1000)} == set(DECK)
    with pytest.raises(MalformedError, match="2, 4 or 6 seats"):
        Hand.deal(rng, seats=3)


def test_the_engine_needs_only_the_standard_library():
    for path in (ROOT / "tutor" / "engine").glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                name = getattr(node, "module", node.names[0].name)
                assert (
                    name.startswith("tutor.engine") or name.split(".")[0] in sys.stdlib_module_names
                )
