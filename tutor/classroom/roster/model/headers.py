"""What the columns of a class list are called, in Spanish, Portuguese and English."""

import re
from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from unicodedata import normalize

from tutor.classroom.classes.model.names import words
from tutor.classroom.roster.model.cells import Row, is_code, is_email
from tutor.classroom.roster.model.names import is_given
from tutor.classroom.roster.model.vocabulary import FAMILY


class Role(StrEnum):
    IGNORE = "ignore"
    FULL_NAME = "full_name"
    GIVEN_NAME = "given_name"
    SURNAME = "surname"
    EMAIL = "email"
    ID = "id"
    LOGIN = "login"
    CANVAS_ID = "canvas_id"
    SECTION = "section"
    STATUS = "status"  # a student or a teacher, enrolled or withdrawn


NAME_ROLES = (Role.FULL_NAME, Role.GIVEN_NAME, Role.SURNAME)
_SEARCHED = 50  # rows
_LINKS = {"de", "del", "do", "da", "dos", "of", "the", "la", "el", "y", "e", "and", "s"}
_PUPIL = re.compile(
    r"(alumn[oaex]?|alun[oa]|estudiante|estudante|student|pupil|learner|participante?"
    r"|discente|educando|cursante)s?"
)
_PLURAL = re.compile(r"\b(nombre|apellido|nome|sobrenome|apelido|name|surname|completo)s\b")
_ASIDE = re.compile(r"(?i)\([^()]*\)|\[[^\[\]]*\]|/(as?|s)\b")
_NUMBER = re.compile(r"\b(numero|nro|num|no|number)\b")


@lru_cache(maxsize=1024)
def key(text: str) -> str:
    """A header without what varies: "Apellido(s) y Nombre/s del alumno" is "apellido nombre"."""
    found = words(_ASIDE.sub(" ", normalize("NFKC", text[:100].replace("º", "°"))))
    kept = [word for word in found[:-1] if word not in _LINKS] + found[-1:]  # "Student A" is one
    rest = " ".join(word for word in kept if not _PUPIL.fullmatch(word))
    rest = _NUMBER.sub("n", _PLURAL.sub(r"\1", rest))
    if kept and rest in ("", "n") and len(kept) > len(rest):
        return f"student {rest}".strip()
    return rest


def _keys(listed: str) -> list[str]:
    return [name.strip() for name in listed.split(",")]


SURNAME_FIRST = _keys(
    """apellido nombre, apellido nombre completo, sobrenome nome, apelido nome, surname name,
    last name first name, lastname firstname, last first, surname first name, surname forename,
    surname given name, last name name, sortable name, apynom, ape nom"""
)
BARE_NAME = _keys("name, nombre, nome")  # a given name only where a surname stands beside it
_MIDDLE_NAMES = "middle name, middlename, segundo nombre, segundo nome, nome meio"
_SECOND_SURNAMES = """segundo apellido, apellido materno, materno, apellido 2, apellido2,
    2 apellido, 2do apellido, second surname, second last name, last name 2, surname 2"""
SECOND_NAMES = _keys(f"{_MIDDLE_NAMES}, {_SECOND_SURNAMES}")
CHOSEN_NAME = "nome social"  # where a Brazilian list gives one, the student goes by it
MOODLE_ID = _keys("id n, idnumber, n id, n identificacao")
# Beside Moodle's "ID number", these are its database's keys, which its importer does not match.
INTERNAL_IDS = _keys("id, user id, userid, id usuario, identifier, identificador")
# Where several columns could have one role, the earlier name wins.
_NAMES = {
    Role.FULL_NAME: [
        *_keys(
            """full name, fullname, nombre completo, nome completo, nombre apellido, name surname,
            nome sobrenome, nome apelido, first name last name, first last name, user full name,
            nombre completo usuario, nome completo usuario, display name,
            nombre apellido completo, nome civil, nome registro"""
        ),
        *SURNAME_FIRST,
        *BARE_NAME,
        "student",
        CHOSEN_NAME,
    ],
    Role.GIVEN_NAME: _keys(
        f"""first name, firstname, given name, givenname, forename, forenames, nombre pila,
        primer nombre, primeiro nome, nome proprio, prenome, first, first middle, {_MIDDLE_NAMES}"""
    ),
    Role.SURNAME: _keys(
        f"""last name, lastname, surname, family name, familyname, apellido, sobrenome, apelido,
        ultimo nome, nome familia, last, primer apellido, apellido paterno, paterno, apellido 1,
        apellido1, 1 apellido, 1er apellido, first surname, first last name, last name 1, surname 1,
        {_SECOND_SURNAMES}"""
    ),
    Role.EMAIL: _keys(
        """email address, direccion correo, direccion correo electronico, endereco email,
        endereco mail, email, mail, mail address, correo, correo electronico, correo e,
        direccion email, direccion mail, correio eletronico, endereco correio eletronico, emails,
        correio electronico, correo institucional, email institucional, mail institucional,
        school email"""
    ),
    Role.ID: _keys(
        """sis user id, id usuario sis, id sis usuario, sis id, id sis, id n, idnumber, n id,
        n identificacion, n identificacao, dni, d n i, n dni, documento, n documento, doc, n doc,
        documento identidad, legajo, n legajo, matricula, n matricula, ra, student n, id, studentid,
        padron, cedula, ci, rut, cpf, rg, cuil, curp, nia, nie, n processo, identificacion,
        identificacao, identificador, identifier, codigo, cod, cgm, inep, sid, local id,
        orgdefinedid, org defined id, unique user id, admission n, carnet, carne, dre, nusp,
        sourcedid, sourced id, user id, userid, id usuario"""
    ),
    Role.LOGIN: _keys(
        """sis login id, id inicio sesion sis, id login sis, login id, username, user name,
        nombre usuario, nome usuario, nome utilizador, identificacao usuario, usuario, utilizador,
        login, netid"""
    ),
    Role.CANVAS_ID: _keys("canvas id, canvas user id, id canvas"),
    Role.SECTION: _keys(
        """section, seccion, secao, seccao, division, comision, turma, grupo, grupos, group, groups,
        curso, class, clase"""
    ),
    Role.STATUS: _keys(
        """role, roles, rol, papel, papeis, perfil, funcao, cargo, tipo, type, user type, role name,
        tipo usuario, status, estado, estatus, situacion, situacao, condicion, situacao matricula,
        estado matricula, status matricula, estado inscripcion, enrollment status, enrolment status,
        enroll status, enrollment state, enrollment type, active, activo, ativo, enabled,
        enableduser, availability, disponibilidad, disponibilidade"""
    ),
}
KNOWN = {name: (role, rank) for role, names in _NAMES.items() for rank, name in enumerate(names)}


def is_of_family(title: str) -> bool:
    return not FAMILY.isdisjoint(words(title)) and key(title) != "nome familia"


def role_of(text: str) -> Role:
    return Role.IGNORE if key(text) not in KNOWN or is_of_family(text) else KNOWN[key(text)][0]


def _is_no_title(cell: str) -> bool:
    return is_code(cell) or is_given(cell) or cell.endswith(":") or key(cell) == "test"


def header_score(row: Row) -> int:
    """How many columns the row names; none unless one of them holds names."""
    named = {key(c): c for c in row.filled if role_of(c) not in (Role.IGNORE, Role.STATUS)}
    if not any(KNOWN[name][0] in NAME_ROLES for name in named) or any(map(is_email, row.filled)):
        return 0
    # It could be somebody's surname, or a label such as "Nombre: | Ana".
    lone = len(named) == 1 < len(row.filled) and any(map(_is_no_title, row.filled))
    return 0 if lone else len(named)


def find_header(rows: Sequence[Row]) -> int | None:
    """The first row that names columns; the lower one, in a header of two rows."""
    scores = [header_score(row) for row in rows[:_SEARCHED]]
    if not any(scores):
        return None
    # Between equals the wider row wins, since a title such as "Alumnos" stands alone.
    best = max(range(len(scores)), key=lambda i: (min(scores[i], 2), len(rows[i].filled) > 1))
    if best + 1 == len(scores) or scores[best + 1] < 2:
        return best
    # "Alumno" may be merged over "Apellido" and "Nombre", but "DNI" may not.
    covered = zip(rows[best].cells, rows[best + 1].cells, strict=False)
    clash = any(low and role_of(up) in (Role.ID, Role.EMAIL) and up != low for up, low in covered)
    return best if clash else best + 1


def titles_of(rows: Sequence[Row], header: int, width: int) -> list[str]:
    """Each column's. A cell merged down, or across a relative's columns, is in the row above."""
    row, above = rows[header], rows[header - 1]
    if header == 0 or above.line != row.line - 1:
        return [row.at(index) for index in range(width)]
    titles: list[str] = []
    group = ""
    for index in range(width):
        if above.at(index):  # the student comes first, even at the Colegio Sagrada Familia
            named = any(role_of(title) in NAME_ROLES for title in titles)
            group = above.at(index) if named and is_of_family(above.at(index)) else ""
        own = row.at(index) or (above.at(index) if len(above.filled) > 1 else "")
        titles.append(f"{group}: {own}" if group and own != group else own)
    return titles
