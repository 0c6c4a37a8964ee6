"""A hand, a view or a match: the score, a row of cards for each seat, and what has been said."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tutor.art.deck import FELT, row_width
from tutor.display.cards import CREAM, GOLD, INK, bubble, cards_image, felt, wrapped
from tutor.engine import Card, Hand, Match, View
from tutor.engine.events import Said, Scored
from tutor.engine.match import DUELS
from tutor.engine.table import Table
from tutor.text.messages import Message, capital, joined, tr
from tutor.text.narration import spoken
from tutor.text.seats import seat_label, side_labels
from tutor.text.tricks import TRICK_NAMES, result_name
from tutor.ui.html import Node, el

_WIDTH, _CARD = 440, 62  # pixels
_SOFT = "#c4d6c8"
# JupyterLab and the app each have a look for tables, which these undo.
_ROW = "background-color:transparent;border:0"
_CELL = f"padding:3px;border:0;color:{CREAM};vertical-align:bottom"


class _Seen(NamedTuple):
    """What is drawn of a hand, and what its seats and sides are called."""

    table: Table
    held: Sequence[Sequence[Card | None]]  # by seat; None is face down
    seats: Sequence[Message]
    sides: Mapping[int, Message]  # in the scoreboard's order
    viewer: int | None = None  # a side
    title: Message | None = None


def hand_felt(hand: Hand) -> Node:
    """Everyone's cards, face up."""
    seats = range(len(hand.dealt))
    if len(seats) == 2:
        names = [capital(tr("mano")), capital(tr("pie"))]
        return _draw(_Seen(hand.table, hand.held, names, dict(enumerate(names))))
    names = [tr("Seat {n}", n=seat) for seat in seats]
    sides = {side: tr("Seats {seats}", seats=tuple(seats[side::2])) for side in (0, 1)}
    return _draw(_Seen(hand.table, hand.held, names, sides))


def match_felt(match: Match) -> Node:
    """The current hand, with its seats named by player."""
    names = [tr("Player {n}", n=player) for player in match.players]
    label = tr("Player {n}") if match.seats == 2 else tr("Team {n}")
    sides = {(team + match.mano) % 2: label.given(n=team) for team in (0, 1)}
    title = tr("Hand {n}", n=len(match.hands))
    if match.duel is not None:
        title = tr("Pica-pica · duel {n} of {total}", n=match.duel + 1, total=DUELS)
    return _draw(_Seen(match.hand.table, match.hand.held, names, sides, title=title))


def view_felt(view: View) -> Node:
    """One seat's cards, with the others' face down."""
    seats = range(view.table.tricks.seats)
    names = [seat_label(view, seat) for seat in seats]
    sides = dict(zip((view.side, 1 - view.side), side_labels(view), strict=True))
    if not view.dealt:  # a duel that is only watched, from a partner's seat
        names[view.seat] = sides[view.side] = tr("Partner")
    held = [_in_sight(view, seat) for seat in seats]
    return _draw(_Seen(view.table, held, names, sides, view.side))


def _in_sight(view: View, seat: int) -> Sequence[Card | None]:
    if seat == view.seat and view.dealt:
        return view.held
    played = view.table.tricks.played_by(seat)
    counts = [e.seat for e in view.table.log if isinstance(e, Said) and e.count is not None]
    shown = [card for card in view.shown if card not in played and counts[-1] == seat]
    return [*shown, *[None] * (3 - len(played) - len(shown))]


def _draw(seen: _Seen) -> Node:
    head = [
        el("th", short, scope="col", abbr=name, style=_small())
        for short, name in zip((tr("1st"), tr("2nd"), tr("3rd")), TRICK_NAMES, strict=True)
    ]
    rows = [
        [el("td", seen.title, style=f"{_small('left')};width:50%"), *head],
        *(_seat(seen, seat) for seat in range(len(seen.seats))),
    ]
    if seen.table.tricks.done:
        rows.append([el("td", style=_CELL), *(_result(seen, trick) for trick in range(3))])
    grid = el(
        "table",
        [el("tr", cells, style=_ROW) for cells in rows],
        style="width:100%;table-layout:fixed;border-collapse:collapse;margin:6px 0;font-size:13px",
    )
    return felt(_score(seen), grid, _talk(seen), _state(seen), width=_WIDTH)


def _small(align: str = "center") -> str:
    return f"padding:2px 3px;border:0;color:{_SOFT};font-weight:normal;text-align:{align}"


def _score(seen: _Seen) -> Node:
    table = seen.table
    first, second = (
        el("span", name, ": ", el("b", table.score[side], style=f"color:{GOLD};font-size:18px"))
        for side, name in seen.sides.items()
    )
    target = tr("to {target}", target=table.setup.rules.target)
    look = f"padding:4px 10px;border-radius:8px;background-color:{FELT}"
    middle = el("small", " ", target, " ", style=f"color:{_SOFT}")
    return wrapped(first, middle, second, style=f"justify-content:space-between;{look}")


def _pill(words: object, colour: str) -> Node:
    look = f"background-color:{colour};color:{INK};font-size:11px;font-weight:bold"
    return el("span", words, style=f"padding:1px 4px;border-radius:8px;white-space:nowrap;{look}")


def _seat(seen: _Seen, seat: int) -> list[Node]:
    table, held, name = seen.table, seen.held[seat], seen.seats[seat]
    plate: list[object] = [el("b", name)]
    if seat == 0 and name != capital(tr("mano")):
        plate += [" ", _pill(tr("mano"), GOLD)]
    if seat == table.to_act:
        plate += [" ", _pill(tr("to act"), CREAM)]
    share = f"max-width:{96 * row_width(len(held)) // row_width(3)}%"
    cells = [
        el(
            "th",
            el("", plate, style="margin-bottom:3px"),
            cards_image(held, _CARD, share) if held else None,
            scope="row",
            style=f"{_CELL};vertical-align:top;text-align:left;font-weight:normal",
        )
    ]
    played, done = table.tricks.played_by(seat), table.tricks.done
    for trick in range(3):
        card = el("", style="padding-top:155%;border-radius:5px;background-color:#124a32")
        if trick < len(played):
            took = trick < len(done) and done[trick].winner == seat
            ring = f"border-radius:5px;box-shadow:0 0 0 2px {GOLD}" if took else ""
            card = cards_image([played[trick]], _CARD, ring)
        cells.append(el("td", card, style=f"{_CELL};text-align:center"))
    return cells


def _result(seen: _Seen, trick: int) -> Node:
    done, tag = seen.table.tricks.done, None
    if trick < len(done):
        seat = done[trick].winner
        if seat is None:
            tag = _pill(tr("Parda"), "#e9e2cf")
        elif seen.viewer is None:
            name = seen.seats[seat]  # only its number fits under a card, if it has one
            tag = _pill(joined("★", name.params["n"]) if "n" in name.params else name, GOLD)
        else:
            colour = "#7be0a1" if seat % 2 == seen.viewer else "#ffab9e"
            tag = _pill(result_name(seat % 2, seen.viewer), colour)
    return el("td", tag, style="padding:2px 0;border:0;text-align:center;white-space:nowrap")


def _talk(seen: _Seen) -> Node | None:
    """Every call, and every count that was said, in order."""
    log, lines = seen.table.log, []
    for index, event in enumerate(log):
        if (words := spoken(log, index)) and not isinstance(event, Scored):
            said = bubble(words, "#fbe5a2" if event.seat % 2 else "#fffdf8")
            who = el("small", seen.seats[event.seat])
            lines.append(el("span", who, " ", said, " ", style="padding:3px;white-space:nowrap"))
    return wrapped(lines, style="margin-bottom:6px;font-size:13px") if lines else None


def _state(seen: _Seen) -> Node:
    """What the hand is worth or that it is over, and what each side has won in it."""
    table = seen.table
    state = tr("Hand worth {value}", value=table.bets.stake)
    if table.to_act is None:
        state = tr("End of the match") if table.match_over else tr("End of the hand")
    won = [joined(name, f"+{n}") for side, name in seen.sides.items() if (n := table.points[side])]
    return el("", joined(state, *won, by=" · "), style="padding:0 3px;font-size:13px")
