"""Every chain of calls, against the tables of docs/rules.md written out by hand."""

from itertools import product

import pytest

from tests.support.playing import FOUR, TWO, played
from tutor.engine import IllegalMoveError
from tutor.engine.calls import ENVIDO_CALLS, FLOR_CALLS, TRUCO_CALLS
from tutor.engine.errors import Refusal
from tutor.engine.events import Said
from tutor.engine.rules import CHOICES

WORDS = {"E": "envido", "R": "real_envido", "F": "falta_envido"}
FALTA = 8  # at 10 to 22
CHAINS = {
    "E": (2, 1), "R": (3, 1), "EE": (4, 2), "ER": (5, 2), "EER": (7, 4), "F": (FALTA, 1),
    "EF": (FALTA, 2), "RF": (FALTA, 3), "EEF": (FALTA, 4), "ERF": (FALTA, 5), "EERF": (FALTA, 7),
}  # fmt: skip
FLORS = ("7c 6c 5c", "5o 4o 12o")
FLOR_CHAINS = {
    "": (4, 3),
    "contraflor": (6, 4),
    "contraflor_al_resto": (FALTA, 4),
    "contraflor contraflor_al_resto": (FALTA, 6),
}


def reachable(hand, calls):
    """Every run of these calls that the engine allows."""
    steps = [call for call in calls if call in hand.legal()]
    return [(call, *rest) for call in steps for rest in [(), *reachable(hand.play(call), calls)]]


def to_side(side, points):
    return (0, points) if side else (points, 0)


def test_no_other_chain_exists():
    spelled = {tuple(WORDS[letter] for letter in chain) for chain in CHAINS}
    assert set(reachable(played(""), ENVIDO_CALLS)) == spelled
    flor_chains = {" ".join(run) for run in reachable(played("", FLORS, flor=True), FLOR_CALLS)}
    assert flor_chains == set(FLOR_CHAINS) - {""}
    assert reachable(played(""), TRUCO_CALLS) == [TRUCO_CALLS[:n] for n in (1, 2, 3)]


@pytest.mark.parametrize(("hands", "best"), [(TWO, 0), (FOUR, 1)])
@pytest.mark.parametrize("chain", CHAINS)
def test_every_envido_chain(chain, hands, best):
    accepted, refused = CHAINS[chain]
    score = (22, 10) if best else (10, 22)
    hand = played(" ".join(WORDS[letter] for letter in chain), hands, score)
    caller = (len(chain) - 1) % 2
    assert hand.to_act == 1 - caller
    assert hand.play("quiero").points == to_side(best, accepted)
    assert hand.play("no_quiero").points == to_side(caller, refused)
    assert hand.play("mazo").points == to_side(caller, refused + 1)
    assert hand.play("quiero").to_act == hand.play("no_quiero").to_act == 0


@pytest.mark.parametrize("chain", FLOR_CHAINS)
def test_every_flor_chain(chain):
    accepted, refused = FLOR_CHAINS[chain]
    hand = played(chain, FLORS, (10, 22), flor=True)
    caller = len(chain.split()) % 2
    assert hand.play("quiero").points == (accepted, 0)
    assert hand.play("no_quiero").points == to_side(caller, refused)
    assert hand.play("mazo").points == to_side(caller, refused + 1)


@pytest.mark.parametrize("steps", [1, 2, 3])
def test_every_truco_step(steps):
    hand, caller = played(" ".join(TRUCO_CALLS[:steps])), (steps - 1) % 2
    assert hand.play("no_quiero").points == hand.play("mazo").points == to_side(caller, steps)
    assert hand.play("no_quiero").finished
    assert hand.play_all(["quiero", "7c", "4o", "6c", "5o"]).points == (steps + 1, 0)


@pytest.mark.parametrize(("target", "falta"), list(product(CHOICES["target"], CHOICES["falta"])))
def test_the_falta_at_every_score(target, falta):
    for mine, theirs in product(range(target), repeat=2):
        leader, trailer = max(mine, theirs), min(mine, theirs)
        whole = falta == "match" and leader < target / 2
        value = target if whole else target - (trailer if falta == "trailer" else leader)
        hand = played("falta_envido quiero", score=(mine, theirs), target=target, falta=falta)
        assert hand.points == (min(value, target - mine), 0)
        assert hand.finished == (mine + value >= target)


def test_near_the_end_accepting_the_falta_can_cost_less_than_refusing():
    hand = played("envido real_envido falta_envido", score=(5, 28))
    assert (hand.play("quiero").points, hand.play("no_quiero").points) == ((2, 0), (5, 0))


@pytest.mark.parametrize(
    ("actions", "to_act"),
    [
        ("3e truco", 2),
        ("3e truco retruco", 1),  # a raise goes back to the seat that it answers
        ("3e truco retruco vale_cuatro", 2),
        ("3e truco retruco quiero", 1),
        ("truco quiero 3e retruco", 2),  # a later raise goes to the next seat
        ("truco quiero 3e 2b 3o retruco", 0),  # either partner may use the quiero
        ("truco envido", 2),
        ("truco envido real_envido", 1),
        ("truco envido quiero", 1),
        ("truco envido quiero quiero", 0),
    ],
)
def test_who_answers_with_four_seats(actions, to_act):
    assert played(actions, FOUR).to_act == to_act


def test_only_counts_that_beat_the_best_so_far_are_said():
    hands = ("4e 5c 12b", "7c 1c 4b", "6o 2o 11e", "7e 6e 3o")
    said = [e for e in played("envido quiero", hands).table.log if isinstance(e, Said)]
    assert said == [Said(0, 5), Said(1, 28), Said(2, None), Said(3, 33)]


def test_a_tie_goes_to_the_player_nearest_mano_and_not_to_manos_side():
    hands = ("4e 5c 12b", "7e 2e 4b", "6o 3o 11e", "10e 10b 3c")
    assert played("envido quiero", hands).points == (0, 2)


def test_the_winning_cards_are_shown_only_at_the_end_and_only_if_accepted():
    assert played("envido quiero").view(1).shown == ()
    assert played("envido quiero mazo").view(1).shown == ("7c", "6c")
    assert played("envido no_quiero mazo").view(1).shown == ()


def test_flor_with_four_seats():
    partners = ("1e 2e 3e", "1b 2b 3o", "4c 5c 6c", "1o 2o 3c")
    assert played("", partners, flor=True).points == (3, 0)
    rivals = ("1e 2e 3b", "4b 5b 6b", "4c 5c 6c", "1o 2o 3o")
    assert played("", rivals, flor=True).to_act == 2
    assert played("contraflor", rivals, flor=True).to_act == 1
    assert played("quiero", rivals, flor=True).points == (0, 4)  # 35 each
    assert played("quiero", rivals, flor=True).to_act == 0


def test_a_lone_flor_can_end_the_match_before_any_action():
    hand = played("", ("7c 6c 4e", "5o 4o 12o"), (0, 28), flor=True)
    assert (hand.points, hand.finished, hand.legal()) == ((0, 2), True, ())


@pytest.mark.parametrize(
    ("actions", "hands", "points"),
    [
        ("mazo", TWO, (0, 2)),
        ("7c mazo", TWO, (1, 0)),
        ("envido no_quiero mazo", TWO, (1, 1)),
        ("truco envido mazo", TWO, (0, 2)),
        ("mazo", ("7c 6c 5c", "5o 4o 12b"), (3, 1)),
    ],
)
def test_the_mazo_penalty_is_for_the_very_first_action_with_no_flor(actions, hands, points):
    assert played(actions, hands, mazo_penalty=True, flor=True).points == points


REFUSALS = [
    (Refusal.HAND_OVER, played("mazo"), "7c"),
    (Refusal.MATCH_OVER, played("falta_envido quiero"), "7c"),
    (Refusal.CARD_NOT_HELD, played(""), "5o"),
    (Refusal.CARD_ALREADY_PLAYED, played("7c 4o"), "7c"),
    (Refusal.CALL_WAITS, played("envido"), "5o"),
    (Refusal.NOTHING_TO_ANSWER, played(""), "quiero"),
    (Refusal.ENVIDO_WAITS, played("envido"), "truco"),
    (Refusal.ENVIDO_WAITS, played("truco envido"), "retruco"),
    (Refusal.FLOR_WAITS, played("", FLORS, flor=True), "truco"),
    (Refusal.TRUCO_OUT_OF_ORDER, played("truco"), "vale_cuatro"),
    (Refusal.TRUCO_OUT_OF_ORDER, played(""), "retruco"),
    (Refusal.TRUCO_ALREADY_CALLED, played("truco"), "truco"),
    (Refusal.TRUCO_AT_TOP, played("truco retruco vale_cuatro"), "vale_cuatro"),
    (Refusal.NOT_YOUR_QUIERO, played("truco quiero"), "retruco"),
    (Refusal.ENVIDO_ALREADY_PLAYED, played("envido no_quiero"), "real_envido"),
    (Refusal.ENVIDO_AFTER_TRUCO, played("truco quiero"), "envido"),
    (Refusal.ENVIDO_AFTER_TRUCO, played("truco retruco"), "envido"),
    (Refusal.ENVIDO_AFTER_CARD, played("7c truco"), "envido"),
    (Refusal.ENVIDO_AFTER_FLOR, played("quiero", FLORS, flor=True), "envido"),
    (Refusal.THIRD_ENVIDO, played("envido envido"), "envido"),
    (Refusal.SECOND_REAL_ENVIDO, played("real_envido"), "real_envido"),
    (Refusal.CHAIN_GOES_UP, played("real_envido"), "envido"),
    (Refusal.CHAIN_AT_TOP, played("falta_envido"), "falta_envido"),
    (Refusal.FLOR_NOT_PLAYED, played("", FLORS), "contraflor"),
    (Refusal.NO_FLOR_TO_ANSWER, played("envido", flor=True), "contraflor"),
    (Refusal.SECOND_CONTRAFLOR, played("contraflor", FLORS, flor=True), "contraflor"),
]


@pytest.mark.parametrize(("reason", "hand", "action"), REFUSALS)
def test_an_illegal_move_gets_its_own_reason(reason, hand, action):
    with pytest.raises(IllegalMoveError) as refused:
        hand.play(action)
    assert refused.value.reason is reason
