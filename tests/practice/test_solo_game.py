from random import Random

import pytest

from tests.support.matches import COACH, solo
from tests.support.playing import played
from tutor.classroom.assignments.model.deals import Deal
from tutor.engine import Hand
from tutor.engine.events import Said
from tutor.match.model.events import OwnCount, Play, SayCount, TakeBack


def test_taking_back_undoes_the_bots_reply_too_and_the_reply_stays_the_same():
    game = solo(Hand.deal(Random(0)), seed="seed")
    start, replies = game.log.current.match, set()
    for _ in range(5):
        game = game.after(Play(game.offered()[0]))
        game = game.after(Play(game.bot_action()))
        replies.add(game.log.hand.actions)
        game = game.after(TakeBack())
        assert game.log.current.match == start
    assert len(replies) == 1
    with pytest.raises(ValueError, match="not possible"):
        game = game.after(TakeBack())


@pytest.mark.parametrize(
    ("seat", "words", "mistake"),
    [
        (0, "33", None),
        (0, "son_buenas", "conceded"),
        (0, "13", "forgot_twenty"),
        (1, "son_buenas", None),
        (1, "29", "said_losing_count"),
    ],
)
def test_saying_ones_own_count(seat, words, mistake):
    game = solo(played("falta_envido"), seat)
    game = game.after(OwnCount(True))
    game = game.after(Play("quiero"))
    heard = [event for event in game.sight.view.table.log if isinstance(event, Said)]
    assert heard == [Said(0, 33)][:seat]
    assert (game.sight.score, game.offered(), game.log.hand_over, game.sight.view.shown) == (
        (0, 0),
        (),
        False,
        (),
    )
    game = game.after(SayCount(words))
    assert (game.sight.announcement.mistake and game.sight.announcement.mistake.name) == mistake
    assert game.sight.score[seat] == 30  # a slip is corrected, never punished


def test_the_bot_never_folds_an_assigned_deal_before_the_student_has_moved():
    hand = played("", ("4c 5o 10b", "3e 2b 1c"))
    assert max(COACH.advise(hand.view(0)).options, key=lambda o: o.value).action == "mazo"
    assert "mazo" not in {
        Deal(hand, 1, str(n), 1).game(COACH).log.hand.actions[0] for n in range(20)
    }
