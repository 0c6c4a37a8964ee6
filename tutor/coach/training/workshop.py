"""Progress bars, and the checkpoints that let a long job go on after it was stopped."""

import pickle
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from rich.progress import Progress

from tutor.coach.arrays import Array
from tutor.coach.solver.cfr import Solver

T = TypeVar("T")
_EVERY = 20  # iterations


class Workshop:
    def __init__(self, checkpoints: Path, progress: Progress) -> None:
        self._checkpoints, self.progress = checkpoints, progress
        checkpoints.mkdir(parents=True, exist_ok=True)

    def save(self, name: str, state: object) -> None:
        partial = self._checkpoints / "partial"
        partial.write_bytes(pickle.dumps(state))
        partial.replace(self._checkpoints / name)

    def load(self, name: str, otherwise: Callable[[], T]) -> T:
        path = self._checkpoints / name
        state: T = pickle.loads(path.read_bytes()) if path.exists() else otherwise()
        return state

    def iterations(
        self, name: str, total: int, solvers: Sequence[Solver], more: Sequence[Array] = ()
    ) -> Iterator[int]:
        """Those still to do, counted from 1. The solvers and `more` are restored and saved."""
        arrays = [*(a for s in solvers for a in (*s.regrets.values(), *s.sums.values())), *more]
        done, saved = self.load(name, lambda: (0, arrays))
        for array, old in zip(arrays, saved, strict=True):
            array[:] = old
        del saved
        for solver in solvers:
            solver.iterations = done
        task = self.progress.add_task(name, total=total, completed=done)
        for number in range(done + 1, total + 1):
            yield number
            self.progress.advance(task)
            if number % _EVERY == 0 or number == total:
                self.save(name, (number, arrays))
