"""The person in one row of a table."""

import re

from tutor.classroom.accounts.model.person import Person
from tutor.classroom.roster.model.cells import Row, is_email, take_details
from tutor.classroom.roster.model.columns import Layout
from tutor.classroom.roster.model.headers import CHOSEN_NAME, Role, key
from tutor.classroom.roster.model.limits import MAX_NAME
from tutor.classroom.roster.model.names import Name, split_name
from tutor.learners.typed_names import split_number

# What spreadsheets, and the guards against them, put around an id.
_WRAPPED = re.compile(r"""^(?:="(.*)"|['#](\w.*)|(\d+)\.0)$""")
# What an office writes where there is none: "en trámite", "não possui", "0".
_NO_ID = re.compile(r"(?i)[0.]+|\D+ \D+|pendi?ente|pending|indocumentad[oa]|ningun[oa]|none")


def read_person(row: Row, layout: Layout) -> Person:
    cells: dict[Role, list[str]] = {role: [] for role in Role}
    for role, title, cell in zip(layout.roles, layout.titles, row.cells, strict=False):
        if cell and role is not Role.IGNORE:
            cells[role].insert(0 if key(title) == CHOSEN_NAME else len(cells[role]), cell)

    def first(role: Role) -> str:
        return _WRAPPED.sub(r"\1\2\3", cells[role][0])[:MAX_NAME] if cells[role] else ""

    email, login = first(Role.EMAIL).removeprefix("mailto:"), first(Role.LOGIN)
    number = "" if _NO_ID.fullmatch(first(Role.ID)) else first(Role.ID)
    name = Name(" ".join(cells[Role.GIVEN_NAME]), " ".join(cells[Role.SURNAME]).rstrip(","))
    if cells[Role.FULL_NAME] and not (name.given and name.surname):
        whole, address, digits = take_details(cells[Role.FULL_NAME][0])
        email, number = email or address, number or digits
        name = split_name(split_number(whole)[0], layout.surname_first)
    text = f"{name.given} {name.surname}".strip()[:MAX_NAME].rstrip()
    return Person(
        name=text,
        surname=name.surname if text.endswith(name.surname) else "",
        email=email if "@" in email else login if is_email(login) else "",
        id=number,
        login=login,
        canvas_id=first(Role.CANVAS_ID),
        section=first(Role.SECTION),
    )
