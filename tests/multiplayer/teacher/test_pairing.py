"""Pairing a class off."""

import pytest

from tests.support.multiplayer.seated import all_in
from tests.support.multiplayer.seated_class import (
    PAIRS,
    SINGLES,
    SIXES,
    SeatedClass,
    on_sqlite,
    stored,
    twice_at_once,
)
from tutor.multiplayer.chips.model import STAKES
from tutor.multiplayer.tables.model import TableStatus
from tutor.multiplayer.teacher import service as teacher_controls
from tutor.text.messages import RefusedError


def test_a_double_click_pairs_once_and_a_later_one_pairs_the_rest(school, clock):
    lesson = SeatedClass(school, 4, here=3)
    teacher_controls.set_switches(lesson.room, chips=True)
    made = twice_at_once(lambda: teacher_controls.pair_off(lesson.room, SINGLES))
    assert sorted(map(len, made)) == [0, 2]
    assert sorted(len(table.people) for table in lesson.live) == [1, 2]
    assert {(t.status, t.options.stake) for t in lesson.live} == {(TableStatus.PLAYING, STAKES[0])}
    late = lesson.venue.enter(lesson.group.students[3].id)
    (table,) = teacher_controls.pair_off(lesson.room, PAIRS)
    assert [person.id for person in table.people] == [late.id] and len(lesson.live) == 3
    teacher_controls.stop_everything(lesson.room)
    assert lesson.live == [] and sum(row.amount for row in stored(school)["chips"]) == 0
    with pytest.raises(RefusedError, match="Open the tables"):
        teacher_controls.pair_off(lesson.room, SINGLES)


@on_sqlite
def test_in_sixes_bots_fill_the_last_table_and_the_house_stakes_for_all(school, clock):
    lesson = SeatedClass(school, 8)
    teacher_controls.set_switches(lesson.room, chips=True)
    full, rest = teacher_controls.pair_off(lesson.room, SIXES)
    assert [chair.bot for chair in rest.chairs] == [None, None, *["club"] * 4] and rest.begun
    players = [lesson.players[person.id] for person in full.people]
    winner = lesson.venue.finish(players, all_in).standing.winner
    held = [player.purse().chips for player in players]
    assert (held[winner::2], held[1 - winner :: 2]) == ([42_000] * 3, [30_000] * 3)
