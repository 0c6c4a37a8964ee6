"""Which column of a table holds what: from its headers, or else from what the columns hold."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tutor.classroom.classes.model.names import givenness, words
from tutor.classroom.roster.model import headers
from tutor.classroom.roster.model.cells import Sheet, is_code, is_email, is_wordy, most
from tutor.classroom.roster.model.headers import KNOWN, NAME_ROLES, Role, is_of_family, key, role_of
from tutor.classroom.roster.model.names import has_common_name, is_title
from tutor.classroom.roster.model.vocabulary import STAFF
from tutor.text.messages import Message, tr

TWO_LISTS = tr(
    "The columns “{first}” and “{second}” name different people. Leave out a "
    "relative's columns; if they are lists side by side, put one below the other."
)
_SAMPLE = 200  # rows
_ANY_ID = re.compile(r"id$|\b(id|n|cod|codigo|code|dni|documento|matricula|legajo|registro)\b")
_NOT_AN_ID = re.compile(r"tel|cel|phone|mobile|whats|post|zip|course|curso|class|section|school")
_ANYONES = re.compile(r"\b(dni|documento|cpf|rg|e ?mail|mail|correo( electronico)?)\b")

Columns = Sequence[list[str]]  # the filled cells of each


@dataclass(frozen=True, slots=True)
class Layout:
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
    """From the rows that seem to be students: enough to judge each column by."""
    body = sheet.rows[0 if header is None else header + 1 :][:_SAMPLE]
    rows = [r for r in body if len(r.filled) > 1 or not is_title(r.filled[0])] or body
    return [[cell for row in rows if (cell := row.at(i))] for i in range(sheet.width)]


def guess_layout(sheet: Sheet, header: int | None) -> Layout:
    width, columns, doubt = sheet.width, sample_columns(sheet, header), None
    titles = [""] * width if header is None else headers.titles_of(sheet.rows, header, width)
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
        surname_first = key(titles[index]) in headers.SURNAME_FIRST and order >= 0
    return Layout(tuple(roles), tuple(titles), header, surname_first, doubt)


def _after_a_relative(titles: list[str], roles: list[Role], name: int) -> list[int]:
    """In "Alumno, Madre, DNI", nothing says whose the DNI is."""
    family = [index for index in range(name, len(titles)) if is_of_family(titles[index])]
    if not family or any(_ANYONES.search(key(titles[index])) for index in family):
        return []  # a relative's details have titles of their own
    after = [i for i in range(family[0], len(titles)) if roles[i] in (Role.ID, Role.EMAIL)]
    return [index for index in after if _ANYONES.fullmatch(key(titles[index]))]


def _by_header(titles: list[str], columns: Columns) -> list[Role]:
    keys = ["" if role_of(title) is Role.IGNORE else key(title) for title in titles]
    if _has_nicknames(keys, columns):
        keys[keys.index("apelido")] = ""
    canvas = any("sis" in k.split() for k in keys) or keys[:3] == ["student", "id", "section"]
    moodle = not canvas and any(name in headers.MOODLE_ID for name in keys)
    has = {KNOWN[name][0] for name in keys if name and name not in headers.SECOND_NAMES}
    claims: dict[object, list[tuple[bool, int, int, Role]]] = {}
    for index, (name, cells) in enumerate(zip(keys, columns, strict=True)):
        role, rank = KNOWN.get(name, (Role.IGNORE, 0))
        if name in headers.BARE_NAME and Role.SURNAME in has and Role.GIVEN_NAME not in has:
            role = Role.GIVEN_NAME
        elif name == "id" and canvas:
            role = Role.CANVAS_ID
        elif name in headers.INTERNAL_IDS and (moodle or _is_internal(cells)):
            continue
        elif name == "student" and most(cells, is_code):
            role = Role.ID
        extra = name in headers.SECOND_NAMES or name == headers.CHOSEN_NAME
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
    called = key(title) not in KNOWN and _ANY_ID.search(key(title))
    fits = not title or (called and not _NOT_AN_ID.search(key(title)))
    return bool(fits) and most(cells, is_code) and 2 * len({*cells}) > len(cells)


def _find_names(roles: list[Role], columns: Columns) -> Message | None:
    """Give the names' roles to columns by what they hold. Returns any doubt about that."""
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
    return "," in cell and has_common_name(cell)


def _is_name(cell: str) -> bool:
    wordy = is_wordy(cell) or cell[0] in "=+@"
    return wordy and (len(cell) > 1 or not cell.isascii()) and not is_title(cell)
