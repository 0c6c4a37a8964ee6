"""With which counts the coach calls envido, as a chart and in words.

These are the strongest bot's habits against a good rival, heads-up and without flor, averaged over
all the hands that make each count. A chart is solved when it is first drawn.
"""

import numpy as np

from tutor.coach import count_habits
from tutor.coach.count_habits import NO_PAIR
from tutor.coach.count_odds import ALL_COUNTS
from tutor.coach.hand_arrays import Array
from tutor.course.widgets import plots
from tutor.engine.calls import Call
from tutor.engine.rules import Rules, Score
from tutor.text.messages import Message, joined, tr
from tutor.ui.html import Node

SINGLES = [count for count, single in zip(ALL_COUNTS, NO_PAIR, strict=True) if single]
_OFTEN, _MOSTLY = 0.25, 0.6
_GOOD_COUNT = 26
COACH_NOTE = tr(
    "The coach weighs its cards too, so these are averages, without flor and against a good "
    "rival. A hint allows for a casual one, and may call with less."
)


def threshold(shares: Array) -> int:
    """The count from which it is done more often than not: the lowest such pair."""
    return next(
        c for c, share in zip(ALL_COUNTS, shares, strict=True) if c > SINGLES[-1] and share > 0.5
    )


def lies_among(shares: Array) -> list[int]:
    """The counts with no pair with which it is often done."""
    return [count for count, share in zip(SINGLES, shares, strict=False) if share >= _OFTEN]


def _who_calls(shares: Array) -> Message:
    if shares.min() > 0.5:
        return tr("It calls with any count at all.")
    if shares[ALL_COUNTS.index(_GOOD_COUNT) :].mean() < _MOSTLY:
        honest = tr("Even with a good count, it often keeps quiet.")
    else:
        honest = tr("It starts calling at about {count}.", count=threshold(shares))
    lies = lies_among(shares)
    return joined(honest, tr("It also lies, with {counts}.", counts=lies) if lies else None)


def describe_openings(rules: Rules, score: Score, seat: int) -> Message:
    """With which counts the coach opens the envido from this seat."""
    shares = count_habits.opens(rules, score, seat)
    faltas = count_habits.openings(rules, score, seat)[Call.FALTA_ENVIDO]
    gambles = np.dot(2 * faltas - shares, count_habits.dealt_shares()) > 0
    return joined(_who_calls(shares), tr("Its usual call here is the falta.") if gambles else None)


def habit_chart(shares: Array, title: Message | None = None) -> Node:
    """How often the coach does something with each count: by default, opens the envido."""
    title = title or tr("How often the coach opens the envido")
    bars = plots.by_count(shares, lies=SINGLES)
    return plots.plot(title, tr("Its count"), bars, stripes=tr("No pair"))
