"""The chairs of a table that has not begun, drawn around it."""

from tutor.coach.bots import OPPONENTS
from tutor.multiplayer.tables.model.table import SharedTable, TableChair
from tutor.multiplayer.tables.widgets.table_summary import bot_portrait, occupant_name, portrait
from tutor.text.messages import Message, joined, tr
from tutor.ui.html import Node, el
from tutor.ui.pieces import button, card, fitted_name

_OFFLINE = tr("Offline")
_PLACES = {2: ("near", "far"), 4: ("near", "on-right", "far", "on-left")}  # as play goes round


def is_partner(table: SharedTable, chair: int, me: str) -> bool:
    return chair % 2 == (table.chair_of(me) or 0) % 2


def _role(table: SharedTable, chair: TableChair, me: str) -> Message:
    if chair.number == table.chair_of(me):
        return tr("You")
    return tr("Your partner") if is_partner(table, chair.number, me) else tr("Rival")


def _occupant(table: SharedTable, chair: TableChair) -> tuple[Node, object, Message | None]:
    """The picture, the name and the state of a chair that is not free."""
    if chair.bot:
        return bot_portrait(), OPPONENTS[chair.bot].title, tr("Bot")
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


def may_clear(table: SharedTable, chair: TableChair, me: str) -> bool:
    if table.arranged or chair.free:
        return False
    if chair.person:
        return not chair.person.online and chair.person.id != me
    return table.host == me or not chair.bot


def _chair(table: SharedTable, chair: TableChair, me: str, picked: int | None) -> Node:
    role, seats = el("span.spot-role", _role(table, chair, me)), table.options.seats
    place = _PLACES[seats][chair.number if seats > 2 else chair.number != table.chair_of(me)]
    side = "ally" if is_partner(table, chair.number, me) else "foe"
    if chair.free:
        refusal = chair.invited and tr("{name} declined", name=chair.invited.name)
        words = el("span.line-words", el("b", tr("Empty seat")), refusal and el("small", refusal))
        inside = [role, el("span.portrait.vacant", "+", aria_hidden=True), words]
        if seats == 2 or table.arranged:
            body = el(".spot-body", inside)
        else:
            act = {"data_act": "pick_seat", "data_value": str(chair.number)}
            body = el(
                "button.spot-body",
                inside,
                type="button",
                aria_pressed=chair.number == picked,
                **act,
            )
        return el(f"li.spot.{place}.{side}.unfilled", body, data_key=str(chair.number))
    picture, name, state = _occupant(table, chair)
    words = el("span.line-words", el("b", fitted_name(name)), el("small", state))
    clear = None
    if may_clear(table, chair, me):
        label = tr("Remove {name}") if chair.taken else tr("Cancel the invitation to {name}")
        label = label.given(name=occupant_name(chair) or name)
        clear = button("✕", "clear", str(chair.number), "spot-clear", aria_label=label, title=label)
    here = chair.bot or (chair.person and chair.person.online)
    style = f"li.spot.{place}.{side}.{'' if here else 'awaited'}"
    return el(style, el(".spot-body", role, picture, words), clear, data_key=str(chair.number))


def draw_chairs(table: SharedTable, me: str, picked: int | None) -> Node:
    deck = el("span.oval-deck", card(None), card(None), card(None), aria_hidden=True)
    chairs = [_chair(table, chair, me, picked) for chair in table.chairs]
    return el(f".oval.of-{len(chairs)}", deck, el("ul", chairs, aria_label=tr("Seats")))


def changes(before: SharedTable, after: SharedTable, me: str) -> list[Message]:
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
