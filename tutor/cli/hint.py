"""Ranking the moves in a hand record, where a card that was never seen may be "?"."""

from tutor.cli.records import Result
from tutor.coach.adviser import SolvedCoach, analyse
from tutor.engine.unseen import parse_view
from tutor.text.messages import say

_PLACES = 6


def _rounded(chance: float) -> float:
    """0 and 1 only when that is exact."""
    step = 10**-_PLACES
    return round(float(chance if chance in (0, 1) else min(max(chance, step), 1 - step)), _PLACES)


def rank_moves(record: object) -> Result:
    """The line that `truco-tutor hint` prints for a record."""
    view = parse_view(record)
    advice = SolvedCoach().advise(view)
    moves = [
        {
            "action": option.action,
            "value": _rounded(option.value or 0),
            "frequency": _rounded(option.frequency),
            "why": say(option.why, "en"),
        }
        for option in advice.options
    ]
    found = analyse(view)
    tricks = _rounded(found.hand_wins if found.tricks is None else found.tricks)
    return {"to_act": view.seat, "basis": advice.basis, "tricks": tricks, "moves": moves}
