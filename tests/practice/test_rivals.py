"""Who a learner plays next, for how long, and whom they have beaten."""

from dataclasses import replace

import pytest

from tests.support.app.clients import Visitor
from tests.support.asynchronous import synchronous
from tests.support.driving import Driver, this_learner
from tests.support.matches import begin_practice
from tutor.coach.bots import OPPONENTS
from tutor.engine import Hand, Rules
from tutor.home.record import read_record
from tutor.home.up_next import Task, UpNext, up_next
from tutor.learners.journal import Journal
from tutor.learners.learner import set_table_size, set_tutor_mode, table_size
from tutor.match.model.events import ChooseOpponent, Play
from tutor.match.model.log import parse_log
from tutor.personal_data.service.merging import bring_work, has_work
from tutor.practice.model import RivalProgress
from tutor.practice.service import match_under_way, rival_progress, take_on
from tutor.text.messages import say
from tutor.widgets import Tutor

pytestmark = pytest.mark.usefixtures("own_data")

SURE, HOPELESS = "1e 1b 7o", "4c 5o 6b"


def practice(**options):
    return Driver(Tutor("en", **options).practice())


def terms(table):
    log = table.root.game.log
    return log.opponent, log.start.rules.target, log.start.seats


def last_hand(rival, hands=(SURE, HOPELESS)):
    set_tutor_mode(this_learner(), False)
    hand = Hand.from_cards(hands, Rules(target=15), (14, 14))
    begin_practice(this_learner(), hand, ChooseOpponent(rival), seed="dice")
    return practice()


def finish(table):
    while not table.root.sight.over:
        if table.controls("bot"):
            table.press("bot")
        else:
            view = table.root.sight.view
            table.press("play", "quiero" if view.pending else max(view.held))
    return table


def beaten():
    return rival_progress(this_learner()).beaten


def test_a_newcomer_gets_a_short_match_against_the_first_and_nothing_is_stored_by_looking():
    table = practice()
    assert terms(table) == ("beginner", 15, 2) and not has_work(this_learner())
    table.press("size", 4)
    assert terms(table) == ("beginner", 15, 4)
    assert this_learner().house_rules() == Rules()


@pytest.mark.parametrize(
    ("changes", "target"),
    [([{"flor": True}], 15), ([{"target": 30}], 30), ([{"target": 24}, {"flor": True}], 24)],
)
def test_only_a_target_that_they_chose_is_kept(changes, target):
    for change in changes:
        this_learner().change_house_rules(change)
    rules = practice().root.sight.view.rules
    assert (rules.target, rules.flor) == (target, this_learner().house_rules().flor)


def test_a_notebooks_own_rules_are_kept():
    assert terms(practice(rules=Rules()))[1] == 30


def test_a_win_is_kept_and_offers_the_next_rival_at_the_same_length():
    table = finish(last_hand("beginner"))
    for page in (table, practice()):
        assert [c["data-value"] for c in page.controls("take_on")] == ["stubborn"]
    table.press("take_on")
    assert terms(practice()) == ("stubborn", 15, 2) and beaten() == {"beginner"}


def test_a_loss_beats_nobody_and_its_rematch_keeps_the_rival_and_the_length():
    table = last_hand("timid", (HOPELESS, SURE))
    table.press("play", "mazo")
    assert table.root.sight.over and not table.controls("take_on") and not beaten()
    table.press("new_match")
    assert terms(table) == ("timid", 15, 2) and table.root.sight.score == (0, 0)


@pytest.mark.parametrize(("first", "then"), [("beginner", "club"), ("club", "beginner")])
def test_a_match_shared_by_two_rivals_is_a_win_over_the_weaker(first, then):
    table = last_hand(first)
    table.press("play", "1e")
    table.press("opponent", then)
    assert bool(table.controls("new_match")) == (then == "club")  # to begin afresh against her
    finish(table)
    assert beaten() == {"beginner"}


def test_a_look_at_another_rival_between_two_moves_costs_nothing():
    table = last_hand("club")
    table.press("play", "1e")
    for rival in ("beginner", "club"):
        table.press("opponent", rival)
    finish(table)
    assert beaten() == {"club"}


def test_a_rival_chosen_before_the_learners_first_move_plays_the_whole_match():
    table = last_hand("beginner")
    table.root.saved.begin(replace(table.root.game.log.start, learner=1))
    table = practice()
    table.press("bot")
    table.press("opponent", "liar")
    assert (table.root.game.log.opponent, table.root.game.log.faced) == ("liar", ())


@pytest.mark.parametrize(
    ("won", "following"),
    [((), "beginner"), (["timid"], "club"), (["coach", "beginner"], "stubborn"), (OPPONENTS, None)],
)
def test_who_is_next(won, following):
    assert RivalProgress(frozenset(won)).next == following


def test_taking_a_rival_on_never_gives_up_a_match():
    learner, table = this_learner(), last_hand("beginner")
    table.press("play", "1e")
    set_table_size(learner, 6)
    take_on(learner, "liar")
    assert (match_under_way(learner), table_size(learner)) == ("beginner", 2)
    finish(practice())
    assert match_under_way(learner) is None
    take_on(learner, "liar")
    dealt = practice().root.game.log
    take_on(learner, "liar")  # a double tap
    assert practice().root.game.log == dealt and dealt.opponent == "liar"


@pytest.mark.parametrize(
    "presses",
    [[("play", "mazo")], [("play", "mazo"), ("think",)], [("hint",)]],
    ids=["warned", "thinking again", "hinted"],
)
def test_a_first_move_that_the_coach_has_spoken_of_is_a_match_to_come_back_to(presses):
    learner = this_learner()
    begin_practice(learner, Hand.from_cards((SURE, HOPELESS)), ChooseOpponent("timid"), seed="dice")
    table = practice()
    assert match_under_way(learner) is None
    for press in presses:
        table.press(*press)
    left = table.root.game.log
    assert not left.hand.actions
    assert up_next(read_record(learner).circumstances) == UpNext(Task.MATCH_UNDER_WAY, "timid")
    take_on(learner, "liar")
    assert practice().root.game.log == left


@synchronous
async def test_another_page_begins_a_match_by_posting_its_rival(server):
    guest = Visitor(server.url)
    await guest.fetch("/")
    assert (await guest.fetch("/practice", {"rival": "nobody"})).code == 400
    assert (await guest.fetch("/practice", {"rival": "timid"})).headers["Location"] == "/practice"
    journal = Journal(server.school().learner(guest.learner_id), "practice")
    journal.read()
    assert parse_log(journal.entries).opponent == "timid"


@pytest.mark.parametrize("ours", [True, False])
def test_in_a_notebook_only_one_of_ours_has_a_name_and_a_habit(ours):
    def liar(view):
        return "no_quiero" if view.pending else min(view.held)

    set_tutor_mode(this_learner(), False)
    table = Driver(Tutor("en", rules=Rules(target=12)).practice(rival="liar" if ours else liar))
    while not table.root.sight.over:
        acts = [act for act in ("bot", "deal") if table.controls(act)]
        table.press(*(acts or ["play", "mazo"]))
    named = [name for name, each in OPPONENTS.items() if say(each.habit, "en") in table.text]
    assert named == (["liar"] if ours else []) and ("Lola" in table.text) == ours


def test_wins_on_two_devices_are_joined():
    owner, phone = this_learner(), replace(this_learner(), id="phone")
    finish(last_hand("timid"))
    match = begin_practice(phone, Hand.from_cards((SURE, HOPELESS), Rules(target=15), (14, 0)))
    match.apply(*map(Play, ("truco", "no_quiero")))
    with owner.database.writing() as session:
        bring_work(session, phone.id, owner.id, owner.clock())
    assert beaten() == {"timid", "coach"}  # a stored match that names no rival is the coach's
