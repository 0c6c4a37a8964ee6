"""Each rival's habit is literally true, at every size of table and under any house rules."""

from functools import cache
from itertools import pairwise
from random import Random

import pytest

from tutor.coach.bots import OPPONENTS
from tutor.coach.signalled import promised
from tutor.engine import DECK, Card, Hand, Rules
from tutor.engine.calls import ENVIDO_CALLS, TRUCO_CALLS
from tutor.own_bots.model.player import as_player
from tutor.own_bots.model.series import Matchup, SeriesScore

SIMPLE = [name for name in OPPONENTS if name != "coach"]


@cache
def positions():
    """Those of random play, which makes every call."""
    dice, views = Random(1), []
    for deal in range(500):
        rules = Rules(flor=deal % 4 == 0, falta=("match", "leader")[deal % 5 == 0])
        hand = Hand.deal(dice, rules, seats=(2, 4, 6)[deal % 3])
        if deal % 20 == 0:  # flor against flor is too rare to wait for
            suits = [[card for card in DECK if card[-1] == suit] for suit in "eo"]
            hand = Hand.from_cards([dice.sample(cards, 3) for cards in suits], rules)
        while (seat := hand.to_act) is not None:
            views.append(view := hand.signalled(seat))
            hand = hand.play(dice.choice([move for move in view.legal() if move != "mazo"]))
    return views


def decisions(name, when=lambda _view: True):
    dice = Random(2)
    made = [(view, OPPONENTS[name].move(view, dice)) for view in positions() if when(view)]
    assert len(made) > 100
    return made


def best_card(view):
    """Of its side's that it knows of: in hand, signalled, or lying in the open trick."""
    tricks, side = view.table.tricks, (view.seat, *view.partners)
    laid = [card for seat in side for card in tricks.played_by(seat)[len(tricks.done) :]]
    signalled = [card for seat in view.partners for card in promised(view, seat)]
    return max(card.strength for card in (*view.held, *laid, *signalled))


@pytest.mark.parametrize("name", SIMPLE)
def test_every_move_is_legal_and_none_folds(name):
    assert all(move in view.legal() and move != "mazo" for view, move in decisions(name))


def test_the_beginner_usually_spends_the_best_card_first_and_often_forgets_to_call():
    made = decisions("beginner", lambda view: len(view.held) == 3 and not view.pending)
    firsts = [move.strength == max(view.held).strength for view, move in made if move in view.held]
    forgot = [m != "envido" for v, m in made if v.count >= 28 and "envido" in v.legal()]
    assert sum(firsts) > 0.6 * len(firsts) and sum(forgot) > 0.2 * len(forgot)


def test_the_stubborn_one_never_refuses():
    made = decisions("stubborn", lambda view: view.pending)
    assert {"falta_envido", "vale_cuatro", "flor", "contraflor_al_resto"} <= {
        view.pending for view, _ in made
    }
    assert "no_quiero" not in {move for _, move in made}


def test_the_timid_one_accepts_only_with_30_or_a_three():
    made = decisions("timid", lambda view: view.pending)
    goes_on = [(view, move) for view, move in made if move != "no_quiero"]
    counts = [view.count for view, _ in goes_on if view.pending in ENVIDO_CALLS]
    cards = [best_card(v) for v, move in goes_on if v.pending in TRUCO_CALLS and move != "envido"]
    assert (min(counts), min(cards)) == (30, Card("3e").strength)


def test_the_club_player_never_lies():
    made = decisions("club")
    counts = [view.count for view, move in made if move in ENVIDO_CALLS]
    cards = [best_card(view) for view, move in made if move in TRUCO_CALLS]
    assert (min(counts), min(cards)) == (25, Card("2e").strength)


def test_the_liar_opens_every_bet_that_she_can():
    def opening(view):
        unopened = () if view.table.bets.chain else ("envido",)
        return next((call for call in (*unopened, "truco") if call in view.legal()), None)

    assert all(move == opening(view) for view, move in decisions("liar", opening))


@pytest.mark.parametrize(("weaker", "stronger"), [*pairwise(SIMPLE)])
def test_each_beats_the_one_before(weaker, stronger):
    matchup = Matchup(as_player(stronger), as_player(weaker), Rules(target=15))
    assert SeriesScore(matchup, [matchup.pair(n, n, n) for n in range(30)]).share > 0.5
