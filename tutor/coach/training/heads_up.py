"""Building the shipped strategies and match equity on two cores, with checkpoints."""

import pickle
from collections.abc import Callable
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from itertools import product
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from rich.progress import track

from tutor.coach.equity import Equity
from tutor.coach.hand_arrays import COUNTS, Array
from tutor.coach.heads_up.card_game import POINTS
from tutor.coach.heads_up.card_plans import strategy_file
from tutor.coach.heads_up.count_game import GRADES, CountGame, types_of_hands
from tutor.coach.heads_up.solver import solve
from tutor.coach.match_odds import EQUITY, FAR, MOST, VARIANTS, Lacks
from tutor.coach.training.cards import solve_cards
from tutor.engine.bets import Bets
from tutor.engine.rules import Rules
from tutor.engine.table import Setup


def _deal_chance(rules: Rules, equity: Equity, first: int, second: int, iterations: int) -> float:
    """Mano's, before a deal. Every hand scores, so it needs only the scores that come later."""
    setup = Setup(rules, (rules.target - first, rules.target - second), ())
    game, size = CountGame(setup, 0, Bets(), equity.by_grades), len(COUNTS[False]) * GRADES
    manos, pies = (np.bincount(own, minlength=size) / len(own) for own in types_of_hands(False))
    own, theirs = solve(game, [manos, pies], iterations)
    values = game.values(0, pies, theirs, own)[0][0]
    return game.scale.chance(0, values[0, 0] @ manos / (manos @ game.deals(0) @ pies))


def solve_equity(rules: Rules, results: Array, most: int, iterations: int) -> Array:
    """`Equity.dealing`, for sides that lack up to `most`: solved back from the end of the match."""
    equity, lacks = Equity(np.zeros((MOST + 1, MOST + 1)), results), range(1, most + 1)
    for first, second in sorted(product(lacks, lacks), key=sum):
        equity.dealing[first, second] = _deal_chance(rules, equity, first, second, iterations)
    return np.asarray(equity.dealing)


_TYPICAL = 8  # what a side that is far from the end is taken to lack, against one that is near
Jobs = dict[str, Callable[[], Any]]


class TrainingEffort(NamedTuple):
    """How long to solve, and for which scores."""

    rounds: int = 4
    card_iterations: int = 30
    count_iterations: int = 50
    most: int = MOST  # that a side can lack
    near: tuple[Lacks, ...] = tuple(product(range(1, FAR + 1), range(1, FAR + 1)))[:-1]


def _kept(path: Path, job: Callable[[], Any]) -> Any:
    if not path.exists():
        partial_file = path.with_suffix(".partial")
        partial_file.write_bytes(pickle.dumps(job()))
        partial_file.replace(path)
    return pickle.loads(path.read_bytes())


def _run(pool: Executor, checkpoints: Path, title: str, jobs: Jobs) -> list[Any]:
    found = pool.map(_kept, [checkpoints / name for name in jobs], jobs.values())
    return [*track(found, title, len(jobs))]


def build(checkpoints: Path, folder: Path, effort: TrainingEffort) -> None:
    """Write every strategy and the match equity into `folder`."""
    for path in checkpoints, folder:
        path.mkdir(parents=True, exist_ok=True)
    cards = partial(solve_cards, rounds=effort.rounds, iterations=effort.card_iterations)
    scores = partial(solve_equity, iterations=effort.count_iterations)
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        run, far = partial(_run, pool, checkpoints), (FAR, FAR)
        jobs: Jobs = {strategy_file(far): partial(cards, POINTS, (MOST, MOST))}
        ((strategy, shares),) = run("cards", jobs)
        strategy.save(folder / strategy_file(far))
        results = np.tile(shares, (FAR + 1, FAR + 1, 1, 1, 1, 1))
        # The last hands' card play needs equities, and the equities need that card play.
        (rough,) = run("rough equity", {"rough": partial(scores, VARIANTS[0], results, _TYPICAL)})
        jobs = {}
        for near in effort.near:
            first, second = (_TYPICAL if lack == FAR else lack for lack in near)
            chances = Equity(rough, results).payoffs((first, second))
            jobs[strategy_file(near)] = partial(cards, chances, (first, second))
        for near, (strategy, shares) in zip(effort.near, run("last hands", jobs), strict=True):
            strategy.save(folder / strategy_file(near))
            results[near] = shares
        jobs = {}
        for rules in VARIANTS:
            most = min(rules.target, effort.most)
            jobs[f"equity-{rules.target}-{rules.falta}"] = partial(scores, rules, results, most)
        np.savez_compressed(folder / EQUITY, dealing=run("equity", jobs), results=results)
