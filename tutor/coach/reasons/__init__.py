"""Why each move is good or poor. `choosing` finds a reason as data, and `wording` says it."""

from collections.abc import Sequence
from dataclasses import replace

from tutor.coach.advice import Advice
from tutor.coach.analysis import Analysis
from tutor.coach.reasons.choosing import reasons
from tutor.coach.reasons.decision import Spot
from tutor.coach.reasons.wording import sentences
from tutor.engine.calls import Action
from tutor.engine.view import View
from tutor.text.messages import joined


def explain(view: View, analysis: Analysis, order: Sequence[Action] = ()) -> Advice:
    """Every move that has a value, with its reason: in that order, or else as they are ranked."""
    spot = Spot(view, analysis, order)
    options = (
        replace(option, why=joined(*sentences(view, reason)), bluff=reason.bluff, trap=reason.trap)
        for option, reason in zip(spot.ranking.options, reasons(spot).values(), strict=True)
    )
    return replace(spot.ranking, options=tuple(options))
