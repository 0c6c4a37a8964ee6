from random import Random

import pytest

from tests.support.playing import played
from tutor.classroom.assignments.model.content import Deal
from tutor.coach.adviser import SolvedCoach
from tutor.engine import Match
from tutor.engine.events import Said
from tutor.match.model.game import Game, GameEvent

COACH = SolvedCoach()


def step(game, choose):
    if game.owes_count:
        game.apply(GameEvent("say", "27"))
    elif game.bot_to_move:
        game.play_bot()
    else:
        game.apply(GameEvent("play", choose(game.offered())))


def test_taking_back_undoes_the_bots_reply_too_and_the_reply_stays_the_same():
    game = Game(Match.start(Random(0)), "seed", COACH)
    start, replies = game.match, set()
    for _ in range(5):
        game.apply(GameEvent("play", game.offered()[0]))
        game.play_bot()
        replies.add(game.match.hand.actions)
        game.apply(GameEvent("take_back"))
        assert game.match == start
    assert len(replies) == 1
    with pytest.raises(ValueError, match="not possible"):
        game.apply(GameEvent("take_back"))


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
    game = Game(Match((played("falta_envido"),)), "seed", COACH, seat)
    game.apply(GameEvent("own_count", "on"))
    game.apply(GameEvent("play", "quiero"))
    heard = [event for event in game.view().table.log if isinstance(event, Said)]
    assert heard == [Said(0, 33)][:seat]
    assert (game.score, game.offered(), game.hand_over, game.view().shown) == (
        (0, 0),
        (),
        False,
        (),
    )
    game.apply(GameEvent("say", words))
    assert (game.announcement.mistake and game.announcement.mistake.name) == mistake
    assert game.score[seat] == 30  # a slip is corrected, never punished


def test_the_bot_never_folds_an_assigned_deal_before_the_student_has_moved():
    hand = played("", ("4c 5o 10b", "3e 2b 1c"))
    assert max(COACH.advise(hand.view(0)).options, key=lambda o: o.value).action == "mazo"
    assert "mazo" not in {Deal(hand, 1, str(n), 1).game(COACH).bot_action() for n in range(20)}
