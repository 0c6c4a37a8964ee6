"""Whose turn it is, how long is left of it, and what a screen reader hears of the match."""

from tutor.match.model.sight import Sight
from tutor.match.widgets.narration import StoryLine, hand_result
from tutor.match.widgets.pica_pica import duel_begins
from tutor.multiplayer.tables.model.table import SharedTable, TableChair
from tutor.text.messages import Message, joined, sentence, tr, trn
from tutor.text.seats import Names, who_is_mano
from tutor.text.signs import describe_signs
from tutor.ui.html import Node, el, instant

YOUR_TURN = tr("Your turn")
_CLOCK_FROM_S = 20  # but for turbo, where it always shows


def is_away(chair: TableChair) -> bool:
    """Whether its person is offline."""
    return chair.person is not None and not chair.person.online


def _pause_result(sight: Sight) -> Message:
    """Of the hand that has just ended, or of the game if it ended that too."""
    if not sight.view.table.match_over:
        return hand_result(sight.view)
    mine, theirs = sight.score
    won = tr("Game {n} won, {mine} to {theirs}!")
    lost = tr("Game {n} lost, {mine} to {theirs}.")
    return (won if mine > theirs else lost).given(n=sight.game, mine=mine, theirs=theirs)


def _headline(table: SharedTable, sight: Sight, names: Names) -> tuple[Message, Message | None]:
    """What the table is waiting for, and a few more words on it."""
    view = sight.view
    seat, waits = view.table.to_act, view.table.bets.waiting is not None
    if seat is None:
        return _pause_result(sight), None
    if sight.legal:
        if not waits:
            return YOUR_TURN, tr("Tap a card to play it")
        return YOUR_TURN, tr("Answer for your side") if view.partners else tr("Answer the call")
    who = tr("Waiting for {who}", who=names.seats[seat])
    if is_away(table.chairs[sight.chairs[seat]]):
        return who, tr("Offline: the clock will move")
    return who, None


def _clock(table: SharedTable, sight: Sight) -> Node | None:
    """panel.js counts it down."""
    seat, options = sight.view.table.to_act, table.options
    if table.due_at is None or seat is None or table.chairs[sight.chairs[seat]].bot:
        return None
    return el(
        "span.countdown",
        role="timer",
        aria_label=tr("Seconds left"),
        data_key=f"clock{sight.turn}",
        data_due=instant(table.due_at),
        data_span=options.turn_s if options.turbo else _CLOCK_FROM_S,
        data_always=options.turbo,
        data_warn=tr("Your time is running out.") if sight.legal else None,
    )


def turn_bar(table: SharedTable, sight: Sight, names: Names) -> Node:
    """Whose turn it is, with their clock."""
    view, (title, detail) = sight.view, _headline(table, sight, names)
    style = "yours" if view.legal() else "others"
    if view.table.to_act is None:
        style = "paused"
    words = el("p", el("b", title), detail and el("small", detail))
    return el(f".turn.{style}", words, _clock(table, sight), data_key=style)


def missed_warning(table: SharedTable, sight: Sight) -> Message | None:
    """How near they are to forfeiting, if they have missed a turn."""
    missed = sight.missed[sight.chair]
    if not missed:
        return None
    return trn(
        "Miss {n} more turn in a row and you forfeit the match.",
        "Miss {n} more turns in a row and you forfeit the match.",
        table.options.most_missed - missed,
    )


def told(table: SharedTable, sight: Sight, names: Names) -> dict[str, Message]:
    """What a screen reader should have heard of how things stand, each under a key of its own."""
    said = {
        f"away{chair.number}": tr("{who} is offline.", who=names.around[chair.number - sight.chair])
        for chair in table.chairs
        if is_away(chair) and chair.number != sight.chair
    }
    if warning := missed_warning(table, sight):
        said[f"missed{sight.missed[sight.chair]}"] = warning
    title, detail = _headline(table, sight, names)
    if sight.view.table.to_act is None:
        said[f"turn{sight.turn}"] = title
    elif sight.view.legal():
        said[f"turn{sight.turn}"] = joined(sentence(title), detail and sentence(detail))
    return said


def hand_told(sight: Sight, names: Names, lines: list[StoryLine]) -> dict[str, Message]:
    """What a screen reader should have heard of this hand, each under a key of its own."""
    view = sight.view
    holds = None if sight.watching else tr("You hold {cards}.", cards=view.dealt)
    dealt = joined(duel_begins(sight, names), holds, who_is_mano(view, names))
    signs = {
        f"signs{seat}": describe_signs(view, seat, sent, names)
        for seat, sent in enumerate(view.signs)
        if sent
    }
    said = {"dealt": dealt, **{line.key: line.words for line in lines}, **signs}
    return {f"{sight.hand}:{key}": words for key, words in said.items()}
