"""What a teacher does to their class's tables: switches, calling off, and pairing the class off."""

from random import Random

from sqlalchemy import select

from tutor.classroom.classes.service import Classroom
from tutor.match.model.sight import Sight
from tutor.multiplayer.chips.model import Purse
from tutor.multiplayer.chips.service import collect, read_purses
from tutor.multiplayer.tables.model import Player, SharedTable, TableOptions
from tutor.multiplayer.tables.service import match_log, storage
from tutor.multiplayer.tables.service.seating import FAIR_DICE
from tutor.multiplayer.tournaments.model import Tournament
from tutor.multiplayer.tournaments.service import lock_for_teacher, read_running, store_fixtures
from tutor.store.errors import NotFoundError, found
from tutor.store.models import MatchRow
from tutor.text.messages import RefusedError, tr

_RESULTS = 15  # one round of a class of 30


def live_tables(classroom: Classroom) -> list[SharedTable]:
    """A class's tables that are open or in play, oldest first."""
    with classroom.school.database.reading() as session:
        return storage.read_tables(session, MatchRow.room_id == classroom.id, storage.IS_LIVE)


def latest_results(classroom: Classroom) -> list[SharedTable]:
    """A class's last matches, newest first."""
    over = select(MatchRow.id).where(MatchRow.room_id == classroom.id, storage.IS_OVER)
    latest = over.order_by(MatchRow.ended_at.desc()).limit(_RESULTS)
    with classroom.school.database.reading() as session:
        results = storage.read_tables(session, MatchRow.id.in_(latest))
    return sorted(results, key=lambda table: table.ended_at or table.created_at, reverse=True)


def class_purses(classroom: Classroom) -> dict[str, Purse]:
    """Each student's purse, once their latest study is paid."""
    school = classroom.school
    with school.database.reading() as session:
        students = classroom.student_ids(session)
    collect(*map(school.learner, students))
    with school.database.reading() as session:
        return read_purses(session, students)


def look_on(classroom: Classroom, table: str) -> tuple[SharedTable, Sight | None]:
    """A table, and its match as an onlooker sees it: with no card until that is played."""
    with classroom.school.database.reading() as session:
        shown = storage.read_table(session, table)
        if shown is None or shown.room != classroom.id:
            raise NotFoundError
        return shown, match_log.read_log(session, shown).sight(None) if shown.begun else None


def set_switches(classroom: Classroom, **switches: bool) -> None:
    """Set `closed`, `chips` or `waived` for a class's room."""
    with lock_for_teacher(classroom) as locked:
        locked.change_room(**switches)


def call_off_table(classroom: Classroom, table: str) -> None:
    with lock_for_teacher(classroom) as locked:
        own = MatchRow.id == table, MatchRow.room_id == classroom.id
        locked.call_off(found(locked.session.find(MatchRow, *own)).id)


def stop_everything(classroom: Classroom) -> None:
    """Close the tables and call off every match. A tournament's start afresh when they open."""
    with lock_for_teacher(classroom) as locked:
        locked.change_room(closed=True)
        # In the order in which a pause of the clocks locks them, or both could be stuck.
        query = select(MatchRow.id).where(MatchRow.room_id == classroom.id, storage.IS_LIVE)
        live = locked.session.scalars(query.order_by(MatchRow.id)).all()
        for table in live:
            locked.call_off(table)
        if running := read_running(locked.session, classroom.id):
            cut = [f for f in running.fixtures if f.table in live and running.called_off(f)]
            store_fixtures(locked, running.id, (fixture.reopened() for fixture in cut))


def unpaired(people: list[Player], tournament: Tournament | None) -> list[Player]:
    """Those online who are neither playing nor wanted for a tournament."""
    awaited = tournament.awaited if tournament else set()
    return [p for p in people if p.online and not p.playing and p.id not in awaited]


def pair_off(
    classroom: Classroom, options: TableOptions, dice: Random = FAIR_DICE
) -> list[SharedTable]:
    """Seat the unpaired at random. They begin at once, so a second press finds only newcomers."""
    with lock_for_teacher(classroom, dice) as locked:
        if locked.room.closed:
            raise RefusedError(tr("Open the tables first."))
        here = storage.players_online(locked.session, classroom.id)
        if not here:
            raise RefusedError(tr("Nobody is at the tables yet."))
        running = read_running(locked.session, classroom.id)
        players: list[str | None] = [player.id for player in unpaired(here, running)]
        dice.shuffle(players)
        players += [None] * (-len(players) % options.seats)
        return [
            locked.arrange(options, players[first : first + options.seats])
            for first in range(0, len(players), options.seats)
        ]
