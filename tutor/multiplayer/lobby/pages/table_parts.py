"""What the teacher's pages of tables share: a match's options, and a table in a few lines."""

from dataclasses import replace

from tutor.classroom.assignments.pages.class_assignments import usual_rules
from tutor.classroom.assignments.pages.settings_form import read_rules, rule_selects
from tutor.classroom.classes.pages.class_page import ClassPage
from tutor.engine.rules import CHOICES, Rules
from tutor.multiplayer.tables.model.options import SEAT_CHOICES, TableOptions
from tutor.multiplayer.tables.model.table import SharedTable, TableStatus
from tutor.multiplayer.tables.widgets.player_names import chair_name
from tutor.multiplayer.tables.widgets.table_summary import HINTS, SIZES, TURBO, games_won
from tutor.multiplayer.tournaments.widgets.bracket import names_node
from tutor.text.house_rules import RULE_NAMES, rule_value
from tutor.text.messages import Message, joined, tr
from tutor.text.names import short_name
from tutor.ui.assets import stylesheet
from tutor.ui.forms import link
from tutor.ui.html import Node, el

PROJECT, TABLES = tr("Project"), tr("Tables")
_TARGETS = sorted(CHOICES["target"], key=str)


def styles() -> Node:
    return stylesheet("class_tables.css")


def _lesson_rules(page: ClassPage) -> Rules:
    """The class's own, to the shortest target."""
    return replace(usual_rules(page.room), target=int(_TARGETS[0]))


def read_options(page: ClassPage) -> TableOptions:
    seats, rules = page.chosen("seats", SEAT_CHOICES, 2), read_rules(page, _lesson_rules(page))
    return TableOptions(seats, rules, turbo=page.is_ticked("turbo"), hints=page.is_ticked("hints"))


def option_fields(page: ClassPage) -> list[Node]:
    rules, targets = _lesson_rules(page), {n: rule_value("target", n) for n in _TARGETS}
    seconds = tr("{n} seconds a turn", n=TableOptions(turbo=True).turn_s)
    rest = [
        page.tick(TURBO, "turbo", note=seconds),
        page.tick(HINTS, "hints"),
        *rule_selects(page, rules)[1:],
    ]
    chosen = read_options(page)
    usual = TableOptions(chosen.seats, replace(rules, target=chosen.rules.target))
    return [
        el(
            ".twin-fields",
            page.select(tr("Players"), "seats", SIZES, 2),
            page.select(RULE_NAMES["target"], "target", targets, rules.target),
        ),
        el(
            "details",
            el("summary", tr("Clock, hints and house rules")),
            el(".stack", rest),
            open=chosen != usual,
        ),
    ]


def side_names(table: SharedTable, side: int) -> tuple[object, ...]:
    return tuple(
        short_name(chair.invited.name)
        if chair.invited and chair.kept_for
        else chair_name(table, chair.number)
        if chair.taken or table.begun
        else tr("Free seat")
        for chair in table.chairs[side::2]
    )


def versus(table: SharedTable) -> Message:
    return tr("{one} against {other}", one=side_names(table, 0), other=side_names(table, 1))


def _state(table: SharedTable) -> Message:
    standing, target = table.standing, tr("To {target} points", target=table.options.rules.target)
    if table.status is TableStatus.OPEN:
        return tr("Waiting for players")
    if table.status is TableStatus.CALLED_OFF:
        return tr("Called off")
    if standing.leaver is not None:
        return tr("{name} left the match", name=chair_name(table, standing.leaver))
    playing = table.status is TableStatus.PLAYING
    away = tuple(person.name for person in table.people if playing and not person.online)
    return joined(
        target,
        games_won(table.options, standing),
        tr("Not connected: {names}", names=away) if away else None,
        by=" · ",
    )


def scoreline(table: SharedTable) -> Node:
    sides = [
        el(
            f".bout-side.{'through' if side == table.standing.winner else ''}",
            names_node(side_names(table, side)),
            side == table.standing.winner and el("span", "✓", role="img", aria_label=tr("won")),
            table.begun and el("b", table.standing.score[side]),
        )
        for side in (0, 1)
    ]
    return el(".bout", sides)


def table_card(page: ClassPage, table: SharedTable) -> Node:
    url, names = f"{page.class_url}/tables/{table.id}", versus(table)

    def action(label: Message, href: str, style: str = "") -> Node:
        return link(label, href, style, aria_label=joined(label, names, by=": "))

    trouble = table.status is TableStatus.PLAYING and not table.attended
    return el(
        f"li.table-card.{'trouble' if trouble else ''}",
        scoreline(table),
        el("small", _state(table)),
        table.live
        and el(".row", action(PROJECT, url), action(tr("Call off"), f"{url}/call-off", "quiet")),
    )
