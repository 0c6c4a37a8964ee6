"""A table or a tournament on the classroom's screen. Nothing here knows an unplayed card."""

from tutor.course.fixtures import Format
from tutor.school import topics
from tutor.school.rooms.directing import look_on, overview
from tutor.school.rooms.tournament import Tournament
from tutor.server.pages.forms import link, static_widget
from tutor.server.pages.frame import script
from tutor.server.teaching.base import STALE, TeacherPage
from tutor.server.teaching.table_parts import TABLES, scoreline, styles, versus
from tutor.text.messages import Message, joined, tr
from tutor.widgets.html import Node, el
from tutor.widgets.rooms.bracket import FORMATS, bracket, champion, progress, standings_table
from tutor.widgets.rooms.onlooker import onlooker_table

_LINES, _BOUTS, _LEGS = 15, 8, 3  # the most in one column, or across, that the back row can read


def _standings(tournament: Tournament) -> list[Node]:
    lines = tournament.standings
    columns = min(3, -(-len(lines) // _LINES))
    each = -(-len(lines) // columns)
    return [standings_table(tournament, lines[at : at + each]) for at in range(0, len(lines), each)]


def _brackets(tournament: Tournament) -> list[Node]:
    """From the round being played on. A large one shows two rounds, in parts side by side."""
    fixtures, rounds = tournament.fixtures, tournament.rounds
    waiting = min((fixture.round for fixture in fixtures if not fixture.outcome), default=rounds)
    first = max(0, min(waiting, rounds - _LEGS))
    parts = sum(fixture.round == first for fixture in fixtures) // _BOUTS
    if not parts:
        return [bracket(tournament, [fixture for fixture in fixtures if fixture.round >= first])]
    shown = [fixture for fixture in fixtures if first <= fixture.round <= first + 1]
    return [
        bracket(tournament, [f for f in shown if f.number // (_BOUTS >> f.round - first) == part])
        for part in range(parts)
    ]


class _Projector(TeacherPage):
    def screen(self, title: Message, topic: str, style: str, *body: object) -> Node:
        self.title = title
        tools = el(
            ".screen-tools",
            link(joined("←", TABLES), f"{self.class_url}/tables", "quiet"),
            STALE,
            el("button.button.quiet", tr("Full screen"), type="button", data_full_screen=True),
        )
        stage = el(f".stage.{style}", static_widget(*body, id="stage", data_live=True))
        return el(
            "main.school.screen",
            styles(),
            el("h1.hidden", title),
            tools,
            el(".wall", stage),
            self.watching(topic),
            script("projector.js"),
            data_projected=True,
        )


class ProjectedTable(_Projector):
    def draw(self) -> Node:
        table, sight = look_on(self.room, self.path_kwargs["table"])
        waiting = tr("Called off") if table.ended_at else tr("Waiting for players")
        body = (
            [onlooker_table(table, sight)]
            if sight
            else [scoreline(table), el("p.commentary", waiting)]
        )
        return self.screen(versus(table), topics.MATCH + table.id, "one-table", body)


class ProjectedTournament(_Projector):
    def draw(self) -> Node:
        tournament, topic = overview(self.room).tournament, topics.ROOM + self.room.id
        if tournament is None:
            return self.screen(tr("Tournament"), topic, "", el("h2", tr("None yet.")))
        title = FORMATS[tournament.format]
        parts = (_brackets if tournament.format is Format.KNOCKOUT else _standings)(tournament)
        heading = el("h2", title, " ", el("small", progress(tournament)))
        return self.screen(title, topic, "", champion(tournament) or heading, el(".abreast", parts))
