"""When a lesson counts as done."""

import pytest

from tests.support.journals import finish_quiz, guides_of, loaded, play_line, quiz_of
from tests.support.reviewing import COACH
from tutor.classroom.assignments.model.assignment import Solutions
from tutor.classroom.assignments.model.content import lesson_content
from tutor.classroom.assignments.service.attempts import HANDS, AssignedGuides
from tutor.course.model.lessons import LESSONS
from tutor.engine import Rules
from tutor.study.service.progress import read_progress

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
LESSON = LESSONS["hierarchy"]


def play_guides(guided):
    for index in range(len(guided.guides)):
        if index:
            guided.go_on(Rules())
        play_line(guided)


def test_a_lesson_is_done_with_seven_of_ten_and_no_fewer(school):
    ana = school.learner("ana")
    play_guides(guides_of(ana))
    quiz = quiz_of(ana, LESSON.slug, 10)
    for wrong, done in ((10, False), (4, False), (3, True), (10, True)):
        finish_quiz(quiz, wrong)
        progress = read_progress(ana)
        lesson = progress.lessons[LESSON.slug]
        assert (lesson.complete, lesson.fraction == 1, progress.page != LESSON.slug) == (done,) * 3
        quiz.restart(Rules())


@pytest.mark.parametrize(
    ("sign", "solutions", "complete"),
    [("+", Solutions.EACH, True), ("-", Solutions.EACH, False), ("-", Solutions.NEVER, True)],
)
def test_one_handed_in_is_still_needed_if_its_quiz_is_known_to_have_failed(
    group, sign, solutions, complete
):
    ana, given = (
        group.students[0],
        group.assign(lesson_content(LESSON, Rules()), solutions=solutions),
    )
    play_guides(loaded(AssignedGuides(group.journal(ana, given, HANDS), COACH, LESSON.guides)))
    group.sit(ana, given, sign * LESSON.questions)
    lesson = read_progress(group.school.learner(ana.id)).lessons[LESSON.slug]
    assert (lesson.complete, lesson.done) == (complete, False)
