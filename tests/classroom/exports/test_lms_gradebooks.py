import pytest

from tests.support.exporting import FORMULAS, MARKS, PEOPLE, formulas_in, read_csv, table_of
from tutor.classroom.accounts.model import Person
from tutor.classroom.exports.model import canvas_csv, import_warnings, moodle_csv
from tutor.text.messages import LANGUAGES, say


def warnings(*people):
    return [say(warning, "en") for warning in import_warnings(people)]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_moodle_gets_the_rosters_ids_a_decimal_point_and_a_dash_for_no_mark(lang):
    header, *rows = read_csv(moodle_csv(MARKS, lang))
    assert header[4:] == ["Pardas", "Envido"]
    assert rows == [
        ["Ibáñez, Zoé", "0042", "zoe", "zoe@example.org", "66.7", "100.0"],
        ["Ruiz, Beto", "77", "beto", "beto@example.org", "0.0", "-"],
        ["'=1+1", "A9", "uno", "uno@example.org", "-", "25.0"],
    ]


def test_moodle_never_gets_a_blank_to_match_by():
    people = Person("Ana", id="1"), Person("Leo"), Person("Eva", email="eva@example.org")
    assert read_csv(moodle_csv(table_of(people), "en")) == [
        ["Student", "ID number", "Email address", "Quiz"],
        ["Ana", "1", "missing for Ana", "75.0"],
        ["Eva", "missing for Eva", "eva@example.org", "75.0"],
    ]


def test_a_list_of_bare_names_gives_moodle_a_column_to_fill_in():
    assert read_csv(moodle_csv(table_of([Person("Leo")]), "en")) == [
        ["Student", "ID number", "Quiz"],
        ["Leo", "missing for Leo", "75.0"],
    ]


def test_no_backslash_escapes_a_quote_for_moodle():
    assert b'\\"' not in moodle_csv(table_of([Person("Paz, Ana\\", id="1")], ['a\\"b']), "en")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_canvas_gets_its_own_layout_in_every_language(lang):
    assert canvas_csv(MARKS, lang).decode("utf-8-sig").splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Pardas,Envido",
        "Points Possible,,,,,100,100",
        '"Ibáñez, Zoé",71,0042,zoe,3B,66.7%,100.0%',
        '"Ruiz, Beto",72,77,beto,3B,0.0%,',
        "'=1+1,73,A9,uno,3B,,25.0%",
    ]


def test_canvas_tries_the_email_as_a_login_and_takes_no_student_for_the_points_row():
    people = Person("Eva", email="eva@example.org"), Person("Points Possible")
    assert read_csv(canvas_csv(table_of(people), "en"))[1:] == [
        ["Points Possible", "", "", "", "", "10"],
        ["Eva", "", "", "eva@example.org", "", "75.0%"],
        ["Points\u00a0Possible", "", "", "", "", "75.0%"],
    ]


def test_no_title_means_something_else_to_canvas():
    titles = {
        "Quiz (2)": "Quiz (2) (Truco)",
        "Section": "Section (Truco)",
        "Section (Truco)": "Section (Truco) (Truco)",
        "1,5": "1,5 (Truco)",
        "My Final Score": "My Final\u00a0Score",
        "Quiz (2nd)": "Quiz (2nd)",
    }
    assert read_csv(canvas_csv(table_of(PEOPLE, titles), "en"))[0][5:] == [*titles.values()]


@pytest.mark.parametrize("export", [moodle_csv, canvas_csv])
@pytest.mark.parametrize("text", FORMULAS)
def test_a_gradebook_is_safe_to_open_in_a_spreadsheet_first(export, text):
    table = table_of([Person(text, "", text, text, text, text, text)], [text])
    assert formulas_in(export(table, "en")) == []


def test_a_complete_list_gets_no_warning():
    assert warnings(*PEOPLE) == warnings() == warnings(Person("Ana", id="12.345")) == []


@pytest.mark.parametrize(
    ("people", "start"),
    [
        ([Person("Leo")], "The class list has no ID numbers"),
        ([*PEOPLE, Person("Leo")], "No ID number, username or email address for Leo."),
        (
            [*PEOPLE, *map(Person, "ABCDEFG")],
            "No ID number, username or email address for A, B, C, D, E and 2 others.",
        ),
        ([*PEOPLE, Person("Leo", id="5", login="leo")], "“Email address” is empty for Leo."),
        (
            [Person("Ana", login="x"), Person("Leo", login="X")],
            "“Username” is the same for Ana and Leo,",
        ),
        ([Person("Leo", id="-5")], "“ID number” looks like a formula for Leo."),
        ([Person("Leo", id="40.123.456")], "Canvas reads an ID number with dots"),
    ],
)
def test_each_obstacle_to_an_import_gets_one_warning(people, start):
    (warning,) = warnings(*people)
    assert warning.startswith(start)
