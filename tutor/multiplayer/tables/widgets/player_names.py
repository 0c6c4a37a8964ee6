"""What the players of a match are called on the felt and in its story."""

from tutor.match.model.sight import Sight
from tutor.multiplayer.tables.model.table import GUESTS, SharedTable
from tutor.text.messages import tr
from tutor.text.names import short_name
from tutor.text.seats import Names


def chair_name(table: SharedTable, number: int) -> object:
    chair = table.chairs[number]
    if chair.person:
        return short_name(chair.person.name)
    if not chair.bot:
        return tr("A guest") if table.room == GUESTS else tr("Former student")
    bots = [each.number for each in table.chairs if each.bot]
    return tr("Bot {n}", n=bots.index(number) + 1) if len(bots) > 1 else tr("Bot")


def names_at(table: SharedTable, sight: Sight, onlooker: bool = False) -> Names:
    around = tuple(chair_name(table, (sight.chair + n) % sight.seats) for n in range(sight.seats))
    you = None if onlooker or sight.watching else sight.view.seat
    return Names(
        tuple(around[chair - sight.chair] for chair in sight.chairs), around, you, onlooker
    )
