"""No page and no export holds a hidden card, a seed, or a hash that cards can be tried against."""

import json
import re

import pytest

from tests.support.multiplayer.seated import Venue, log_of, table_of
from tests.support.review_pages import history_of, wait
from tests.support.reviewing import COACH, DEAL, REFUSED, UNBEATABLE, do_deal, finish
from tutor.classroom.assignments.service.attempts import AttemptJudging
from tutor.engine import Rules
from tutor.engine.cards import DECK
from tutor.learners.journal import Journal
from tutor.match.model.events import MATCHES, Play, Signal
from tutor.multiplayer.play.service.past_matches import past_matches
from tutor.personal_data.service.export import export_student
from tutor.practice.service import SavedMatch
from tutor.review.service.retry_queue import RetryItem, mark_learnt
from tutor.review.service.stored_reviews import review_name

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def cards_in(data):
    return set(re.findall(r"\w+", json.dumps(data, default=str))) & set(DECK)


def test_a_rivals_cards_cannot_be_found_from_a_review_or_its_name(group):
    venue = Venue(group.school)
    players = venue.match([venue.enter(student.id) for student in group.students[:2]])
    venue.step(players, lambda view: view.held[0])
    venue.step(players, lambda view: "mazo")
    players[0].leave(table_of(players[0]).id, forfeit=True)
    for player, student in zip(players, group.students, strict=False):
        ((name, played),) = next(past_matches(player.learner)).hands.items()
        page = history_of(player)
        listed = json.dumps(page.widget.frame)
        page.press("open")
        mark_learnt(player.learner, RetryItem(name, 0))
        data = export_student(group.room, student)
        sent = listed + json.dumps(wait(page).widget.frame) + json.dumps(data, default=str)
        by_deal = review_name(played._replace(place=""))
        assert by_deal[-20:] not in sent and log_of(player).start.seed not in sent
        assert cards_in(data) == {*played.hand.dealt[played.seat], played.hand.actions[0]}
        (learnt,) = [event["data"] for event in data["events"] if event["kind"] == "learnt"]
        assert [e["kind"] for e in data["events"] if e["activity"] == learnt["hand"]][-1] == "tally"


@pytest.mark.parametrize("seats", MATCHES)
def test_an_export_of_practice_has_the_learners_cards_and_senas_and_not_the_bots(group, seats):
    ana = group.students[0]
    journal = Journal(group.school.learner(ana.id), MATCHES[seats])
    match = SavedMatch(journal, COACH, seats, own_rules=False)  # to 30, so no pica-pica yet
    match.load(Rules())
    held = []
    for _ in range(3):
        held.append(set(match.game.sight.view.dealt))
        if match.game.sight.signing:
            match.apply(Signal(0, ()))
        while not match.game.log.hand_over:
            match.apply(Play(match.game.log.hand.legal()[0]))
        match.apply(*match.game.dealing())
    events = export_student(group.room, ana)["events"]
    deals = [cards_in(event["data"]) for event in events if event["kind"] in ("start", "deal")]
    assert deals == [*held, set(match.game.sight.view.dealt)]
    assert match.game.log.start.seed not in json.dumps(events, default=str)
    seen = [*events[0]["data"]["opening"], *((event["kind"], event["data"]) for event in events)]
    signallers = [data["chair"] for kind, data in seen if kind == "signs"]
    partners = [*range(2, seats, 2)]
    assert signallers == ([*partners, 0] * 3 + partners if partners else [])


def test_an_export_gives_away_neither_the_class_s_deal_nor_the_questions_to_come(group):
    ana, hands = group.students[0], group.assign(DEAL)
    do_deal(group, ana, hands, REFUSED)
    assert finish(AttemptJudging(group.school.learner(ana.id), COACH, hands.id, 1))
    assert cards_in(export_student(group.room, ana)) == set(UNBEATABLE[0].split())

    beto = group.students[1]
    asked = group.sit(beto, group.assign(exam=True), "+").questions[0]
    assert cards_in(export_student(group.room, beto)) == {c for hand in asked.hands for c in hand}
