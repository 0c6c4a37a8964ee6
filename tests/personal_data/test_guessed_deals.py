"""A file that holds a guess at a rival's cards is not told whether the guess is right."""

import pytest

from tests.support.matches import begin_practice
from tests.support.multiplayer.seated import Venue, log_of, table_of
from tests.support.personal_data.files import DEVICE, file_of, rows_of, saved
from tests.support.reviewing import COACH, finish, play
from tutor.home.uncounted_hands import CatchingUp
from tutor.multiplayer.play.service.past_matches import past_matches
from tutor.personal_data.service.progress_files import load_file
from tutor.review.service.game_history import read_game_history
from tutor.review.service.retry_queue import RetryItem, learnt_mistakes, mark_learnt

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def judge_and_learn(learner):
    judging = CatchingUp(learner, COACH)
    finish(judging)
    ((name, played),) = judging.hands.items()
    mark_learnt(learner, RetryItem(name, 0))
    return name, played


@pytest.mark.parametrize("kind", ["trials", "tally", "learnt", "hand_over"])
def test_the_right_guess_is_loaded_and_saved_as_a_wrong_one_would_be(school, clock, kind):
    venue = Venue(school)
    players = venue.match()
    learner = players[log_of(players[0]).to_act].learner
    venue.step(players, lambda _: "mazo")
    players[0].leave(table_of(players[0]).id, forfeit=True)
    at_table, played = judge_and_learn(learner)

    clock.wait(1)
    forger = school.learner("forger")
    play(begin_practice(forger, played.hand.rewind(0)), "mazo")
    guess, _ = judge_and_learn(forger)
    rows = rows_of(saved(forger))
    (part,) = {row[0] for row in rows if row[1] == kind}
    forged, before = [row for row in rows if row[0] == part], rows_of(saved(learner))

    assert load_file(learner, file_of(forged), DEVICE).events == len(forged)
    assert sorted(map(str, rows_of(saved(learner)))) == sorted(map(str, before + forged))
    assert [*read_game_history(learner, past_matches(learner)).scorecards] == [at_table]
    assert bool(learnt_mistakes(learner, [guess])) == (kind == "learnt")
