"""Migration 0005 gives each review of a table hand the name that the pages look for."""

from dataclasses import replace
from random import Random

import pytest
from sqlalchemy import select, text

from tests.support.dumps import every_row, load_dump, restore, run_script
from tests.support.multiplayer.seated import Venue
from tests.support.personal_data.files import rows_of, saved
from tests.support.reviewing import COACH, REFUSED, finish, practise
from tutor.engine import Rules
from tutor.home.uncounted_hands import CatchingUp
from tutor.learners.journal import Journal
from tutor.learners.school import School
from tutor.match.model.events import MATCHES, Play
from tutor.multiplayer.play.service.past_matches import past_matches
from tutor.practice.service import SavedMatch
from tutor.review.model.judged_hand import review_of
from tutor.review.service.counted_hands import Counting
from tutor.review.service.game_history import ENTERED_HANDS, SavedEntry, latest_games
from tutor.review.service.retry_queue import RetryItem, mark_learnt
from tutor.review.service.stored_reviews import review_name
from tutor.store.location import locate
from tutor.store.models import EventRow

OVERBID = "review/9cd7c497ff614a75cd25"  # Ana's second hand, in 0003-reviews
IN_PLACE = "review/table/7ed4d57b1e2feb89/0/1"
PRACTICE = "review/22114c10781e277dfeb0"


def keep_unjudged(learner, name, played):
    """As if the clock had made every move: only the names matter here, and the coach is slow."""
    late = played._replace(timeouts=frozenset(played.turns))
    Counting(learner, COACH, {name: late}).keep(name, review_of(late, []))
    mark_learnt(learner, RetryItem(name, 0))


def upgraded_again(school, url):
    with school.database.connecting(writing=True) as store:
        store.execute(text("UPDATE alembic_version SET version_num = '0004'"))
    School(locate(database=url)).database.close()


def stored(school, learner, kind):
    with school.database.reading() as session:
        query = select(EventRow.activity, EventRow.data).filter_by(learner_id=learner, kind=kind)
        return session.execute(query.order_by(EventRow.position)).all()


@pytest.mark.slow
@pytest.mark.parametrize(("seats", "games"), [(2, 3), (4, 1), (6, 1)])
def test_every_chair_s_hands_get_their_places(school, clock, database_url, seats, games):
    venue, rng = Venue(school), Random(0)
    players = venue.match(seats=seats, games=games, rules=Rules(target=15))
    venue.finish(players, lambda view: rng.choice([m for m in view.legal() if m != "falta_envido"]))
    learners = [player.learner for player in players]
    hands = [next(past_matches(learner)).hands for learner in learners]
    assert any(len(one.hand.dealt) < seats for one in hands[0].values()) == (seats == 6)
    for learner, own in zip(learners, hands, strict=True):
        for played in own.values():
            keep_unjudged(learner, review_name(played._replace(place="")), played)
    upgraded_again(school, database_url)
    for learner, own in zip(learners, hands, strict=True):
        assert {name for name, _ in stored(school, learner.id, "tally")} == {*own}
        assert {name for name, _ in stored(school, learner.id, "trials")} == {
            f"{name}/trials" for name in own
        }
        assert [data["hand"] for _, data in stored(school, learner.id, "learnt")] == [*own]


def test_practice_its_duels_and_a_hand_that_was_set_up_keep_their_names(
    school, clock, database_url
):
    practise(ana := school.learner("ana"), REFUSED)
    finish(CatchingUp(ana, COACH))
    six = SavedMatch(Journal(ana, MATCHES[6]), COACH, 6)
    six.load(Rules())
    while not any(len(one.hand.dealt) == 2 for one in six.game.log.played(0)):
        six.apply(*(six.game.dealing() if six.game.log.hand_over else [Play("mazo")]))
    entry = SavedEntry(Journal(ana, ENTERED_HANDS))
    entry.load(Rules())
    entry.tell(replace(entry.entered, cards=six.game.log.hand.dealt[0]).then("mazo"))
    games = [game for game in latest_games(ana, []) if game.set_up or game.seats == 6]
    assert len(games) == 2
    for game in games:
        for name, hand in game.hands.items():
            keep_unjudged(ana, name, hand)
    before = every_row(school.database, [EventRow.__table__])
    upgraded_again(school, database_url)
    assert every_row(school.database, [EventRow.__table__]) == before


def test_a_review_whose_chair_went_to_someone_else_is_still_kept_out_of_files(tmp_path):
    school = restore(
        tmp_path, "0003-reviews", {"7ed4d57b1e2feb89',0,'ana'": "7ed4d57b1e2feb89',0,NULL"}
    )
    assert IN_PLACE in dict(stored(school, "ana", "tally"))
    assert not next(past_matches(school.learner("ana")), None)
    rows = rows_of(saved(school.learner("ana")))
    assert [name for name, kind, *_ in rows if kind == "tally"] == [PRACTICE]


@pytest.mark.parametrize("kind", ["deal", "play"])
def test_the_reviews_of_a_damaged_match_are_kept_but_stay_out_of_files(tmp_path, kind):
    damage = f"UPDATE match_events SET data = '[' WHERE kind = '{kind}'"
    run_script(load_dump(tmp_path, "0003-reviews"), damage)
    school = School(locate(tmp_path))
    rows = rows_of(saved(school.learner("ana")))
    assert [row[0] for row in rows if row[1] == "tally"] == [PRACTICE]
    assert OVERBID not in str(rows) and len(stored(school, "ana", "tally")) == 3


def test_a_hand_that_was_judged_under_two_names_keeps_its_first_verdict(tmp_path):
    again = f"""
        INSERT INTO events SELECT learner_id, 'review/{"0" * 20}', position, kind,
            replace(data, '0.2746', '0.9'), '2028-01-01 00:00:00.000000'
        FROM events WHERE activity = '{OVERBID}'"""
    run_script(load_dump(tmp_path, "0003-reviews"), again)
    tallies = dict(stored(School(locate(tmp_path)), "ana", "tally"))
    assert len(tallies) == 3 and round(tallies[IN_PLACE]["earned"], 4) == 0.2746


def test_a_damaged_row_does_not_stop_the_upgrade(tmp_path):
    damage = f"""
        UPDATE events SET data = '[' WHERE activity = '{PRACTICE}' OR learner_id = 'beto'"""
    run_script(load_dump(tmp_path, "0003-reviews"), damage)
    with School(locate(tmp_path)).database.reading() as session:
        assert {IN_PLACE, PRACTICE} <= set(session.scalars(select(EventRow.activity)))
