"""What a teacher decides for their class's room, or the host for the guests'."""

from dataclasses import replace

from tutor.learners import feeds
from tutor.multiplayer.tables.service import seating
from tutor.multiplayer.tables.service.room import LockedRoom
from tutor.multiplayer.tables.service.table import TableStatus, read_tables
from tutor.store import models, rows


def change_room(hall: LockedRoom, **values: bool) -> None:
    """Of `closed`, `chips` and `waived`. Matches under way are played out as they began.

    Tables that people have opened are called off if they could not be opened now. A teacher's
    own wait until the room opens again.
    """
    room = replace(hall.room, **values)  # type: ignore[arg-type]
    if room == hall.room:
        return
    rows.change(hall.connection, models.rooms, values, id=room.id)
    changed = replace(hall, room=room)
    for table in read_tables(hall.connection, room_id=room.id, status=TableStatus.OPEN.value):
        if table.arranged:
            seating.settle_in(changed, table)
        elif room.closed or room.chips != hall.room.chips:
            seating.call_off(changed, table.id)
    feeds.announce(hall.connection, [feeds.ROOM + room.id])
