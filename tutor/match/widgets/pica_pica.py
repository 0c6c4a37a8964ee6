"""Explaining a pica-pica at a table of six, and showing how its three duels stand."""

from tutor.engine.match import DUELS
from tutor.engine.stakes import DUEL_FALTA
from tutor.match.model.sight import Sight
from tutor.text.messages import Message, capital, joined, tr
from tutor.text.seats import Duel, Names, seat_label, seat_name
from tutor.ui.html import Node, el
from tutor.ui.pieces import fitted_name

PICA_PICA = tr(
    "Pica-pica: the deal is played as three duels, each player against the one opposite. There "
    "are no señas, the points go to your side, and a falta pays {n}.",
    n=DUEL_FALTA,
)


def _duel(sight: Sight, number: int, names: Names | None) -> Node:
    """Named for the player of this chair's side."""
    view, place, begun = sight.view, sight.duellist(number), len(sight.duels)
    who: object = seat_label(view, view.seat, Duel(number, place))
    if names and place:
        who = fitted_name(joined(names.around[place]))
    result = "{}–{}".format(*sight.duels[number - 1]) if number <= begun else "…"
    current = "step" if number == begun else None
    return el("li", el("small", who), el("b", result), aria_current=current)


def duels(sight: Sight, names: Names | None = None) -> Node | None:
    """During a pica-pica, what it is and the result of each duel."""
    if not sight.duels:
        return None
    rows = [_duel(sight, number + 1, names) for number in range(DUELS)]
    return el(".duels", el("ol", rows), el("p.fine", PICA_PICA), data_key="duels")


def coming_next(sight: Sight) -> Node | None:
    """The notice that the next deal is a pica-pica."""
    notice = el("p.remark", el("b", tr("Coming next.")), " ", PICA_PICA)
    return notice if sight.pica_pica_follows else None


def duel_begins(sight: Sight, names: Names | None = None) -> Message | None:
    """What a screen reader should hear as a duel begins."""
    if not (duel := sight.duel):
        return None
    whose = tr("This duel is yours.")
    if sight.watching:
        who = names.around[duel.chair] if names else seat_name(sight.view, sight.view.seat, duel)
        whose = capital(tr("{who} plays this duel.", who=who))
    return joined(PICA_PICA if duel.number == 1 else None, whose)
