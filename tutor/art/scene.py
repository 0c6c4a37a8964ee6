"""What to draw beside a question: rows of cards, a hand in play and pictures."""

from dataclasses import dataclass

from tutor.engine.cards import Cards
from tutor.engine.view import View
from tutor.text.messages import Message


@dataclass(frozen=True, slots=True)
class Row:
    """Cards side by side under a label, some of them marked."""

    label: Message | None
    cards: Cards
    marked: Cards = ()


@dataclass(frozen=True, slots=True)
class Picture:
    """A whole SVG document with its own background, so that it prints and exports as it is."""

    svg: str
    alt: Message  # what is drawn, in words that do not give the answer
    width: int = 160  # in pixels, at most
    label: Message | None = None


@dataclass(frozen=True, slots=True)
class Scene:
    """What lies on the felt while a question is asked, or once it is answered."""

    rows: tuple[Row, ...] = ()
    view: View | None = None  # its tricks and its calls are drawn
    score: bool = False
    results: bool = True  # mark the tricks won, lost or parda
    pictures: tuple[Picture, ...] = ()
