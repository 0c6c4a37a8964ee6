"""The copy that each start of the server makes."""

import pytest

from tests.support.classroom import Clock
from tutor.engine import Rules
from tutor.learners.school import School
from tutor.store.backup import back_up
from tutor.store.database import sqlite_url
from tutor.store.errors import StoreError
from tutor.store.location import locate


@pytest.fixture
def school(tmp_path):
    return School(locate(tmp_path), Clock())


def copies(school):
    return sorted(path.stem[10:] for path in school.database.path.parent.glob("backups/*-start*"))


def test_restarts_push_out_no_earlier_day_and_no_backup_made_by_hand(school):
    by_hand = back_up(school.database, None)
    for _day in range(6):
        school.clock.wait(24 * 60)
        school.back_up_at_start()
    for target, minutes in ((12, 0), (15, 1), (24, 1)):
        school.clock.wait(minutes)
        school.learner("ana").set_house_rules(Rules(target=target))
        school.back_up_at_start()
    days = [f"03{day}-120000-start" for day in (11, 12, 13, 14)]
    assert copies(school) == [*days, "0314-120200-start"]
    assert by_hand.exists()
    latest = by_hand.with_name("truco-20270314-120200-start.sqlite3")
    assert School(locate(database=sqlite_url(latest))).learner("ana").house_rules().target == 24


def test_a_damaged_store_replaces_no_good_copy(school):
    school.back_up_at_start()
    school.clock.wait(1)
    school.back_up_at_start()
    good = copies(school)
    school.database.close()
    with school.database.path.open("r+b") as file:
        file.seek(-8192, 2)
        file.write(b"\xff" * 8192)
    school.clock.wait(1)
    with pytest.raises(StoreError, match=r"damaged|malformed"):
        school.back_up_at_start()
    assert copies(school) == good
