"""The coach: the solver's findings about a view, and advice made of them."""

from functools import lru_cache

from tutor.coach import chances
from tutor.coach.advice import Advice
from tutor.coach.analysis import NOISE, POOR, Analysis
from tutor.coach.equity import FOLDS_FROM
from tutor.coach.mixing import played_mix, strategy_mix
from tutor.coach.reading import FIRST_TRICK, read
from tutor.coach.reasons import explain
from tutor.coach.solver.card_game import FAR
from tutor.coach.teams.estimating import DEEP, USUAL, estimate
from tutor.coach.tempering import cautious, orthodox, rounded, sober, thrifty
from tutor.coach.valuing import Valuer
from tutor.engine.view import View

_EXPLAINED = 0.5  # of the rival's range; with less, they did what the strategy hardly ever does


def _is_solved(valuer: Valuer) -> bool:
    reading = valuer.reading
    setup = reading.table.setup
    if setup.rules.flor or setup.duel or reading.overbid or valuer.trust < _EXPLAINED:
        return False
    if len(reading.played) >= FIRST_TRICK or reading.table.bets.contest:
        return True
    # The first trick's tables know neither a count nor that a raise would end the match.
    return not reading.announced and not any(FAR <= lack < FOLDS_FROM for lack in reading.lacks)


@lru_cache(maxsize=64)
def _analyse(view: View, deep: bool) -> Analysis:
    reading = read(view.table, deep)
    valuer = Valuer(view, reading, reading.fits[1 - view.seat])
    point = reading.equity.point(reading.lacks)
    count_wins, (card_wins, hand_wins) = chances.count_wins(valuer), chances.face_up(valuer)
    known = bool({count_wins, hand_wins, *card_wins.values()} & {0, 1})
    wins = {a: count_wins if reading.in_contest(a) else hand_wins for a in view.legal()}
    mix, refusals = strategy_mix(valuer), chances.refusals(valuer)
    values = sober(rounded(valuer.values(), known), mix, wins, refusals)
    frequencies = played_mix(valuer, mix, values, wins, refusals)
    if valuer.trust < _EXPLAINED:
        values = cautious(values, frequencies)
    values = orthodox(view, values, frequencies, count_wins)
    solved = _is_solved(valuer)
    return Analysis(
        basis="solved" if solved else "estimated",
        values=rounded(thrifty(view, values, point * (NOISE if solved else POOR)), known),
        frequencies=frequencies,
        point=point,
        holds=chances.holds(valuer),
        count_wins=count_wins,
        card_wins=card_wins,
        hand_wins=hand_wins,
        refusals=refusals,
    )


def analyse(view: View, deep: bool = False) -> Analysis:
    if not view.legal():
        raise ValueError("it is not this seat's turn")
    if view.partners:
        return estimate(view, DEEP if deep else USUAL)
    return _analyse(view, deep and bool(view.table.tricks.done))


class SolvedCoach:
    """Heads-up it reads the solution, and at a table of teams it estimates."""

    def advise(self, view: View, deep: bool = False) -> Advice:
        return explain(view, analyse(view, deep))
