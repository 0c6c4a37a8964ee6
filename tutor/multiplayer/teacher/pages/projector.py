"""A table or a tournament on the classroom's screen. None shows a hidden card."""

from itertools import groupby

from tutor.classroom.classes.pages.class_page import CLASS_ROUTE
from tutor.engine.events import Scored
from tutor.learners import feeds
from tutor.match.model.sight import Sight
from tutor.multiplayer.tables.model import SharedTable, TableStatus
from tutor.multiplayer.tables.pages import STYLES, ClassTablesPage, scoreline, versus
from tutor.multiplayer.tables.widgets import games_won, names_at
from tutor.multiplayer.teacher.service import look_on
from tutor.multiplayer.tournaments import widgets
from tutor.multiplayer.tournaments.model import Format, Tournament
from tutor.multiplayer.tournaments.service.organising import read_overview
from tutor.multiplayer.tournaments.widgets import FORMATS, bout, bracket, champion, progress
from tutor.text.messages import Message, joined, tr
from tutor.text.narration import quote, spoken
from tutor.text.seats import Names
from tutor.ui import felt
from tutor.ui.forms import static_widget
from tutor.ui.html import Node, el
from tutor.ui.page import Routes

_ONE_COLUMN, _TWO_COLUMNS = 15, 46  # the most lines that the back row can read
_LEGS = 3  # the rounds of a bracket that fit across the screen
_MOST_ROUNDS = {2: 4, 4: 4, 6: 3}  # by seats: with more to play, a bracket is too tall to read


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


def _standings(tournament: Tournament) -> list[Node]:
    lines = tournament.standings
    columns = 1 + (len(lines) > _ONE_COLUMN) + (len(lines) > _TWO_COLUMNS)
    each = -(-len(lines) // columns)
    return [
        widgets.standings_grid(tournament, lines[at : at + each])
        for at in range(0, len(lines), each)
    ]


def _still_in(tournament: Tournament) -> list[Node]:
    """Everyone's next match, by round. Byes and results would crowd the names out."""
    ahead = [fixture for fixture in tournament.fixtures if fixture.teams and not fixture.outcome]
    rounds = []
    for round, fixtures in groupby(ahead, key=lambda fixture: fixture.round):
        bouts = el(".bouts", [bout(tournament, fixture) for fixture in fixtures])
        rounds.append(el("", el("p.eyebrow", widgets.round_name(tournament, round)), bouts))
    return rounds


def _knockout(tournament: Tournament) -> Node:
    """The bracket from the round being played on, once that is small enough to read."""
    fixtures, rounds = tournament.fixtures, tournament.rounds
    waiting = min((fixture.round for fixture in fixtures if not fixture.outcome), default=rounds)
    if rounds - waiting > _MOST_ROUNDS[tournament.options.seats]:
        return el(".stack", _still_in(tournament))
    first = min(waiting, rounds - _LEGS)
    return bracket(tournament, [each for each in fixtures if first <= each.round < first + _LEGS])


class _LiveScreen(ClassTablesPage):
    def live(self, title: Message, feed: str, style: str, *body: object) -> Node:
        """A projected page, which is drawn again whenever this feed has news."""
        stage = el(f".stage.{style}", static_widget(*body, id="stage", data_live=True))
        return self.screen(self.back, title, stage, STYLES, self.watching(feed))


class ProjectedTable(_LiveScreen):
    """One match as an onlooker sees it, so its players may watch too."""

    def draw(self) -> Node:
        table, sight = look_on(self.room, self.request.params["table"])
        waiting = tr("Called off") if table.ended_at else tr("Waiting for players")
        body = [scoreline(table), el("p.commentary", waiting)]
        if sight:
            body = [onlooker_table(table, sight)]
        return self.live(versus(table), feeds.MATCH + table.id, "one-table", body)


class ProjectedTournament(_LiveScreen):
    def draw(self) -> Node:
        tournament, feed = read_overview(self.room).tournament, feeds.ROOM + self.room.id
        if tournament is None:
            return self.live(tr("Tournament"), feed, "", el("h2", tr("None yet.")))
        title, knockout = FORMATS[tournament.format], tournament.format is Format.KNOCKOUT
        body = _knockout(tournament) if knockout else el(".abreast", _standings(tournament))
        heading = el("h2", title, " ", el("small", progress(tournament)))
        return self.live(title, feed, "", champion(tournament) or heading, body)


ROUTES: Routes = {
    CLASS_ROUTE + r"/tables/(?P<table>[0-9a-f]+)": ProjectedTable,
    CLASS_ROUTE + "/tournament/projected": ProjectedTournament,
}
