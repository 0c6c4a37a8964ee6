"""What a notebook's reader, and its teacher, are told when it fails or is stopped."""

from tutor.course.service.faults import Cause, Fault
from tutor.text.messages import Message, joined, tr
from tutor.ui.html import Node, el
from tutor.ui.page import Notebook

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


def _line(notebook: Notebook, fault: Fault) -> Node:
    where, code, cells = tr("While in use:"), None, notebook.content["cells"]
    if fault.cell is not None and fault.cell < len(cells):  # assigning it may add one
        where = tr("Cell {n}:", n=fault.cell + 1)
        code = el("code", cells[fault.cell]["source"].strip().partition("\n")[0][:_EXCERPT])
    error = el("code", fault.error, lang="en") if fault.error else None
    return el("li", el("b", joined(where, _WHY[fault.cause])), code, error)


def for_teacher(notebook: Notebook, faults: list[Fault]) -> Node:
    heading = tr(
        "{file} went wrong for a reader. This notice goes when you save it again.",
        file=notebook.path.name,
    )
    return el(".notice.faults", heading, el("ul", [_line(notebook, fault) for fault in faults]))
