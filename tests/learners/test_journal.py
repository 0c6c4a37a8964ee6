from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from sqlalchemy import text

from tests.support.journals import (
    answer,
    finish_quiz,
    guides_of,
    journal_of,
    loaded,
    play_line,
    quiz_of,
)
from tests.support.matches import COACH
from tutor.course.model.lessons import LESSONS
from tutor.engine import Rules
from tutor.learners.event_log import Entry
from tutor.learners.journal import Journal
from tutor.match.model.events import OwnCount, Play, Replay, SayCount, TakeBack
from tutor.practice.service import SavedMatch
from tutor.questions.model.replies import UnreadableError
from tutor.store.errors import ConflictError, StoreError
from tutor.store.models import EventRow
from tutor.study.service.progress import read_progress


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
    with school.database.writing() as session:
        row = session.find(EventRow, EventRow.kind == "answer")
        row.data = {**row.data, "correct": True}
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


def test_a_journal_gives_back_its_latest_round_with_text_as_text(school):
    odd = {"answer": "'); DROP TABLE events; -- señas 🃏"}
    written = journal_of(school)
    written.start({"round": 1})
    written.start({"round": 2})
    written.add(Entry("answer", odd))
    assert journal_of(school).entries == [Entry("start", {"round": 2}), Entry("answer", odd)]
    assert (
        journal_of(school, "beto").entries == journal_of(school, activity="practice").entries == []
    )


def test_looking_writes_nothing(school):
    journal_of(school).propose({"round": 1})
    with school.database.reading() as session:
        assert session.scalar(text("SELECT count(*) FROM learners")) == 0


def test_of_many_writers_at_one_position_exactly_one_counts(school):
    def write(page):
        try:
            page.start({"by": id(page)})
        except ConflictError:
            return None
        return id(page)

    with ThreadPoolExecutor(8) as pool:
        (winner,) = filter(None, pool.map(write, [journal_of(school) for _ in range(8)]))
    assert journal_of(school).entries == [Entry("start", {"by": winner})]


def test_a_write_is_whole_or_absent(school):
    page = journal_of(school)
    page.start({})
    with pytest.raises(StoreError):
        page.add(Entry("play", {}), Entry(None, {}))
    assert page.entries == journal_of(school).entries == [Entry("start", {})]
