from sqlalchemy import select

from tests.support.dumps import restore
from tests.support.reviewing import (
    COACH,
    DEAL,
    REFUSED,
    SOUND,
    do_deal,
    finish,
    forget_reviews,
    play,
    practise,
)
from tutor.classroom.assignments.service.assignments import close_now, delete_assignment, set_void
from tutor.classroom.assignments.service.attempts import AttemptJudging
from tutor.classroom.assignments.service.gradebook import read_class_play, read_gradebook
from tutor.personal_data.service.erasing import erase_student
from tutor.personal_data.service.export import export_student
from tutor.personal_data.service.progress_codes import issue_code, redeem_code
from tutor.review.model.judged_hand import accuracy
from tutor.review.service.game_history import read_game_history
from tutor.review.service.retry_queue import learnt_mistakes, mark_learnt, mistakes_in
from tutor.review.service.stored_reviews import Judging, by_review_name
from tutor.store.models import EventRow


def judging_of(learner):
    hands = [hand for game in read_game_history(learner).games for hand in game.hands.values()]
    return Judging(learner, COACH, by_review_name(hands))


def stored(school, learner_id):
    with school.database.reading() as connection:
        return connection.execute(select(EventRow.__table__).filter_by(learner_id=learner_id)).all()


def test_only_the_first_finished_play_of_a_deal_is_remembered(school):
    learner = school.learner("ana")
    match = practise(learner, "1e truco")
    assert read_game_history(learner).games == []
    play(match, f"no_quiero replay: {SOUND}")
    match.apply(*match.game.dealing())
    play(match, "mazo")
    match.apply(*match.game.dealing())
    (game,) = read_game_history(learner).games
    assert [(" ".join(h.actions), s) for h, s, *_ in game.hands.values()] == [
        (REFUSED, 0),
        ("mazo", 1),
    ]


def test_two_pages_judge_a_hand_and_it_is_stored_once(school):
    learner = school.learner("ana")
    practise(learner, REFUSED)
    first, second = judging_of(learner), judging_of(learner)
    second.advance()
    assert (second.left, second.fraction) == (1, 0.5)
    assert finish(first) == finish(second) == judging_of(learner).reviews
    assert [row.kind for row in stored(school, "ana")].count("tally") == 1


def test_reviews_and_learnt_spots_travel_with_a_code(school):
    phone, laptop = school.learner("phone"), school.learner("laptop")
    for learner in (phone, laptop):
        practise(learner, REFUSED)
        finish(judging_of(learner))
    *_, spot = mistakes_in(read_game_history(laptop).scorecards)
    mark_learnt(laptop, spot)
    assert redeem_code(school, issue_code(school, "phone", "request"), "laptop") == "phone"
    assert len(read_game_history(phone).games) == 2 and not judging_of(phone).left
    assert learnt_mistakes(phone, [spot.hand]) == {spot}


def test_a_student_s_reviews_are_exported_and_erased_with_them(group):
    ana = group.students[0]
    learner = group.school.learner(ana.id)
    practise(learner, SOUND)
    finish(judging_of(learner))
    assert "tally" in [event["kind"] for event in export_student(group.room, ana)["events"]]
    practise(learner, REFUSED)
    late = judging_of(learner)
    erase_student(group.room, ana)
    finish(late)
    assert not stored(group.school, ana.id)


def test_a_class_s_accuracy_and_errors_come_from_first_plays_that_are_not_void(group):
    hands, (ana, beto, cora) = group.assign(DEAL), group.students
    do_deal(group, ana, hands, SOUND)
    do_deal(group, beto, hands, f"{REFUSED} replay: {SOUND}")
    do_deal(group, cora, hands, "1e")
    forget_reviews(group, hands)
    waiting = read_class_play(read_gradebook(group.room)).unjudged
    assert waiting == [(student.id, hands.id, 1) for student in (ana, beto)]
    for student, assignment, number in waiting:
        finish(AttemptJudging(group.school.learner(student), COACH, assignment, number))
    played = read_class_play(read_gradebook(group.room))
    assert not played.unjudged and not played.of(cora.id)
    assert accuracy(played.of(beto.id)) < accuracy(played.of()) < accuracy(played.of(ana.id))
    (refusal,) = [error for error in played.common_errors() if error.kind == "truco_refused"]
    assert (refusal.students, refusal.times, refusal.example[0]) == (1, 1, beto.id)
    set_void(group.room, hands, 0, True)
    assert not read_class_play(read_gradebook(group.room)).of()


def test_deleting_an_assignment_takes_its_reviews_even_one_under_way(group):
    hands, (ana, beto, _) = group.assign(DEAL), group.students
    for student in (ana, beto):
        do_deal(group, student, hands, REFUSED)
    forget_reviews(group, hands)
    done, late = (
        AttemptJudging(group.school.learner(s.id), COACH, hands.id, 1) for s in (ana, beto)
    )
    finish(done)
    delete_assignment(group.room, hands)
    finish(late)
    assert not stored(group.school, ana.id) and not stored(group.school, beto.id)


def test_students_see_verdicts_only_with_hints_or_once_nobody_can_play(group, clock):
    ana = group.students[0]
    open_book, closed_book = group.assign(DEAL, hints=True), group.assign(DEAL)
    assert group.work(ana, open_book).shows_verdicts
    assert not group.work(ana, closed_book).shows_verdicts
    close_now(group.room, closed_book)
    clock.wait(1)
    assert group.work(ana, closed_book).shows_verdicts


def test_hands_from_an_earlier_release_are_judged(tmp_path):
    assert finish(judging_of(restore(tmp_path, "0003-guest").learner("ana")))
