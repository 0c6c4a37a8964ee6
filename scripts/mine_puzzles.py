"""Rebuild the bank of puzzles, when a change to the coach fails tests/questions/test_puzzles.py.

It plays plausible hands, steered toward each theme, and keeps the decisions that pass
puzzle_checks.py. More `--rounds` fill the smaller themes. It takes about six minutes of one core.
Difficulty 1 to 3 sorts one answer's puzzles into thirds, by `_hardness`.
"""

import json
import shelve
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, MutableMapping
from contextlib import nullcontext
from dataclasses import asdict, replace
from itertools import islice, zip_longest
from operator import attrgetter
from pathlib import Path
from random import Random
from typing import Annotated, Any, TypeVar

import typer
from rich.progress import track

from scripts.puzzle_checks import confirmed, finds, menu_of, reason_of, teaches
from scripts.puzzle_positions import positions
from tutor.coach.bots import club_move
from tutor.coach.reasons.clues import rivals_count
from tutor.engine.calls import Call
from tutor.engine.cards import strength
from tutor.questions.model.puzzles import BANK, stored_spot
from tutor.questions.model.question import DIFFICULTIES, Question

MOST = 12  # for each answer to each sort of question
_LEVELS = len(DIFFICULTIES)
Progress = MutableMapping[str, Any]
Sides = tuple[list[Question], list[Question]]  # by which of the two moves is right
T = TypeVar("T")


def _once(progress: Progress, name: str, work: Callable[..., T], *given: object) -> T:
    if name not in progress:
        progress[name] = work(*given)
    done: T = progress[name]
    return done


def _round(seed: str) -> list[Question]:
    return [puzzle for hand, found in positions(Random(seed)) for puzzle in finds(hand, found)]


def look(puzzle: Question) -> tuple[object, ...]:
    """What can be told of a puzzle at a glance: its theme, and what is on offer."""
    view, last = puzzle.view(), menu_of(puzzle)[-1]
    bets = view.table.bets
    cards = 0 if bets.waiting else len(view.held)
    return puzzle.kind, bool(bets.contest), cards, last if isinstance(last, Call) else None


def _hardness(puzzle: Question) -> tuple[bool, float]:
    """Whether the club player gets it wrong, and then how narrow its margin is."""
    spot = stored_spot(puzzle)
    right, wrong = spot.order
    return club_move(spot.view) == wrong, -spot.gap(right, wrong)


def _likeness(puzzle: Question) -> set[object]:
    """Of puzzles with one answer that share any of these, one is enough."""
    view = puzzle.view()
    if view.table.bets.contest:
        return {(view.table.bets.chain, view.count, puzzle.score)}
    held = sorted(map(strength, view.held))
    return {view.table, (*held, rivals_count(view), puzzle.score)}


def _varied(found: list[Question]) -> Iterator[Question]:
    """Each argument takes its turn, the bluffs first, so that a rare one is not crowded out."""
    by_reason = defaultdict(list)
    for puzzle in found:
        reason, (tricky, _) = reason_of(puzzle), _hardness(puzzle)
        by_reason[not reason.bluff, reason.points[0], tricky].append(puzzle)
    turns = zip_longest(*(by_reason[key] for key in sorted(by_reason, key=lambda key: key[0])))
    return (puzzle for turn in turns for puzzle in turn if puzzle)


def _sound(found: list[Question], progress: Progress) -> Iterator[Question]:
    seen: set[object] = set()
    for find in _varied(found):
        if seen.isdisjoint(_likeness(find)):
            puzzle = _once(
                progress, " ".join((str(find.identity), *menu_of(find))), confirmed, find
            )
            if puzzle and teaches(puzzle):
                seen |= _likeness(puzzle)
                yield puzzle


def _balanced(sides: Sides, progress: Progress) -> Iterator[Question]:
    """Either answer is right equally often, at every difficulty."""
    picked, most = [], MOST
    for found in sorted(sides, key=len):
        picked.append(list(islice(_sound(found, progress), most)))
        most = len(picked[-1]) - len(picked[-1]) % _LEVELS
    for kept in picked:
        for at, puzzle in enumerate(sorted(kept[:most], key=_hardness)):
            yield replace(puzzle, difficulty=DIFFICULTIES[at * _LEVELS // most])


def mine(rounds: int, seed: int, progress: Progress) -> list[Question]:
    names = track([f"{seed}/{number}" for number in range(rounds)], "Playing")
    found = [puzzle for name in names for puzzle in _once(progress, name, _round, name)]
    groups: dict[tuple[object, ...], Sides] = defaultdict(lambda: ([], []))
    for puzzle in filter(teaches, sorted(found, key=attrgetter("identity"))):  # a hash shuffles
        groups[look(puzzle)][menu_of(puzzle).index(stored_spot(puzzle).best)].append(puzzle)
    sorts = track(groups.values(), "Confirming")
    bank = [puzzle for sides in sorts for puzzle in _balanced(sides, progress)]
    return sorted(bank, key=lambda puzzle: (puzzle.kind, puzzle.difficulty))


def main(
    rounds: Annotated[int, typer.Option(min=1, help="Each tries about 200 decisions.")] = 45,
    seed: int = 0,
    progress: Annotated[
        Path | None, typer.Option(help="A file to carry on from, while the coach is the same.")
    ] = None,
) -> None:
    with shelve.open(str(progress)) if progress else nullcontext({}) as kept:
        bank = mine(rounds, seed, kept)
    lines = [json.dumps(asdict(puzzle), separators=(",", ":")) + "\n" for puzzle in bank]
    (Path(__file__).parents[1] / "tutor/questions/model" / BANK).write_text("".join(lines))
    for kind, count in Counter(puzzle.kind for puzzle in bank).items():
        bluffs = sum(reason_of(puzzle).bluff for puzzle in bank if puzzle.kind == kind)
        typer.echo(f"{kind}: {count}, of which {bluffs} are bluffs")


if __name__ == "__main__":
    typer.run(main)
