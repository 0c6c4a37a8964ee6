"""The upgrade counts the hints in attempts that were stored without them."""

from importlib import import_module

from alembic.migration import MigrationContext
from alembic.operations import Operations

from tests.support.reviewing import DEAL, SOUND, do_deal
from tutor.store import models, rows

UPGRADE = import_module("tutor.store.migrations.versions.0004_upkeep")


def test_it_finds_the_hints_that_an_attempt_now_counts_as_it_goes(group):
    hands, quiz, ana = group.assign(DEAL, hints=True), group.assign(hints=True), group.students[0]
    first = "hint:1 hint:3 1e 4c hint:1 truco quiero 1b 5o"
    do_deal(group, ana, hands, f"{first} replay: 1b 4c hint:1 replay: {SOUND}")
    group.sit(ana, quiz, "+").take_hint()
    group.sit(ana, quiz, "-+")
    counted = [group.work(ana, given).counted.results for given in (hands, quiz)]
    assert [[result.hints for result in results] for results in counted] == [[2], [0, 1, 0]]
    with group.school.database.writing() as connection:
        for given, results in zip((hands, quiz), counted, strict=True):
            bare = {"results": [result[:3] for result in results]}
            rows.change(connection, models.attempts, bare, assignment_id=given.id)
        with Operations.context(MigrationContext.configure(connection)):
            UPGRADE._hints_in_results()
    assert [group.work(ana, given).counted.results for given in (hands, quiz)] == counted
