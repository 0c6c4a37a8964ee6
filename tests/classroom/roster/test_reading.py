"""Class lists as text. Every name here is invented."""

import csv
import io
import unicodedata
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from tutor.classroom.accounts.model import Person
from tutor.classroom.classes.model import MAX_BYTES, MAX_STUDENTS
from tutor.classroom.roster.model.columns import Role, find_header, guess_layout
from tutor.classroom.roster.model.file_formats import read_sheets
from tutor.classroom.roster.model.rows import find_doubt, judge_rows
from tutor.cli.roster import read_surely
from tutor.text.messages import RefusedError, say

CLASS = [
    ("Muñoz Ríos", "Belén", "00417"),
    ("Magalhães", "Conceição", "00418"),
    ("O'Farrell", "Hernán", "00419"),
    ("Sosa", "Ángel", "00420"),
    ("Sosa", "Ángel", "00421"),
]
TWO = ["Ana Luna", "Leo Paz"]


def read(data):
    lines = read_surely(data if isinstance(data, bytes) else data.encode())
    return [line.person for line in lines if line.student]


def names(data):
    return [person.name for person in read(data)]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac_roman", "cp850"],
)
def test_any_separator_line_end_and_encoding(separator, newline, encoding):
    file = io.StringIO()
    rows = [["4º B, tarde; 2031"], ["", "", ""], ["Apellido", "Nombre", "DNI"], *CLASS, []]
    csv.writer(file, delimiter=separator, lineterminator=newline).writerows(rows)
    assert read(file.getvalue().encode(encoding)) == [
        Person(f"{given} {surname}", surname, id=number) for surname, given, number in CLASS
    ]


def test_windows_punctuation_is_not_taken_for_letters():
    assert names("Ana\xa0Luna\xa0\nLeo D’Elia".encode("cp1252")) == ["Ana Luna", "Leo D’Elia"]


@pytest.mark.parametrize(
    "text",
    [
        "Ana Luna\n\n  Leo   Paz \n",
        "Luna, Ana\nLeo Paz",
        "Luna, Ana\nPaz, Leo",
        '"Luna, Ana"\n"Paz, Leo"',
        "Luna,Ana\nPaz,Leo\n",
        "1. Ana Luna\n2) Leo Paz",
        "1 Luna, Ana\n2 - Paz, Leo",
        "• Ana Luna\n-Leo Paz",
        "1.\tAna Luna\n2.\tLeo Paz",
        "Ana Luna\n\tLeo Paz",
        "Ana Luna,\nLeo Paz,",
        "Ana Luna;;\nLeo Paz;;",
        "Ana Luna; Leo Paz",
        "Ana Luna <a@example.org>, Leo Paz <l@example.org>",
        "Luna, Ana 40123456\nPaz, Leo - 40.123.457",
        "Ana Luna,a@example.org\nLeo Paz,l@example.org",
        "Luna, Ana, a@example.org\nPaz, Leo, l@example.org",
        "Ana\tLuna\t8\nLeo\tPaz\t9",
        "7\tLuna, Ana\t40123456\n8\tPaz, Leo\t40123457",
        "Lista de 4º B\nProfesora: Eva Sosa\n\nAna Luna\nLeo Paz\nTotal: 2",
        "3º B\nGrupo 1\nAna Luna\na@example.org\nGrupo 2\nLeo Paz\nFirma del docente",
        "Estudiante;Número de ID\nLuna, Ana (2);401\nPaz, Leo;402",  # as our own exports have it
        "Alumnos:\nAna Luna\nLeo Paz",
        "Alumnos\nLuna;Ana\nPaz;Leo",
        "Alumnos\n\nNombre\nAna Luna\nLeo Paz",
        "sep=;\nNombre;Apellido\nAna;Luna\nLeo;Paz",
        "Apellido, Nombre\nLuna, Ana\nPaz, Leo",
        "Apellido, Nombre;DNI\nLuna, Ana;1\nPaz, Leo;2",
        "Apellido y nombre\nLuna, Ana\nPaz Leo",
        "Apellido y nombre\nAna Luna\nLeo Paz",
        "Apellido y nombre,DNI\nLuna, Ana,1\nPaz, Leo,2",
        "N°;APELLIDO/S Y NOMBRE/S DEL ALUMNO/A\n1;Luna Ana\n2;Paz, Leo\n3;\n;Promedio general",
        "Nº;Nome do(a) aluno(a);Matrícula\n1;Ana Luna;9\n2;Leo Paz;8\n;Média da turma;",
        "Nome próprio;Nome de família\nAna;Luna\nLeo;Paz",
        "Nome;Apelido;E-mail\nAna;Luna;\nLeo;Paz;",
        "Nome;Apelido;Sobrenome\nAna;Aninha;Luna\nLeo;Leão;Paz",
        "Nombre,Apellido\uff08s\uff09\nAna,Luna\nLeo,Paz",
        "first_name,last_name\nAna,Luna\nLeo,Paz",
        "Student's name,Parent name\nAna Luna,Eva Luna\nLeo Paz,Rita Paz",
        "Full name,First name,Surname\nAna Luna,,\nPaz L.,Leo,Paz",
        "Escuela 9;\nNombre;Apellido\nAna;Luna\nEscuela 9;\nPágina 2;\nNombre;Apellido\nLeo;Paz",
        "Nombre:;Eva Sosa\nAlumno;Nota\nAna Luna;7\nLeo Paz;8",
        '"Nombre,Apellido"\n"Ana,""Luna"""\n"Leo,Paz"',
        'Name,Note\nAna Luna,"two\n\nlines"\nLeo Paz,',
        'Name,Note\n"Ana Luna,x\nLeo Paz,y',
        "Apellido   Nombre   DNI\nLuna       Ana      1\nPaz        Leo      2",
        "| Name | ID |\n|---|---|\n| Ana Luna | 1 |\n| Leo Paz | 2 |",
        "Last Name,First Name,Email Address,Quiz\nDate,,,3 May\nPoints,,,10\nClass average,,,7\n"
        "Luna,Ana,a@example.org,\nPaz,Leo,l@example.org,",
        "Sobrenome,Nome,Endereço de e-mail,Prova\nData,,,3 mai\nPontos,,,10\nLuna,Ana,,\nPaz,Leo,,",
    ],
)
def test_ways_of_writing_two_students(text):
    assert names(text) == TWO


@pytest.mark.parametrize(
    "name",
    [
        *("=1+1", "=SUM(A1,B1)", "+Ana", "-Ana", "@ana", "<b>Ana</b>", 'Ana "Nani" Luna', "李娜"),
        *("Student A", "Alumno 1", "Test Student", "Jimmy Page", "Ana Media", "Lista Juan", "Na"),
        *("Kwame Mensah, Jr.", "ana de la luna", "Bia 👩\u200d🎨", "Max", "Ana Nombre", "Cher"),
    ],
)
def test_an_odd_name_is_kept_as_it_is(name):
    lists = {name: 0, f"{name}\nAna Luna\nLeo Paz": 0, f"Name;ID\nAna Luna;\n{name};\nLeo Paz;": 2}
    for text, place in lists.items():
        (sheet,) = read_sheets(text.encode("utf-8-sig"))
        line = judge_rows(sheet, guess_layout(sheet, find_header(sheet.rows)))[place]
        assert line.person.name == name
        assert line.student is not False


def test_a_surname_that_is_also_a_header_or_a_label():
    assert names("Nome;Ana\nPaz;Leo\nSosa;Eva") == ["Ana Nome", "Leo Paz", "Eva Sosa"]
    assert names("Surname,Name,Email\nPoints,,p@example.org\nLista,Ana,") == ["Points", "Ana Lista"]


def test_names_are_cleaned():
    text = unicodedata.normalize("NFD", "\u202eBe\u200dlén\x07\u00ad Paz\n") + "Ana " + "x" * 300
    assert names(text) == ["Belén Paz", "Ana " + "x" * 196]


def test_canvas():
    lines = read_surely(
        "Student,ID,SIS User ID,SIS Login ID,Section,Envido (7)\n"
        ",,,,,Manual Posting\n"
        "    Punkte möglich,,,,,10\n"
        '"Luna, Ana",51,007,ana@example.org,4B,\n'
        '"Paz, Leo",52,,lpaz,4B,\n'
        '"Paz, Leo",52,,lpaz,4C,\n'
        '"prueba, Estudiante de",53,,f00d,4B,\n'.encode()
    )
    assert [line.person for line in lines if line.student] == [
        Person("Ana Luna", "Luna", "ana@example.org", "007", "ana@example.org", "51", "4B"),
        Person("Leo Paz", "Paz", login="lpaz", canvas_id="52", section="4B"),
    ]
    assert [(line.row.line, say(line.why, "en")) for line in lines if not line.student] == [
        (1, "the header"),
        (2, "no name"),
        (3, "a title, a note or a total"),
        (6, "the same student again"),
        (7, "an account for trying the course"),
    ]


@pytest.mark.parametrize(
    ("text", "person"),
    [
        (
            "Nombre,Apellido(s),Nombre de usuario,Número de ID,Dirección de correo\n"
            "Ana,Luna,aluna,007,a@example.org",
            Person("Ana Luna", "Luna", "a@example.org", "007", "aluna"),
        ),
        (
            "Nome,Sobrenome,Número de identificação,Endereço de email\nAna,Luna,-,a@example.org",
            Person("Ana Luna", "Luna", "a@example.org"),
        ),
        (
            'Apellido paterno;Apellido materno;Nombres;D.N.I.\nLuna;Paz;Ana;="007"',
            Person("Ana Luna Paz", "Luna Paz", id="007"),
        ),
        ("Alumno;;DNI\nApellido;Nombre;\nLuna;Ana;007", Person("Ana Luna", "Luna", id="007")),
        ("Name,Parent email\nAna Luna,p@example.org", Person("Ana Luna")),
        (
            "Ana Luna 040123456 <a@example.org>",
            Person("Ana Luna", "", "a@example.org", "040123456"),
        ),
        (
            "Apellido y nombre\nde la Vega Ríos Ana Itatí",
            Person("Ana Itatí de la Vega Ríos", "de la Vega Ríos"),
        ),
        ("Apellido y nombre\nKOHAN TAL Yael", Person("Yael KOHAN TAL", "KOHAN TAL")),
    ],
)
def test_details(text, person):
    assert read(text) == [person]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("Kohan;Yael\nTal;Noam", "what “Kohan” and “Yael” are"),
        ("Luna;Paz;Ana\nSosa;Vera;Leo", "no header"),
        ("Apellido y nombre\nKohan Tal Yael", "Line 2: it is not clear where the surname ends"),
        ("Varones;Mujeres\nPaz, Leo;Luna, Ana\nRuiz, Teo;Sosa, Eva", "“Varones” and “Mujeres”"),
        ("1;Paz, Leo;3;Luna, Ana\n2;Ruiz, Teo;4;Sosa, Eva", "name different people"),
        ("Nombre;Nombre\nAna Luna;Leo Paz", "name different people"),
        ("Nombre;Apelido/Apellido\nAna;Sosa", "Only part of each name"),
        ("Apellido;Nmbre\nLuna;Ana", "Only part of each name"),
        ("Ana Luna;40123456\nNombre;DNI\nLeo Paz;40123457", "Line 1.*above the header"),
        ("Nombre;Apellido\nAna;Luna\nApellido;Nombre\nPaz;Leo", "Line 4.*another table"),
        ("Name;ID\nAna Luna;4,01E+11", "rounded the ID"),
        ("Ana Luna, Leo Paz\nEva Sosa", "one student a line"),
        ("Ana Luna;Presente\nLeo Paz;Ausente", "no header"),
        ("BelÃ©n Paz", "look wrong"),
        ("Belén Paz\n".encode() + "Álvaro Muñoz".encode("cp1252"), "look wrong"),
        ("Ana Mu?oz", "look wrong"),
        ("Ajedrez\n\nAna Luna\nLeo Paz\nEva Sosa", "Line 1.*not written like"),
        ("Иван Петров".encode("cp1251"), "look wrong"),
        ("a@example.org\nb@example.org", "No column of names"),
        ("Name,Email\n", "no students"),
        (" \n;;\n", "empty"),
        ("\r" * 1_000_000, "empty"),
        (b"%PDF-1.7", "not a spreadsheet"),
        (b"\xd0\xcf\x11\xe0" + bytes(99), "damaged"),
        (b"\x89PNG" + Random(1).randbytes(999), "not a spreadsheet"),
        ("<html><table>", "not a spreadsheet"),
        (b"a" * (MAX_BYTES + 1), "5 MB"),
        ("Ana Luna\n" * (MAX_STUDENTS + 1), "5,000 rows"),
        ("Ana Luna\n" * 100_000, "5,000 rows"),
    ],
    ids=lambda value: ascii(value[:25]),
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(RefusedError, match=cause):
        read(data)


def test_the_longest_list_with_its_header_and_empty_rows():
    expected = [f"Student {n}" for n in range(MAX_STUDENTS)]
    assert names("Name;\n" + ";\n;\n".join(expected)) == expected


def test_the_teacher_corrects_the_mapping():
    (sheet,) = read_sheets(b"Kohan;Yael\nTal;Noam")
    layout = replace(guess_layout(sheet, None), roles=(Role.GIVEN_NAME, Role.SURNAME))
    assert [line.person.name for line in judge_rows(sheet, layout)] == ["Kohan Yael", "Tal Noam"]
    with pytest.raises(RefusedError, match="No column of names"):
        judge_rows(sheet, replace(layout, roles=(Role.IGNORE,) * 2))


def test_any_text_is_read_or_refused():
    rng = Random(4)
    pieces = [
        *',;\t"\n\n |=(-\r\0é\u200b',
        "Name",
        "Apellido",
        "ID",
        "Ana",
        "Paz",
        "1.",
        "sep=",
        "a@b.c",
        "40123456",
    ]
    for _ in range(600):
        text = "".join(rng.choices(pieces, k=rng.randrange(1, 25)))
        data = text.encode(rng.choice(["utf-8", "cp1252", "utf-16"]), "ignore")
        with suppress(RefusedError):
            (sheet,) = read_sheets(data)
            guess = guess_layout(sheet, find_header(sheet.rows))
            chosen = replace(guess, roles=tuple(rng.choices(list(Role), k=sheet.width)))
            for layout in (guess, chosen):
                lines = judge_rows(sheet, layout)
                find_doubt(sheet, layout, lines)
                assert [line.row for line in lines] == [*sheet.rows]
                assert all(line.person.name if line.student else line.why for line in lines)


@pytest.mark.parametrize(
    "listed",
    [
        "Nome do(a) aluno(a);Matrícula;Nome da mãe\nAna Silva;1001;Rita\nKauã Souza;1002;Iva",
        "Chamada;Estudante;CGM\n1;Ana Silva;1001\n2;Kauã Souza;1002\nTotal de alunos: 2;;",
        "Cód. aluno;Nome;Sobrenome\n1001;Ana;Silva\n1002;Kauã;Souza",
        "Nome;Apelido;RA\nAna Silva;Aninha;1001\nKauã Souza;Kaká;1002",  # a nickname in Brazil
        "Nome;Apelido;RA\nAna;Silva;1001\nKauã;Souza;1002",  # a surname in Portugal
        "Nome civil;Nome social;RA\nJoão Silva;Ana Silva;1001\nKauã Souza;;1002",
        "Nome;Nome social;RA\nJoão Silva;Ana Silva;1001\nKauã Souza;-;1002",
    ],
)
def test_the_headers_of_a_brazilian_school(listed):
    found = [(person.name, person.id) for person in read(listed)]
    assert found == [("Ana Silva", "1001"), ("Kauã Souza", "1002")]


def test_the_titles_of_a_brazilian_list_are_not_students():
    titles = "EMEF Rio Pardo\nDiário de classe\nEnsino Fundamental"
    assert names(f"{titles}\nAna Luna\nLeo Paz\nMédia da turma") == TWO
