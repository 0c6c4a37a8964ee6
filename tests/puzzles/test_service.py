import json
import re
from collections import Counter
from zoneinfo import ZoneInfo

import pytest

from tests.support.journals import answer, loaded
from tutor.engine import Rules
from tutor.learners.event_log import of_kind
from tutor.learners.event_summaries import drop_summaries, read_summary
from tutor.multiplayer.chips.model import ANSWER, PAY
from tutor.multiplayer.chips.service import collect, read_purse
from tutor.personal_data.service.export import export_student
from tutor.personal_data.service.merging import bring_work, has_work
from tutor.puzzles.service.hand_of_the_day import DayRound, read_todays_hand
from tutor.puzzles.service.rated import PUZZLES, RatedRound, read_rating
from tutor.store.errors import ConflictError
from tutor.study.service.answer_history import read_state

OTHER_RULES = Rules(15, True, "trailer", True)


def solve(learner, clock, marks):
    round_ = loaded(RatedRound(learner))
    for rightly in marks:
        clock.wait(1)
        answer(round_, rightly)
        round_.deal_next(Rules())
    return round_


def play_today(learner, marks):
    round_ = loaded(DayRound(learner))
    for rightly in marks:
        answer(round_, rightly)
        round_.go_on()
    return round_


def merge(school, guest, owner):
    with school.database.writing() as session:
        bring_work(session, guest.id, owner.id, school.clock())


def test_a_puzzle_stays_until_it_is_answered_and_only_one_tab_can_answer_it(school, clock):
    ana = school.learner("ana")
    for played in (1, 2):
        first, second = loaded(RatedRound(ana)), loaded(RatedRound(ana), OTHER_RULES)
        assert first.questions[0].identity == second.questions[0].identity
        assert has_work(ana) == (played > 1)
        before = first.rating
        answer(first, rightly=False)
        with pytest.raises(ConflictError):
            answer(second)
        again = loaded(RatedRound(ana))
        assert (again.rating, again.answers) == (first.rating, first.answers)
        assert again.change == again.rating.shown - before.shown < 0
        assert (again.rating.played, again.rating.solved) == (played, 0)
        again.deal_next(Rules())


def test_a_long_history_is_summed_once_and_adds_up_to_the_same(school, clock, monkeypatch):
    monkeypatch.setattr("tutor.puzzles.service.rated.WORTH_KEEPING", 5)
    ana = school.learner("ana")
    rating = solve(ana, clock, [True, True, False] * 4).rating
    with school.database.writing() as session:
        kept = read_summary(session, ana.id, PUZZLES)
        drop_summaries(session, ana.id)
    assert Counter(kept["met"].values()) == {1: 10}
    assert (rating.played, rating.solved) == (12, 8)
    assert read_rating(ana) == rating


def test_a_new_device_adds_to_a_rating_and_does_not_replace_it(school, clock):
    ana, phone = school.learner("ana"), school.learner("phone")
    before = solve(ana, clock, [True] * 6).rating
    brought = solve(phone, clock, [True]).rating
    for _ in range(2):
        merge(school, phone, ana)
        after = read_rating(ana)
        assert after.solved == 7
        assert after.value > before.value > brought.value
    assert solve(ana, clock, [False]).rating.played == 8


def test_the_hand_of_the_day_is_everyones_and_turns_at_their_own_midnight(school, clock):
    ana, rui = school.learner("ana"), school.learner("rui", ZoneInfo("Asia/Tokyo"))
    today = loaded(DayRound(ana)).questions
    assert loaded(DayRound(rui), OTHER_RULES).questions == today
    assert not has_work(ana)
    open_page = play_today(rui, [True, False, True])
    assert read_todays_hand(rui).marks == (True, False, True)
    assert (read_todays_hand(rui).done, read_todays_hand(ana).done) == (True, False)

    clock.wait(3 * 60)  # midnight in Tokyo, and noon in Buenos Aires
    assert loaded(DayRound(ana)).questions == today != loaded(open_page).questions
    assert (open_page.answers, read_todays_hand(rui).marks) == ([], ())
    assert len(loaded(DayRound(school.learner("rui"))).answers) == 3  # going back gives no new try


@pytest.mark.parametrize("brought", [[True], [True, True, True]])
def test_another_device_gives_no_second_try_at_the_hand_of_the_day(school, clock, brought):
    ana, phone = school.learner("ana"), school.learner("phone")
    play_today(ana, [False, False, False])
    clock.wait(1)
    play_today(phone, brought)
    merge(school, phone, ana)
    assert read_todays_hand(ana).marks == (False, False, False)


def test_answers_count_for_mastery_and_chips_and_an_export_shows_none_to_come(group, clock):
    student = group.students[0]
    ana = group.school.learner(student.id)
    collect(ana)
    with ana.database.reading() as session:
        before = read_purse(session, ana.id).chips
    rated, today = solve(ana, clock, [True, False]), play_today(ana, [True])
    collect(ana)
    with ana.database.reading() as session:
        assert read_purse(session, ana.id).chips - before == 2 * PAY[ANSWER].chips
    assert today.questions[0].skill in read_state(ana, Rules()).met
    exported = json.dumps(export_student(group.room, student), default=str)
    with ana.database.reading() as session:
        rows = of_kind(session, ana.id, [PUZZLES, today.journal.activity], "answer")
    answered = [row.data["question"]["key"]["source"] for row in rows]
    assert sorted(re.findall(r'"source": "(\w+)"', exported)) == sorted(answered)
    assert len(answered) == 3 and today.questions[0].identity in answered
    # A rated puzzle that they have answered may also be one of the day's.
    to_come = {q.identity for q in (*rated.questions, *today.questions)}.difference(answered)
    assert to_come and not [source for source in to_come if source in exported]
