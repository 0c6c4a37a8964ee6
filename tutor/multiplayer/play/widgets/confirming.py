"""The two things that cannot be undone, and so are asked twice: folding and leaving."""

from tutor.engine.calls import Call
from tutor.engine.view import View
from tutor.multiplayer.tables.model.table import SharedTable
from tutor.text.messages import Message, joined, tr
from tutor.ui.html import Node
from tutor.ui.move_buttons import call_buttons
from tutor.ui.pieces import button, confirmation


def fold_question(view: View) -> Message:
    return tr("Fold for your whole side?") if view.partners else tr("Fold this hand?")


def leave_question(table: SharedTable) -> Message:
    options, stake = table.options, None
    cost = tr("You will lose it.")
    if options.seats > 2:
        cost = tr("You will lose it, and so will your partner.")
    if options.stake and not table.arranged:  # at a teacher's table, the house stakes
        stake = tr("Your stake of {n} chips is lost too.", n=options.stake)
    return joined(tr("Leave the match?"), cost, stake)


def _asking(question: Message, yes: Node, key: str) -> Node:
    return confirmation(question, yes, tr("Keep playing"), "close", key)


def ask_fold(view: View, series: bool) -> Node:
    return _asking(fold_question(view), call_buttons(view, [Call.MAZO], series=series)[0], "fold")


def ask_leave(table: SharedTable) -> Node:
    return _asking(leave_question(table), button(tr("Leave and lose"), "forfeit"), "leave")
