from hypothesis import given, settings

from tests.support.playing import house_rules, random_states, seeds
from tutor.coach.hints import exact_odds, what_to_think
from tutor.coach.prices import price_of_mazo, price_of_waiting
from tutor.engine import Rules
from tutor.text.messages import LANGUAGES, say


@settings(max_examples=30)
@given(seeds, house_rules)
def test_every_position_gets_a_question_and_its_odds(seed, rules):
    for hand in random_states(seed, rules):
        if hand.finished:
            continue
        view = hand.view(hand.to_act)
        report = exact_odds(view, view.legal())
        assert report.chances
        assert all(0 <= chance.wins <= chance.total > 0 for chance in report.chances)
        assert all(say(what_to_think(view, view.legal()), lang) for lang in LANGUAGES)


@given(seeds, house_rules)
def test_prices_are_what_the_engine_then_pays(seed, rules):
    for hand in random_states(seed, rules):
        if hand.finished:
            continue
        me, rival = hand.to_act, 1 - hand.to_act
        view, before = hand.view(me), hand.points
        assert price_of_mazo(view) == hand.play("mazo").points[rival] - before[rival]
        if hand.table.bets.waiting:
            price = price_of_waiting(view)
            assert price.refuse == hand.play("no_quiero").points[rival] - before[rival]
        if hand.table.bets.contest:
            after = hand.play("quiero").points
            gained = after[me] - before[me], after[rival] - before[rival]
            assert gained in ((price.win, 0), (0, price.lose))


def test_the_first_step_asks_and_gives_no_figures():
    for seed in range(20):
        for hand in random_states(seed, Rules(flor=True)):
            if not hand.finished and (view := hand.view(hand.to_act)).table.bets.waiting:
                words = say(what_to_think(view, view.legal()), "en")
                assert words.endswith("?") and not any(map(str.isdigit, words))
