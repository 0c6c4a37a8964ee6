from functools import cache
from random import Random

import numpy as np
import pytest

from tutor.coach.deals import COUNTS, RANK, TYPE, count_deals, fitting, index_of
from tutor.coach.equity import AFTER_FOLDS, ENVIDO, FOLDS_FROM, MOST, PASSED, card_table
from tutor.coach.levels import DEALS, levels_of
from tutor.coach.resolving import resolve
from tutor.coach.solver.book import SHELF, Book, shipped
from tutor.coach.solver.card_game import (
    POINTS,
    bets_after,
    calls,
    card_choice,
    card_game,
    opening,
)
from tutor.coach.solver.cfr import Solver
from tutor.coach.solver.contest_game import PASS, contest_game, steps
from tutor.coach.solver.maps import Blend
from tutor.coach.solver.stages import LAST, Stage
from tutor.coach.solver.tree import Choice, End, evaluate, responses
from tutor.coach.training.cards import EVERY_HAND
from tutor.coach.training.envido import diagonals, envido_game
from tutor.engine import Hand, Rules
from tutor.engine.calls import Call
from tutor.engine.cards import DECK, Card, strength

FAR = (3, 3)


def kuhn_poker():
    """Three cards, an ante of 1 and a bet of 1. The first player loses 1/18."""
    codes, deals = np.zeros(1, int), (1 - np.eye(3)) / 6
    first, second, folded = (
        End((3, 3), codes, Blend(w)) for w in (np.tril(deals), np.triu(deals), deals)
    )
    root, checked, bet, raised = (
        Choice((3, 3), codes, name, seat, np.ones((2, 3, 1), np.float32))
        for name, seat in (("root", 0), ("checked", 1), ("bet", 1), ("raised", 0))
    )
    root.histories.append("")
    passive, active = slice(0, 1), slice(1, 2)
    root.lead(passive, checked, "k")
    root.lead(active, bet, "b")
    checked.lead(active, raised, "b")
    for node, action, stake in ((checked, passive, 1), (bet, active, 2), (raised, active, 2)):
        for end, payoff in ((first, stake), (second, -stake)):
            node.lead(action, end, "")
            end.payoffs.append(np.array(payoff))
    for node, payoff in ((bet, 1), (raised, -1)):
        node.lead(passive, folded, "")
        folded.payoffs.append(np.array(payoff))
    return [root, checked, bet, raised, first, second, folded]


def test_it_solves_kuhn_poker():
    game, reach = kuhn_poker(), [np.ones((3, 1), np.float32)] * 2
    solver = Solver(game, reach)
    # Playing at random is known to be 11/24 exploitable.
    assert sum(responses(game, reach, solver.current)) / 2 == pytest.approx(11 / 24, abs=1e-5)
    solver.iterate(600)
    first, second = responses(game, reach, solver.strategy)
    assert (first[0], -second[0]) == pytest.approx((-1 / 18, -1 / 18), abs=1e-3)
    opens, stabs, calls_, _ = (solver.strategy(node)[0, 1, :, 0] for node in game[:4])
    assert stabs == pytest.approx([1 / 3, 0, 1], abs=0.02)
    assert calls_ == pytest.approx([0, 1 / 3, 1], abs=0.02)
    assert opens[1:] == pytest.approx([0, 3 * opens[0]], abs=0.02)


def played_out(hand, book, history="", played=()):
    """Mano's points, as the engine scores every way that the book can play this deal."""
    if hand.finished:
        return hand.points[0] - hand.points[1]
    seat, stage = hand.to_act, Stage.at(levels_of(played)[None])
    node = card_choice(stage, history, FAR)
    assert node.seat == seat
    cards = [] if hand.table.bets.truco else sorted(hand.held[seat], key=strength)
    actions = [*cards, *calls(bets_after(history, stage), seat, FAR)]
    assert set(actions) == {a for a in hand.legal(mazo=False) if "envido" not in a}
    mix = book(node)[0, :, stage.type_for(seat, TYPE[index_of(hand.dealt[seat])]), 0]
    total = 0
    for action, share in zip(actions, mix, strict=True):
        if share:
            card = (action,) * isinstance(action, Card)
            step = "c" if card else "q" if action is Call.QUIERO else "R"
            total += share * played_out(hand.play(action), book, history + step, played + card)
    return total


def any_legal_move(node):
    shares = node.legal / node.legal.sum(axis=0)
    return np.broadcast_to(shares, (len(node.histories), *shares.shape[:2], len(node.codes)))


def one_type(stage, seat, cards):
    return stage.enter(seat, (np.arange(len(DEALS)) == TYPE[index_of(cards)])[None])


@pytest.mark.parametrize("seed", range(8))
def test_the_card_game_scores_as_the_engine_does(seed):
    """From the second trick, by the shipped table and by every legal move."""
    rng = Random(seed)
    # Half the deals come from few levels, for the pardas.
    cards = rng.sample(DECK if seed % 2 else [c for c in DECK if c.number in (2, 3)], 6)
    hand = Hand.from_cards([cards[:3], cards[3:]]).play_all([cards[0], cards[3]])
    played = (cards[0], cards[3])
    stage = Stage.at(levels_of(played)[None])
    game = card_game(stage, "cc", POINTS, FAR)
    mine, theirs = (TYPE[index_of(dealt)] for dealt in hand.dealt)
    for book in (shipped(card_table(FAR)), any_legal_move):
        values = evaluate(game, 0, one_type(stage, 1, hand.dealt[1]), book, book)[0]
        value = values[stage.type_for(0, mine), 0] / DEALS[mine, theirs]
        assert value == pytest.approx(played_out(hand, book, "cc", played), abs=1e-4)


def test_the_whole_card_table_is_all_but_unexploitable_and_scores_as_the_engine_does():
    game, book = card_game(opening(), "", POINTS, FAR), shipped(card_table(FAR))
    mano, pie = (won[0] / DEALS.sum(dtype=float) for won in responses(game, EVERY_HAND, book))
    assert (mano + pie) / 2 <= 0.002
    assert -pie <= -0.19 <= mano
    hand = Hand.from_cards(["3o 11e 6c", "2c 11o 7e"])
    mine, theirs = (TYPE[index_of(dealt)] for dealt in hand.dealt)
    values = evaluate(game, 0, one_type(opening(), 1, hand.dealt[1]), book, book)[0]
    assert values[mine, 0] / DEALS[mine, theirs] == pytest.approx(played_out(hand, book), abs=1e-4)


@pytest.mark.parametrize("seed", range(10))
def test_one_hands_game_gives_what_the_game_of_all_hands_does(seed):
    rng, book, played = Random(seed), shipped(card_table(FAR)), []
    hand = Hand.deal(rng)
    while len(played) < 1 + seed % LAST and not hand.finished:
        played.append(rng.choice(hand.held[hand.to_act]))
        hand = hand.play(played[-1])
    played = played[: len(played) - hand.finished]
    hand, history = hand.rewind(len(played)), "c" * len(played)
    stage = Stage.at(levels_of(played)[None])
    for seat in (0, 1):
        reach = stage.enter(1 - seat, np.random.default_rng(seed).random((1, len(DEALS))))
        known = stage.knowing(seat, levels_of(hand.held[seat]))
        whole, part = (
            evaluate(card_game(s, history, POINTS, FAR), seat, reach, book, None)[0][:, 0]
            for s in (stage, known)
        )
        kind = stage.type_for(seat, TYPE[index_of(hand.dealt[seat])])
        assert part[known.types_of(seat)[0]] == pytest.approx(whole[kind], rel=1e-3, abs=1e-2)


def test_the_deals_are_counted_exactly():
    assert DEALS.sum(dtype=float) == count_deals(False).sum() == 9880 * 7770
    assert count_deals(False)[-1].sum() == 152 * 7770
    assert count_deals(True).sum() == 480 * (360 + 35)


def test_a_card_named_twice_rules_out_only_itself():
    assert fitting((), (Card("3c"), Card("3c"))).sum() == 9139  # three of the other 39


@pytest.mark.parametrize("flor", [False, True])
def test_the_contest_game_scores_as_the_engine_does(flor):
    """By every line, for a win, a loss and a tie."""
    rules, size = Rules(flor=flor, falta="leader"), len(COUNTS[flor])

    def prize(side, points):
        return np.array([(11 if points is None else points) * (1 - 2 * side)])

    def scored(hand, line=()):
        if line and not hand.table.bets.contest and line != (PASS,):
            return hand.points[0] - hand.points[1]
        after = [hand.play(step or hand.held[hand.to_act][0]) for step in steps(line, flor)]
        return np.mean(
            [scored(h, (*line, s)) for h, s in zip(after, steps(line, flor), strict=True)]
        )

    game = contest_game(np.ones((size, size)), prize, np.zeros(1, int), flor=flor)
    for deal in (["7e 6e 1e", "2c 3c 4c"], ["1o 2o 3o", "7b 6b 5b"], ["7e 6e 1e", "7c 6c 1c"]):
        hand = Hand.from_cards(deal, rules, (19, 0))
        mine, theirs = (RANK[flor][index_of(dealt)] for dealt in hand.dealt)
        values = evaluate(game, 0, np.eye(size)[:, [theirs]], any_legal_move, any_legal_move)[0]
        assert values[mine, 0] == pytest.approx(scored(hand), abs=1e-4)


@cache
def stays_by_count():
    return np.bincount(RANK[False], shipped(PASSED).notes["stays"]) / np.bincount(RANK[False])


@pytest.mark.parametrize(("name", "least"), [(ENVIDO, 1), (AFTER_FOLDS, FOLDS_FROM)])
def test_the_envido_tables_are_all_but_unexploitable(name, least):
    notes, scores = shipped(ENVIDO).notes, np.concatenate(diagonals(least, MOST))[::7]
    game = envido_game(notes["equity"], notes["results"], scores)
    every = np.ones(game[0].shape(0)[1:])
    manos = every * stays_by_count()[:, None] if name == AFTER_FOLDS else every
    assert (sum(responses(game, [manos, every], shipped(name))) / 2).max() <= 0.0005


def test_starting_from_a_strategy_keeps_it_where_the_rival_never_comes():
    stage, table = Stage.at(np.array([[1, 4]])), shipped(card_table(FAR))
    game = card_game(stage, "cc", POINTS, FAR)
    weak = (stage.held(0)[0].max(axis=1) < 4)[:, None].astype(np.float32)

    def moved(scale):
        solver = Solver(game, [scale * weak, np.ones_like(weak)], 0.002)
        solver.start_from(table, 1.2, 0.05)
        solver.iterate(10)
        return abs(solver.strategy(game[0]) - table(game[0])).mean()

    assert moved(1) > 10 * moved(0.002)


def test_the_tables_fit_their_limit():
    assert sum(path.stat().st_size for path in SHELF.iterdir()) <= 20e6


def test_a_book_is_read_back_by_batch_and_history():
    game = card_game(Stage.at(np.array([[1, 4]])), "cc", POINTS, FAR)
    table = shipped(card_table(FAR))
    copy = Book.of([node for node in game if isinstance(node, Choice)], table)
    node = card_choice(Stage.at(np.array([[1, 4, 9]])), "ccRqcR", FAR)
    assert np.allclose(copy(node), table(node))


def test_re_solving_in_a_batch_gives_what_re_solving_each_alone_does():
    """The benchmark of the coach's card play rests on this."""
    sequences, table = np.array([[1, 4], [2, 9], [7, 13]]), shipped(card_table(FAR))
    ranges = np.random.default_rng(0).random((2, 3, len(DEALS)))

    def solved(rows):
        stage = Stage.at(sequences[rows])
        game = card_game(stage, "cc", POINTS, FAR)
        reach = [stage.enter(seat, ranges[seat, rows]) for seat in (0, 1)]
        return game, resolve(game, reach, table, 4)

    (_, together), (game, alone) = solved([0, 1, 2]), solved([1])
    for node in (node for node in game if isinstance(node, Choice)):
        assert np.allclose(together(node), alone(node), atol=0.01)
