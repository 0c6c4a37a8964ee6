"""A teacher's notebook, from its survey to its mark, with its cells run in this process."""

import json
from secrets import token_hex

import pytest
from ipywidgets import Tab, VBox

from tests.support.classroom import FOUR, Class
from tests.support.driving import Driver, hand_over
from tutor.classroom.assignments.model.assignment import AssignmentSettings, Solutions
from tutor.classroom.assignments.model.content import AssignmentContent, notebook_content
from tutor.classroom.assignments.model.marks import mark_of
from tutor.classroom.assignments.service import assignments
from tutor.classroom.assignments.service.attempts import hand_in
from tutor.course.service.custom_lessons import CustomLesson
from tutor.engine import Rules
from tutor.learners.school import new_guest_id
from tutor.learners.ticket import Ticket
from tutor.personal_data.service.export import export_student
from tutor.personal_data.service.merging import bring_work
from tutor.text.messages import RefusedError
from tutor.ui.request import Survey
from tutor.widgets import Tutor
from tutor.widgets.served_notebook import closing, this_notebook

SLUG = "own-sums"


def sum_of(tutor, a, b=1):
    return tutor.number(f"{a} + {b}", answer=a + b, why="secret")


def lesson(tutor):
    """Five questions that count, in three places."""
    shared, seeded = sum_of(tutor, 20), Tutor("en", seed=1)
    first = tutor.quiz("a", questions=[shared, lambda rng: sum_of(tutor, rng.randint(100, 200))])
    second = seeded.quiz("a", questions=[sum_of(seeded, 30), sum_of(tutor, 40)])
    return [sum_of(tutor, 10), first, second, shared]


def answer(page, right=True):
    total = sum(map(int, page.page.select_one(".tt-ask").text.split("+")))
    page.press("answer", str(total if right else 0))


class Course:
    def __init__(self, school, monkeypatch):
        self.group, self._monkeypatch = Class(school), monkeypatch
        self.ana = self.group.students[0]

    def run(self, notebook, learner, **ticket):
        """As a new kernel does. What the notebook returns is shown, inside a tab."""
        this_notebook.cache_clear()
        whose = self.group.school.learner(learner)
        hand_over(Ticket(whose, custom_lesson=SLUG, **ticket), self._monkeypatch)
        shown = notebook(Tutor("en"))
        Tab([VBox(shown)]).get_state()
        return [*map(Driver, shown)]

    def assign(self, notebook, **settings):
        self.run(notebook, "reader", teacher=True)
        survey = Survey(0, False, **json.loads(json.dumps(this_notebook()._repr_json_())))
        own, room = CustomLesson(None, "", "", survey), self.group.room
        content, terms = (
            notebook_content(SLUG, own.quizzes(), Rules()),
            AssignmentSettings("L", **settings),
        )
        key = assignments.assign(room, token_hex(16), content, terms, own.variants())
        self.given = assignments.find_assignment(room, key)

    def sit(self, notebook, student=None):
        """The notebook's widgets, and then that of the app's last cell, if it has one."""
        student = student or self.ana
        attempt = self.given.id, self.group.start(student, self.given)
        shown, last = self.run(notebook, student.id, attempt=attempt), closing("en")
        return [*shown, last and Driver(last)]

    @property
    def mark(self):
        return mark_of(self.group.work(self.ana, self.given))


@pytest.fixture
def course(school, monkeypatch):
    yield Course(school, monkeypatch)
    this_notebook.cache_clear()


def test_every_part_counts_in_any_order_and_no_solution_shows_early(course):
    course.assign(lesson)
    assert [part.size for part in course.given.content.parts] == [2, 2, 1]
    alone, first, second, shared, end = pages = course.sit(lesson)
    assert not shared.controls() and "5 questions" in end.text
    answer(second)
    answer(alone, right=False)
    answer(first)
    assert "2 questions" in end.text and not alone.controls()
    assert [(one["answer"], one["correct"]) for one in alone.widget.results] == [("0", None)]
    assert not any("secret" in json.dumps(page.widget.get_state()) for page in pages)
    texts = [page.text for page in pages]
    alone, first, second, shared, end = pages = course.sit(lesson)
    assert [page.text for page in pages] == texts
    answer(second)
    answer(first)
    assert "2 of 2 answered" in first.text and "✓" not in first.text
    assert (course.mark.fraction, course.mark.unfinished) == (0.8, False)
    assert end.page.a["href"] == f"/work/{course.given.id}"


def test_classmates_get_other_values_and_no_answer_earns_nothing(course):
    def varied(tutor):
        return [tutor.quiz("a", questions=[lambda rng: sum_of(tutor, rng.randint(1, 3))])]

    course.assign(varied)
    assert len({course.sit(varied, one)[0].text for one in course.group.students}) == 3
    hand_in(course.group.school.learner(course.ana.id), course.given.id, 1)
    assert (course.mark.fraction, course.mark.unfinished) == (0, False)


def test_a_function_listed_several_times_asks_nobody_one_thing_twice(course):
    def repeated(tutor):
        return [tutor.quiz("a", questions=[lambda rng: sum_of(tutor, rng.randint(1, 5))] * 5)]

    course.assign(repeated)
    for student in course.group.students:
        assert len(set(course.sit(repeated, student)[0].root.round.questions)) == 5


def test_two_tabs_may_do_two_parts_but_not_one_question_twice(course):
    course.assign(lesson, solutions=Solutions.EACH)
    (alone, first, *_), (other_alone, _, second, *_) = course.sit(lesson), course.sit(lesson)
    answer(alone, right=False)
    answer(second)
    answer(first)
    answer(other_alone)
    assert other_alone.widget.frame["notice"] and "secret" in other_alone.text
    assert [result["answer"] for result in other_alone.widget.results] == ["0"]
    assert course.mark.fraction == 0.4


def test_edits_after_assigning_change_no_question_and_lose_no_answer(course):
    def edited(tutor):
        added, fixed = tutor.quiz("new", questions=[sum_of(tutor, 7)]), sum_of(tutor, 10, 5)
        return [tutor.quiz("a", questions=[sum_of(tutor, 30), sum_of(tutor, 40)]), added, fixed]

    course.assign(lesson)
    answer(course.sit(lesson)[1])
    second, first, alone, _ = course.sit(edited)
    assert "30 + 1" in second.text and "2 of 2" in first.text and "10 + 1" in alone.text
    answer(second)
    (end,) = course.sit(lambda tutor: [])
    for _ in range(3):
        answer(end)
    assert course.mark.fraction == 1


def test_a_corrected_question_keeps_its_place_below_a_new_one(course):
    course.assign(lambda tutor: [sum_of(tutor, 1)])
    new, corrected, _ = course.sit(lambda tutor: [sum_of(tutor, 7), tutor.number("1 + 1", 2)])
    answer(corrected)
    assert "7 + 1" in new.text and course.mark.fraction == 1


def test_questions_that_read_alike_under_other_prose_are_answered_apart(course):
    def statements(tutor):
        return [tutor.choice("True?", ["yes", "no"], right) for right in ("yes", "no", "yes")]

    course.assign(statements)
    for page, given in zip(course.sit(statements), ("no", "no", "yes"), strict=False):
        page.press("answer", given)
    assert course.mark.fraction == 2 / 3


def test_a_quiz_that_is_never_shown_or_cannot_be_found_is_answered_at_the_end(course):
    def forgetful(tutor):
        sum_of(tutor, 3)
        tutor.quiz("unseen", questions=[sum_of(tutor, 1)])
        return [sum_of(tutor, 2)]

    course.assign(forgetful, solutions=Solutions.END)
    alone, end = course.sit(forgetful)
    assert "1 + 1" in end.text
    answer(end)
    end.press("gather")
    answer(end)
    assert course.mark.fraction == 1 and "secret" in alone.text


def test_what_a_callback_makes_later_is_its_part_or_else_practice(course):
    course.assign(lesson)
    course.sit(lesson)
    tutor = Tutor("en")
    again, new = Driver(sum_of(tutor, 10)), Driver(sum_of(tutor, 99))
    crib = Driver(tutor.quiz("b", questions=[sum_of(tutor, 30)]))
    answer(again)
    answer(new)
    assert course.mark.fraction == 0.2 and "secret" in new.text and not crib.controls()


def test_handing_in_ends_every_part(course):
    course.assign(lesson)
    alone, first, *_ = course.sit(lesson)
    answer(alone)
    hand_in(course.group.school.learner(course.ana.id), course.given.id, 1)
    answer(first)
    assert first.widget.frame["notice"] and not first.controls() and course.mark.fraction == 0.2


def test_a_guests_answers_merge_and_an_export_holds_no_question_to_come(course):
    school, ana = course.group.school, course.ana
    guest = new_guest_id()
    answer(course.run(lesson, guest)[1])
    with school.database.writing() as session:
        bring_work(session, guest, ana.id, school.clock())
    assert [result["answer"] for result in course.run(lesson, ana.id)[1].widget.results] == ["21"]
    course.assign(lesson)
    answer(course.sit(lesson)[0])
    exported = json.dumps(export_student(course.group.room, ana), default=str)
    assert "10 + 1" in exported and "30 + 1" not in exported


def test_the_notebooks_own_page_is_no_crib_while_it_is_assigned(course):
    def asks(learner, **ticket):
        return [bool(page.controls()) for page in course.run(lesson, learner, **ticket)]

    assert all(asks(course.ana.id))
    course.assign(lesson)
    assert not any(asks(course.ana.id)) and not any(asks("guest"))
    assert all(asks("guest", teacher=True)) and all(asks(Class(course.group.school).students[0].id))
    assignments.close_now(course.group.room, course.given)
    assert all(asks(course.ana.id)) and all(asks("guest"))


def test_an_assignment_with_no_parts_is_its_notebooks_first_quiz(course):
    def two(tutor):
        return [tutor.quiz("a", questions=1, kinds=["count"]), tutor.quiz("envido")]

    course.given = course.group.assign(AssignmentContent(Rules(), FOUR.slots, lesson=SLUG))
    first, second, end = course.sit(two)
    assert "1 of 4" in first.text and second.root.activity == f"{SLUG}/quiz/envido" and not end


@pytest.mark.parametrize(
    ("questions", "cause"),
    [
        (lambda tutor: [[lambda rng: sum_of(tutor, 6 // rng.randint(0, 9))]], "ZeroDivisionError"),
        (lambda tutor: [["count"] * 67] * 3, "over 200"),
    ],
)
def test_a_notebook_that_cannot_be_assigned_says_why(course, questions, cause):
    with pytest.raises(RefusedError, match=cause):
        course.assign(lambda tutor: [tutor.quiz("a", questions=q) for q in questions(tutor)])
