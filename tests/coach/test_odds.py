from itertools import combinations

import pytest
from hypothesis import given, settings

from tests.support.playing import FOUR, house_rules, played, random_states, seeds
from tutor.coach.odds import Odds, possible_hands
from tutor.engine import Hand, IllegalMoveError
from tutor.engine.cards import Card


def test_after_33_and_the_six_of_espadas_the_seven_is_likely_but_not_certain():
    hands = possible_hands(played("envido quiero 6e", ("6e 7e 4c", "5o 4o 12b")).view(1))
    assert (sum("7e" in hand for hand in hands), len(hands)) == (35, 38)


def replayed(hand, seat, rival_cards):
    """The same actions with other cards for the rival, if they could have gone that way."""
    dealt = (hand.dealt[0], rival_cards) if seat == 0 else (rival_cards, hand.dealt[1])
    setup = hand.table.setup
    try:
        return Hand.from_cards(dealt, setup.rules, setup.score).play_all(hand.actions)
    except IllegalMoveError:
        return None


def perfect_play(hand):
    if hand.table.tricks.results and hand.finished:
        return hand.table.log[-1].side
    seat = hand.to_act
    wins = any(perfect_play(hand.play(card)) == seat for card in hand.held[seat])
    return seat if wins else 1 - seat


@settings(max_examples=40)
@given(seeds, house_rules)
def test_the_odds_match_playing_every_deal_out_on_the_engine(seed, rules):
    for hand in random_states(seed, rules):
        if hand.finished or hand.table.bets.waiting or len(hand.held[1 - hand.to_act]) == 3:
            continue
        seat, view = hand.to_act, hand.view(hand.to_act)
        down = hand.table.tricks.played_by(1 - seat)
        others = (replayed(hand, seat, down + c) for c in combinations(view.unseen, 3 - len(down)))
        worlds = [world for world in others if world and world.view(seat) == view]
        odds = Odds(view)
        assert odds.hands == [world.dealt[1 - seat] for world in worlds]
        assert odds.card_wins == {
            card: sum(perfect_play(world.play(card)) == seat for world in worlds)
            for card in view.held
        }


@pytest.mark.parametrize("seat", [0, 1])
def test_the_envido_odds_give_ties_to_mano(seat):
    hand = played("", ("6c 1c 4b", "7b 12b 2o"))
    view = hand.view(seat)
    worlds = (replayed(hand, seat, cards) for cards in combinations(view.unseen, 3))
    wins = sum(world.play_all(["envido", "quiero"]).points[seat] > 0 for world in worlds)
    assert (Odds(view).count_wins, Odds(view).total) == (wins, 7770)


def test_the_two_anchos_cannot_lose():
    odds = Odds(played("", ("1e 1b 4c", "5o 4o 12b")).view(0))
    assert odds.card_wins[Card("1e")] == odds.hand_wins == odds.total


def test_four_seats_are_refused_plainly():
    with pytest.raises(ValueError, match="heads-up"):
        possible_hands(played("", FOUR).view(0))
