"""A hand in words, from one chair: its moves, talk and señas, its duels, and how it ended."""

from typing import NamedTuple

from tutor.engine.calls import Call
from tutor.engine.cards import Card
from tutor.engine.events import Moved
from tutor.engine.match import DUELS
from tutor.engine.stakes import DUEL_FALTA
from tutor.engine.view import View
from tutor.match.model.sight import HeardRemark, Sight
from tutor.match.model.table_talk import PHRASES
from tutor.text.messages import Glossed, Message, capital, joined, tr
from tutor.text.narration import narrate
from tutor.text.seats import Duel, Names, about, seat_label, seat_name
from tutor.text.signs import describe_signs
from tutor.ui.html import Node, el
from tutor.ui.pieces import fitted_name

PICA_PICA = tr(
    "Pica-pica: the deal is played as three duels, each player against the one opposite. There "
    "are no señas, the points go to your side, and a falta pays {n}.",
    n=DUEL_FALTA,
)
_OWN_TIMEOUT = tr("Your time ran out, so a move was made for you.")
_TIMEOUT = tr("{who} ran out of time.")


class StoryLine(NamedTuple):
    """One thing that happened in a hand."""

    key: str  # the same for as long as the hand lasts
    words: Message
    at: int  # how many moves had been made
    own_move: bool = False


def _remark(sight: Sight, remark: HeardRemark, names: Names) -> StoryLine:
    phrase, place = PHRASES[remark.phrase], (remark.chair - sight.chair) % sight.seats
    text = tr("{who} says “{words}”.") if place else tr("You say “{words}”.")
    words = text.given(who=names.around[place], words=Glossed(phrase.words, phrase.gloss))
    return StoryLine(f"remark{remark.number}", words, remark.at)


def story(sight: Sight, names: Names | None = None, muted: bool = False) -> list[StoryLine]:
    """A line for each event of the hand's own log, with the table talk in between."""
    view, lines, at = sight.view, [], 0
    told = zip(view.table.log, narrate(view, sight.duel, names), strict=True)
    for index, (event, words) in enumerate(told):
        late, own = None, False
        if isinstance(event, Moved):
            if at in sight.timeouts:
                late = about(view, event.seat, _OWN_TIMEOUT, _TIMEOUT, names=names)
            at, own = at + 1, sight.chairs[event.seat] == sight.chair
        lines.append(StoryLine(f"event{index}", joined(late, words), at, own))
    if view.shown:
        shown = tr("The winning count is shown: {cards}.", cards=view.shown)
        lines.append(StoryLine("shown", shown, at))
    heard = (remark for remark in sight.remarks if remark.chair == sight.chair or not muted)
    lines += (_remark(sight, remark, names) for remark in heard if names)
    return sorted(lines, key=lambda line: line.at)


def since_own_move(lines: list[StoryLine]) -> list[StoryLine]:
    """What has happened since this chair's last move, that move included."""
    return lines[max((index for index, line in enumerate(lines) if line.own_move), default=0) :]


def news(sight: Sight, lines: list[StoryLine], names: Names | None = None) -> Node | None:
    """The lines to show under the felt, and the side's señas while they matter."""
    rows = [el("li", line.words, data_key=line.key) for line in lines]
    if sight.view.signs and not (sight.signing or sight.hand_over):
        rows.append(el("li.fine", joined(*signs_heard(sight.view, names))))
    return el("ul.news", rows, data_key="news") if rows else None


def signs_heard(view: View, names: Names | None = None) -> list[Message]:
    """What this side has signalled, the partners first."""
    sent = ((seat, view.signs_of(seat)) for seat in (*view.partners, view.seat))
    return [describe_signs(view, seat, signs, names) for seat, signs in sent if signs]


def for_the_side(view: View) -> Message | None:
    """That the learner speaks for everyone, or that a partner has since their last move."""
    if not view.partners:
        return None
    if view.table.bets.waiting and view.legal():
        return tr("You answer for your whole side.")
    for move in (event for event in reversed(view.table.log) if isinstance(event, Moved)):
        if move.seat == view.seat:
            break
        if move.seat in view.partners and not isinstance(move.action, Card):
            if move.action is Call.MAZO:
                text = tr("{who} went to the mazo, and that folds your whole side.")
            elif move.action in (Call.QUIERO, Call.NO_QUIERO):
                text = tr("{who} had to answer, and “{call}” stands for your whole side.")
            else:
                text = tr("{who} called “{call}” for your whole side.")
            return capital(text.given(who=seat_name(view, move.seat), call=move.action))
    return None


def hand_result(view: View) -> Message:
    """The points that each side won in a hand or a duel."""
    if view.table.setup.duel:
        text = tr("This duel: your side {mine}, the rivals {theirs}.")
    elif view.partners:
        text = tr("This hand: your side {mine}, the rivals {theirs}.")
    else:
        text = tr("This hand: you {mine}, your rival {theirs}.")
    return text.given(mine=view.table.points[view.side], theirs=view.table.points[1 - view.side])


def match_result(sight: Sight) -> Message:
    """Who has won a match of one game, and by how much."""
    won = tr("You win the match, {mine} to {theirs}!")
    lost = tr("Your rival wins the match, {theirs} to {mine}.")
    if sight.seats > 2:
        won = tr("Your side wins the match, {mine} to {theirs}!")
        lost = tr("The rivals win the match, {theirs} to {mine}.")
    mine, theirs = sight.score
    return (won if mine > theirs else lost).given(mine=mine, theirs=theirs)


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
