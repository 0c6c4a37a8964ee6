"""Whether assigned hands are marked fairly: what each kind of student gets on the same deals.

Usage: python -m benchmarks.marks [ASSIGNMENTS]

Each assignment has four deals. The baseline marks the same play by its result, against the ★'s.
"""

import sys
import time
from collections.abc import Callable
from random import Random
from statistics import mean
from typing import NamedTuple

from tutor.classroom.assignments.model.content import hands_content
from tutor.classroom.assignments.model.deals import Deal
from tutor.classroom.assignments.model.marks import decisions_credit, result_credit
from tutor.coach.advice import Advice
from tutor.coach.adviser import SolvedCoach
from tutor.coach.bots import beginner_move, club_move, coach_move, stand_in_move
from tutor.engine import Rules
from tutor.engine.calls import TRUCO_CALLS, Action, Call
from tutor.engine.view import View
from tutor.match.model.events import MOVE_STEP, Hint, Play
from tutor.review.model.judged_hand import judge_decision

DEALS, CARELESS = 4, 1 / 3


class Remembering(SolvedCoach):
    """The students meet many of the same positions."""

    def __init__(self) -> None:
        self.known: dict[object, Advice] = {}

    def advise(self, view: View, deep: bool = False) -> Advice:
        key = view.dealt, view.table.log, deep
        if key not in self.known:
            self.known[key] = super().advise(view, deep)
        return self.known[key]


COACH = Remembering()


def star(view: View, _rng: Random) -> Action:
    return COACH.advise(view).options[0].action


def at_random(view: View, rng: Random) -> Action:
    return rng.choice([action for action in view.legal() if action is not Call.MAZO])


def careless(view: View, rng: Random) -> Action:
    return at_random(view, rng) if rng.random() < CARELESS else club_move(view)


def preferring(*calls: Call) -> Callable[[View, Random], Action]:
    """The first of these that is legal; otherwise it plays on and calls nothing."""
    return lambda view, _: next((c for c in calls if c in view.legal()), stand_in_move(view))


def card_then_fold(view: View, rng: Random) -> Action:
    return preferring(*[Call.MAZO] * (len(view.held) < 3), Call.NO_QUIERO)(view, rng)


class Student(NamedTuple):
    move: Callable[[View, Random], Action]
    hints: bool = False


STUDENTS = {
    "plays the ★ unaided": Student(star),
    "the coach's bot": Student(coach_move),
    "club player": Student(lambda view, _: club_move(view)),
    "beginner": Student(beginner_move),
    "careless": Student(careless),
    "random": Student(at_random),
    "always raises": Student(preferring(Call.FALTA_ENVIDO, *TRUCO_CALLS, Call.QUIERO)),
    "always refuses": Student(preferring(Call.NO_QUIERO)),
    "one card, then folds": Student(card_then_fold),
    "folds at once": Student(preferring(Call.MAZO, Call.NO_QUIERO)),
    "copies every hint": Student(star, hints=True),
}


class Outcome(NamedTuple):
    credit: float
    balance: int


def play(deal: Deal, student: Student) -> Outcome:
    game, rng = deal.game(COACH), Random(f"{deal.seed}/student")
    while not game.log.hand_over:
        if student.hints:
            game = game.after(Hint(game.chair, MOVE_STEP))
        game = game.after(Play(student.move(game.sight.view, rng))).after_bots()
    (played,), (mine, theirs) = game.log.played(game.chair), game.sight.score
    decisions = [judge_decision(COACH, played, at) for at in played.turns]
    return Outcome(decisions_credit(played, decisions), mine - theirs)


def mark(credits: list[float]) -> str:
    return f"{10 * mean(credits):.1f}" if credits else "–"


def main(assignments: int = 8) -> None:
    start = time.process_time()
    plans = [hands_content(DEALS, f"marks/{n}", Rules(), SolvedCoach()) for n in range(assignments)]
    print(
        f"Choosing {DEALS} deals takes {(time.process_time() - start) / assignments:.1f} s of CPU"
    )
    outcomes: dict[str, list[Outcome]] = {name: [] for name in STUDENTS}
    for deal in (deal for plan in plans for deal in plan.deals):
        COACH.known.clear()
        for name, student in STUDENTS.items():
            outcomes[name].append(play(deal, student))
    pars = [outcome.balance for outcome in next(iter(outcomes.values()))]
    print("Student | mark | lowest, highest | in hands won, in the others | by result")
    for name, own in outcomes.items():
        credits = [outcome.credit for outcome in own]
        marks = sorted((credits[at : at + DEALS] for at in range(0, len(own), DEALS)), key=sum)
        won, rest = ([o.credit for o in own if (o.balance > 0) == side] for side in (True, False))
        by_result = [result_credit(o.balance, par) for o, par in zip(own, pars, strict=True)]
        spread, split = f"{mark(marks[0])}, {mark(marks[-1])}", f"{mark(won)}, {mark(rest)}"
        print(" | ".join((name, mark(credits), spread, split, mark(by_result))))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
