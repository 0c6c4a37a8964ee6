"""What each file says of a real class's work, once it is where it was meant to go."""

from decimal import Decimal
from io import BytesIO

import pytest
from openpyxl import load_workbook

from tests.support.exporting import read_csv
from tutor.classroom.accounts.model import Person
from tutor.classroom.assignments.model.marks import Mark, MarkColumn, MarkSheet
from tutor.classroom.assignments.service.extensions import override_mark
from tutor.classroom.assignments.service.gradebook import read_gradebook
from tutor.classroom.classes.model import MarkScale
from tutor.classroom.exports.model import canvas_csv, marks_csv, marks_xlsx, moodle_csv

MOODLE_MAXIMUM = 100  # of a new grade item


def last_column(data):
    return [row[-1] for row in read_csv(data)[-3:]]


@pytest.mark.parametrize("scale", MarkScale)
@pytest.mark.parametrize("fraction", [0, 0.05, 2 / 3, 0.75, 1])
def test_an_imported_mark_is_the_same_share_as_the_one_shown(scale, fraction):
    table = MarkSheet(scale, [Person("Ana", id="1")], [MarkColumn("Quiz", [Mark(fraction)])])
    share = scale.figure(fraction) / scale.top
    assert Decimal(last_column(moodle_csv(table, "es"))[-1]) / MOODLE_MAXIMUM == share
    _, points, mark = last_column(canvas_csv(table, "es"))
    assert (points, mark[-1], Decimal(mark[:-1]) / 100) == (str(scale.top), "%", share)


def test_a_given_title_heads_its_column_in_the_language_of_the_file(group):
    group.assign(title="Final exam")
    table = read_gradebook(group.room).by_assignment()
    for write in (moodle_csv, canvas_csv, marks_csv):
        assert "Examen final" in write(table, "es").decode()


def test_work_under_way_has_no_mark_in_any_file_until_it_ends(group, clock):
    quiz, (ana, beto, cora) = group.assign(attempts=2, minutes=10), group.students
    group.sit(ana, quiz, "++")
    group.sit(beto, quiz, "+++-")
    group.sit(beto, quiz, "+")  # a second attempt, which can still change the mark
    group.sit(cora, quiz, "+")
    override_mark(group.room, quiz, cora, 9)

    def files():
        book = read_gradebook(group.room)
        table, skills = book.by_assignment(), book.by_skill()
        sheet = load_workbook(BytesIO(marks_xlsx(table, skills, "en"))).worksheets[0]
        return [
            *(last_column(write(table, "en")) for write in (moodle_csv, canvas_csv, marks_csv)),
            [cell.value for cell in sheet["B"][1:]],
            [bool(cell) for cell in last_column(marks_csv(skills, "en"))],
        ]

    assert files() == [
        ["-", "-", "90.0"],
        ["", "", "90.0%"],
        ["In progress", "In progress", "9.0"],
        ["In progress", "In progress", 9],
        [False] * 3,
    ]
    clock.wait(11)
    assert files() == [
        ["50.0", "75.0", "90.0"],
        ["50.0%", "75.0%", "90.0%"],
        ["5.0", "7.5", "9.0"],
        [5, 7.5, 9],
        [True] * 3,
    ]
