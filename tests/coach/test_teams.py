"""The team coach, from what it believes to what its bot does."""

import re
from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from benchmarks.coach.positions import positions
from tests.support.playing import played, random_states
from tutor.coach.adviser import SolvedCoach, analyse, explain
from tutor.coach.bots import OPPONENTS, club_move
from tutor.coach.hand_arrays import CARDS
from tutor.coach.hints import exact_odds, what_to_think
from tutor.coach.match_odds import match_chance
from tutor.coach.signalled import believed
from tutor.coach.teams.analysis import QUICK, Estimator, estimate
from tutor.coach.teams.certainty import certain
from tutor.coach.teams.count_game import SIZE, read_betting, wins
from tutor.coach.teams.deal_batch import NOBODY, DealBatch
from tutor.coach.teams.policy_net import features, shipped_net
from tutor.coach.teams.sampling import draw
from tutor.coach.training.teams import deal, train
from tutor.coach.verdicts import Verdict, judge, verdict_of
from tutor.engine import Hand, Rules
from tutor.engine.calls import ENVIDO_CALLS
from tutor.engine.cards import DECK
from tutor.engine.counting import announce
from tutor.engine.signs import Sign, signs_for
from tutor.engine.tricks import judge_hand
from tutor.text.messages import LANGUAGES, say

COACH = SolvedCoach()
POOR = ("4e 5b 6c", "12e 11b 4c", "10o 5c 4b", "6o 7b 12c")


def seen(actions, mine, signs=(), score=(0, 0), others=POOR):
    """The view of the seat to act, who is given `mine` and whose partner sends `signs`."""
    seat = sum(action in DECK or action == "truco" for action in actions.split()) % 4
    hands = [mine if at == seat else cards for at, cards in enumerate(others)]
    view = played(actions, hands, score).view(seat)
    return view.with_signs({seat: signs_for(view.dealt), (seat + 2) % 4: [*map(Sign, signs)]})


def usual(view):
    """The bot's likeliest move, and its likeliest card."""
    mix = estimate(view, QUICK).frequencies
    cards = [card for card in view.held if card in mix]
    return max(mix, key=mix.get), max(cards, key=mix.get, default=None)


def sampled(view, deals=60):
    hands = Estimator(view, deals).sample.hands
    return [[[DECK[i] for i in cards] for cards in CARDS[deal]] for deal in hands.T]


@pytest.mark.parametrize("seats", [4, 6])
def test_the_arrays_play_the_cards_as_the_engine_does(seats):
    rng = Random(seats)
    hands = [Hand.deal(rng, seats=seats) for _ in range(150)]
    strengths = np.array([[[c.strength for c in cards] for cards in h.dealt] for h in hands])
    tables = DealBatch.open(strengths.transpose(1, 2, 0), np.ones((seats, len(hands)), bool))
    for _ in range(3 * seats):
        cards = [None if h.finished else rng.choice(h.held[h.to_act]) for h in hands]
        due = (tables.leader + tables.place) % seats
        assert all(h.to_act in (None, seat) for h, seat in zip(hands, due, strict=True))
        tables.play(tables.slot_of(np.array([card.strength if card else 14 for card in cards])))
        hands = [h.play(card) if card else h for h, card in zip(hands, cards, strict=True)]
        assert tables.winner.tolist() == [h.points[1] if h.finished else NOBODY for h in hands]


def test_an_imagined_player_sees_no_rival_card_and_no_more_of_a_partner_than_the_signs():
    def sees(*hands):
        strengths = [[[card.strength] for card in cards] for cards in played("", hands).dealt]
        return features(DealBatch.open(np.array(strengths), np.ones((4, 1), bool)), 0).tolist()

    first = sees("3e 4c 5o", "1e 1b 7e", "2o 4b 5c", "3b 6o 7c")
    assert first == sees("3e 4c 5o", "4e 5e 6e", "2o 12b 11c", "7o 1e 1b")
    assert first != sees("3e 4c 5o", "1e 1b 7e", "7o 4b 5c", "3b 6o 7c")


def test_the_chance_of_the_best_count_follows_the_engine_on_ties():
    rng = Random(0)
    for _ in range(200):
        counts = [rng.choice([7, 27, 33]) for _ in range(rng.choice([4, 6]))]
        seat, winner = rng.randrange(len(counts)), announce(enumerate(counts))[1]
        assert wins(np.eye(SIZE)[counts], seat)[counts[seat]] == ((winner - seat) % 2 == 0)


@pytest.mark.parametrize("seed", range(16))
def test_every_sampled_deal_would_have_given_the_same_table(seed):
    states = [*random_states(seed, Rules(flor=seed % 4 > 1), (4, 6)[seed % 2])][:-1]
    for hand in states[-1:]:
        rules, score, *_ = hand.table.setup
        for cards in sampled(hand.signalled(hand.to_act), 20):
            replayed = Hand.from_cards(cards, rules, score).play_all(hand.actions)
            assert replayed.table == hand.table
            assert set(cards[hand.to_act]) == set(hand.dealt[hand.to_act])


def test_counts_and_son_buenas_narrow_the_deals():
    hands = ("4e 5b 6c", "7o 6o 4c", "10o 5c 4b", "3o 7b 12c")
    view = played("envido quiero 4e 6o", hands).view(2)
    deals = sampled(view)
    assert {played("envido quiero 4e 6o", cards).table for cards in deals} == {view.table}
    assert 0.8 < analyse(view).holds["7o"] < 1


def test_signs_are_believed_and_calls_are_read():
    deals = sampled(seen("", "3e 4o 5o", ["espada", "two"]), 200)
    assert sum(signs_for(cards[2]) == ("espada", "two") for cards in deals) > 180
    quiet, called = (analyse(seen(actions, "3e 4o 5o")).holds for actions in ("4e", "truco"))
    assert called["1e"] > quiet["1e"] + 0.05


@pytest.mark.parametrize(
    ("signs", "kept"),
    [
        ([], []),
        (["espada"], []),  # this seat holds it
        (["espada", "three"], ["three"]),
        (["two", "nothing", "basto", "basto"], ["basto", "two"]),
        (["three", "three", "two", "two"], []),
    ],
)
def test_signs_that_cannot_be_true_are_set_aside(signs, kept):
    view = seen("", "1e 4o 5o", signs)
    assert list(believed(view, 2)) == kept
    assert sum(estimate(view, QUICK).frequencies.values()) == pytest.approx(1, abs=1e-3)


def test_a_sign_is_dropped_once_the_cards_give_it_the_lie():
    hands = ("3e 4o 5o", "1b 11b 4c", "2o 5c 4b", "6o 7b 12c")
    view = played("4o 1b 2o 6o 4c 5c 12c", hands).view(0)
    for lie in (Sign.BASTO, Sign.NOTHING):
        assert estimate(view.with_signs({2: [lie]}), QUICK) == estimate(view, QUICK)


@pytest.mark.parametrize("seed", range(6))
def test_every_position_gets_every_move_ranked_with_a_reason(seed):
    rules = Rules(flor=seed % 3 == 0, falta=("match", "trailer")[seed % 2], mazo_penalty=seed > 3)
    rng, seats = Random(seed), (4, 6)[seed % 2]
    for hand in [*random_states(seed + 20, rules, seats)][:-1][::2]:
        sent = {seat: rng.choices([*Sign], k=rng.randrange(4)) for seat in range(seats)}
        view = hand.view(hand.to_act).with_signs(sent)
        advice, report = COACH.advise(view), exact_odds(view, view.legal())
        values = [option.value for option in advice.options]
        assert Counter(option.action for option in advice.options) == Counter(view.legal())
        assert 0 <= min(values) <= max(values) <= 1 and advice.options[0].action != "mazo"
        assert sum(option.frequency for option in advice.options) == pytest.approx(1, abs=1e-3)
        assert advice.basis == "estimated" and advice.best(["mazo"]).frequency == 0
        assert say(report.known, "en").startswith("An estimate") and report.chances
        for text in (what_to_think(view, view.legal()), *(o.why for o in advice.options)):
            assert all(say(text, lang)[-1] in ".?" for lang in LANGUAGES)
        assert not re.search(r"[Yy]our rival\b", " ".join(say(o.why, "en") for o in advice.options))
        assert all(rival.move(view, rng) in view.legal() for rival in OPPONENTS.values())


@pytest.mark.parametrize("score", [(0, 0), (29, 20), (20, 29), (26, 26)])
@pytest.mark.parametrize("actions", ["", "truco"])
def test_whatever_the_numbers_no_reason_speaks_of_a_single_rival(actions, score):
    view, rng, texts = seen(actions, "3e 2c 7c", score=score), Random(0), set()
    found = estimate(view, QUICK)
    for _ in range(150):
        chance, refused = rng.choices([0, 0.1, 0.3, 0.5, 0.7, 0.9, 1], k=2)
        numbers = replace(
            found,
            values={action: rng.random() for action in found.values},
            refusals=dict.fromkeys(found.refusals, refused),
            count_wins=chance,
            hand_wins=chance,
        )
        texts |= {say(option.why, "en") for option in explain(view, numbers).options}
    assert any("our side" in text for text in texts)
    assert not [text for text in texts if re.search(r"[Yy]our rival\b|slip", text)]


def test_the_same_knowledge_gets_the_same_advice():
    first = COACH.advise(seen("4e", "3e 4o 5o", ["two"]))
    estimate.cache_clear()
    others = ("4e 1e 1b", "", "7e 7o 3b", "2o 7b 12c")
    assert COACH.advise(seen("4e", "3e 4o 5o", ["two"], others=others)) == first


def test_the_bot_acts_on_its_partners_signs():
    strong, nothing = ["espada", "basto"], ["nothing"]
    assert usual(seen("truco", "11c 10b 5o", strong))[0] != "no_quiero"
    assert usual(seen("truco", "11c 10b 5o", nothing))[0] == "no_quiero"
    others = ("2e 5b 6c", *POOR[1:])
    assert usual(seen("2e", "3e 3o 5o", nothing, others=others))[1] in ("3e", "3o")
    assert usual(seen("2e", "3e 10b 5o", strong, others=others))[1] == "5o"


def test_a_reason_names_the_sign_that_it_rests_on():
    advice = COACH.advise(seen("", "3e 4o 5c", ["espada"], others=("", *POOR[1::2], "1e 2b 2c")))
    assert "partner signalled the ancho de espadas" in say(advice.best(["4o"]).why, "en")


def test_no_bot_wastes_a_card_on_its_partners_winner():
    view = seen("4e 12e 10o", "3e 2c 5o")
    mix = estimate(view, QUICK).frequencies
    assert mix["3e"] + mix["2c"] < 0.01
    assert club_move(seen("4e 12e 10o", "12b 11o 5e")) == "5e"
    verdict, advice = judge(COACH, view, "3e")
    assert verdict >= Verdict.INACCURATE
    assert "wastes a card" in say(advice.best(["3e"]).why, "en")


def test_a_poor_count_is_left_to_the_pie():
    advice = COACH.advise(seen("", "3e 4o 5c", ["nothing"], others=("", *POOR[1::2], "1e 2b 2c")))
    assert advice.options[0].action in DECK
    assert sum(advice.best([call]).frequency for call in ENVIDO_CALLS) < 0.05
    assert verdict_of(advice, "falta_envido") > Verdict.BEST
    assert usual(seen("4e 12e", "7e 6e 5o"))[0] in ENVIDO_CALLS


def test_the_bot_bluffs_now_and_then():
    views = [view for _, view in positions(800, seed=0) if view.partners]
    found = [estimate(view, QUICK) for view in views if "truco" in view.legal()]
    bluffs = [each.frequencies["truco"] for each in found if each.hand_wins < 0.35]
    assert 0.01 < np.mean(bluffs) < 0.3


@pytest.mark.parametrize("call", ENVIDO_CALLS)
def test_a_wary_side_refuses_less_and_keeps_its_best_counts_in(call):
    table = played(call, POOR).table
    wary, trusting = (read_betting(table, side).mix["no_quiero"] for side in (1, 0))
    chances = read_betting(table, 1).ranges[1]
    assert chances @ wary < chances @ trusting - 0.05
    assert wary[33] == 0 and (np.diff(wary[chances > 0]) <= 1e-9).all()


def test_a_wary_side_calls_more_trucos_but_not_with_no_chance():
    estimator = Estimator(seen("", "3e 4o 5o"), QUICK)
    tables = estimator.sample.batch.copy()
    tables.call(0, np.arange(QUICK))
    wary, trusting = (replace(estimator.playout, wary=side).answer(tables, 1)[1] for side in (1, 0))
    assert wary.mean() < trusting.mean() - 0.05 and wary.max() > 0.9


def test_folding_before_the_rivals_pie_speaks_is_listed_last_with_its_own_value():
    view = seen("3e", "4o 5e 6b", ["nothing"], others=("3e 5b 6c", *POOR[1:]))
    advice = COACH.advise(view)
    fold = advice.options[-1]
    assert fold.action == "mazo" and fold.frequency == 0
    assert fold.value == pytest.approx(match_chance(view.rules, (0, 1)))
    assert fold.value > advice.options[0].value


def test_luck_alone_never_makes_a_mistake():
    """What one sample finds best, another and larger one finds good."""
    for seed in range(4):
        hand = Hand.deal(Random(seed), seats=4)
        for _ in range(5):
            hand = hand.play(hand.held[hand.to_act][0])
        view = hand.signalled(hand.to_act)
        quick = estimate(view, QUICK).values
        assert judge(COACH, view, max(quick, key=quick.get)).verdict <= Verdict.GOOD


def test_the_end_of_the_match_is_played_for():
    assert usual(seen("truco", "11c 10b 5o", ["nothing"], score=(29, 20)))[0] != "no_quiero"


def test_a_duel_is_advised_with_its_own_falta_and_without_the_cards_seen():
    def facing_falta(**duel):
        hand = Hand.from_cards(["4e 5b 6c", "7o 4o 12c"], score=(6, 6), **duel)
        return COACH.advise(hand.play("falta_envido").view(1))

    duel, plain = facing_falta(duel=True, seen=["1e", "7e"]), facing_falta()
    assert duel.basis == "estimated" and "1e" not in duel.holds
    assert sum(duel.holds.values()) == pytest.approx(3, abs=0.01)
    accepted = [advice.best(["quiero"]).value for advice in (duel, plain)]
    assert accepted[0] > accepted[1] + 0.05  # a count that probably loses risks 6, not the match


def test_training_learns_that_strong_cards_win_as_the_shipped_instinct_has():
    tables = deal(4, 300, np.random.default_rng(1))
    shipped = shipped_net().chances(tables, 0)[0]
    assert np.corrcoef(train(6, 400).chances(tables, 0)[0], shipped)[0, 1] > 0.7


@pytest.mark.parametrize(
    ("actions", "chance", "words"),
    [
        ("4c 3e 4e 7c 5b 5c 6o 3b 1e", 0, "your side cannot win the hand"),
        ("3b 5b 4e 7c", 1, "hand is yours"),
        ("3b 5b 4e 7c 4c 11o 5c truco", 1, "your side is certain to win the hand"),
    ],
)
def test_what_the_cards_in_sight_decide_is_not_called_a_chance(actions, chance, words):
    hand = played(actions, ("1e 3b 4c", "3e 5b 11o", "4e 5c 6b", "7c 6o 12c"))
    view = hand.view(hand.to_act)
    assert estimate(view, QUICK).hand_wins == chance
    assert any(words in say(option.why, "en").lower() for option in COACH.advise(view).options)


def face_up_taker(hand):
    if hand.finished:
        return judge_hand(hand.table.tricks.results).side
    side = hand.to_act % 2
    wins = any(face_up_taker(hand.play(card)) == side for card in hand.held[hand.to_act])
    return side if wins else 1 - side


def test_a_result_that_is_called_certain_holds_in_the_real_deal():
    rng, takers = Random(3), []
    for _ in range(150):
        hand = Hand.deal(rng, seats=rng.choice((4, 6)))
        while not hand.finished:
            view = hand.view(hand.to_act)
            hand = hand.play(card := rng.choice(view.held))
            if (side := certain(view, card)) is not None:
                assert face_up_taker(hand) == side
                takers.append((side == view.side, hand.finished))
    assert len(set(takers)) == 4


def test_the_bot_never_refuses_when_that_would_lose_the_match():
    hands = ("6b 11b 7e", "6c 1c 7b", "10e 10b 3e", "5e 2o 6o")
    view = played("truco envido falta_envido quiero", hands, (29, 11)).signalled(1)
    assert estimate(view, QUICK).frequencies["no_quiero"] == 0


def test_rounding_does_not_change_the_deals_that_are_drawn():
    weights = np.ones((4, len(CARDS)))
    nudged = weights.copy()
    nudged[-1, 0] += 1e-3  # which narrows that range in the fourteenth decimal place
    first, second = (draw(each, 50, np.random.default_rng(0)) for each in (weights, nudged))
    assert (first == second).all()
