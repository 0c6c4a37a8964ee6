"""Terms whose mean is zero, which take most of the noise out of a sampled best response.

Each is what the responder's hand is worth after a step, less what it was worth before, in one
solved game and against the bot's exact range. All are in chance of winning the match.
"""

import numpy as np

from tutor.coach.hand_arrays import index_of, levels_of
from tutor.coach.heads_up import card_plans
from tutor.coach.heads_up.card_game import truco_state
from tutor.coach.heads_up.count_game import GRADES, PASS
from tutor.coach.heads_up.plan import COACH
from tutor.coach.heads_up.rival_hands import Rivals
from tutor.coach.heads_up.stages import numbers
from tutor.engine.calls import Call
from tutor.engine.cards import Card

TRICKS_WORTH = 2.6  # points, between taking them face up and not


def _own(rivals: Rivals, manos):
    return 1 - manos if rivals.view.seat else manos


def _worth(rivals: Rivals, plan, chances) -> float:
    seat = rivals.view.seat
    by_row = plan.worth(seat, index_of(rivals.view.dealt), chances, COACH)
    if plan.node.turn.seat != seat:
        return by_row[plan.node.came_by[seat]]
    held = np.sort(levels_of(rivals.view.held))
    twins = {place for place in range(1, len(held)) if held[place] == held[place - 1]}
    return max(by_row[row] for step, row in plan.node.rows.items() if step not in twins)


def _given(chances, likelihood):
    return chances * likelihood / (chances @ likelihood)


def _second_trick(rivals: Rivals, card: Card, chances) -> float:
    """As the table has it, once pie has replied with that card."""
    view, reading = rivals.view, rivals.reading
    sign = np.sign(card.strength - view.table.tricks.current[0].strength)
    mine = numbers(levels_of(view.held)[None])[0]
    theirs = numbers(card_plans.held_levels(levels_of((card,))))
    ends = np.tensordot(
        chances, reading.cards.game.later[sign + 1, truco_state(view.table.bets), mine, theirs], 1
    )
    payoffs = reading.equity.payoffs(reading.lacks)
    return max((ends * payoffs[:, 1:]).sum() / ends.sum(), payoffs[1, view.table.bets.stake])


def _cards(rivals: Rivals, action, chances) -> float:
    reading, table = rivals.reading, rivals.view.table
    plan, bot = reading.cards, 1 - rivals.view.seat
    given = _given(
        chances, card_plans.chances_of(plan, action, reading.held).coach * _holding(reading, action)
    )
    after = (
        table.after_card(bot, action)
        if isinstance(action, Card)
        else table.after_call(bot, action, int)
    )
    if after.to_act is None:
        worth = _own(rivals, reading.equity.after(after.lacks(0), after.lacks(1)))
    elif len(after.tricks.done) > len(table.tricks.done) == 0:
        worth = _second_trick(rivals, action, given)
    else:
        played = levels_of(table.tricks.played_by(bot))
        worth = _worth(rivals, card_plans.advanced(plan, action, played), given)
    return worth - _worth(rivals, plan, chances)


def _holding(reading, action):
    return (reading.held == action.strength - 1).any(axis=1) if isinstance(action, Card) else 1


def _ended(rivals: Rivals, step, chances) -> float:
    """The envido, as its own game pays it."""
    plan, hand, seat = rivals.reading.counts, index_of(rivals.view.dealt), rivals.view.seat
    grades = [plan.types[s, hand if s == seat else slice(None)] % GRADES for s in (0, 1)]
    by_better = [
        rivals.reading.equity.by_grades(plan.game.lacks(plan.node, step, b)) for b in (0, 1)
    ]
    better = np.where(rivals.count_beaten, seat, 1 - seat)
    return _own(rivals, chances @ np.array(by_better)[better, *grades])


def _counts(rivals: Rivals, step, said) -> float:
    plan, chances = rivals.reading.counts, rivals.chances
    if plan.node.turn.seat == rivals.view.seat:
        return _ended(rivals, step, said) - _ended(rivals, step, chances)
    given = _given(chances, plan.chances(step).coach)
    if step in plan.node.children:
        worth = _worth(rivals, plan.after(step), given)
    else:
        worth = _ended(rivals, step, said if step is Call.QUIERO else given)
    return worth - _worth(rivals, plan, chances)


def luck(before: Rivals, action, after) -> float:
    """How much better this step went than was to be expected. `after` is the bot's range then."""
    reading, chances, lucky = before.reading, before.chances, 0.0
    own, in_contest = reading.table.to_act == before.view.seat, reading.in_contest(action)
    if own and not (in_contest and action is Call.QUIERO):
        return 0.0  # nothing was left to chance
    if reading.contest_is_live:
        lucky += _counts(before, action if in_contest else PASS, after)
    if in_contest and action is Call.QUIERO:  # a count also tells of the cards
        heard = chances if own else _given(chances, reading.likelihood(action)[COACH])
        tricks = (
            max(before.tricks_taken, key=chances.dot)
            if before.view.table.tricks.due == before.view.seat
            else before.tricks_taken.all(axis=0)
        )
        lucky += TRICKS_WORTH * reading.equity.point(reading.lacks) * (after - heard) @ tricks
    if not in_contest:
        passed = (
            reading.counts.chances(PASS).coach if reading.contest_is_live else np.ones(len(chances))
        )
        lucky += _cards(before, action, _given(chances, passed))
    return lucky
