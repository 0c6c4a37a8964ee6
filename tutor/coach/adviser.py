"""The coach's entry point: analysing a seat's view, and making advice of that."""

from collections.abc import Sequence
from dataclasses import replace

from tutor.coach.advice import Advice, Analysis
from tutor.coach.reasons.choosing import reasons
from tutor.coach.reasons.position import Position
from tutor.coach.reasons.wording import sentences
from tutor.engine.calls import Action
from tutor.engine.view import View
from tutor.text.messages import joined


def analyse(view: View, deep: bool = False) -> Analysis:
    """The numbers for the seat to act: solved heads-up, and sampled in teams."""
    # The solvers take NumPy and their tables, which a phone fetches after all the rest.
    from tutor.coach.heads_up.analysis import analyse_heads_up
    from tutor.coach.teams.analysis import DEEP, USUAL, estimate

    if not view.legal():
        raise ValueError("it is not this seat's turn")
    if view.partners:
        return estimate(view, DEEP if deep else USUAL)
    return analyse_heads_up(view, deep)


def explain(view: View, analysis: Analysis, order: Sequence[Action] = ()) -> Advice:
    """Every move that has a value, with its reason: in that order, or else as they are ranked."""
    position = Position(view, analysis, order)
    options = (
        replace(option, why=joined(*sentences(view, reason)), bluff=reason.bluff, trap=reason.trap)
        for option, reason in zip(position.ranking.options, reasons(position).values(), strict=True)
    )
    return replace(position.ranking, options=tuple(options))


class SolvedCoach:
    """The coach that ships: `analyse`, then `explain`."""

    def advise(self, view: View, deep: bool = False) -> Advice:
        return explain(view, analyse(view, deep))
