"""Upgrades, by way of a real later release: a copy of the project with one more migration."""

import os
import signal
import subprocess
import sys

import pytest
from sqlalchemy import inspect

from tests.support.app.serving import TUTOR, Server, edited_copy
from tutor.engine import Rules
from tutor.learners.school import School
from tutor.store.database import sqlite_url
from tutor.store.location import locate
from tutor.store.schema import known_revisions

MIGRATION = f"""
import os, signal
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9000", "{known_revisions()[-1]}"

def upgrade():
    op.create_table("later", sa.Column("id", sa.Integer))
    op.execute("UPDATE events SET kind = 'half done'")
    if "INTERRUPT" in os.environ:
        os.kill(os.getpid(), signal.SIGKILL)
    op.execute("UPDATE events SET kind = 'start'")
"""
RULES = Rules(target=15)


@pytest.fixture
def later_release(tmp_path):
    copy, env = edited_copy(tmp_path)
    (copy / "tutor/store/migrations/versions/9000_later.py").write_text(MIGRATION)
    return env


def serve(url, **env):
    command = [TUTOR, "serve", "--no-browser", "--port", "0", "--database", url]
    return subprocess.run(command, env={**os.environ, **env}, capture_output=True, timeout=60)


def tables(school):
    with school.database.connecting() as connection:
        return set(inspect(connection).get_table_names())


def test_an_interrupted_upgrade_changes_nothing_and_the_next_start_finishes_it(
    school, database_url, later_release, tmp_path
):
    school.learner("ana").set_house_rules(RULES)
    assert serve(database_url, **later_release, INTERRUPT="1").returncode == -signal.SIGKILL
    assert "later" not in tables(school)
    assert School(locate(database=database_url)).learner("ana").house_rules() == RULES

    with Server.app(tmp_path, "--database", database_url, env=later_release) as upgraded:
        assert ("the old one is kept as" in upgraded.log) == school.database.is_sqlite
    assert "later" in tables(school)
    assert school.learner("ana").house_rules() == RULES
    if school.database.is_sqlite:
        backups = list(school.database.path.parent.glob("backups/*-schema-*"))
        assert len(backups) == 2
        for backup in backups:
            assert School(locate(database=sqlite_url(backup))).learner("ana").house_rules() == RULES


@pytest.mark.slow
def test_a_database_from_a_newer_release_is_refused_untouched(
    database_url, later_release, tmp_path
):
    with Server.app(tmp_path, "--database", database_url, env=later_release):
        pass
    path = locate(database=database_url).path
    before = path and path.read_bytes()
    refused = serve(database_url)
    assert refused.returncode == 2
    assert b"written by a newer Truco Tutor" in refused.stderr
    assert b"Traceback" not in refused.stderr
    assert (path and path.read_bytes()) == before
    with Server.app(tmp_path, "--database", database_url, env=later_release) as newer:
        assert newer.get("/").status == 200


def test_several_that_start_together_migrate_once(database_url):
    code = f"""
from tutor.learners.school import School
from tutor.store.location import locate
import alembic.command
input()
print(School(locate(database={database_url!r})).derive("cookies"))"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    starters = [
        subprocess.Popen([sys.executable, "-u", "-c", f"print(){code}"], **pipes) for _ in range(3)
    ]
    for starter in starters:
        starter.stdout.readline()
    for starter in starters:
        starter.stdin.write(b"\n")
        starter.stdin.flush()
    assert len({starter.communicate()[0] for starter in starters}) == 1
    assert [starter.returncode for starter in starters] == [0, 0, 0]
