"""The file of answers, as pandas reads it."""

from io import BytesIO
from types import SimpleNamespace

import pandas as pd

from tests.support.classroom import FOUR, Class, answer
from tests.support.dumps import restore
from tests.support.exporting import formulas_in
from tests.support.reviewing import DEAL, SOUND, do_deal
from tutor.classroom.accounts.model import Person
from tutor.classroom.assignments.model.answer_row import COLUMNS
from tutor.classroom.assignments.model.content import AssignmentContent
from tutor.classroom.assignments.service.assignments import set_void
from tutor.classroom.assignments.service.gradebook import read_gradebook
from tutor.classroom.classes.service import open_class, students_of
from tutor.classroom.exports.pages.answers_csv import answers_csv
from tutor.classroom.roster.service import import_people
from tutor.engine import Rules
from tutor.engine.counting import envido_count
from tutor.learners.journal import Journal
from tutor.questions.model.kinds import KINDS
from tutor.questions.model.quiz import Slot
from tutor.questions.service import SavedQuiz
from tutor.store.models import ClassRow


def download(group, lang="en", ids=None):
    return answers_csv(read_gradebook(group.room, ids), lang)


def table(group, lang="en", ids=None):
    return pd.read_csv(BytesIO(download(group, lang, ids)))


def test_a_row_says_who_answered_what_and_when(group, clock):
    quiz = group.assign(hints=True)
    sitting = group.sit(group.students[0], quiz)
    clock.wait(0.5)
    sitting.take_hint()
    clock.wait(1)
    answer(sitting, "-+")
    answers = table(group)
    wrong, right = answers.itertuples()
    grade = sitting.answers[0].grade
    assert (wrong.student, wrong.assignment, wrong.item, wrong.kind) == ("Ana", "Quiz", 1, "count")
    assert (wrong.answer, wrong.mistake) == (grade.answer, grade.mistake.name)
    assert int(wrong.right_answer) == envido_count(sitting.questions[0].hands[0])
    assert wrong.cards == " ".join(sitting.questions[0].hands[0])
    assert (wrong.time, wrong.seconds, right.seconds) == ("2027-03-08 09:01:30", 90, 0)
    assert right.answer == right.right_answer and right.answer in right.cards.split()
    assert (answers.correct.tolist(), answers.hint.tolist()) == ([False, True], [True, False])
    assert list(answers.select_dtypes(bool)) == ["counted", "correct", "hint"]
    assert list(answers.select_dtypes(int)) == ["attempt", "item"]


def test_the_counted_rows_add_up_to_the_marks(group):
    quiz, (ana, beto, _) = group.assign(attempts=2), group.students
    for student, signs in ((ana, "+-+-"), (ana, "+++-"), (beto, "-++-"), (beto, "+---")):
        group.sit(student, quiz, signs)
    set_void(group.room, quiz, 3, True)
    answers, (column,) = table(group), read_gradebook(group.room).by_assignment().columns
    shares = answers[answers.counted].groupby("student").correct.mean()
    assert len(answers) == 16 and shares.tolist() == [mark.fraction for mark in column.marks[:2]]


def test_it_holds_assigned_questions_and_nothing_else(group, school):
    ana, other = group.students[0], Class(school, ["Zoe"])
    assert list(table(group)) == list(COLUMNS) and table(group).empty
    other.sit(other.students[0], other.assign(), "+")
    do_deal(group, ana, group.assign(DEAL, "Hands"), SOUND)
    alone = SavedQuiz(Journal(school.learner(ana.id), "quiz/envido"), ["count"], 2)
    alone.load(Rules())
    answer(alone, "+")
    first, second = group.assign(title="A"), group.assign(title="B")
    group.sit(ana, first, "+")
    group.sit(ana, second, "--")
    assert table(group).assignment.tolist() == ["A", "B", "B"]
    assert table(group, ids=[first.id]).correct.tolist() == [True]


def test_namesakes_stay_apart_and_names_stay_text(school):
    group = Class(school, ["=1+1", "None", "a;@b"])
    import_people(group.room, [Person("Luz Paz", id="1"), Person("Luz Paz", id="2")])
    quiz = group.assign(FOUR, "+cmd|' /C calc'!A0")
    for student in students_of(group.room):
        group.sit(student, quiz, "+")
    assert table(group).student.nunique() == 5 and not formulas_in(download(group))


def test_every_kind_has_its_row_in_every_language(group):
    slots = tuple(Slot(kind, 1) for kind in KINDS)
    sitting = group.sit(group.students[0], group.assign(AssignmentContent(Rules(), slots)))
    answer(sitting, "-" * len(slots))
    english, spanish = table(group), table(group, "es")
    assert list(spanish) == list(COLUMNS) and english.kind.tolist() == [s.kind for s in slots]
    assert english.drop(columns=["quiz", "cards", "play", "number"]).notna().all(axis=None)
    assert (english.answer != english.right_answer).all()
    assert (english.text != spanish.text).all() and english.mistake.equals(spanish.mistake)


def test_the_first_releases_answers_come_with_the_marks_that_they_were_given(tmp_path):
    school = restore(tmp_path, "0003-class")
    with school.database.reading() as session:
        row = session.find(ClassRow)
    book = read_gradebook(open_class(school, SimpleNamespace(id=row.teacher_id), row.id))
    given = [
        bool(result.credit)
        for works in book.works
        for work in works
        for attempt in work.attempts
        for result in attempt.results
        if result.item < len(work.assignment.content.slots)
    ]
    assert pd.read_csv(BytesIO(answers_csv(book, "en"))).correct.tolist() == given
    assert set(given) == {True, False}
    school.database.close()
