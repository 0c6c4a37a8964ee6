"""Typed rows: what a session reads is never stale, and what it writes is kept whole or not."""

from datetime import UTC, datetime

import pytest

from tutor.store.database import Database
from tutor.store.errors import ConflictError
from tutor.store.models import ChipRow, LearnerRow, SettingRow

NOW = datetime(2026, 3, 1, tzinfo=UTC)
COLOUR = SettingRow.name == "colour"


@pytest.fixture(params=["own", "borrowed"])
def database(request, school, tmp_path_factory):
    if request.param == "borrowed":
        school.database.lend(str(tmp_path_factory.mktemp("lent")))
    database = Database(school.database.address)
    with database.writing() as session:
        session.insert(SettingRow(name="colour", value="red"))
    yield database
    database.close()


def colour(database):
    with database.reading() as session:
        row = session.find(SettingRow, COLOUR)
    return row and row.value


@pytest.mark.parametrize(
    "read",
    [
        lambda session: session.get(SettingRow, "colour"),
        lambda session: session.find(SettingRow, COLOUR),
        lambda session: session.lock(SettingRow, COLOUR),
    ],
)
def test_a_second_read_sees_what_another_has_committed(database, school, read):
    with database.reading() as session:
        first = read(session)
        with school.database.writing() as other:
            other.update(SettingRow, {SettingRow.value: "blue"}, COLOUR)
        assert read(session).value == first.value == "blue"
        with school.database.writing() as other:
            other.remove(SettingRow, COLOUR)
        assert read(session) is None


def test_a_changed_row_is_kept_unless_its_transaction_fails(database):
    with database.writing() as session:
        row = session.lock(SettingRow, COLOUR)
        row.value = "green"
        assert session.find(SettingRow, SettingRow.value == "green") is row
        row.value = "blue"
    assert colour(database) == row.value == "blue"
    with pytest.raises(ConflictError), database.writing() as session:
        session.lock(SettingRow, COLOUR).value = "black"
        session.insert(SettingRow(name="secret", value="taken"))
    assert colour(database) == "blue"


def test_an_upsert_overwrites_only_the_fields_that_it_names(database):
    with database.writing() as session:
        session.upsert(LearnerRow(id="ana", code_hash="first", created_at=NOW))
        session.upsert(LearnerRow(id="ana", code_hash="second", created_at=NOW))
        session.upsert(LearnerRow(id="ana", created_at=NOW, seen_at=NOW), LearnerRow.seen_at)
        ana = session.get(LearnerRow, "ana")
        paid = {"player_id": "ana", "reason": "lesson", "amount": 1, "experience": 1, "at": NOW}
        rows = [ChipRow(key=key, **paid) for key in "ab"]
        session.insert(*rows)
    assert (ana.code_hash, ana.seen_at) == ("first", NOW)
    assert rows[0].id < rows[1].id
