"""What a notebook's reader, and its teacher, are told when it fails or is stopped."""

from tutor.course.service.custom_lessons import Folder
from tutor.course.service.faults import Fault, FaultCause, read_faults
from tutor.learners.school import School
from tutor.text.messages import Message, joined, tr
from tutor.ui.html import Node, el
from tutor.ui.request import Notebook

_WHY = {
    FaultCause.ERROR: tr("It has an error."),
    FaultCause.TIME: tr("It took too long."),
    FaultCause.OUTPUT: tr("It produced too much output."),
    FaultCause.MEMORY: tr("It used too much memory."),
    FaultCause.CRASH: tr("It made Python stop."),
}
_TOLD = tr("Your teacher has been told.")
_EXCERPT = 60  # characters of a cell's first line


def in_place_of_cell(cause: FaultCause, custom: bool) -> Message:
    """What a reader sees where a cell has failed, in a teacher's notebook or in one of ours."""
    if not custom:
        return tr("Part of this page could not be prepared. Please reload it.")
    return joined(tr("This part of the lesson could not be shown."), _WHY[cause], _TOLD)


def in_place_of_output(custom: bool) -> Message:
    """What a reader sees where a widget's code has failed. Another try may well work."""
    return joined(tr("This result could not be shown."), _TOLD if custom else None)


def page_stopped(cause: FaultCause) -> Message:
    """What a reader sees when a tap on a teacher's notebook has passed a limit."""
    return joined(tr("This page was stopped."), _WHY[cause], _TOLD, tr("Reload it to go on."))


def _line(notebook: Notebook, fault: Fault) -> Node:
    where, code, cells = tr("While in use:"), None, notebook.content["cells"]
    if fault.cell is not None and fault.cell < len(cells):  # assigning it may add one
        where = tr("Cell {n}:", n=fault.cell + 1)
        code = el("code", cells[fault.cell]["source"].strip().partition("\n")[0][:_EXCERPT])
    error = el("code", fault.error, lang="en") if fault.error else None
    return el("li", el("b", joined(where, _WHY[fault.cause])), code, error)


def notices_for_teacher(school: School, folder: Folder) -> list[Node]:
    """The files that are left out, and the notebooks that have gone wrong."""
    notices = [
        el("p.notice", tr("{file} is left out:", file=name), " ", el("span", why, lang="en"))
        for name, why in folder.problems
    ]
    notebooks = {each.notebook.path: each.notebook for each in folder.lessons.values()}
    found = read_faults(school, {path: one.saved for path, one in notebooks.items()})
    wrong = tr("{file} went wrong for a reader. This notice goes when you save it again.")
    for path, faults in found.items():
        if lines := [_line(notebooks[path], fault) for fault in faults]:
            notices.append(el(".notice.faults", wrong.given(file=path.name), el("ul", lines)))
    return notices
