from io import BytesIO

import pytest
from openpyxl import load_workbook

from tests.support.exporting import FORMULAS, MARKS, PEOPLE, formulas_in, read_csv, table_of
from tutor.classroom.accounts.model import Person
from tutor.classroom.exports.model import marks_csv, marks_xlsx
from tutor.text.messages import tr


def book_of(table, lang="en"):
    return load_workbook(BytesIO(marks_xlsx(table, table_of(PEOPLE, [tr("Who leads")]), lang)))


def test_a_workbook_has_real_numbers_and_tells_absent_from_zero_and_from_not_yet():
    book = book_of(MARKS)
    assert book.sheetnames == ["By assignment", "By skill", "Hints"]
    assert list(book.worksheets[0].values) == [
        ("Student", "ID number", "Username", "Email address", "Section", "Pardas", "Envido"),
        ("Ibáñez, Zoé", "0042", "zoe", "zoe@example.org", "3B", 66.7, 100),
        ("Ruiz, Beto", "77", "beto", "beto@example.org", "3B", 0, None),
        ("=1+1", "A9", "uno", "uno@example.org", "3B", "Absent", 25),
    ]
    assert [cell.value for cell in book["By skill"]["F"]] == ["Who leads", 7.5, 7.5, 7.5]
    assert [sheet.freeze_panes for sheet in book] == ["B2"] * 3


def test_notes_on_a_mark_are_in_its_format_and_the_column_has_room_for_them():
    sheet = book_of(MARKS).worksheets[0]
    formats = [sheet[place].number_format for place in ("F2", "G2", "G4")]
    assert formats == ["0.0", '"(late) "0.0', '"(late, set by hand) "0.0']
    assert sheet.column_dimensions["G"].width > len("(late, set by hand) 25.0")


@pytest.mark.parametrize("text", ["=1+1", "#N/A", "007", "@A1", '=HYPERLINK("x")'])
def test_text_in_a_workbook_is_text_and_unchanged(text):
    sheet = book_of(table_of([Person(text, id=text)], [text])).worksheets[0]
    assert {(sheet[at].value, sheet[at].data_type) for at in ("A2", "B2", "C1")} == {(text, "s")}


def test_characters_that_no_file_can_hold_become_a_space():
    table = table_of([Person("Ana\x00\x0b\ud800\uffff\nPaz")])
    assert book_of(table).worksheets[0]["A2"].value == "Ana Paz"
    assert read_csv(marks_csv(table, "en")) == [["Student", "Quiz"], ["Ana Paz", "7.5"]]


def test_an_empty_class_is_a_header():
    assert list(book_of(table_of([], [])).worksheets[0].values) == [("Student",)]
    assert read_csv(marks_csv(table_of([]), "en")) == [["Student", "Quiz"]]


@pytest.mark.parametrize(
    ("lang", "separator", "marks"),
    [
        ("es", ";", [["66,7", "100,0"], ["0,0", ""], ["Ausente", "25,0"]]),
        ("pt", ";", [["66,7", "100,0"], ["0,0", ""], ["Ausente", "25,0"]]),
        ("en", ",", [["66.7", "100.0"], ["0.0", ""], ["Absent", "25.0"]]),
    ],
)
def test_a_csv_file_follows_the_excel_of_its_language(lang, separator, marks):
    data = marks_csv(MARKS, lang)
    _, *rows = read_csv(data, separator)
    assert data.startswith(b"\xef\xbb\xbf")
    assert [row[0] for row in rows] == ["Ibáñez, Zoé", "Ruiz, Beto", "'=1+1"]
    assert [row[-2:] for row in rows] == marks


@pytest.mark.parametrize("lang", ["es", "en"])
@pytest.mark.parametrize("text", FORMULAS)
def test_no_text_in_a_csv_file_runs_as_a_formula(text, lang):
    table = table_of([Person(text, "", text, text, text, text, text)], [text])
    assert formulas_in(marks_csv(table, lang)) == []


@pytest.mark.parametrize(
    ("school_id", "cell"),
    [
        ("0042", '="0042"'),
        ("1234567890123456", '="1234567890123456"'),
        ("3-1", '="3-1"'),
        ("1E5", '="1E5"'),
        ("40123456", "40123456"),
        ("S001", "S001"),
        ('0"&A1&"', '0"&A1&"'),
    ],
)
def test_an_id_that_excel_would_rewrite_is_written_as_a_constant(school_id, cell):
    assert read_csv(marks_csv(table_of([Person("Ana", id=school_id)]), "en"))[1][1] == cell
