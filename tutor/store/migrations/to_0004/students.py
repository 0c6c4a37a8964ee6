"""Each student's `person` gains their teacher's corrections, and their number as a namesake."""

import json
import re
import unicodedata
from collections import defaultdict
from contextlib import suppress

import sqlalchemy as sa


def _on_the_felt(name: str) -> str:
    """As much of a name as a table showed when this was written."""
    words = re.sub(r",?( [a-z]{1,3}| (?i:d[aeo]s?|del|l[ao]s?))* \S*$", "", name[:29])
    return name if len(name) <= 28 else words if 14 < len(words) <= 28 else name[:27]


def _corrections(person: dict[str, str], listed_as: str) -> dict[str, str]:
    """Format 0003 did not record them, so whatever could be one counts as one."""
    renamed = {} if listed_as == person["name"] else {"name": listed_as}
    return {**{field: person[field] for field in ("email", "id") if person[field]}, **renamed}


def complete_people(store: sa.Connection) -> None:
    """Students of one class whose names look the same at a table are numbered from 1."""
    names, data = ("id", "class_id", "listed_as"), sa.column("person", sa.JSON)
    students, groups = sa.table("students", *map(sa.column, names), data), defaultdict(list)
    columns = students.c.id, students.c.class_id, students.c.listed_as, sa.cast(data, sa.Text)
    for key, room, listed_as, text in store.execute(sa.select(*columns).order_by("id")).all():
        with suppress(ValueError, TypeError, KeyError):  # a damaged row must not stop the upgrade
            person = json.loads(text)
            letters = unicodedata.normalize("NFKD", _on_the_felt(person["name"]).casefold())
            member = key, person, _corrections(person, listed_as)
            groups[room, "".join(filter(str.isalnum, letters))].append(member)
    for group in groups.values():
        for number, (key, person, corrections) in enumerate(group, int(len(group) > 1)):
            whole = {**person, "namesake": number, "corrections": corrections}
            store.execute(students.update().where(students.c.id == key).values(person=whole))
