from itertools import product

import numpy as np
import pytest

from tutor.coach.equity import Equity, equity_for
from tutor.coach.heads_up.card_plans import Strategy, shipped_strategy, strategy_file
from tutor.coach.match_odds import EQUITY, FAR, SHIPPED, VARIANTS, match_odds
from tutor.coach.training.heads_up import TrainingEffort, build

LITTLE = TrainingEffort(rounds=1, card_iterations=2, count_iterations=10, most=2, near=((1, 1),))


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("training")
    build(folder / "checkpoints", folder / "tables", LITTLE)
    return folder


@pytest.mark.slow
def test_it_builds_tables_like_the_shipped_ones(built):
    table, shipped = (
        Strategy.load(built / "tables" / strategy_file((1, 1))),
        shipped_strategy((1, 1)),
    )
    assert table.later.shape == shipped.later.shape
    assert np.unique(table.later.sum(axis=(4, 5))) == np.unique(shipped.later.sum(axis=(4, 5)))
    assert [r.shape for r in table.roots[1]] == [r.shape for r in shipped.roots[1]]
    with np.load(built / "tables" / EQUITY) as file:
        rough = file["dealing"][0, 1:3, 1:3]
    assert rough == pytest.approx(equity_for(VARIANTS[0]).dealing[1:3, 1:3], abs=0.04)


@pytest.mark.slow
def test_it_goes_on_from_its_checkpoints(built):
    checkpoints, before = built / "checkpoints", (built / "tables" / EQUITY).read_bytes()
    (lost := checkpoints / "equity-30-match").unlink()
    kept = {path: path.stat().st_mtime_ns for path in checkpoints.iterdir()}
    build(checkpoints, built / "again", LITTLE)
    assert lost.exists() and all(path.stat().st_mtime_ns == when for path, when in kept.items())
    assert (built / "again" / EQUITY).read_bytes() == before


def test_the_shipped_tables_are_small():
    paths = [*SHIPPED.iterdir()]
    assert len(paths) == FAR * FAR + 1
    assert sum(path.stat().st_size for path in paths) <= 15e6
    assert sum(array.nbytes for path in paths for array in np.load(path).values()) <= 100e6


@pytest.mark.parametrize("rules", VARIANTS)
def test_a_point_more_is_always_better_and_no_match_is_over_until_it_is(rules):
    chances = equity_for(rules).dealing[1 : rules.target + 1, 1 : rules.target + 1]
    assert (np.diff(chances, axis=0) < 0).all() and (np.diff(chances, axis=1) > 0).all()
    assert chances.min() > 0 and chances.max() < 1
    assert np.diag(chances) == pytest.approx(0.5, abs=0.08)


@pytest.mark.parametrize("variant", range(len(VARIANTS)))
def test_the_odds_of_the_match_are_read_alike_with_and_without_numpy(variant):
    rules = VARIANTS[variant]
    with np.load(SHIPPED / EQUITY) as file:
        solvers = Equity(file["dealing"][variant], file["results"])
    for lacks in product((0, 1, 2, 3, 5, rules.target), repeat=2):
        assert match_odds(rules).after(*lacks) == solvers.after(*lacks)
        assert match_odds(rules).before_cards(lacks) == pytest.approx(solvers.before_cards(lacks))
