from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from tutor.classroom.roster.model.file_formats import read_sheets
from tutor.cli.roster import read_surely
from tutor.text.messages import RefusedError

SHEET = "xl/worksheets/sheet1.xml"
ROWS = [["Apellido", "Nombre", "Legajo"], ["Luna", "Ana", 7], ["Paz", "Leo", "008"]]
READ = [("Ana Luna", "7"), ("Leo Paz", "008")]


def book(**sheets):
    made = Workbook()
    made.remove(made.active)
    for title, rows in sheets.items():
        sheet = made.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return made


def saved(made, part=SHEET, old=b"", new=b""):
    file, edited = BytesIO(), BytesIO()
    made.save(file)
    with ZipFile(file) as source, ZipFile(edited, "w", ZIP_DEFLATED) as target:
        assert old in source.read(part)
        for name in source.namelist():
            content = source.read(name)
            target.writestr(name, content.replace(old, new, 1) if name == part else content)
    return edited.getvalue()


def read(data):
    return [(line.person.name, line.person.id) for line in read_surely(data) if line.student]


def ods(rows, foot=()):
    def cell(value):
        if isinstance(value, int):
            return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        return f'<table:table-cell office:value-type="string" office:string-value="{value}"/>'

    # LibreOffice writes the formatted rest of a sheet as one repeated row.
    rest = (
        '<table:table-row table:number-rows-repeated="1048000">'
        '<table:table-cell table:number-columns-repeated="16384"/></table:table-row>'
    )
    table, below = (
        "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in part)
        for part in (rows, foot)
    )
    table += rest + below
    with ZipFile(file := BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="a">{table}</table:table>')
    return file.getvalue()


def test_an_ods():
    assert read(ods(ROWS)) == READ
    with pytest.raises(RefusedError, match="5,000 rows"):
        read(ods(ROWS, foot=[["x"]]))


def test_an_xls_with_a_hidden_sheet_an_empty_one_and_a_table_away_from_the_corner():
    data = Path(__file__).with_name("class.xls").read_bytes()
    assert read(data) == READ
    assert [row.line for row in read_sheets(data)[0].rows] == [3, 4, 5]
    with pytest.raises(RefusedError, match="damaged"):
        read(data[:1500])


@pytest.mark.parametrize(
    ("pattern", "shown"), [("00000", "00007"), ("General", "7"), ("0.00", "7"), ("#,##0", "7")]
)
def test_an_id_has_the_zeros_that_its_format_shows(pattern, shown):
    made = book(a=ROWS)
    made["a"]["C2"].number_format = pattern
    assert read(saved(made)) == [("Ana Luna", shown), READ[1]]


def test_a_table_away_from_the_corner_keeps_its_line_numbers():
    made = book(a=[["4º B"], [], *([None, *row] for row in ROWS), [], [None, "Total", None, 2]])
    made["a"].merge_cells("A1:D1")
    made["a"].row_dimensions[2].height = 30
    assert read(saved(made)) == READ
    assert [row.line for row in read_sheets(saved(made))[0].rows] == [1, 3, 4, 5, 7]


def test_covers_hidden_sheets_and_the_same_class_again_raise_no_doubt():
    made = book(cover=[["Informe"]], old=[["Name"], ["Eva Sosa"]], a=ROWS, b=ROWS[:2])
    made["old"].sheet_state = "hidden"
    assert read(saved(made)) == READ


def test_of_two_classes_the_open_one_is_read_with_a_doubt():
    made = book(morning=[["Name"], ["Eva Sosa"]], evening=ROWS)
    made.active = 1
    assert [sheet.title for sheet in read_sheets(saved(made))] == ["evening", "morning"]
    with pytest.raises(RefusedError, match="“evening”, and not morning"):
        read(saved(made))


def test_formulas():
    made = book(a=[["Name"], ['=D9&" "&E9'], ["Leo Paz"]])
    with pytest.raises(RefusedError, match="no saved results"):
        read(saved(made))
    computed = saved(made, old=b"</f><v />", new=b"</f><v>Ana Luna</v>")
    with ZipFile(BytesIO(computed)) as source, ZipFile(file := BytesIO(), "w") as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(b'<c r="A2">', b'<c r="A2" t="str">'))
    assert read(file.getvalue()) == [("Ana Luna", ""), ("Leo Paz", "")]
    assert read(saved(book(a=[["Name"], ["=1+1"]]))) == [("=1+1", "")]


@pytest.mark.parametrize("declared", [b"A1:A1", b"A1:XFD1048576"])
def test_the_declared_size_is_ignored(declared):
    assert read(saved(book(a=ROWS), old=b"A1:C3", new=declared)) == READ


def test_empty_rows_and_far_columns_do_not_count():
    made = book(a=ROWS)
    made["a"]["XFD2"] = "x"
    empty = b"".join(b'<row r="%d"><c r="A%d" s="0"/></row>' % (n, n) for n in range(4, 9000))
    data = saved(made, old=b"</sheetData>", new=empty + b'<row r="9000"/></sheetData>')
    assert read(data) == READ


def test_a_csv_that_was_opened_into_one_column():
    rows = [["Apellido,Nombre,Legajo"], ["Luna,Ana,7"], ['Paz,"Leo",008']]
    assert read(saved(book(a=rows))) == READ


@pytest.mark.parametrize(
    ("filler", "times", "cause"),
    [
        (b"<row><c><v>1</v></c></row>", 6000, "5,000 rows"),
        (b" ", 51 * 2**20, "50 MB"),
        (b"<row><c><v>1</v></row>", 1, "damaged"),
    ],
    ids=["rows", "unpacked", "damaged"],
)
def test_refusals(filler, times, cause):
    with pytest.raises(RefusedError, match=cause):
        read_sheets(saved(book(a=ROWS), old=b"</sheetData>", new=filler * times + b"</sheetData>"))


def test_other_archives_are_refused():
    with ZipFile(file := BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
    with pytest.raises(RefusedError, match="not a spreadsheet"):
        read_sheets(file.getvalue())
    with pytest.raises(RefusedError, match="damaged"):
        read_sheets(saved(book(a=ROWS))[:900])
    with pytest.raises(RefusedError, match="empty"):
        read_sheets(saved(book(a=[])))
