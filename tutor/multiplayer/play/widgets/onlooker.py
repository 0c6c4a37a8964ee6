"""A match as the whole room may see it."""

from tutor.engine.events import Scored
from tutor.match.model.sight import Sight
from tutor.multiplayer.tables.model.table import SharedTable, TableStatus
from tutor.multiplayer.tables.widgets import games_won, names_at
from tutor.text.messages import Message, joined, tr
from tutor.text.narration import quote, spoken
from tutor.text.seats import Names
from tutor.ui import felt
from tutor.ui.html import Node, el


def _latest_call(sight: Sight, names: Names) -> Message | None:
    log = sight.view.table.log
    for index in reversed(range(len(log))):
        event = log[index]
        if not isinstance(event, Scored) and (words := spoken(log, index)):
            return quote(sight.view, event.seat, words, names=names)
    return None


def _state(table: SharedTable, sight: Sight, names: Names) -> Message | None:
    view, winner = sight.view, sight.standing.winner
    if table.status is TableStatus.CALLED_OFF:
        return tr("The match was called off.")
    if winner is not None:
        return tr("Match to {who}!", who=names.side(view, (winner - sight.chairs[0]) % 2))
    if view.table.to_act is None:
        points = f"{view.table.points[view.side]}–{view.table.points[1 - view.side]}"
        return tr("This hand: {points}", points=points)
    return _latest_call(sight, names)


def onlooker_table(table: SharedTable, sight: Sight) -> Node:
    """The felt from `MatchLog.sight(None)`. It grows with the `.tt` element that it is put in."""
    names = names_at(table, sight, onlooker=True)
    line = joined(games_won(table.options, sight.standing), _state(table, sight, names), by=" · ")
    drawn = felt.table(sight.view, [], duel=sight.duel, names=names)
    ended = "ended" * (table.status is not TableStatus.PLAYING)
    return el(f".onlooking.{ended}", drawn, el("p.commentary", line), data_key=f"hand{sight.hand}")
