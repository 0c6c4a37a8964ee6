"""The chairs of a table that has not begun, drawn around it."""

from collections.abc import Callable
from zlib import crc32

from tutor.coach.bots import OPPONENTS
from tutor.multiplayer.tables.model.table import SharedTable, TableChair
from tutor.multiplayer.tables.widgets import occupant_name
from tutor.text.messages import Message, joined, tr
from tutor.ui.controls import button
from tutor.ui.html import Markup, Node, el
from tutor.ui.pieces import card, fitted_name
from tutor.ui.presses import Spoken, bind

OnChair = Callable[[int], Spoken]
_OFFLINE = tr("Offline")
_PLACES = {  # by chair, as play goes round
    2: ("near", "far"),
    4: ("near", "on-right", "far", "on-left"),
    6: ("near", "on-right.nearer", "on-right", "far", "on-left", "on-left.nearer"),
}
_ROBOT = Markup(
    '<svg viewBox="0 0 24 24" fill="none" stroke="currentColor" stroke-width="2" '
    'stroke-linecap="round"><rect x="4" y="8" width="16" height="12" rx="3"/>'
    '<path d="M12 8V4M9 13v2M15 13v2M1 13v2M23 13v2"/></svg>'
)


def portrait(name: str) -> Node:
    """An initial, on a colour that stays with the name."""
    hue = crc32(name.encode()) % 360
    return el("span.portrait", name[:1].upper(), style=f"--tt-hue:{hue}", aria_hidden=True)


def is_partner(table: SharedTable, chair: int, me: str) -> bool:
    return chair % 2 == (table.chair_of(me) or 0) % 2


def _role(table: SharedTable, chair: TableChair, me: str) -> Message:
    if chair.number == table.chair_of(me):
        return tr("You")
    return tr("Your partner") if is_partner(table, chair.number, me) else tr("Rival")


def _occupant(table: SharedTable, chair: TableChair) -> tuple[Node, object, Message | None]:
    """The picture, the name and the state of a chair that is not free."""
    if chair.bot:
        return (
            el("span.portrait.robot", _ROBOT, aria_hidden=True),
            OPPONENTS[chair.bot].title,
            tr("Bot"),
        )
    person = chair.person or chair.invited
    assert person
    if chair.person:
        state = tr("Host") if person.id == table.host else tr("At the table")
        state = state if person.online else _OFFLINE
    elif person.playing:
        state = tr("Finishing a match")
    elif person.online:
        state = tr("Invited")
    else:
        state = joined(tr("Invited"), _OFFLINE, by=" · ")
    return portrait(person.name), person.name, state


def _may_clear(table: SharedTable, chair: TableChair, me: str) -> bool:
    if table.arranged or chair.free:
        return False
    if chair.person:
        return not chair.person.online and chair.person.id != me
    return table.host == me or not chair.bot


def _empty_chair(
    table: SharedTable, chair: TableChair, role: Node, picked: bool, pick: OnChair
) -> Node:
    refusal = chair.invited and tr("{name} declined", name=chair.invited.name)
    words = el("span.line-words", el("b", tr("Empty seat")), refusal and el("small", refusal))
    inside = [role, el("span.portrait.vacant", "+", aria_hidden=True), words]
    if table.options.seats == 2 or table.arranged:
        return el(".spot-body", inside)
    press = bind(pick, chair.number)
    return el("button.spot-body", inside, type="button", aria_pressed=picked, on=press)


def _chair(
    table: SharedTable, chair: TableChair, me: str, picked: bool, pick: OnChair, clear: OnChair
) -> Node:
    role, seats = el("span.spot-role", _role(table, chair, me)), table.options.seats
    place = _PLACES[seats][chair.number if seats > 2 else chair.number != table.chair_of(me)]
    spot = f"li.spot.{place}.{'ally' if is_partner(table, chair.number, me) else 'foe'}"
    if chair.free:
        body = _empty_chair(table, chair, role, picked, pick)
        return el(f"{spot}.unfilled", body, data_key=str(chair.number))
    picture, name, state = _occupant(table, chair)
    words = el("span.line-words", el("b", fitted_name(name)), el("small", state))
    label = tr("Remove {name}") if chair.taken else tr("Cancel the invitation to {name}")
    label = label.given(name=occupant_name(chair) or name)
    remove = button("✕", clear, chair.number, style="spot-clear", aria_label=label, title=label)
    here = chair.bot or (chair.person and chair.person.online)
    return el(
        spot if here else f"{spot}.awaited",
        el(".spot-body", role, picture, words),
        _may_clear(table, chair, me) and remove,
        data_key=str(chair.number),
    )


def draw_chairs(
    table: SharedTable, me: str, picked: int | None, pick: OnChair, clear: OnChair
) -> Node:
    """The table as player `me` sees it. An empty chair calls `pick`, and a chair's ✕ `clear`."""
    deck = el("span.oval-deck", card(None), card(None), card(None), aria_hidden=True)
    chairs = [_chair(table, each, me, each.number == picked, pick, clear) for each in table.chairs]
    return el(f".oval.of-{len(chairs)}", deck, el("ul", chairs, aria_label=tr("Seats")))


def chair_news(before: SharedTable, after: SharedTable, me: str) -> list[Message]:
    """Who has come, gone or said no."""
    were, are = ({p.id: p.name for p in table.people if p.id != me} for table in (before, after))
    refusals = [
        new.invited.name
        for old, new in zip(before.chairs, after.chairs, strict=True)
        if new.invited and new.declined and not old.declined
    ]
    return [
        *(tr("{name} has sat down.", name=name) for key, name in are.items() if key not in were),
        *(
            tr("{name} has left the table.", name=name)
            for key, name in were.items()
            if key not in are
        ),
        *(tr("{name} has declined.", name=name) for name in refusals),
    ]
