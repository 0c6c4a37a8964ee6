from collections import Counter
from itertools import product
from random import Random

import pytest

from tutor.coach.advice import NOISE
from tutor.coach.adviser import SolvedCoach, analyse
from tutor.coach.bots import coach_move
from tutor.coach.heads_up import analysis, ranges
from tutor.coach.match_odds import match_chance
from tutor.coach.odds import Odds
from tutor.coach.verdicts import Verdict, judge
from tutor.engine import Hand, Rules
from tutor.engine.calls import ENVIDO_CALLS, Call
from tutor.engine.events import Moved
from tutor.engine.rules import CHOICES

COACH = SolvedCoach()
EVERY_RULES = [Rules(*values) for values in product(*CHOICES.values())]


def at(mano, pie, actions="", score=(0, 0), **rules):
    hand = Hand.from_cards([mano, pie], Rules(**rules), score).play_all(actions.split())
    return hand.view(hand.to_act)


def top(view):
    return COACH.advise(view).options[0].action


def random_views(seed):
    """A hand played at random, so full of moves that the strategy never makes."""
    rng = Random(seed)
    rules = EVERY_RULES[seed * 7 % len(EVERY_RULES)]
    score = [rules.target - rng.choice([1, 2, 3, 4, rng.randint(1, rules.target)]) for _ in "ab"]
    hand = Hand.deal(rng, rules, tuple(score))
    if rules.flor and seed % 2:
        hand = Hand.from_cards(["7e 4e 11e", "5c 3c 2c" if seed % 4 == 1 else "5c 3c 2b"], rules)
    while not hand.finished:
        yield hand.view(hand.to_act)
        legal = hand.legal(mazo=False)
        hand = hand.play(
            rng.choices(legal, [1 + 3 * (a == "quiero" or len(a) < 4) for a in legal])[0]
        )


@pytest.mark.parametrize("seed", range(24))
def test_any_position_gets_whole_advice_that_is_certain_only_when_the_cards_are(seed):
    for view in random_views(seed):
        advice, found, odds = COACH.advise(view), analyse(view), Odds(view)
        values = [option.value for option in advice.options]
        assert Counter(option.action for option in advice.options) == Counter(view.legal())
        assert values == [found.values[option.action] for option in advice.options]
        assert 0 <= min(values) <= max(values) <= 1
        assert sum(option.frequency for option in advice.options) == pytest.approx(1, abs=1e-3)
        assert advice.basis == "solved"
        if any(
            isinstance(event, Moved) for event in view.table.log
        ):  # only a hand's first action can be a good time to fold
            assert max(values) <= values[0] + NOISE * found.point + found.margins[Call.MAZO] + 1e-9

        held = Counter(card for hand in odds.hands for card in hand)
        counted = [(found.holds[card], held[card]) for card in view.unseen]
        counted += [(found.card_wins[card], wins) for card, wins in odds.card_wins.items()]
        counted.append((found.hand_wins, odds.hand_wins))
        if view.table.bets.contest:
            counted.append((found.count_wins, odds.count_wins))
        for chance, hands in counted:
            assert (chance == 0, chance == 1) == (hands == 0, hands == odds.total)
        left = 3 - len(view.table.tricks.played_by(1 - view.seat))
        assert sum(found.holds.values()) == pytest.approx(left, abs=1e-3)


def test_the_same_view_gets_the_same_advice_however_it_was_reached():
    views = [*random_views(0), *random_views(2)]
    in_play = [COACH.advise(view) for view in views]
    for view, advice in reversed([*zip(views, in_play, strict=True)]):
        ranges._read.cache_clear()
        analysis.analyse_heads_up.cache_clear()
        COACH.advise(view, deep=True)
        assert COACH.advise(view) == advice


def test_before_anything_is_shown_the_odds_are_the_plain_counts():
    view = at("3o 11e 6c", "5c 11o 10b")
    found, odds = analyse(view), Odds(view)
    assert found.count_wins == pytest.approx(odds.count_wins / odds.total)
    assert found.card_wins == pytest.approx({c: n / odds.total for c, n in odds.card_wins.items()})


def test_an_announced_33_and_the_6_make_the_7_likely_but_not_certain():
    holds = analyse(at("7e 6e 4c", "5c 3o 2b", "envido quiero 6e")).holds
    assert 0.85 < holds["7e"] < 1
    assert analyse(at("7e 6e 4c", "3c 5o 2b", "envido quiero 4c 3c 5o 6e truco")).holds["7e"] == 1


def test_a_raise_is_read_as_good_cards():
    quiet, raised = (
        analyse(at("3o 2e 6c", "5c 1e 7o", actions, mazo_penalty=True))
        for actions in ("3o 5c", "3o 5c truco retruco")
    )
    assert raised.holds["1e"] > 1.2 * quiet.holds["1e"]


@pytest.mark.parametrize(
    ("view", "best"),
    [
        (at("4e 5o 6c", "1e 1b 7e", "4e 7e truco"), {"no_quiero", "mazo"}),
        (at("3e 4o 5c", "1e 2b 4b", "3e 4b 4o 2b 1e truco"), {"retruco"}),
        (at("4e 5o 12c", "7c 6c 1b", "falta_envido"), {"quiero"}),
        (at("7e 6e 12c", "12o 11c 4b", "real_envido"), {"no_quiero"}),
        # Refusing loses the match.
        (at("7e 6e 12c", "12o 11c 4b", "envido", (29, 20)), {"quiero", *ENVIDO_CALLS}),
        (at("7e 6e 12c", "12o 11c 4b", "7e 4b truco", (29, 20)), {"quiero", "retruco"}),
        # One point wins, so it is played for where the hand is strong.
        (at("7c 6c 4e", "1e 1b 3o", "", (29, 29)), {"envido", "real_envido", "falta_envido"}),
        (at("1e 7o 3b", "7c 6c 4e", "", (29, 29)), {"1e", "7o", "3b"}),
    ],
)
def test_plain_positions_get_the_plain_move(view, best):
    assert top(view) in best


def test_the_coach_never_throws_the_match_or_a_sure_hand():
    for view in (
        at("7e 6e 12c", "12o 11c 4b", "envido", (29, 20)),
        at("3e 4o 5c", "1e 2b 4b", "3e 4b 4o 2b 1e truco"),
    ):
        found = analyse(view)
        assert found.frequencies["no_quiero"] < 0.01 and found.frequencies["mazo"] == 0


def test_nobody_is_expected_to_accept_a_loss_that_is_in_plain_sight():
    view = at("2o 4o 5c", "6o 11c 1e", "2o 6o 4o 11c 1e truco", (23, 6))
    assert analyse(view).refusals["retruco"] > 0.95


def test_a_value_is_the_chance_of_the_match():
    view = at("3e 4o 5c", "1e 2b 4b", "3e 4b 4o 2b 1e truco", (10, 28))
    values = analyse(view).values
    assert values["quiero"] == 1
    assert values["no_quiero"] == pytest.approx(match_chance(Rules(), (28, 11)), abs=1e-5)


@pytest.mark.parametrize(
    ("view", "basis"),
    [
        (at("3o 11e 6c", "5c 11o 10b"), "solved"),
        (at("7e 6e 4c", "5c 3o 2b", "envido quiero"), "solved"),
        (at("7e 6e 4c", "5c 3o 2b", "envido quiero 6e 2b"), "solved"),
        (at("3o 11e 6c", "5c 11o 10b", flor=True), "solved"),
        (at("3o 11e 6c", "5c 11o 10b", "truco", (29, 10)), "solved"),
        (at("3o 11e 6c", "5c 11o 10b", "falta_envido"), "solved"),
        (Hand.from_cards(["3o 11e 6c", "5c 11o 10b"], duel=True, seen=["1e"]).view(0), "estimated"),
    ],
)
def test_what_the_solution_does_not_cover_is_an_estimate(view, basis):
    assert COACH.advise(view).basis == basis


def test_the_bot_plays_its_mix():
    view, rng = at("4o 5e 6c", "5c 11o 10b"), Random(0)
    moves = Counter(coach_move(view, rng) for _ in range(300))
    for option in COACH.advise(view).options:
        assert moves[option.action] / 300 == pytest.approx(option.frequency, abs=0.08)


@pytest.mark.parametrize("penalty", [False, True])
@pytest.mark.parametrize("cards", ["4o 5e 6c", "1e 4b 5c", "1e 7e 3c"])
def test_folding_at_once_is_last_with_its_true_value_and_the_bot_never_does_it(cards, penalty):
    view = at(cards, "5o 11o 10b", mazo_penalty=penalty)
    last = COACH.advise(view).options[-1]
    assert last.action is Call.MAZO and last.frequency == analysis.bot_mix(view)[Call.MAZO] == 0
    assert last.value == pytest.approx(1 - match_chance(Rules(), (1 + penalty, 0)))


def test_neither_folding_at_once_nor_playing_on_is_an_error_for_that_alone():
    junk = at("4o 5e 6c", "5c 11o 10b")
    assert analyse(junk).values[Call.MAZO] > COACH.advise(junk).options[0].value
    assert judge(COACH, junk, top(junk)).verdict is Verdict.BEST
    assert judge(COACH, junk, Call.MAZO).verdict <= Verdict.GOOD
    assert judge(COACH, at("1e 7e 3c", "5c 11o 10b"), Call.MAZO).verdict is Verdict.BLUNDER


@pytest.mark.parametrize(
    ("view", "keeps"),
    [
        (at("11b 3c 5b", "7o 2c 4o", "envido quiero 11b 7o 2c"), {"3c", "truco"}),
        (at("2o 6c 3b", "12c 6e 4b", "2o 4b 6c", (1, 4), target=15), {"12c", "truco"}),
        (at("7o 10o 4b", "3o 6e 2c", "10o 2c 6e", (38, 0), target=40, falta="leader"), {"7o"}),
    ],
)
def test_a_card_that_gives_up_the_hand_is_worth_exactly_what_folding_is(view, keeps):
    values, worst = analyse(view).values, min(view.held, key=lambda card: card.strength)
    assert top(view) in keeps
    assert values[worst] == pytest.approx(values[Call.MAZO], abs=1e-6)
    assert values[top(view)] > values[Call.MAZO]


def test_a_falta_is_read_as_a_high_count_and_the_reading_names_it():
    found = analyse(at("1c 2o 7b", "7e 6e 4c", "envido falta_envido", (9, 5)))
    assert found.count_wins < 0.2 < found.count_shift.plain
    assert found.count_shift.at == 1


def test_a_refused_envido_and_a_truco_do_not_scare_two_threes():
    assert top(at("11b 3o 3e", "7e 6c 4c", "3o real_envido no_quiero truco", (14, 13))) == "quiero"


def test_a_said_count_changes_how_the_first_trick_is_played():
    """Against 33 the 7 de espadas may well be there, and against 20 it is one card in many."""
    high, low = (
        analyse(at(mano, "3o 2b 4c", "envido quiero 6e" if "7e" in mano else "envido quiero 10e"))
        for mano in ("7e 6e 5c", "10e 11e 5c")
    )
    assert high.basis == low.basis == "solved"
    assert high.hand_wins < low.hand_wins
    assert high.frequencies != low.frequencies


def test_a_match_that_the_cards_have_won_is_won_however_the_envido_ends():
    assert max(analyse(at("1e 1b 7e", "4o 5e 6c", "1e envido", (29, 10))).values.values()) == 1


def test_a_raised_envido_is_believed():
    assert top(at("4e 11e 2b", "3c 7b 4b", "envido real_envido")) is Call.NO_QUIERO
    assert analyse(at("3c 7b 4b", "2e 11e 2b", "3c envido real_envido")).count_wins < 1 / 3


def test_it_says_why_it_cannot_advise():
    with pytest.raises(ValueError, match="not this seat's turn"):
        analyse(Hand.deal(Random(0)).view(1))


def test_a_sure_loss_is_not_raised_against_a_rival_who_knows_it():
    view = at(
        "6o 4o 1o", "10b 11b 7b", "quiero 1o 10b 4o 11b truco quiero 7b", target=40, flor=True
    )
    assert top(view) == "6o"
    assert analyse(view).frequencies["retruco"] == 0


def test_at_the_end_good_cards_are_not_staked_on_a_poor_count():
    for view in (
        at("3o 2e 6c", "5c 11o 10b", score=(28, 28)),
        at("7c 6c 4e", "1e 7o 3b", "4e", (29, 29)),
    ):
        assert sum(analyse(view).frequencies[card] for card in view.held) > 0.95


@pytest.mark.parametrize(
    ("hands", "actions", "best"),
    [
        (("12o 6o 4o", "1e 2b 3c"), "", "envido"),
        (("10e 5o 6o", "1e 2b 3c"), "", "envido"),
        (("1c 7e 6b", "4c 3e 11c"), "1c envido falta_envido", "no_quiero"),
    ],
)
def test_in_the_envido_the_best_move_is_one_that_the_coach_plays(hands, actions, best):
    hand = Hand.from_cards(hands).play_all(actions.split())
    assert SolvedCoach().advise(hand.view(hand.to_act)).options[0].action == best
