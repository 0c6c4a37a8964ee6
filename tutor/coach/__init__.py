"""Odds, advice, verdicts and the bots. Everything here sees one seat's view, never the hand.

`advise` ranks the moves of the seat to act, and `Odds` counts the hands that its rival may hold.
"""

from tutor.coach.asking import advise
from tutor.coach.odds import Odds

__all__ = ["Odds", "advise"]
