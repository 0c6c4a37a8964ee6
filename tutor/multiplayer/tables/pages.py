"""The base of the teacher's pages about tables, with a match's options and the tables' cards."""

from collections.abc import Iterable
from dataclasses import replace

from tutor.classroom.assignments.pages.assigning import read_rules, rule_selects
from tutor.classroom.assignments.service.assignments import usual_rules
from tutor.classroom.classes.pages import ClassPage
from tutor.engine.rules import CHOICES, Rules
from tutor.multiplayer.tables.model import SharedTable, TableChair, TableOptions, TableStatus
from tutor.multiplayer.tables.widgets import HINTS, SIZES, TURBO, chair_name, games_won, side_line
from tutor.text.house_rules import HOUSE_RULES
from tutor.text.messages import Message, joined, tr
from tutor.text.names import short_name
from tutor.ui.assets import stylesheet
from tutor.ui.forms import link
from tutor.ui.html import Node, el

PROJECT = tr("Project")
STYLES = stylesheet("class_tables.css")
_SHORTEST = min(map(int, CHOICES["target"]))  # so that a match fits in a lesson


def _side_names(table: SharedTable, side: int) -> tuple[object, ...]:
    def name(chair: TableChair) -> object:
        if chair.invited and chair.kept_for:
            return short_name(chair.invited.name)
        return chair_name(table, chair.number) if chair.taken or table.begun else tr("Free seat")

    return tuple(map(name, table.chairs[side::2]))


def versus(table: SharedTable) -> Message:
    """Like “Ana against Beto”."""
    return tr("{one} against {other}", one=_side_names(table, 0), other=_side_names(table, 1))


def scoreline(table: SharedTable) -> Node:
    """A line for each side, with its names and its score."""
    scores, winner = table.standing.score if table.begun else (None, None), table.standing.winner
    sides = [
        side_line(_side_names(table, side), score, tr("won") if side == winner else None)
        for side, score in enumerate(scores)
    ]
    return el(".bout", sides)


def _state(table: SharedTable) -> Message:
    if table.open:
        return tr("Waiting for players")
    if table.status is TableStatus.CALLED_OFF:
        return tr("Called off")
    if table.standing.leaver is not None:
        return tr("{name} left the match", name=chair_name(table, table.standing.leaver))
    away = tuple(person.name for person in table.people if table.live and not person.online)
    target = tr("To {target} points", target=table.options.rules.target)
    missing = tr("Not connected: {names}", names=away) if away else None
    return joined(target, games_won(table.options, table.standing), missing, by=" · ")


class ClassTablesPage(ClassPage):
    """A class's Tables tab, or a page that is reached from it."""

    @property
    def tables_url(self) -> str:
        return f"{self.class_url}/tables"

    @property
    def back(self) -> tuple[Message, str]:
        return tr("Tables"), self.tables_url

    def under_tables(self, title: Message, *body: object) -> Node:
        return self.inner_page(self.back, title, STYLES, *body)

    def _table_card(self, table: SharedTable) -> Node:
        def action(label: Message, path: str, style: str = "") -> Node:
            name = joined(label, versus(table), by=": ")
            return link(label, f"{self.tables_url}/{table.id}{path}", style, aria_label=name)

        trouble = table.status is TableStatus.PLAYING and not table.attended
        actions = el(".row", action(PROJECT, ""), action(tr("Call off"), "/call-off", "quiet"))
        body = scoreline(table), el("small", _state(table)), table.live and actions
        return el("li.table-card.trouble" if trouble else "li.table-card", *body)

    def table_cards(self, tables: Iterable[SharedTable]) -> Node:
        return el("ul.table-cards", [self._table_card(table) for table in tables])

    def _default_rules(self) -> Rules:
        return replace(usual_rules(self.room), target=_SHORTEST)

    def chosen_options(self) -> TableOptions:
        seats, rules = self.chosen("seats", SIZES, 2), read_rules(self, self._default_rules())
        turbo, hints = self.is_ticked("turbo"), self.is_ticked("hints")
        return TableOptions(seats, rules, turbo=turbo, hints=hints)

    def option_fields(self) -> list[Node]:
        """The size and the target, over a fold with the clock, hints and the other house rules."""
        rules, chosen, target = self._default_rules(), self.chosen_options(), HOUSE_RULES["target"]
        targets = {value: choice.label for value, choice in target.choices.items()}
        seconds = tr("{n} seconds a turn", n=TableOptions(turbo=True).turn_s)
        ticks = self.tick(TURBO, "turbo", note=seconds), self.tick(HINTS, "hints")
        rest = el(".stack", *ticks, *rule_selects(self, rules)[1:])
        usual = TableOptions(chosen.seats, replace(rules, target=chosen.rules.target))
        summary = el("summary", tr("Clock, hints and house rules"))
        size = self.select(tr("Players"), "seats", SIZES, 2)
        return [
            el(".twin-fields", size, self.select(target.label, "target", targets, rules.target)),
            el("details", summary, rest, open=chosen != usual),
        ]
