"""The coach: its findings about a view, and advice made of them."""

from tutor.coach.advice import Advice
from tutor.coach.analysis import Analysis
from tutor.coach.heads_up.analysis import analyse_heads_up
from tutor.coach.reasons import explain
from tutor.coach.teams.analysis import DEEP, USUAL, estimate
from tutor.engine.view import View


def analyse(view: View, deep: bool = False) -> Analysis:
    if not view.legal():
        raise ValueError("it is not this seat's turn")
    if view.partners:
        return estimate(view, DEEP if deep else USUAL)
    return analyse_heads_up(view, deep)


class SolvedCoach:
    """Heads-up it solves the hand, and at a table of teams it estimates."""

    def advise(self, view: View, deep: bool = False) -> Advice:
        return explain(view, analyse(view, deep))
