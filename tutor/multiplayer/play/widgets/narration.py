"""A hand between people in words: its moves, its talk, and where the clock stepped in."""

from typing import NamedTuple

from tutor.engine.events import Moved
from tutor.match.model.contest import Sight
from tutor.match.model.table_talk import PHRASES
from tutor.match.widgets.outcomes import hand_result
from tutor.match.widgets.sign_picker import heard
from tutor.text.messages import Glossed, Message, joined, tr
from tutor.text.narration import narrate, quote
from tutor.text.seats import Names, about, who_is_mano
from tutor.text.signs import describe_signs
from tutor.ui.html import Node, el

_OWN_TIMEOUT = tr("Your time ran out, so a move was made for you.")
_TIMEOUT = tr("{who} ran out of time.")


class Line(NamedTuple):
    key: str  # the same for as long as the hand lasts
    words: Message
    at: int  # how many moves had been made
    own_move: bool = False


def story(sight: Sight, names: Names, muted: bool) -> list[Line]:
    view, lines, at = sight.view, [], 0
    events = zip(view.table.log, narrate(view, names=names), strict=True)
    for index, (event, words) in enumerate(events):
        late, own = None, False
        if isinstance(event, Moved):
            if at in sight.timeouts:
                late = about(view, event.seat, _OWN_TIMEOUT, _TIMEOUT, names=names)
            at, own = at + 1, event.seat == view.seat
        lines.append(Line(f"event{index}", joined(late, words), at, own))
    if view.shown:
        shown = tr("The winning count is shown: {cards}.", cards=view.shown)
        lines.append(Line("shown", shown, at))
    for remark in sight.remarks:
        if remark.chair == sight.chair or not muted:
            phrase, seat = PHRASES[remark.phrase], sight.chairs.index(remark.chair)
            said = quote(view, seat, Glossed(phrase.words, phrase.gloss), names=names)
            lines.append(Line(f"remark{remark.number}", said, remark.at))
    return sorted(lines, key=lambda line: line.at)


def latest(sight: Sight, names: Names, lines: list[Line]) -> Node | None:
    """What has happened since this player's last move, that move included."""
    start = max((index for index, line in enumerate(lines) if line.own_move), default=0)
    rows = [el("li", line.words, data_key=line.key) for line in lines[start:]]
    if sight.view.signs and sight.view.table.to_act is not None:
        rows.append(el("li.fine", joined(*heard(sight.view, names))))
    return el("ul.news", rows, data_key="news") if rows else None


def mine_first(sight: Sight, by_side: tuple[int, int]) -> dict[str, int]:
    side = sight.chair % 2
    return {"mine": by_side[side], "theirs": by_side[1 - side]}


def pause_result(sight: Sight) -> Message:
    """Of the hand that has just ended, or of the game if it ended that too."""
    if not sight.view.table.match_over:
        return hand_result(sight.view)
    score = mine_first(sight, sight.standing.score)
    won = tr("Game {n} won, {mine} to {theirs}!")
    lost = tr("Game {n} lost, {mine} to {theirs}.")
    return (won if score["mine"] > score["theirs"] else lost).given(n=sight.game, **score)


def told(sight: Sight, names: Names, lines: list[Line]) -> dict[str, Message]:
    """All that a screen reader should have heard of this hand, each under a key of its own."""
    view = sight.view
    dealt = joined(tr("You hold {cards}.", cards=view.dealt), who_is_mano(view, names))
    signs = {
        f"signs{seat}": describe_signs(view, seat, sent, names)
        for seat, sent in enumerate(view.signs)
        if sent
    }
    said = {"dealt": dealt, **{line.key: line.words for line in lines}, **signs}
    return {f"{sight.hand}:{key}": words for key, words in said.items()}
