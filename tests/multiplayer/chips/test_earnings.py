"""Study is paid once, as soon as its marks may be known, from what is new alone."""

from dataclasses import replace
from datetime import timedelta

import pytest
from sqlalchemy import insert

from tests.support.classroom import Clock
from tests.support.dumps import build_schema
from tests.support.multiplayer.seated import Venue
from tutor.classroom.assignments.model.assignment import Solutions
from tutor.classroom.assignments.service.assignments import close_now, delete_assignment, revise
from tutor.classroom.assignments.service.attempts import hand_in
from tutor.classroom.assignments.service.extensions import extend
from tutor.learners.school import School
from tutor.multiplayer.chips.service import mark_paid
from tutor.multiplayer.tables.service.player_actions import PlayerActions
from tutor.multiplayer.teacher.service import class_purses
from tutor.store.location import locate
from tutor.store.models import ChipRow, EventRow, LearnerRow, UnpaidRow

sqlite_only = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def paid(group):
    """For how many answers the first student has been paid. Then nothing is left to look at."""
    ana = group.students[0].id
    chips = class_purses(group.room)[ana].chips
    with group.school.database.reading() as session:
        assert not session.find(
            UnpaidRow, UnpaidRow.learner_id == ana, UnpaidRow.due_at <= group.school.clock()
        )
    return (chips - 30_000) / 500


def test_an_attempt_is_paid_as_it_goes_and_nothing_is_taken_back(group):
    quiz = group.assign(solutions=Solutions.EACH, attempts=2)
    for answers, total in (("+-", 1), ("++", 3), ("+", 4)):
        group.sit(group.students[0], quiz, answers)
        assert paid(group) == paid(group) == total
    delete_assignment(group.room, quiz)
    assert paid(group) == 4


SHOWN_BY = {
    "settings": (
        {"solutions": Solutions.NEVER},
        lambda g, a: revise(g.room, a, a.content, replace(a.settings, solutions=Solutions.EACH)),
    ),
    "closing": ({"solutions": Solutions.AUTO, "exam": True}, lambda g, a: close_now(g.room, a)),
    "handing in": (
        {"solutions": Solutions.END},
        lambda g, a: hand_in(g.school.learner(g.students[0].id), a.id, 1),
    ),
    "time": ({"solutions": Solutions.END, "minutes": 5}, lambda g, a: g.school.clock.wait(5)),
}


@pytest.mark.parametrize(("terms", "show"), SHOWN_BY.values(), ids=SHOWN_BY)
def test_hidden_marks_are_paid_whatever_shows_them(group, terms, show):
    quiz = group.assign(**terms)
    group.sit(group.students[0], quiz, "++-")
    assert paid(group) == 0
    show(group, quiz)
    assert paid(group) == 2


@sqlite_only
def test_they_wait_for_a_classmates_extension_too(group, clock):
    quiz = group.assign(solutions=Solutions.DUE, due_at=clock.at(5))
    group.sit(group.students[0], quiz, "++--")
    extend(group.room, quiz, group.students[1], clock.at(20))
    for minutes, answers in ((10, 0), (11, 2)):
        clock.wait(minutes)
        assert paid(group) == answers


def test_an_answer_given_while_its_activity_is_being_paid_is_not_forgotten(group):
    quiz, ana = group.assign(solutions=Solutions.EACH), group.students[0]
    group.sit(ana, quiz, "+")
    with group.school.database.reading() as session:
        seen = session.find_all(UnpaidRow, UnpaidRow.learner_id == ana.id)
    group.sit(ana, quiz, "+")
    with group.school.database.writing() as session:
        mark_paid(session, seen, {})
    assert seen and paid(group) == 2


def test_thousands_of_activities_are_paid_at_once_as_after_an_upgrade(group):
    ana = group.students[0]
    group.sit(ana, group.assign(solutions=Solutions.EACH), "+")
    unpaid = {"learner_id": ana.id, "due_at": group.school.clock(), "stamp": ""}
    with group.school.database.writing() as session:
        session.execute(insert(UnpaidRow), [{**unpaid, "activity": str(n)} for n in range(9000)])
    assert paid(group) == 1


def test_what_the_last_release_paid_by_the_answer_is_not_paid_again(database_url, tmp_path):
    database, start = locate(database=database_url), Clock().now
    (tmp_path / "store").mkdir(exist_ok=True)
    with database.writing() as session:
        build_schema(session.connection(), "0003")
        session.execute(insert(LearnerRow).values(id="ana", created_at=start))
        # The last two were never paid, and the first was of an assignment since deleted.
        for n, activity in enumerate([None, "daily", "daily", "drill/count", "daily", "skill/a"]):
            at, data = start + timedelta(seconds=n / 7), {"correct": True, "question": {"n": n}}
            answer = {"activity": activity, "position": n, "kind": "answer", "data": data}
            pay = {"reason": "answer", "key": f"{at.timestamp():.6f}/0", "experience": 20, "at": at}
            if activity:
                session.insert(EventRow(learner_id="ana", at=at, **answer))
            if n < 4:
                session.insert(ChipRow(player_id="ana", amount=500, **pay))
    school = School(database)
    Venue(school).set(chips=True)
    assert PlayerActions(school.learner("ana")).purse()[:2] == (30_000 + 6 * 500, 6 * 20)
    database.close()
