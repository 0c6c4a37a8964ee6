"""The heads-up coach's findings about one decision, and the way that it plays itself."""

from dataclasses import replace
from functools import lru_cache

from tutor.coach.advice import Analysis, ByAction
from tutor.coach.hand_arrays import index_of
from tutor.coach.heads_up.move_values import Valuer
from tutor.coach.heads_up.plan import COACH
from tutor.coach.heads_up.ranges import DEEP, ROUGH, USUAL, HandReading, read
from tutor.coach.heads_up.rival_hands import Rivals
from tutor.engine.calls import ENVIDO_CALLS, FLOR_CALLS, TRUCO_CALLS, Action, Call
from tutor.engine.view import View
from tutor.text.house_rules import coach_covers

# How far a solve of the envido can be out: in points, and in how often a falta is accepted.
_COUNTS_NOISE, _FALTA_NOISE, _USUAL_POINT = 0.04, 0.012, 0.04
# And the shipped account of what follows the first trick, in points: before a count, and after.
_SHIPPED_NOISE = 0.05, 0.15


def bot_mix(view: View) -> dict[Action, float]:
    """How often the strongest bot makes each move. It takes its rival for a good player."""
    return _mix(view, read(view.table))


def _mix(view: View, reading: HandReading) -> dict[Action, float]:
    hand = index_of(view.dealt)
    return {
        action: 0.0 if action is Call.MAZO else float(reading.likelihood(action)[COACH, hand])
        for action in view.legal()
    }


def _refusal(rivals: Rivals, reading: HandReading, bet: Call) -> float:
    """Of a truco, leaving aside an envido that could come first."""
    plan = reading.counts if reading.in_contest(bet) else reading.cards
    return min(float(rivals.chances @ plan.after(bet).chances(Call.NO_QUIERO).person), 1.0)


def _margin(reading: HandReading, values: ByAction, point: float) -> float:
    """How much of the best move's lead could be noise. From the second trick, values are exact."""
    table, rival = reading.table, 1 - (reading.table.to_act or 0)
    if not reading.contest_is_live:
        return 0 if table.tricks.done else _SHIPPED_NOISE[reading.announced] * point
    best = max((action for action in values if action is not Call.MAZO), key=values.__getitem__)
    for_all = best in (Call.FALTA_ENVIDO, Call.CONTRAFLOR_AL_RESTO)
    risked = for_all * min(table.setup.falta(rival), table.lacks(rival))
    return max(_COUNTS_NOISE, _FALTA_NOISE * risked) * min(point, _USUAL_POINT)


@lru_cache(maxsize=64)
def analyse_heads_up(view: View, deep: bool) -> Analysis:
    """The numbers for a heads-up decision, solved afresh for how the rival has played."""
    found = findings(view, read(view.table, ROUGH).of_people(DEEP if deep else USUAL))
    if not deep:
        return found
    # What is right against a good rival must not be called a mistake.
    mix = {move: (found.frequencies[move] + share) / 2 for move, share in bot_mix(view).items()}
    return replace(found, frequencies=mix)


def findings(view: View, reading: HandReading) -> Analysis:
    """The numbers for one seat's cards. A reading is solved once, and serves for any cards."""
    rivals, card_wins = Rivals(view, reading), {}
    counts, tricks = rivals.count_beaten, rivals.tricks_taken
    if view.table.tricks.due == view.seat:
        card_wins = dict(zip(view.held, map(rivals.chance, tricks), strict=True))
    best = max(tricks, key=rivals.chance) if card_wins else rivals.tricks_taken_somehow
    bets = [bet for bet in (*ENVIDO_CALLS, *FLOR_CALLS, *TRUCO_CALLS) if bet in view.legal()]
    point = reading.equity.point(reading.lacks)
    values = Valuer(view, reading, rivals.chances).values()
    margin = _margin(reading, values, point)
    solved = coach_covers(view.rules) and not view.table.setup.duel
    return Analysis(
        basis="solved" if solved else "estimated",
        values=values,
        frequencies=_mix(view, reading),
        point=point,
        holds=rivals.holds,
        count_wins=rivals.chance(counts),
        card_wins=card_wins,
        hand_wins=rivals.chance(best),
        refusals={bet: _refusal(rivals, reading, bet) for bet in bets},
        margins=dict.fromkeys(view.legal(), margin),
        count_shift=rivals.shift(counts),
        hand_shift=rivals.shift(best),
        tricks=rivals.chance(rivals.tricks_taken_somehow),
    )
