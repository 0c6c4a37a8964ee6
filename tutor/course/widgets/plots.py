"""Chances as pictures: ten discs, and columns by count or by card."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple, TypeVar

from tutor.coach.count_odds import ALL_COUNTS
from tutor.course.widgets.explorer import Explorer
from tutor.engine.cards import LEVELS, Card, Cards
from tutor.text.cards import level_name
from tutor.text.chances import chance, in_ten, tenths
from tutor.text.messages import Message, capital, tr
from tutor.ui.controls import slider, switch
from tutor.ui.html import Node, el
from tutor.ui.pieces import card, grid
from tutor.ui.presses import Spoken

T = TypeVar("T")
LADDER = tuple(level[-1] for level in reversed(LEVELS))  # a card for each level, from the 4s up
TOP_LEVEL = len(LEVELS) - 1
FACE_UP = tr("Against every hand that the rival could hold, both played perfectly, cards face up.")


def free_card(level: int, taken: Cards) -> Card | None:
    """A card of that level, counted from the 4s."""
    return next((face for face in LEVELS[TOP_LEVEL - level] if face not in taken), None)


def ten(label: object, share: float, style: str = "") -> Node:
    """A chance as ten discs, and in words."""
    discs = [el("span.on" if place < tenths(share) else "span") for place in range(10)]
    words = el("p.ten-words", el("b", in_ten(share)), " ", el("small", "(", chance(share), ")"))
    return el(f".ten.{style}", el("p", label), el(".ten-discs", discs, aria_hidden=True), words)


class Bar(NamedTuple):
    key: int | Card  # a count, or a card that stands for its level
    share: float
    style: str = ""  # "picked" and "striped", joined by dots
    dot: float | None = None


def by_count(
    shares: Iterable[float], picked: int | None = None, lies: Collection[int] = ()
) -> list[Bar]:
    """A bar for each count of envido. Those in `lies` are striped."""
    return [
        Bar(count, float(share), _style(count == picked, count in lies))
        for count, share in zip(ALL_COUNTS, shares, strict=True)
    ]


def by_level(shares: Iterable[float], picked: int | None = None, lies: int = 0) -> list[Bar]:
    """A bar for each level of card. The lowest `lies` are striped."""
    return [
        Bar(LADDER[level], float(share), _style(level == picked, level < lies))
        for level, share in enumerate(shares)
    ]


def _style(picked: bool, striped: bool) -> str:
    return f"{'picked' * picked}.{'striped' * striped}"


def _height(share: float, top: float) -> str:
    return f"{100 * min(share / top, 1):.1f}%"


def _column(column: Bar, top: float) -> Node:
    key, dot = column.key, column.dot
    fill = el("span.plot-fill", style=f"height:{_height(column.share, top)}")
    mark = None if dot is None else el("span.plot-dot", style=f"bottom:{_height(dot, top)}")
    bar = el("span.plot-bar", fill, mark)
    face = card(key) if isinstance(key, Card) else None
    name = key.number if isinstance(key, Card) else key
    return el(f"span.plot-column.{column.style}", bar, face, el("small", name))


def plot(
    title: Message,
    axis: Message,
    columns: Sequence[Bar],
    control: Node | None = None,
    *,
    bars: Message | None = None,
    stripes: Message | None = None,
    dots: Message | None = None,
    top: float = 1,  # the share that fills the whole height
) -> Node:
    """A bar chart, with a grid of its figures. `bars`, `stripes` and `dots` make its legend."""
    scale = [el("span", el("small", chance(top * part))) for part in (1, 0.5)]
    head: list[object] = [axis, bars or tr("How often")]
    rows: list[list[object]] = [
        [capital(level_name(key)) if isinstance(key, Card) else key, chance(share)]
        for key, share, *_ in columns
    ]
    if dots:
        head.append(dots)
        for row, column in zip(rows, columns, strict=True):
            row.append(chance(column.dot or 0))
    keys = {"solid": bars, "striped": stripes, "dotted": dots}
    drawn = [_column(column, top) for column in columns]
    area = el(".plot-area", el(".plot-scale", scale), drawn, role="img", aria_label=title)
    return el(
        f".plot.{'plot-cards' * isinstance(columns[0].key, Card)}",
        el("p.plot-title", title),
        area,
        el("p.plot-axis", axis),
        control,
        [_key(style, text) for style, text in keys.items() if text],
        el("details", el("summary", tr("See the figures")), grid(head, rows)),
    )


def _key(style: str, text: Message) -> Node:
    return el("p.plot-key", el(f"span.{style}", el("span.plot-fill"), aria_hidden=True), text)


def plot_slider(
    method: Callable[[int], Spoken], label: Message, at: int, most: int, spoken: object
) -> Node:
    """A slider from 0 to `most`, whose place a screen reader gives as `spoken`."""
    return slider(method, most, at, "plot-slider", aria_label=label, aria_valuetext=spoken)


class SeatedChart(Explorer[T]):
    """Figures that the learner can see as mano or as pie."""

    _seat = 1

    def summary(self) -> Message:
        raise NotImplementedError

    def seat(self, seat: int) -> Message:
        self._seat = seat
        return self.summary()

    def seat_switch(self) -> Node:
        text = tr("Your seat")
        return switch(text, self.seat, enumerate((tr("As mano"), tr("As pie"))), self._seat)
