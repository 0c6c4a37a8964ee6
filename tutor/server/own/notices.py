"""What a notebook's reader, and its teacher, are told when it fails or is stopped."""

from tutor.school.notebook_faults import Cause, Fault
from tutor.server.notebooks import Notebook
from tutor.text.messages import Message, joined, tr
from tutor.widgets.html import Node, el

_WHY = {
    Cause.ERROR: tr("It has an error."),
    Cause.TIME: tr("It took too long."),
    Cause.OUTPUT: tr("It produced too much output."),
    Cause.MEMORY: tr("It used too much memory."),
    Cause.CRASH: tr("It made Python stop."),
}
_TOLD = tr("Your teacher has been told.")
_EXCERPT = 60  # characters of a cell's first line


def in_place_of_cell(cause: Cause, own: bool) -> Message:
    if not own:
        return tr("Part of this page could not be prepared. Please reload it.")
    return joined(tr("This part of the lesson could not be shown."), _WHY[cause], _TOLD)


def page_stopped(cause: Cause) -> Message:
    return joined(tr("This page was stopped."), _WHY[cause], _TOLD, tr("Reload it to go on."))


def for_teacher(notebook: Notebook, fault: Fault) -> Node:
    name, cells, code = notebook.path.name, notebook.content["cells"], None
    if fault.cell is None:
        where = tr("{file} had to be stopped while someone was using it.", file=name)
    elif fault.cell >= len(cells):  # the one that is added to hand it in
        where = tr("{file} could not be handed in.", file=name)
    else:
        where = tr("Cell {n} of {file} was not shown to a reader.", n=fault.cell + 1, file=name)
        code = cells[fault.cell]["source"].strip().partition("\n")[0][:_EXCERPT]
    return el(
        "p.notice",
        joined(where, _WHY[fault.cause]),
        [el("span", el("br"), el("code", text, lang="en")) for text in (code, fault.error) if text],
        el("br"),
        el("small", tr("This notice goes when you save the notebook again.")),
    )
