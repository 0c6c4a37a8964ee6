from random import Random

import pytest
from sqlalchemy import select

from tests.support.answering import wrong_answers
from tests.support.matches import COACH
from tutor.course.model.lessons import LESSONS
from tutor.engine import Rules
from tutor.learners.journal import Journal
from tutor.match.model.events import OwnCount, Play, Replay, SayCount, TakeBack
from tutor.personal_data.service.progress_codes import issue_code, redeem_code
from tutor.practice.service import SavedGuides, SavedMatch
from tutor.questions.model.kinds import KINDS
from tutor.questions.model.replies import UnreadableError
from tutor.questions.service.quizzes import SavedQuiz
from tutor.store.errors import ConflictError
from tutor.store.models import events
from tutor.study.service.progress import guided_name, quiz_name, read_progress


def loaded(activity, rules=None):
    activity.load(rules or Rules())
    return activity


def quiz_of(learner, lesson="envido", length=6):
    kinds = [kind.id for kind in LESSONS[lesson].kinds]
    return loaded(SavedQuiz(Journal(learner, quiz_name(lesson)), kinds, length))


def guides_of(learner, lesson="hierarchy", guides=None):
    journal = Journal(learner, guided_name(lesson))
    return loaded(SavedGuides(journal, COACH, guides or LESSONS[lesson].guides))


def answer(quiz, rightly=True):
    question = quiz.questions[len(quiz.answers)]
    quiz.answer((KINDS[question.kind].solve(question) if rightly else wrong_answers(question))[0])


def finish_quiz(quiz, wrong=0):
    for index in range(len(quiz.questions)):
        answer(quiz, rightly=index >= wrong)
        quiz.go_on()


def play_line(saved):
    game = saved.game
    for action, _ in game.guide.line[len(game.log.hand.actions) :]:
        saved.apply(Play(action))


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_quiz_is_rebuilt_at_every_step(school, lesson):
    learner = school.learner("ana")
    quiz = quiz_of(learner, lesson)
    for turn in range(12):
        again = quiz_of(learner, lesson)
        assert (again.questions, again.answers, again.index) == (
            quiz.questions,
            quiz.answers,
            quiz.index,
        )
        quiz.go_on() if turn % 2 else answer(quiz, rightly=turn % 4 == 0)
    assert quiz_of(learner, lesson).right == 3
    assert quiz_of(school.learner("beto"), lesson).questions != quiz.questions


def test_an_unreadable_answer_costs_nothing(school):
    with pytest.raises(UnreadableError):
        quiz_of(school.learner("ana")).answer(" ")
    assert quiz_of(school.learner("ana")).answers == []


def test_an_old_mark_stands_even_if_the_grading_has_changed(school):
    answer(quiz_of(school.learner("ana")), rightly=False)
    with school.database.writing() as connection:
        is_answer = events.c.kind == "answer"
        data = connection.scalar(select(events.c.data).where(is_answer))
        connection.execute(events.update().where(is_answer).values(data={**data, "correct": True}))
    assert quiz_of(school.learner("ana")).right == 1


def test_a_stale_page_cannot_answer_again_and_keeps_its_old_state(school):
    first, second = (quiz_of(school.learner("ana")) for _ in range(2))
    answer(first, rightly=False)
    with pytest.raises(ConflictError):
        answer(second, rightly=True)
    assert (second.answers, loaded(second).right, len(second.answers)) == ([], 0, 1)


def test_a_whole_match_is_rebuilt_at_every_step_under_the_rules_it_began_with(school):
    def match_of(rules):
        return loaded(SavedMatch(Journal(school.learner("ana"), "practice"), COACH), rules)

    rng, saved = Random(1), match_of(Rules(target=12, flor=True))
    saved.apply(OwnCount(True))
    while not saved.game.log.over:
        game = saved.game
        if game.sight.has_moved and rng.random() < 0.1:
            event = rng.choice([TakeBack(), Replay()])
        elif game.log.hand_over:
            (event,) = game.dealing()
        elif game.sight.owes_count:
            event = SayCount("27")
        else:
            event = Play(rng.choice(game.log.hand.legal()))
        saved.apply(event)
        again = match_of(Rules()).game
        assert (again.log, again.sight) == (saved.game.log, saved.game.sight)
    saved.restart(Rules())
    assert (match_of(Rules()).game.sight.score, saved.game.log.own_count) == ((0, 0), True)


def test_a_guided_hand_resumes_and_one_since_rewritten_starts_afresh(school):
    learner = school.learner("ana")
    guides_of(learner).apply(Play("1c"))
    assert guides_of(learner).game.log.hand.actions == ("12o", "1c")
    rewritten = guides_of(learner, guides=LESSONS["parda"].guides)
    assert rewritten.game.log.hand.actions == ()
    play_line(rewritten)
    assert rewritten.game.log.hand_over


def test_progress_and_where_to_continue(school):
    learner = school.learner("ana")
    assert read_progress(learner).page is None
    quiz = quiz_of(learner, "hierarchy")
    finish_quiz(quiz, wrong=1)
    quiz.restart(Rules())
    answer(quiz)
    progress = read_progress(learner)
    first = progress.lessons["hierarchy"]
    assert (progress.page, progress.activity) == ("hierarchy", "quiz/hierarchy")
    assert (first.best, first.answered, first.fraction, first.complete) == ((5, 6), 1, 0.5, False)
    guided = guides_of(learner)
    for _ in guided.guides:
        play_line(guided)
        guided.go_on(Rules())
    progress = read_progress(learner)
    assert (progress.lessons["hierarchy"].complete, progress.page) == (True, "parda")


def test_a_code_survives_typing_and_only_the_newest_works(school):
    old, code = issue_code(school, "ana", "1"), issue_code(school, "ana", "2")
    typed = f" {code.lower().replace('-', ' ').replace('0', 'o').replace('1', 'l')}\u200b"
    full_width = "".join(chr(ord(char) + 0xFEE0) for char in code)
    assert [redeem_code(school, c, None) for c in (code, typed, full_width)] == ["ana"] * 3
    assert redeem_code(school, old, None) is None


@pytest.mark.parametrize("keep", [True, False])
def test_a_code_can_bring_along_what_the_new_device_had_done(school, keep):
    ana, phone = school.learner("ana"), school.learner("phone")
    answer(quiz_of(ana))
    finish_quiz(quiz_of(phone))
    answer(quiz_of(phone, "truco"))
    redeem_code(school, issue_code(school, "ana", "1"), "phone" if keep else None)
    assert len(quiz_of(ana).answers) == 1
    assert read_progress(ana).lessons["envido"].best == ((6, 6) if keep else None)
    answer(quiz_of(ana, "truco"))
    assert len(quiz_of(ana, "truco").answers) == 1 + keep
    assert quiz_of(phone).right == 6


def test_work_is_brought_once_and_a_page_left_open_cannot_bury_it(school):
    ana, code = school.learner("ana"), issue_code(school, "ana", "1")
    left_open = quiz_of(ana)
    answer(quiz_of(school.learner("phone")))
    for _ in range(2):
        redeem_code(school, code, "phone")
    with pytest.raises(ConflictError):
        answer(left_open)
    with school.database.reading() as connection:
        mine = select(events.c.kind).where(events.c.learner_id == "ana")
        assert connection.scalars(mine).all().count("answer") == 1
