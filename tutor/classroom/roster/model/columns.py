"""Which column of a class list holds what: by its header, or else by what is in it.

Headers are known in Spanish, Portuguese and English. A relative's columns are left out.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from unicodedata import normalize

from tutor.classroom.classes.model import givenness, words
from tutor.classroom.roster.model import vocabulary
from tutor.classroom.roster.model.cells import Sheet, SheetRow, is_code, is_email, is_wordy, most
from tutor.classroom.roster.model.vocabulary import FAMILY, STAFF, is_given, is_title
from tutor.text.messages import Message, tr


class Role(StrEnum):
    """What a column holds."""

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
def header_key(text: str) -> str:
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


_SURNAME_FIRST = _keys(
    """apellido nombre, apellido nombre completo, sobrenome nome, apelido nome, surname name,
    last name first name, lastname firstname, last first, surname first name, surname forename,
    surname given name, last name name, sortable name, apynom, ape nom"""
)
BARE_NAME = _keys("name, nombre, nome")  # a given name only where a surname stands beside it
_MIDDLE_NAMES = "middle name, middlename, segundo nombre, segundo nome, nome meio"
_SECOND_SURNAMES = """segundo apellido, apellido materno, materno, apellido 2, apellido2,
    2 apellido, 2do apellido, second surname, second last name, last name 2, surname 2"""
_SECOND_NAMES = _keys(f"{_MIDDLE_NAMES}, {_SECOND_SURNAMES}")
CHOSEN_NAME = "nome social"  # where a Brazilian list gives one, the student goes by it
_MOODLE_ID = _keys("id n, idnumber, n id, n identificacao")
# Beside Moodle's "ID number", these are its database's keys, which its importer does not match.
_INTERNAL_IDS = _keys("id, user id, userid, id usuario, identifier, identificador")
# Where several columns could have one role, the earlier name wins.
_NAMES = {
    Role.FULL_NAME: f"""full name, fullname, nombre completo, nome completo, nombre apellido,
        name surname, nome sobrenome, nome apelido, first name last name, first last name,
        user full name, nombre completo usuario, nome completo usuario, display name,
        nombre apellido completo, nome civil, nome registro, {", ".join(_SURNAME_FIRST)},
        {", ".join(BARE_NAME)}, student, {CHOSEN_NAME}""",
    Role.GIVEN_NAME: f"""first name, firstname, given name, givenname, forename, forenames,
        nombre pila, primer nombre, primeiro nome, nome proprio, prenome, first, first middle,
        {_MIDDLE_NAMES}""",
    Role.SURNAME: f"""last name, lastname, surname, family name, familyname, apellido, sobrenome,
        apelido, ultimo nome, nome familia, last, primer apellido, apellido paterno, paterno,
        apellido 1, apellido1, 1 apellido, 1er apellido, first surname, first last name,
        last name 1, surname 1, {_SECOND_SURNAMES}""",
    Role.EMAIL: """email address, direccion correo, direccion correo electronico, endereco email,
        endereco mail, email, mail, mail address, correo, correo electronico, correo e,
        direccion email, direccion mail, correio eletronico, endereco correio eletronico, emails,
        correio electronico, correo institucional, email institucional, mail institucional,
        school email""",
    Role.ID: """sis user id, id usuario sis, id sis usuario, sis id, id sis, id n, idnumber, n id,
        n identificacion, n identificacao, dni, d n i, n dni, documento, n documento, doc, n doc,
        documento identidad, legajo, n legajo, matricula, n matricula, ra, student n, id, studentid,
        padron, cedula, ci, rut, cpf, rg, cuil, curp, nia, nie, n processo, identificacion,
        identificacao, identificador, identifier, codigo, cod, cgm, inep, sid, local id,
        orgdefinedid, org defined id, unique user id, admission n, carnet, carne, dre, nusp,
        sourcedid, sourced id, user id, userid, id usuario""",
    Role.LOGIN: """sis login id, id inicio sesion sis, id login sis, login id, username, user name,
        nombre usuario, nome usuario, nome utilizador, identificacao usuario, usuario, utilizador,
        login, netid""",
    Role.CANVAS_ID: "canvas id, canvas user id, id canvas",
    Role.SECTION: """section, seccion, secao, seccao, division, comision, turma, grupo, grupos,
        group, groups, curso, class, clase""",
    Role.STATUS: """role, roles, rol, papel, papeis, perfil, funcao, cargo, tipo, type, user type,
        role name, tipo usuario, status, estado, estatus, situacion, situacao, condicion,
        situacao matricula, estado matricula, status matricula, estado inscripcion,
        enrollment status, enrolment status, enroll status, enrollment state, enrollment type,
        active, activo, ativo, enabled, enableduser, availability, disponibilidad,
        disponibilidade""",
}
_KNOWN = {key: (role, rank) for role in _NAMES for rank, key in enumerate(_keys(_NAMES[role]))}


def is_of_family(title: str) -> bool:
    """Whether a header is about a relative, as "DNI de la madre" is."""
    return not FAMILY.isdisjoint(words(title)) and header_key(title) != "nome familia"


def role_of(text: str) -> Role:
    """What a header says that its column holds."""
    key = header_key(text)
    return _KNOWN[key][0] if key in _KNOWN and not is_of_family(text) else Role.IGNORE


def _is_no_title(cell: str) -> bool:
    return is_code(cell) or is_given(cell) or cell.endswith(":") or header_key(cell) == "test"


def header_score(row: SheetRow) -> int:
    """How many columns the row names; none unless one of them holds names."""
    named = {header_key(c): c for c in row.filled if role_of(c) not in (Role.IGNORE, Role.STATUS)}
    if not any(_KNOWN[name][0] in NAME_ROLES for name in named) or any(map(is_email, row.filled)):
        return 0
    # It could be somebody's surname, or a label such as "Nombre: | Ana".
    lone = len(named) == 1 < len(row.filled) and any(map(_is_no_title, row.filled))
    return 0 if lone else len(named)


def find_header(rows: Sequence[SheetRow]) -> int | None:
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


def _titles_of(rows: Sequence[SheetRow], header: int, width: int) -> list[str]:
    """Each column's title. One merged down, or across a relative's columns, is in the row above."""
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


TWO_LISTS = tr(
    "The columns “{first}” and “{second}” name different people. Leave out a "
    "relative's columns; if they are lists side by side, put one below the other."
)
SAMPLE = 200  # rows, by which a column is judged
_ANY_ID = re.compile(r"id$|\b(id|n|cod|codigo|code|dni|documento|matricula|legajo|registro)\b")
_NOT_AN_ID = re.compile(r"tel|cel|phone|mobile|whats|post|zip|course|curso|class|section|school")
_ANYONES = re.compile(r"\b(dni|documento|cpf|rg|e ?mail|mail|correo( electronico)?)\b")

Columns = Sequence[list[str]]  # the filled cells of each


@dataclass(frozen=True, slots=True)
class Layout:
    """Where a sheet's header is, and what each column holds."""

    roles: tuple[Role, ...]  # one a column
    titles: tuple[str, ...]
    header: int | None = None  # an index into the sheet's rows
    surname_first: bool = False  # in full names that have no comma
    doubt: Message | None = None  # about the roles

    def columns(self, *roles: Role) -> list[int]:
        return [index for index, role in enumerate(self.roles) if role in roles]

    @property
    def start(self) -> int:
        """The index of the first row under the header."""
        return 0 if self.header is None else self.header + 1


def sample_columns(sheet: Sheet, header: int | None) -> Columns:
    """Each column's filled cells, from enough of the rows that seem to be students."""
    body = sheet.rows[0 if header is None else header + 1 :][:SAMPLE]
    rows = [r for r in body if len(r.filled) > 1 or not is_title(r.filled[0])] or body
    return [[cell for row in rows if (cell := row.at(i))] for i in range(sheet.width)]


def guess_layout(sheet: Sheet, header: int | None) -> Layout:
    """The likeliest layout under this header row. The teacher can correct it in the preview."""
    width, columns, doubt = sheet.width, sample_columns(sheet, header), None
    titles = [""] * width if header is None else _titles_of(sheet.rows, header, width)
    roles = _by_header(titles, columns)
    for index, (title, cells) in enumerate(zip(titles, columns, strict=True)):
        if roles[index] is Role.IGNORE and not (is_of_family(title) or STAFF & {*words(title)}):
            if Role.EMAIL not in roles and most(cells, is_email):
                roles[index] = Role.EMAIL
            elif Role.ID not in roles and _holds_ids(title, cells):
                roles[index] = Role.ID
    named = [index for index, role in enumerate(roles) if role in NAME_ROLES]
    # A lone "Alumnos" above several columns is a title, and says nothing of them.
    if not named or sum(map(bool, titles)) == 1:
        doubt = _find_names(roles, columns)
    elif theirs := _after_a_relative(titles, roles, named[-1]):
        roles = [Role.IGNORE if index in theirs else role for index, role in enumerate(roles)]
        doubt = tr(
            "“{title}” comes after a relative's name, so it is left out. "
            "If it is the student's own, say so in its column."
        ).given(title=titles[theirs[0]])
    surname_first = False
    if Role.FULL_NAME in roles:
        index = roles.index(Role.FULL_NAME)
        # Teachers write "Ana Luna" under "Apellido y nombre" too.
        plain = [cell for cell in columns[index] if "," not in cell and " " in cell]
        order = givenness(cell.split()[-1] for cell in plain) - givenness(plain)
        surname_first = header_key(titles[index]) in _SURNAME_FIRST and order >= 0
    return Layout(tuple(roles), tuple(titles), header, surname_first, doubt)


def _after_a_relative(titles: list[str], roles: list[Role], name: int) -> list[int]:
    """In "Alumno, Madre, DNI", nothing says whose the DNI is."""
    family = [index for index in range(name, len(titles)) if is_of_family(titles[index])]
    if not family or any(_ANYONES.search(header_key(titles[index])) for index in family):
        return []  # a relative's details have titles of their own
    after = [i for i in range(family[0], len(titles)) if roles[i] in (Role.ID, Role.EMAIL)]
    return [index for index in after if _ANYONES.fullmatch(header_key(titles[index]))]


def _by_header(titles: list[str], columns: Columns) -> list[Role]:
    keys = ["" if role_of(title) is Role.IGNORE else header_key(title) for title in titles]
    if _has_nicknames(keys, columns):
        keys[keys.index("apelido")] = ""
    canvas = any("sis" in k.split() for k in keys) or keys[:3] == ["student", "id", "section"]
    moodle = not canvas and any(name in _MOODLE_ID for name in keys)
    has = {_KNOWN[name][0] for name in keys if name and name not in _SECOND_NAMES}
    claims: dict[object, list[tuple[bool, int, int, Role]]] = {}
    for index, (name, cells) in enumerate(zip(keys, columns, strict=True)):
        role, rank = _KNOWN.get(name, (Role.IGNORE, 0))
        if name in BARE_NAME and Role.SURNAME in has and Role.GIVEN_NAME not in has:
            role = Role.GIVEN_NAME
        elif name == "id" and canvas:
            role = Role.CANVAS_ID
        elif name in _INTERNAL_IDS and (moodle or _is_internal(cells)):
            continue
        elif name == "student" and most(cells, is_code):
            role = Role.ID
        extra = name in _SECOND_NAMES or name == CHOSEN_NAME
        place = index if role is Role.STATUS else (role, extra)  # the others have one column each
        claims.setdefault(place, []).append((not cells, rank, index, role))
    chosen = dict(min(rivals)[2:] for rivals in claims.values())
    return [chosen.get(index, Role.IGNORE) for index in range(len(keys))]


def _has_nicknames(keys: list[str], columns: Columns) -> bool:
    """An "apelido" is a surname in Portugal, but a nickname in Brazil, where "nome" is whole."""
    under = dict(zip(keys, columns, strict=True))
    endings = (name.split()[-1] for name in under.get("nome", ()))
    return "apelido" in under and givenness(endings) < 0 <= givenness(under["apelido"])


def _is_internal(cells: list[str]) -> bool:
    """A form's count of its replies, or Moodle's "Participant 48211"."""
    return cells[:3] == ["1", "2", "3"] or most(cells, re.compile(r"[^\W\d]{8,} ?\d+").fullmatch)


def _holds_ids(title: str, cells: list[str]) -> bool:
    """Every vendor has its own word for an id, so it is the values that must look the part."""
    called = header_key(title) not in _KNOWN and _ANY_ID.search(header_key(title))
    fits = not title or (called and not _NOT_AN_ID.search(header_key(title)))
    return bool(fits) and most(cells, is_code) and 2 * len({*cells}) > len(cells)


def _find_names(roles: list[Role], columns: Columns) -> Message | None:
    """Gives the names' roles to columns by what they hold. Returns any doubt about that."""
    height = max(map(len, columns))
    free = [i for i, role in enumerate(roles) if role in (Role.IGNORE, *NAME_ROLES) and columns[i]]
    wordy = [i for i in free if 2 * len(columns[i]) >= height and most(columns[i], _is_name)]
    if height > 2:  # a section or a shift repeats, where names do not
        varied = (i for i in wordy if 2 * len({*columns[i]}) > height or givenness(columns[i]))
        wordy = [*varied] or wordy
    if not wordy:
        return None
    roles[:] = [Role.IGNORE if role in NAME_ROLES else role for role in roles]
    first, *others = wordy
    if not others or most(columns[first], lambda cell: "," in cell):
        roles[first] = Role.FULL_NAME
        beside = (columns[i][0] for i in others if most(columns[i], _is_listed_name))
        return next((TWO_LISTS.given(first=columns[first][0], second=top) for top in beside), None)
    one, two = columns[first], columns[others[0]]
    leaning = givenness(one) - givenness(two)
    if most(one, lambda cell: givenness([cell]) > 0 > givenness(words(cell)[-1:])):
        roles[first], sure = Role.FULL_NAME, not any(givenness(columns[i]) for i in others)
    else:
        given, surname = (first, others[0]) if leaning > 0 else (others[0], first)
        roles[given], roles[surname] = Role.GIVEN_NAME, Role.SURNAME
        halves = givenness(columns[surname]) < 0 or not most(columns[given], lambda c: " " in c)
        sure = halves and len(others) == 1 and abs(leaning) >= max(2, height / 4)
    doubt = tr(
        "There is no header to say what “{first}” and “{second}” are. "
        "Add a first row that says which is which, such as “Surname” and “First name”."
    )
    return None if sure else doubt.given(first=one[0], second=two[0])


def _is_listed_name(cell: str) -> bool:
    return "," in cell and vocabulary.has_common_name(cell)


def _is_name(cell: str) -> bool:
    wordy = is_wordy(cell) or cell[0] in "=+@"
    return wordy and (len(cell) > 1 or not cell.isascii()) and not is_title(cell)
