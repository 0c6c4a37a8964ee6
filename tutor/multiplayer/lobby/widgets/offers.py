"""The seats on offer to this person: invitations, and open tables."""

from tutor.multiplayer.lobby.widgets.stable_list import ListedRow
from tutor.multiplayer.tables.model.table import SharedTable
from tutor.multiplayer.tables.widgets.table_summary import (
    main_terms,
    occupant_name,
    occupant_names,
    table_terms,
    traits,
    unusual_terms,
)
from tutor.text.messages import Message, joined, tr, trn
from tutor.text.names import short_name
from tutor.ui.html import Node, el
from tutor.ui.pieces import button


def invitation_words(table: SharedTable, rematch: bool, me: str) -> Message:
    if table.arranged:
        return tr("Your teacher has a table for you.")
    people = table.people
    host = next((short_name(p.name) for p in people if p.id == table.host), occupant_names(table))
    if rematch:
        return tr("{name} wants a rematch.", name=host)
    if table.options.seats == 2:
        return tr("{name} challenges you.", name=host)
    if partner := table.chairs[((table.kept_for(me) or 0) + 2) % 4].person:
        return tr("Play as {name}'s partner?", name=short_name(partner.name))
    return tr("{name} invites you to play in pairs.", name=host)


def invitation(table: SharedTable, words: Message) -> Node:
    away = not (table.arranged or any(person.online for person in table.people))
    note = joined(tr("Offline just now") if away else None, table_terms(table.options), by=" · ")
    accept = button(tr("Accept"), "accept", table.id, "primary")
    decline = None if table.arranged else button(tr("Decline"), "decline", table.id)
    return el(
        ".invite",
        el("p", el("b", words), " ", el("small", note)),
        el(".tools", accept, decline),
        role="group",
        aria_label=words,
        data_title=words,  # for someone who waits in another tab
        data_key=table.id,
    )


def _seats(table: SharedTable) -> Node:
    marks = [el("i.vacant" if chair.free else "i") for chair in table.chairs]
    return el(f"span.oval-mark.of-{len(marks)}", marks, aria_hidden=True)


def table_row(line: ListedRow[SharedTable], me: str) -> Node:
    """In pairs, it says beforehand whose partner you would be, and asks for that very seat."""
    table, gone = line.item, line.gone_at is not None
    free = [chair.number for chair in table.chairs if chair.free]
    notes, seat = unusual_terms(table.options), table.id
    if table.options.seats > 2:
        notes.append(trn("{n} seat free", "{n} seats free", len(free)))
        chair = next(number for number in (table.kept_for(me), *free) if number is not None)
        if partner := occupant_name(table.chairs[(chair + 2) % 4]):
            notes.append(tr("You would partner {name}", name=partner))
            seat = f"{table.id}:{chair}"
    words = el(
        "span.line-words", el("b", occupant_names(table)), el("small", main_terms(table.options))
    )
    label = joined(tr("Sit down"), occupant_names(table), by=" · ")
    sit = button(tr("Sit down"), "sit", seat, "primary", aria_label=label)
    action = el("span.lapsed", tr("No longer open")) if gone else sit
    style = "li.line.gone" if gone else "li.line"
    return el(style, _seats(table), words, action, traits(notes), data_key=table.id)
