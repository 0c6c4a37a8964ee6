"""The coach that advises from exact odds and rules of thumb."""

from dataclasses import replace

from tutor.coach.advice import Advice, Option
from tutor.coach.card_play import rank_cards
from tutor.coach.envido_calls import answer_contest, open_envido
from tutor.coach.odds import Odds
from tutor.coach.truco_calls import answer_truco, call_truco
from tutor.engine.calls import Action, Call
from tutor.engine.view import View
from tutor.text.messages import tr


class RuleOfThumb:
    def advise(self, view: View) -> Advice:
        legal, bets, odds = view.legal(), view.table.bets, Odds(view)
        if not legal:
            raise ValueError("it is not this seat's turn")
        rest: list[Option] = []
        if bets.contest:
            wishes = [answer_contest(odds)]
        elif bets.truco:
            wishes = [*filter(None, [open_envido(odds)]), answer_truco(odds)]
        else:
            card, *rest = rank_cards(odds)
            calls = filter(None, [open_envido(odds), call_truco(odds)])
            wishes = [*calls, replace(card, frequency=1.0)]
        options = [*_mix(wishes), *rest]
        named = {option.action for option in options}
        options += [_passed_over(action) for action in legal if action not in named]
        return Advice("estimated", tuple(options))


def _mix(wishes: list[Option]) -> list[Option]:
    """Give each wish its share of whatever the earlier ones left, and put the likeliest first."""
    left, mixed = 1.0, []
    for wish in wishes:
        mixed.append(replace(wish, frequency=left * wish.frequency))
        left *= 1 - wish.frequency
    return sorted(mixed, key=lambda option: -option.frequency)


def _passed_over(action: Action) -> Option:
    if action is Call.MAZO:
        return Option(action, tr("Folding gives the hand away; playing on never costs more."))
    return Option(action, tr("It is allowed, but the coach would not choose it here."))
