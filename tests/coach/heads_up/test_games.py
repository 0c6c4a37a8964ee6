"""The solver's games against the engine, which plays out every way that a deal can go."""

from random import Random

import numpy as np
import pytest

from tutor.coach.adviser import analyse
from tutor.coach.equity import equity_for
from tutor.coach.hand_arrays import CARDS, index_of, levels_of
from tutor.coach.heads_up import card_plans
from tutor.coach.heads_up.count_game import GRADES, PASS
from tutor.coach.heads_up.plan import COACH, PERSON
from tutor.coach.heads_up.ranges import ROUGH, USUAL, read
from tutor.coach.heads_up.rival_hands import Rivals
from tutor.coach.heads_up.solver import Manner, solve
from tutor.coach.training.cards import outcomes
from tutor.engine import Hand, Rules
from tutor.engine.calls import ENVIDO_CALLS, Call
from tutor.engine.cards import DECK, Card


def manos_chance(hand):
    return equity_for(hand.table.setup.rules).after(hand.table.lacks(0), hand.table.lacks(1))


def moves(hand):
    """One card of each level."""
    distinct = {a.strength if isinstance(a, Card) else a: a for a in hand.legal(mazo=False)}
    return [*distinct.values()]


def step(hand, plan, action):
    """The chance of that move for the hand that is to act, and what follows it."""
    played = levels_of(hand.table.tricks.played_by(hand.to_act))
    chances = card_plans.chances_of(plan, action, card_plans.held_levels(played))
    mine, after = index_of(hand.dealt[hand.to_act]), hand.play(action)
    onward = None if after.finished else card_plans.advanced(plan, action, played)
    return chances.coach[mine], chances.person[mine], after, onward


def played_out(hand, plan):
    if hand.finished:
        return manos_chance(hand)
    steps = [step(hand, plan, action) for action in moves(hand)]
    assert sum(share for share, *_ in steps) == pytest.approx(1, abs=1e-5)
    return sum(share * played_out(after, onward) for share, _, after, onward in steps)


def second_trick(seed):
    rng = Random(seed)
    # Half the deals come from few levels, for the pardas.
    cards = rng.sample(DECK if seed % 2 else [c for c in DECK if c.number in (2, 3)], 6)
    hand = Hand.from_cards([cards[:3], cards[3:]], score=(rng.randrange(29), rng.randrange(29)))
    return hand.play_all([*(["truco", "quiero"] * (seed % 3 == 0)), cards[0], cards[3]])


@pytest.mark.parametrize("seed", range(6))
def test_the_card_game_and_its_outcomes_score_a_deal_as_the_engine_does(seed):
    hand = second_trick(seed)
    reading = read(hand.table)
    plan, game = reading.cards, reading.cards.game
    manos, pies = (plan.roots[seat, index_of(hand.dealt[seat])] for seat in (0, 1))
    expected = played_out(hand, plan)
    for seat, mine, theirs in ((0, manos, pies), (1, pies, manos)):
        rival = np.arange(game.stages[0].types(1 - seat)) == theirs
        values = game.values(
            seat, rival * 1.0, plan.policies[COACH][1 - seat], plan.policies[COACH][seat]
        )
        payoff = values[0][0][0, 0, mine] / game.deals(seat)[mine, theirs]
        assert game.scale.chance(seat, payoff) == pytest.approx(abs(seat - expected), abs=1e-5)
    ends = outcomes(game, plan.policies[COACH])[manos, pies]
    payoffs = reading.equity.payoffs(reading.lacks)[:, 1:]
    assert (ends * payoffs).sum() == pytest.approx(expected, abs=1e-5)


def best_reply(deals, seat):
    """By this seat's move, or summed over the rival's. `deals` are (weight, hand, plan)."""
    first = deals[0][1]
    if first.finished:
        return sum(weight for weight, *_ in deals) * abs(seat - manos_chance(first))
    seen = {}
    for weight, hand, plan in deals:
        for action in moves(hand):
            _, share, after, onward = step(hand, plan, action)
            mine = hand.to_act == seat
            key = action.strength if isinstance(action, Card) else action
            seen.setdefault(key, []).append((weight * (1 if mine else share), after, onward))
    values = [best_reply(each, seat) for each in seen.values()]
    return max(values) if first.to_act == seat else sum(values)


@pytest.mark.parametrize(
    ("hands", "actions"),
    [
        (("3e 11o 6c", "12b 2c 7o"), "3e 12b 6c 2c"),
        (("3e 11o 6c", "12b 2c 7o"), "3e 12b 6c 2c 7o"),
        (("3e 2o 6c", "3b 2c 7o"), "3e 3b 2o 2c"),
        (("12b 2c 6b", "7e 1c 5e"), "envido quiero 12b 7e 1c"),
        (("12e 3c 6b", "4e 1c 5e"), "12e 4e truco quiero 6b 1c retruco"),
        (("3o 5c 2b", "11c 5e 4b"), "3o 4b 5c"),
    ],
)
def test_a_value_is_the_best_reply_to_every_hand_that_the_rival_could_hold(hands, actions):
    hand = Hand.from_cards(hands, score=(20, 26)).play_all(actions.split())
    seat, reading = hand.to_act, read(hand.table, ROUGH).of_people(USUAL)
    rivals, deals = Rivals(hand.view(seat), reading), []
    for index in rivals.possible:
        dealt = [hand.dealt[seat], [DECK[card] for card in CARDS[index]]][:: -1 if seat else 1]
        other = Hand.from_cards(dealt, score=(20, 26)).play_all(hand.actions)
        deals.append((rivals.chances[index], other, reading.cards))
    values = analyse(hand.view(seat)).values
    for action in moves(hand):
        after = [(weight, *step(other, plan, action)[2:]) for weight, other, plan in deals]
        assert values[action] == pytest.approx(best_reply(after, seat), abs=1e-5)


def exploitability(plan, ranges, point):
    """In points, within that one game."""
    game = plan.game
    reach = [np.bincount(plan.roots[s], ranges[s], len(game.deals(s))) for s in (0, 1)]
    won = sum(
        game.values(seat, reach[1 - seat], plan.policies[COACH][1 - seat], None)[0][0][0, 0]
        @ reach[seat]
        for seat in (0, 1)
    )
    return (
        won
        / (reach[0] @ game.deals(0) @ reach[1])
        * (game.scale.most - game.scale.least)
        / 4
        / point
    )


@pytest.mark.parametrize("score", [(0, 0), (5, 13), (18, 16), (27, 27), (27, 22), (12, 27)])
@pytest.mark.parametrize("actions", ["", "3e 4b", "envido quiero", "envido quiero 3e 4b"])
def test_each_game_is_solved_to_within_a_few_hundredths_of_a_point(score, actions):
    hand = Hand.from_cards(["3e 11o 6c", "4b 2c 7o"], score=score).play_all(actions.split())
    reading = read(hand.table)
    point = reading.equity.point(reading.lacks)
    for plan in [reading.cards, *([reading.counts] if reading.contest_is_live else [])]:
        assert (
            -1e-3
            < exploitability(plan, reading.ranges, point)
            < (0.11 if actions == "envido quiero" else 0.06)
        )


def test_the_solution_plays_each_move_in_proportion_to_habit_and_value():
    reading = read(
        Hand.from_cards(["3e 11o 6c", "12b 2c 7o"]).play_all(["3e", "12b", "6c", "2c"]).table
    )
    plan, game = reading.cards, reading.cards.game
    reach = [np.bincount(plan.roots[s], reading.ranges[s]) for s in (0, 1)]
    policies = solve(game, reach, 1500, manner := Manner(0.05, 1e-4))
    part = game.parts[1][0]
    values, sizes = game.values(1, reach[0] / reach[0].sum(), policies[0], policies[1])[0]
    gains = (values[2] - values[1]) / sizes[0] / part.stakes[0] / manner.warmth
    odds = part.habits[1] / part.habits[0] * np.exp(gains.clip(-30, 30))
    assert policies[1][0][1] == pytest.approx(odds / (1 + odds), abs=0.02)
    assert ((policies[1][0][1] > 0.1) & (policies[1][0][1] < 0.9)).any()


@pytest.mark.parametrize("rules", [Rules(), Rules(target=12, falta="trailer"), Rules(flor=True)])
def test_every_end_of_an_envido_or_flor_leaves_the_score_that_the_engine_does(rules):
    def check(hand, plan):
        legal = [a for a in hand.legal(mazo=False) if hand.table.bets.contest or a in ENVIDO_CALLS]
        assert {*plan.node.rows} - {PASS} == {*legal}
        for call in legal:
            after = hand.play(call)
            if after.table.bets.contest:
                yield from check(after, plan.after(call))
            else:
                lacks = plan.game.lacks(plan.node, call, 1)
                yield (
                    tuple(max(lack, 0) for lack in lacks),
                    (after.table.lacks(0), after.table.lacks(1)),
                )

    hand = Hand.from_cards(["3e 11e 6e", "5c 2c 7c"], rules, (7, 2))
    ours, engines = zip(*check(hand, read(hand.table).counts), strict=True)
    assert ours == engines and len(ours) >= 8


def test_the_envido_goes_by_the_cards_too_when_they_can_decide_the_match():
    def opens(score):
        plan = read(Hand.from_cards(["3e 11o 6c", "4b 2c 7o"], score=score).table, USUAL).counts
        by_grade = plan.policies[COACH][0][0][0, 0].reshape(-1, GRADES)
        return 1 - by_grade[5]  # with a count of 5

    level, end = opens((0, 0)), opens((29, 29))
    assert np.ptp(level) < 0.3
    assert end[0] > 0.9 and end[-1] < 0.1


def test_a_person_may_make_any_move_with_any_hand():
    for actions in ("", "3e", "falta_envido", "3e 4b", "3e 4b truco retruco vale_cuatro"):
        hand = Hand.from_cards(["3e 11o 6c", "4b 2c 7o"]).play_all(actions.split())
        reading = read(hand.table)
        held = reading.ranges[hand.to_act] > 0
        for call in (a for a in hand.legal(mazo=False) if isinstance(a, Call)):
            assert reading.likelihood(call)[PERSON:, held].min() > 0
