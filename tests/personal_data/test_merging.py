"""A progress code or a slip keeps all that the device had done."""

import inspect

import pytest

from tests.support.multiplayer.seated import Venue, all_in, table_of
from tests.support.personal_data.files import HALF_DONE, opened, work
from tests.support.studying import play_round, right
from tutor.classroom.classes.service import slip_code
from tutor.engine import Rules
from tutor.learners import learner as preferences
from tutor.multiplayer.play.service.past_matches import past_matches
from tutor.multiplayer.tables.service.player_actions import PlayerActions
from tutor.multiplayer.tables.service.storage import read_table
from tutor.personal_data.service.merging import has_work, join_with_work
from tutor.personal_data.service.progress_codes import issue_code, redeem_code
from tutor.review.service.game_history import read_game_history
from tutor.store.models import metadata
from tutor.study.service.study_rounds import FinalExam
from tutor.text.messages import RefusedError
from tutor.ui.component import SavedComponent
from tutor.widgets.explorers import named_explorers

sqlite_only = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def games_of(learner):
    return read_game_history(learner, past_matches(learner)).games


def bring(school, guest="phone", owner="laptop"):
    assert redeem_code(school, issue_code(school, owner, "request"), guest) == owner


def test_every_column_that_names_a_learner_is_brought_or_has_a_reason_not_to_be():
    brought = {"events.learner_id", "chairs.player_id", "matches.host_id", "chips.player_id"}
    brought |= {"players.id"}
    passing = {
        "chairs.invited_id",
        "presence.player_id",
        "summaries.learner_id",
        "unpaid.learner_id",
    }
    in_a_class = {"students.id", "sign_ins.student_id", "attempts.student_id"}
    in_a_class |= {"adjustments.student_id", "entrants.player_id"}
    found = {
        str(key.parent)
        for table in metadata.tables.values()
        for key in table.foreign_keys
        if key.column.table.name in ("learners", "players", "students")
    }
    assert found == brought | passing | in_a_class, "decide in merging.py what becomes of it"


def concrete(kind):
    for below in kind.__subclasses__():
        is_base = getattr(below, "__parameters__", ()) or below.__name__.startswith("_")
        if not is_base:
            yield below
        yield from concrete(below)


def test_every_widget_that_stores_a_guests_work_is_tried_below():
    assert dict(named_explorers())  # which imports them
    names = {kind.__name__ for kind in concrete(SavedComponent)}
    names -= {"ChosenRivalMatch", "RemainingQuestions"}  # never stored; part of an assignment
    names -= {"Drill"}  # what the two drills share
    assert {name for name in names if not name.startswith("Assigned")} == set(HALF_DONE)


@sqlite_only
@pytest.mark.parametrize(
    ("name", "ahead", "behind"),
    [*((name, "phone", "laptop") for name in HALF_DONE), ("Exam", "laptop", "phone")],
)
def test_the_place_that_is_further_along_is_kept_whichever_device_has_it(
    school, clock, name, ahead, behind
):
    make, presses = HALF_DONE[name]
    if name == "Daily":  # something must be due
        for device in (ahead, behind):
            work(opened(school, device, HALF_DONE["EndlessDrill"][0]), ["answer=7"])
        clock.wait(3 * 24 * 60)
    work(opened(school, ahead, make), presses.split())
    far = opened(school, ahead, make)
    clock.wait(0.5)  # within a rush's minute
    work(opened(school, behind, make), presses.split()[:-1])
    bring(school)
    assert type(far.root).__name__ == name
    kept = opened(school, "laptop", make)
    assert kept.root.journal.entries == far.root.journal.entries and kept.text == far.text


def test_an_exam_goes_on_at_question_13_though_the_other_device_has_finished_one(school, clock):
    def exam(name):
        found = FinalExam(school.learner(name))
        found.load(Rules())
        return found

    phone, laptop = exam("phone"), exam("laptop")
    phone.begin()
    for question in phone.questions[:12]:
        phone.answer(right(question))
    clock.wait(1)
    laptop.begin()
    play_round(laptop)
    bring(school)
    assert (exam("laptop").index, exam("laptop").questions) == (12, phone.questions)
    play_round(exam("laptop"))
    bring(school)
    assert exam("laptop").outcome["right"] == 30


def test_house_rules_are_joined_rule_by_rule_and_only_once(school):
    phone, laptop = school.learner("phone"), school.learner("laptop")
    assert not has_work(phone)
    phone.set_house_rules(Rules(target=15, flor=True))
    laptop.set_house_rules(Rules(target=24, falta="leader"))
    assert has_work(phone)
    bring(school)
    assert laptop.house_rules() == Rules(target=15, flor=True, falta="leader")
    laptop.change_house_rules({"flor": False})
    bring(school)
    assert not laptop.house_rules().flor


@sqlite_only
def test_every_preference_is_the_one_of_this_device(school, clock):
    choices = {
        preferences.set_tutor_mode: (preferences.in_tutor_mode, False, True),
        preferences.set_table_size: (preferences.table_size, 4, 6),
        preferences.set_muted: (preferences.has_muted, True, False),
    }
    functions = inspect.getmembers(preferences, inspect.isfunction)
    assert set(choices) == {function for name, function in functions if name.startswith("set_")}
    for choose, (read, here, there) in choices.items():
        choose(school.learner("phone"), here)
        clock.wait(1)
        choose(school.learner("laptop"), there)
        bring(school)
        assert read(school.learner("laptop")) == here


@pytest.fixture
def venue(school, clock):
    opened = Venue(school)
    opened.set(chips=True)
    return opened


def beat(venue, winner, loser, stake=6_000):
    venue.match([winner, loser], stake=stake)
    table = table_of(loser).id
    loser.leave(table, forfeit=True)
    for player in (winner, loser):
        player.leave(table)


def chips(school, name):
    return PlayerActions(school.learner(name)).purse().chips


def test_matches_chips_and_the_nickname_come_along_once_the_match_has_ended(school, venue):
    phone, rival = venue.match([venue.enter("phone"), venue.enter()], stake=6_000)
    with pytest.raises(RefusedError, match="in a match"):
        bring(school)
    venue.finish([phone, rival], all_in)
    name, purse = phone.whereabouts()[0].name, chips(school, "phone")
    assert has_work(phone.learner) and purse != 30_000
    (game,) = games_of(phone.learner)
    for _ in range(2):
        bring(school)
        laptop = PlayerActions(school.learner("laptop"))
        assert [one.hands for one in games_of(laptop.learner)] == [game.hands]
        assert (laptop.whereabouts()[0].name, chips(school, "laptop")) == (name, purse)
    assert table_of(phone) is None and chips(school, "phone") == 30_000


def test_chips_won_from_oneself_cancel_out_and_two_losses_leave_no_debt(school, venue):
    phone, laptop, tablet, rival = map(venue.enter, ("phone", "laptop", "tablet", "rival"))
    beat(venue, phone, laptop)
    bring(school)
    assert chips(school, "laptop") == 30_000
    beat(venue, rival, laptop, 30_000)
    beat(venue, rival, tablet, 30_000)
    bring(school, "tablet")
    assert (chips(school, "laptop"), chips(school, "rival")) == (0, 90_000)


@sqlite_only
def test_a_student_keeps_their_matches_as_a_guest_but_no_chips_and_is_not_named(group, venue):
    school, ana = group.school, group.students[0]
    venue.set(group.room.id, chips=True)
    table = venue.finish(venue.match([venue.enter("phone"), venue.enter()], stake=6_000), all_in)
    assert join_with_work(school, slip_code(group.room, ana), False, "phone")
    assert len(games_of(school.learner(ana.id))) == 1 and chips(school, ana.id) == 30_000
    with school.database.reading() as session:
        assert "Ana" not in [person.name for person in read_table(session, table.id).people]
