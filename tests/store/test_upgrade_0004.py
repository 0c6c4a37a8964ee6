"""Format 0003, the baseline, and what migration 0004 makes of its rows."""

import json
from dataclasses import asdict
from datetime import UTC, datetime
from importlib import import_module

import pytest
from sqlalchemy import MetaData, select

from tests.support.classroom import PASSWORD
from tests.support.dumps import DUMPS, build_schema, every_row, load_dump, restore, run_script
from tutor.classroom.accounts.model import Person
from tutor.classroom.accounts.service import check_password, find_account, sign_in_teacher
from tutor.classroom.classes.service import classes_of, students_of
from tutor.classroom.roster.model.import_plan import plan_import
from tutor.classroom.roster.service import import_people
from tutor.learners.school import School
from tutor.store.database import MEMORY, Database
from tutor.store.errors import StoreError
from tutor.store.location import locate
from tutor.store.models import AttemptRow, EventRow, StudentRow, metadata

ANA = "9251036ed52fd30b5d1f427400000000"  # in 0003-class


def sqlite_schema(connection):
    return set(connection.exec_driver_sql("SELECT name, sql FROM sqlite_master"))


def test_the_baseline_builds_the_schema_that_the_release_built(tmp_path):
    load_dump(tmp_path, "0003-tables")
    with locate(tmp_path).connecting() as released, Database(MEMORY).connecting() as built:
        build_schema(built, "0003")
        assert sqlite_schema(built) == sqlite_schema(released)


@pytest.mark.parametrize("revision", ["0001", "0002"])
def test_a_store_from_before_the_release_is_refused_untouched(tmp_path, revision):
    file = load_dump(tmp_path, "0003-guest", {"VALUES('0003')": f"VALUES('{revision}')"})
    before = file.read_bytes()
    with pytest.raises(StoreError, match=rf"before the first release.*schema is {revision}"):
        School(locate(tmp_path))
    assert file.read_bytes() == before


def in_utc(value):
    return value.replace(tzinfo=UTC) if isinstance(value, datetime) else value


def copy_as_it_is(source, target):
    with source.connecting() as old, target.connecting(writing=True) as new:
        build_schema(new, "0003")
        schema, theirs = MetaData(), MetaData()
        schema.reflect(new)
        theirs.reflect(old)
        for table in schema.sorted_tables:
            new.execute(table.delete())
            for row in old.execute(theirs.tables[table.name].select()).mappings():
                new.execute(table.insert(), {name: in_utc(value) for name, value in row.items()})


@pytest.mark.parametrize("dump", [name for name in DUMPS if name.startswith("0003")])
def test_postgresql_is_upgraded_row_for_row_as_sqlite_is(tmp_path, postgres, dump):
    namesakes = {'"Cora"': '"Ana"'} if dump in ("0003-class", "0003-tables") else None
    load_dump(tmp_path, dump, namesakes)
    sqlite, postgresql = locate(tmp_path), locate(database=postgres.create_database())
    copy_as_it_is(sqlite, postgresql)
    upgraded = every_row(School(postgresql).database, metadata.sorted_tables)
    postgresql.close()
    assert ("'namesake': 2" in str(upgraded["students"])) == bool(namesakes)
    assert upgraded == every_row(School(sqlite).database, metadata.sorted_tables)


@pytest.mark.parametrize(
    ("first", "second"),
    [("Ana", "ANÁ"), ("Maria Eduarda de Oliveira Santos", "MARIA EDUARDA DE OLIVEIRA DA COSTA")],
)
def test_namesakes_get_their_numbers(tmp_path, first, second):
    school = restore(tmp_path, "0003-tables", {'"Ana"': f'"{first}"', "Cora": second})
    with school.database.reading() as session:
        people = session.scalars(select(StudentRow.person).order_by(StudentRow.id)).all()
    shown = [Person.from_stored(person).shown for person in people]
    assert shown[:3] == [f"{first} (1)", "Beto", f"{second} (2)"]


def test_what_may_have_been_a_correction_is_kept_from_the_next_list(tmp_path):
    corrected = Person("Anita Luna", "Luna", "ana@example.org", "4012")
    stored = json.dumps({k: v for k, v in asdict(corrected).items() if k != "namesake"})
    change = f"UPDATE students SET person = '{stored}', listed_as = 'Ana Luna' WHERE id = '{ANA}'"
    run_script(load_dump(tmp_path, "0003-class"), change)
    school = School(locate(tmp_path))
    token = sign_in_teacher(school, check_password(school, "marta", PASSWORD), False)
    (room,) = classes_of(school, find_account(school, token))
    listed = [Person("Ana Luna", "Luna", "luna@school.example", "77")]
    (asked,) = plan_import(students_of(room), listed, {}).duplicates
    import_people(room, listed, {asked.key: True})
    assert [s.person for s in students_of(room) if s.id == ANA] == [corrected]
    assert plan_import(students_of(room), listed, {}).changes_nothing


def test_the_receipts_of_progress_codes_are_dropped(tmp_path):
    school = restore(tmp_path, "0003-guest", {"'ana','rules'": "'ana','brought/beto'"})
    with school.database.reading() as session:
        activities = set(session.scalars(select(EventRow.activity)))
    assert "quiz/envido" in activities
    assert "brought/beto" not in activities


def test_hints_are_counted_as_an_attempt_counts_them_as_it_goes(tmp_path):
    """Steps of one hint count once, and a replay's are free. Ana also had one in the quiz."""
    hands, step = "work/9e56fabf4cac/1/hands", '{"value": "%s"}'
    before = [("hint", step % 1), ("hint", step % 3), ("hint", step % 1)]
    after = [("replay", step % ""), ("hint", step % 1)]
    load_dump(tmp_path, "0003-class")
    with locate(tmp_path).connecting(writing=True) as store:
        store.exec_driver_sql(
            "UPDATE events SET position = -10 WHERE activity = ? AND kind = 'start'", (hands,)
        )
        store.exec_driver_sql(
            "INSERT INTO events VALUES (?, ?, ?, ?, ?, '2027-03-08 12:01:00')",
            [
                (ANA, hands, at, *event)
                for at, event in (*enumerate(before, -9), *enumerate(after, 8))
            ],
        )
        import_module("tutor.store.migrations.versions.0004_upkeep")._count_hints(store)
        query = select(AttemptRow.results).filter_by(student_id=ANA).order_by(AttemptRow.started_at)
        counted = [[result[3] for result in results] for results in store.scalars(query)]
    assert counted == [[0, 1, 0, 0, 0], [2]]
