"""`truco-tutor move`, into a real PostgreSQL."""

import math
import shutil
import sqlite3
import subprocess
from contextlib import closing
from random import Random
from threading import Event

import psycopg
import pytest
from typer.testing import CliRunner

from tests.support.app.serving import TUTOR, free_port, wait_until
from tests.support.classroom import PASSWORD, Class, Clock, answer
from tests.support.dumps import DUMPS, every_row, load_dump, run_script
from tests.support.multiplayer.seated import SHORT, Venue, all_in, log_of, table_of
from tutor.classroom.accounts.service import (
    check_password,
    find_account,
    guests_welcome,
    sign_in_teacher,
    welcome_guests,
)
from tutor.classroom.assignments.service.extensions import override_mark
from tutor.classroom.assignments.service.gradebook import read_gradebook
from tutor.classroom.classes.service import add_latecomer, classes_of, edit_student
from tutor.cli.commands import app
from tutor.learners.feeds import Listener
from tutor.learners.journal import Journal
from tutor.learners.school import School
from tutor.multiplayer.tables.model import TableOptions, TableStatus
from tutor.multiplayer.tournaments.model import Format, TournamentSetup
from tutor.multiplayer.tournaments.service import read_overview, start_tournament
from tutor.personal_data.service.progress_codes import issue_code, redeem_code
from tutor.questions.service import SavedQuiz
from tutor.store.errors import StoreError
from tutor.store.location import DATABASE_VARIABLE, locate
from tutor.store.models import metadata
from tutor.study.service.progress import read_progress
from tutor.text.messages import RefusedError

NAMES = ("Ana", "Ñandú O'Neill", "李\\N 🃏", "beto \\u0000 NaN")


@pytest.fixture
def target(postgres):
    return postgres.create_database()


@pytest.fixture
def source(tmp_path):
    """It has rows in nearly every table."""
    return load_dump(tmp_path, "0003-tables").rename(tmp_path / "old.sqlite3")


def ask(url, statement):
    with psycopg.connect(url, autocommit=True) as link:
        cursor = link.execute(statement)
        return cursor.description and cursor.fetchall()


def is_blank(url):
    return not ask(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")


def move(*arguments):
    return CliRunner().invoke(app, ["move", *map(str, arguments)])


def refusal(*arguments):
    done = move(*arguments)
    assert (done.exit_code, done.stdout) == (2, ""), done.exception
    return done.stderr


def before_each_chip(url, statement):
    """Leaves the schema in place, with a trigger part of the way through the move."""
    school = School(locate(database=url))
    body = f"BEGIN {statement}; RETURN NEW; END"
    ask(url, f"CREATE FUNCTION act() RETURNS trigger LANGUAGE plpgsql AS $${body}$$")
    ask(url, "CREATE TRIGGER act BEFORE INSERT ON chips FOR EACH ROW EXECUTE FUNCTION act()")
    school.database.close()
    return school


def quiz_of(school):
    quiz = SavedQuiz(Journal(school.learner("guest"), "quiz/envido"), ["count"], 5)
    quiz.load(SHORT)
    return quiz


def as_read(school, token, players):
    (room,) = classes_of(school, find_account(school, token))
    book = read_gradebook(room)
    return {
        "cookies": school.derive("cookies"),
        "guests": guests_welcome(school),
        "class": (book.students, book.assignments, book.by_assignment().columns),
        "progress": read_progress(school.learner("guest")),
        "quiz": quiz_of(school).questions,
        "tournament": read_overview(room).tournament.fixtures,
        "purses": [player.purse() for player in players],
        "cards": [log_of(player).view(0) for player in players],
    }


def test_a_school_reads_the_same_after_the_move_and_goes_on(tmp_path, target):
    old = School(locate(tmp_path), Clock())
    group, venue = Class(old, NAMES), Venue(old)
    work = group.assign(due_at=old.clock.at(90))
    group.sit(group.students[0], work, "++-+")
    override_mark(group.room, work, group.students[1], 7.3)
    answer(quiz_of(old), "+-")
    code = issue_code(old, "guest", "request")
    welcome_guests(old, False)
    venue.set(group.room.id, chips=True)
    players = [venue.enter(student.id) for student in group.students]
    entry = TournamentSetup(Format.KNOCKOUT, TableOptions(rules=SHORT, stake=6000), 9, True)
    start_tournament(group.room, "request", entry, Random(1))
    venue.step(players)
    token = sign_in_teacher(old, check_password(old, group.login, PASSWORD), True)
    before = as_read(old, token, players)
    old.database.close()
    stored = (tmp_path / "truco.sqlite3").read_bytes()
    ask(target, f"ALTER DATABASE {target.rpartition('/')[2]} SET timezone = 'Asia/Kathmandu'")

    command = [TUTOR, "move", "--data", tmp_path, "--database", target]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "students: 4, guests: 1" in done.stdout
    assert (tmp_path / "truco.sqlite3").read_bytes() == stored
    assert [path.name for path in tmp_path.iterdir()] == ["truco.sqlite3"]

    old.clock.wait(60)
    new = School(locate(database=target), old.clock)
    venue = Venue(new)
    players = [venue.enter(student.id) for student in group.students]
    assert as_read(new, token, players) == before
    assert table_of(players[0]).due_at > new.clock.now
    assert redeem_code(new, code, None) == "guest"
    answer(quiz_of(new), "+")
    assert [one.correct for one in quiz_of(new).answers] == [True, False, True]
    assert venue.finish(players[:1] + rivals_of(players), all_in).status is TableStatus.OVER
    assert [player.purse() for player in players] != before["purses"]  # new ledger rows
    assert "already has people in it" in refusal("--data", tmp_path, "--database", target)


def rivals_of(players):
    return [player for player in players[1:] if table_of(player).id == table_of(players[0]).id]


@pytest.mark.parametrize("dump", DUMPS)
def test_every_released_schema_moves_and_its_file_is_unchanged(tmp_path, target, dump, monkeypatch):
    file = load_dump(tmp_path, dump)
    stored = file.read_bytes()
    monkeypatch.setenv(DATABASE_VARIABLE, target)
    assert move(file).exit_code == 0
    assert (file.read_bytes(), list(tmp_path.iterdir())) == (stored, [file])
    passing = ("servers", "presence", "changes")
    lasting = [table for table in metadata.sorted_tables if table.name not in passing]
    upgraded = School(locate(tmp_path)).database
    assert every_row(upgraded, lasting) == every_row(locate(database=target), lasting)


def test_answers_that_a_crash_left_in_the_log_come_too_over_many_batches(tmp_path, source, target):
    with closing(sqlite3.connect(source, isolation_level=None)) as link:
        link.execute("PRAGMA journal_mode = WAL")
        link.execute(
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 2500) "
            "INSERT INTO learners SELECT char(65 + i % 58) || i, 'hash' || i, '2027-03-08' FROM n"
        )
        for ending in ("", "-wal"):
            shutil.copy(f"{source}{ending}", tmp_path / f"truco.sqlite3{ending}")
    assert move("--data", tmp_path, "--database", target).exit_code == 0
    assert ask(target, "SELECT count(*) FROM learners WHERE code_hash LIKE 'hash%'") == [(2500,)]


def test_killed_midway_it_leaves_nothing_and_can_be_run_again(source, target):
    run_script(source, "PRAGMA journal_mode = WAL")
    started = before_each_chip(target, "PERFORM pg_advisory_xact_lock(1)")
    with psycopg.connect(target) as holder:
        holder.execute("SELECT pg_advisory_xact_lock(1)")
        with subprocess.Popen([TUTOR, "move", source, "--database", target]) as moving:
            try:
                wait_until(lambda: ask(target, "SELECT 1 FROM pg_locks WHERE NOT granted"))
                locked = pytest.raises(sqlite3.OperationalError, match="locked")
                with closing(sqlite3.connect(source, 0)) as late_server, locked:
                    late_server.execute("SELECT * FROM settings")
            finally:
                moving.kill()
    assert ask(target, "SELECT count(*) FROM learners") == [(0,)]
    started.check()
    assert move(source, "--database", target).exit_code == 0
    with pytest.raises(StoreError, match="another store; restart"):
        started.check()


def test_a_row_that_reads_back_differently_undoes_it_all(source, target):
    before_each_chip(target, "NEW.amount = NEW.amount + 1")
    assert "chips did not read back as it was written" in refusal(source, "--database", target)
    assert ask(target, "SELECT count(*) FROM learners") == [(0,)]


def test_a_store_that_a_server_has_open_is_refused(server, target):
    said = refusal("--data", server.log_path.parent / "data", "--database", target)
    assert "open in a running server" in said
    assert is_blank(target)


def test_a_target_that_a_replica_has_started_on_is_taken_once_it_stops(source, target):
    school, listening = School(locate(database=target)), Event()
    welcome_guests(school, False)
    listener = Listener(school.database, lambda _: listening.set(), lambda: False)
    try:
        assert listening.wait(30)
        assert "Stop every replica" in refusal(source, "--database", target)
    finally:
        listener.stop()
    wait_until(lambda: move(source, "--database", target).exit_code == 0)
    assert guests_welcome(School(locate(database=target)))


def test_a_source_that_is_not_a_sound_store_is_refused(tmp_path, source, target):
    whole, file = source.read_bytes(), tmp_path / "other"
    assert "there is no database at" in refusal(file, "--database", target)
    assert "not both" in refusal(source, "--data", tmp_path, "--database", target)
    for content, script, cause in [
        (b"", "", "is empty"),
        (b"name,surname\n" * 50, "", "is not a SQLite file"),
        (whole[: len(whole) // 2], "", "is damaged"),
        (whole[:-4096] + bytes(4096), "", "is damaged"),
        (b"", "CREATE TABLE songs (title)", "is not a Truco Tutor database"),
        (whole, "UPDATE alembic_version SET version_num = '9999'", "newer Truco Tutor"),
        (whole, "DELETE FROM teachers", "refers to one that teachers lacks"),
    ]:
        file.write_bytes(content)
        stored = (run_script(file, script) if script else file).read_bytes()
        assert cause in refusal(file, "--database", target)
        assert file.read_bytes() == stored
    assert is_blank(target)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("teachers SET name = 'a' || char(0)", "teachers.name in"),
        ("teachers SET created_at = 'Monday'", "teachers holds a time that cannot be read"),
        (r"""students SET person = '{"name": "\\\u0000"}'""", "students.person in"),
        (r"""students SET person = '{"name": "\ud83c"}'""", "students.person in"),
        ("students SET person = '[NaN]'", "students.person in"),
        ("students SET person = '{'", "did not take students"),
        ("chips SET amount = 1 << 31 WHERE id = 2", "Correct the row where id = 2,"),
    ],
)
def test_what_postgresql_cannot_use_is_named_and_nothing_is_kept(source, target, change, cause):
    assert cause in refusal(run_script(source, f"UPDATE {change}"), "--database", target)
    assert is_blank(target)


def test_nothing_of_that_kind_can_be_typed_in(tmp_path, target):
    school, typed = School(locate(tmp_path), Clock()), "a\0b\ud83c"
    group = Class(school, login=typed)
    add_latecomer(group.room, "request", typed)
    edit_student(group.room, group.students[0], typed, typed, typed)
    work = group.assign(title=typed)
    for figure in (math.nan, math.inf):
        with pytest.raises(RefusedError):
            override_mark(group.room, work, group.students[0], figure)
    school.database.close()
    assert move("--data", tmp_path, "--database", target).exit_code == 0
    assert ask(target, "SELECT title FROM assignments") == [("ab",)]


def test_a_wrong_target_is_refused_without_its_password(tmp_path, source, target, monkeypatch):
    monkeypatch.delenv(DATABASE_VARIABLE, raising=False)
    url = target.replace("tutor@", "tutor:hunter2@")
    for encoding in ("LATIN1", "SQL_ASCII"):
        name = f"{target.rpartition('/')[2]}_{encoding.lower()}"
        ask(target, f"CREATE DATABASE {name} ENCODING {encoding} LOCALE 'C' TEMPLATE template0")
    for wrong, cause in [
        (f"sqlite:///{tmp_path}/new", "moves into PostgreSQL"),
        (url.replace("postgresql", "mysql"), "must be postgresql://"),
        (f"postgresql://tutor:hunter2@127.0.0.1:{free_port()}/truco", "cannot reach"),
        (f"{target}_none?password=hunter2", "does not exist"),
        (url.replace("hunter2", "a@hunter2"), "%40"),
        (f"{url}_latin1", "encoded in LATIN1"),
        (f"{url}_sql_ascii", "encoded in SQL_ASCII"),
    ]:
        said = refusal(source, "--database", wrong)
        assert cause in said
        assert "hunter2" not in said
    assert "moves into PostgreSQL" in refusal(source)
    assert refusal(url) == "truco-tutor: put --database before the URL\n"
    assert list(tmp_path.iterdir()) == [source]
