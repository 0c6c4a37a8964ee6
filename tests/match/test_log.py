"""The log of a match: what it refuses, what it hides, and how it is stored."""

import json
from random import Random

import pytest

from tests.support.dumps import restore
from tests.support.matches import COACH, solo
from tests.support.playing import played
from tutor.engine import Rules
from tutor.engine.signs import Sign
from tutor.learners.journal import Journal
from tutor.match.model import events
from tutor.match.model.events import NewDeal, Play, Start, format_event, parse_event
from tutor.match.model.log import MatchLog
from tutor.practice.service import SavedMatch
from tutor.review.service.stored_reviews import review_name

AT_A_TABLE = MatchLog.open(Start(Rules(), 4)).after(
    NewDeal(1, ("1e 4c 5c", "6b 7c 10o", "3o 4b 5b", "6o 7b 11c")),
    Play("1e"),
    events.Signal(0, (Sign.TWO,)),
)


@pytest.mark.parametrize(
    "event",
    [
        events.TakeBack(),
        events.Replay(),
        events.OwnCount(True),
        events.Hint(1, 1),
        events.Signal(0, (Sign.THREE,)),
        Start(Rules(), 2),
    ],
)
def test_between_people_nothing_is_taken_back_or_done_twice_or_out_of_turn(event):
    with pytest.raises(ValueError, match="not possible"):
        AT_A_TABLE.after(event)


def test_the_result_of_an_envido_stays_out_of_sight_until_the_learner_has_said_their_count():
    game = solo(played("falta_envido"), 1).after(events.OwnCount(True), Play("quiero"))
    assert game.sight.standing == solo(played("")).sight.standing
    assert not (game.sight.over or game.log.played(1))
    said = game.after(events.SayCount("son_buenas"))
    assert said.sight.over and said.sight.standing.winner == 0 and len(said.log.played(1)) == 1


def test_a_deal_shows_each_chair_its_own_cards_even_when_it_sits_out_the_first_duel():
    log = MatchLog.open(Start(Rules(), 6, score=(5, 0)))
    log = log.after(*log.dealing(Random(0), ()), Play("mazo"))
    (deal,) = log.dealing(Random(1), range(6))
    for chair in range(6):
        seen = [cards for cards in deal.seen_from(chair).hands if cards != "? ? ?"]
        assert seen == [" ".join(log.after(deal).sight(chair).cards)]


def test_a_match_of_six_that_the_release_stored_goes_on_as_it_would_have(tmp_path):
    """The dump has every kind of event against bots. The values are what the release gave."""
    match = SavedMatch(Journal(restore(tmp_path, "0003-six").learner("ana"), "practice/6"), COACH)
    match.load(Rules())
    game, sight = match.game, match.game.sight
    assert (sight.hand, sight.score, sight.view.held) == (7, (6, 6), ("7b", "12c"))
    assert sight.view.signs[::2] == (("nothing",), ("two", "seven_oros"), ("two", "false_ace"))
    assert (game.log.opponent, game.bot_action()) == ("club", "envido")
    assert [review_name(hand) for hand in game.log.played(0)] == [
        "review/228e1100543f26e13d96",
        "review/207fbde53123c1a13299",
        "review/16981f4aba51485a065a",
        "review/2d9a3054ba11199c3163",
    ]
    coming = "6e 10b 1c/7o 11o 12o/7c 4b 12e/1e 4e 3o/2b 6b 7b/4c 10c 12c"
    assert game.after(Play("mazo")).dealing()[0] == NewDeal(5, tuple(coming.split("/")))
    stored = [list(entry) for entry in match.journal.entries]
    assert json.loads(json.dumps([format_event(parse_event(*each)) for each in stored])) == stored
