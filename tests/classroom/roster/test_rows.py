"""Which rows are students, which are not, and which are asked about. Every name is invented."""

import pytest

from tutor.classroom.roster.model.columns import find_header, guess_layout
from tutor.classroom.roster.model.file_formats import read_sheets
from tutor.classroom.roster.model.rows import judge_rows
from tutor.cli.roster import read_surely
from tutor.text.messages import RefusedError

# In these tables each row starts with what should become of it.
VERDICTS = {"+": True, "-": False, "?": None}
TABLES = {
    "roles": """-Nombre;Apellido;Rol
        +Ana;Luna;Estudiante
        -Eva;Sosa;Profesor sin permiso de edición
        -Rita;Paz;Madre
        ?Leo;Paz;Estudiante, Ayudante
        ?Teo;Ruiz;Invitado
        +Luz;Vera;""",
    "enrolment": """-Nome;Situação;Ativo
        +Ana Luna;Matriculado;Sim
        -Eva Sosa;Transferida em 03/04;Sim
        -Teo Ruiz;Não matriculado;Sim
        -Luz Vera;Matriculado;Não
        ?Leo Paz;Reclassificado;Sim""",
    "an office's own words": """-Nome;Situação
        +Ana Luna;Normal
        -Eva Sosa;Remanejamento
        -Teo Ruiz;Evasão
        -Leo Paz;TR
        -Luz Vera;Salido""",
    "a status of something else": """-Name,Status,Type
        +Ana Luna,No submission,Day
        +Leo Paz,Submitted for grading,Boarder""",
    "remarks": """-Alumno;Observaciones;Fecha de baja
        +Luna, Ana;Trae el mazo;
        ?Paz, Leo;Pase a la escuela 9;
        ?Sosa, Eva (baja);;
        ?Ruiz, Teo;;3/4/2031
        +Padre, Luz;;""",
    "relatives' rows": """-DNI;Apellido;Nombre;Vínculo
        +4012;Luna;Ana;Alumna
        ?4013;Paz;Rita;Madre""",
    "a row for each relative": """-Student Name,Student ID,Contact Name,Relationship
        +Ana Luna,4012,Rita Luna,Mother
        -Ana Luna,4012,Hugo Luna,Father""",
    "accounts for trying": """-Last Name,First Name,Username,Email
        +Luna,Ana,aluna,a@example.org
        -Sosa_PreviewUser,Eva,esosa_previewuser,e@example.org
        -Student,Demo,demo1,d@example.org
        -ZZStudent,ZZDemo,zz,
        +Testa,Leo,ltesta,l@example.org""",
    "signatures": """-N°;Apellido y nombre;DNI
        +1;Luna, Ana;40123456
        +;Paz, Leo;
        +3;Kohan, Yael;40123458
        +4;Ruiz, Teo;40123459
        +5;Vera, Luz;40123460
        +6;Sosa, Eva;40123461
        -;Firma y sello;
        ?;Rita Molina;
        ?Vo. Bo.;Secretaría;Dirección""",
    "a teacher under the table": """-Nombre;Apellido;Correo
        +Ana;Luna;a@example.org
        +Yael;Kohan;
        +Leo;Paz;l@example.org
        +Teo;Ruiz;t@example.org

        ?Rita;Molina;""",
    "repeats": """-Name,ID,Email
        +Ana Luna,401,a@example.org
        -ANA LUNA,0401,
        +Ana Luna,402,a@example.org
        ?Rita Luna,401,r@example.org
        +Leo Luna,403,a@example.org
        ?<b>Teo</b> Ruiz,404,t@example.org""",
    "repeats with nothing to tell them apart": """-Name,Mark
        +Ana Luna,7
        +Leo Paz,8
        ?Ana Luna,7""",
    "ids that are still to come": """-N°;Alumno;DNI
        +1;Luna, Ana;40123456
        +2;Paz, Leo;en trámite
        +3;Sosa, Eva;en trámite""",
    "numbered namesakes": "-N°,Name\n+1,Ana Luna\n+2,Ana Luna",
    "bare namesakes": "+Ana Luna\n+Leo Paz\n+Ana Luna",
    "pasted twice": "+Ana Luna\n+Leo Paz\n+Eva Sosa\n?Ana Luna\n?Leo Paz\n?Eva Sosa",
    "a form's replies": """-ID,Email,Name
        +1,a@example.org,Ana Luna
        +2,l@example.org,Leo Paz
        -3,a@example.org,Ana Luna""",
    "a log": """-Name,Time,Event
        +Ana Luna,9:01,in
        +Leo Paz,9:02,in
        -Ana Luna,9:40,out""",
    "a page of people": "-Profesores\n?Rita Molina\n-Alumnos\n+Ana Luna\n+Leo Paz",
    "titles that no word gives away": """?Historia 2031
        ?Tercero B
        ?Ajedrez
        ?Primeiro trimestre
        +Ana Luna
        +Yael Kohan
        +李娜
        +Leo Paz
        +Eva Sosa
        ?Enviado desde mi iPhone
        -</p>
        ?<b>Teo Ruiz</b>
        ?5 alumnos""",
    "a second table": """-Alumno;DNI
        +Ana Luna;40123456
        +Leo Paz;40123457
        -Para el viaje
        -DNI;Nombre;Apellido
        -40123456;Ana;Luna
        ?20123456;Rita;Molina""",
    "a gradebook with no header": """-Historia,,,3 May
        -Abrir Classroom,,,10
        +Luna,Ana,a@example.org,8
        +Paz,Leo,l@example.org,7
        +Sosa,Eva,e@example.org,""",
    "a header that is not known": """?Marca temporal,¿Quién sos?
        +3/5/2031 10:00,Ana Luna
        +3/5/2031 10:02,Leo Paz""",
}


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_what_becomes_of_each_row(table):
    rows = [row.strip() for row in table.splitlines()]
    data = "\n".join(row[1:] for row in rows).encode()
    (sheet,) = read_sheets(data)
    lines = judge_rows(sheet, guess_layout(sheet, find_header(sheet.rows)))
    expected = [(row[1:], VERDICTS[row[0]]) for row in rows if row]
    assert [(rows[line.row.line - 1][1:], line.student) for line in lines] == expected
    if asked := [n for n, row in enumerate(rows, 1) if row.startswith("?")]:
        with pytest.raises(RefusedError, match=f"Line {asked[0]}"):
            read_surely(data)


def people(text):
    return [line.person for line in read_surely(text.encode()) if line.student]


@pytest.mark.parametrize(
    "text",
    [
        "Alumno;DNI;Madre o tutor;;\n;;Apellido;Nombre;DNI\nLuna, Ana;4012;Vera;Rita;2012",
        "Estudiante;;;Responsable;;\nApellido;Nombre;DNI;Apellido;Nombre;Correo\n"
        "Luna;Ana;4012;Vera;Rita;r@example.org",
        "Nombre (madre);DNI (madre);Nombre;DNI;Correo (madre)\nRita Vera;2012;Ana Luna;4012;r@a.b",
        "Parent ID,Parent name,Parent email,Name,Pupil code\n2012,Rita Vera,r@a.org,Ana Luna,4012",
        "Nombre;DNI mamá;Mail del papá;Legajo\nAna Luna;2012;r@example.org;4012",
        "Nome;Matrícula;E-mail do resp.;Email adulto\nAna Luna;4012;r@example.org;h@example.org",
        ";Colegio Sagrada Familia;\nN°;Nombre;DNI\n1;Ana Luna;4012",
    ],
)
def test_a_relatives_columns_are_not_the_students(text):
    assert [(p.name, p.id, p.email) for p in people(text)] == [("Ana Luna", "4012", "")]


@pytest.mark.parametrize(("title", "cell"), [("DNI", "2012"), ("E-mail", "r@example.org")])
def test_a_detail_that_follows_a_relatives_name_is_left_out_and_asked_about(title, cell):
    text = f"Alumno;Madre;{title}\nLuna, Ana;Vera, Rita;{cell}"
    with pytest.raises(RefusedError, match="after a relative's name"):
        people(text)
    (ana,) = people(f"Alumno;{title};Madre\nLuna, Ana;{cell};Vera, Rita")
    assert cell in (ana.id, ana.email)


def test_names_that_may_be_a_relatives_are_a_doubt():
    with pytest.raises(RefusedError, match="different people"):
        people("Alumno;DNI;Apellido;Nombre\nLuna, Ana;4012;Vera;Rita")
    with pytest.raises(RefusedError, match="relatives'"):
        people("Student ID,Guardian name\n4012,Rita Luna\n4013,Hugo Paz")
    with pytest.raises(RefusedError, match="another table"):
        people("N°;Alumno;DNI\nDNI;Nombre;Apellido\n2012;Rita;Vera")


@pytest.mark.parametrize(
    ("titles", "values", "number"),
    [
        ("Perm ID", "0412", "0412"),
        ("OrgDefinedId", "#0412", "0412"),
        ("School ID,StateStudentID", "9001,0412", "0412"),
        ("Nro. de celular,Código postal", "1155550000,1425", ""),
        ("Identificador,Estado", "Participante 48211,Sin entrega", ""),
        ("Sourced Id", "701.0", "701"),
        ("Legajo", "#DIV/0!", ""),
        ("DNI", "en trámite", ""),
        ("CPF", "000.000.000", ""),
        ("RA", "Pendente", ""),
        ("SIS User ID", "aluna", "aluna"),
        ("Identifier", "A48211", "A48211"),
        ("id,username,idnumber", "317,aluna,", ""),
        ("id,username,idnumber", "317,aluna,0412", "0412"),
        ("Student ID,Username,ID number", "317,aluna,", ""),
        ("Número de ID,DNI", ",40123456", "40123456"),
    ],
)
def test_the_id_is_the_schools_own(titles, values, number):
    assert people(f"Name,{titles}\nAna Luna,{values}")[0].id == number


def test_a_web_page_saved_as_a_spreadsheet():
    page = """Aviso<br><HTML><style>td {}</style><TABLE>
        <tr><th rowspan=2>Alumno<th colspan="2">Madre<th rowspan=2>Legajo
        <tr><th>Apellido<th>Nombre
        <tr><td><a href="#">Mu&ntilde;oz</a>,<br>Ana<td>Vera<td>Rita<td>007
        <tr><td>Paz,&nbsp;Leo<script>x()</script></td><td></td><td></td><td>008</td></tr></TABLE>Fin"""
    assert [(p.name, p.id) for p in people(page)] == [("Ana Muñoz", "007"), ("Leo Paz", "008")]
    with pytest.raises(RefusedError, match="not a spreadsheet"):
        people("<!DOCTYPE html><p>Please sign in</p>")
