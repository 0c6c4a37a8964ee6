"""A table and its people in a few words."""

from zlib import crc32

from tutor.coach.bots import OPPONENTS
from tutor.engine.rules import DEFAULT_RULES
from tutor.match.model.sight import Standing
from tutor.multiplayer.tables.model.options import TableOptions
from tutor.multiplayer.tables.model.table import SharedTable, TableChair
from tutor.text.house_rules import rule_value
from tutor.text.messages import Message, joined, tr
from tutor.text.names import short_name
from tutor.text.seats import TABLE_SIZES
from tutor.ui.html import Markup, Node, el

SIZES = {2: TABLE_SIZES[2], 4: tr("In pairs"), 6: TABLE_SIZES[6]}
LENGTHS = {1: tr("One game"), 3: tr("Best of three")}
PRIVATE, TURBO, HINTS = tr("Private"), tr("Turbo"), tr("With hints")
_FALTAS = {
    "leader": tr("Falta: what the leader lacks"),
    "trailer": tr("Falta: what the side behind lacks"),
}
_ROBOT = Markup(
    '<svg viewBox="0 0 24 24" fill="none" stroke="currentColor" stroke-width="2" '
    'stroke-linecap="round"><rect x="4" y="8" width="16" height="12" rx="3"/>'
    '<path d="M12 8V4M9 13v2M15 13v2M1 13v2M23 13v2"/></svg>'
)


def main_terms(options: TableOptions) -> Message:
    return joined(
        SIZES[options.seats],
        tr("To {target} points", target=options.rules.target),
        tr("Stake: {chips}", chips=options.stake) if options.stake else None,
        by=" · ",
    )


def unusual_terms(options: TableOptions) -> list[Message]:
    """Only what is not usual."""
    rules = options.rules
    found = (
        TURBO if options.turbo else None,
        LENGTHS[options.games] if options.games > 1 else None,
        rule_value("flor", rules.flor) if rules.flor != DEFAULT_RULES.flor else None,
        HINTS if options.hints else None,
        PRIVATE if options.private else None,
        _FALTAS.get(rules.falta),
        tr("Folding first costs extra") if rules.mazo_penalty else None,
    )
    return [extra for extra in found if extra]


def table_terms(options: TableOptions) -> Message:
    return joined(main_terms(options), *unusual_terms(options), by=" · ")


def games_won(options: TableOptions, standing: Standing) -> Message | None:
    return tr("Games: {won}", won=joined(*standing.won, by="–")) if options.games > 1 else None


def traits(words: list[Message]) -> Node | None:
    return el("ul.traits", [el("li", each) for each in words]) if words else None


def bot_name(bot: str) -> Message:
    return tr("{name} (bot)", name=OPPONENTS[bot].title)


def occupant_name(chair: TableChair) -> Message | str | None:
    if chair.bot:
        return bot_name(chair.bot)
    return short_name(chair.person.name) if chair.person else None


def occupant_names(table: SharedTable) -> Message:
    return joined(*map(occupant_name, table.chairs), by=", ")


def portrait(name: str) -> Node:
    """An initial, on a colour that stays with the name."""
    hue = crc32(name.encode()) % 360
    return el("span.portrait", name[:1].upper(), style=f"--tt-hue:{hue}", aria_hidden=True)


def bot_portrait() -> Node:
    return el("span.portrait.robot", _ROBOT, aria_hidden=True)
