"""`Tutor`'s explorers: things to try, with no mark."""

from collections.abc import Callable

from ipywidgets import DOMWidget

from tutor.course.widgets.score_sliders import FaltaLab
from tutor.course.widgets.worked_example import Example
from tutor.engine.calls import parse_actions
from tutor.engine.cards import parse_cards
from tutor.questions.model.discovery import declared
from tutor.topics.deck.explorers import Deck, Target
from tutor.topics.envido.explorers import ChainBuilder, CountedHands, EnvidoCounter, EnvidoTiming
from tutor.topics.hierarchy.explorers import CardRow, Ladder
from tutor.topics.parda.explorers import TrickLab
from tutor.topics.truco.explorers import Dilemma, MazoCosts, TrucoLadder
from tutor.ui.component import Component
from tutor.ui.panel import Panel
from tutor.widgets.base import TutorBase

EXPLORERS: dict[str, Callable[..., Component]] = {
    name: make
    for explorers in declared("explorers", "EXPLORERS")
    for name, make in explorers.items()
}


class ExplorerMethods(TutorBase):
    def deck(self) -> DOMWidget:
        """The forty cards, a suit at a time."""
        return Panel(Deck(self._context))

    def cards(self, cards: str) -> DOMWidget:
        """Those cards, like "1e 1c", each with its step on the ladder."""
        return Panel(CardRow(self._context, parse_cards(cards)))

    def ladder(self) -> DOMWidget:
        """The fourteen steps of the cards' order."""
        return Panel(Ladder(self._context))

    def example(self, *, mano: str, pie: str, actions: str, seat: int = 0) -> DOMWidget:
        """A hand without flor to step through, from its cards and actions, as `seat` sees it."""
        return Panel(Example(self._context, (mano, pie), parse_actions(actions), seat))

    def target(self) -> DOMWidget:
        """The points that a match is played to."""
        return Panel(Target(self._context))

    def tricks(self) -> DOMWidget:
        """Three tricks to set, and who wins the hand."""
        return Panel(TrickLab(self._context))

    def counts(self, *hands: str) -> DOMWidget:
        """The envido count of each hand, like "7o 6o 1e", worked out."""
        return Panel(CountedHands(self._context, *hands))

    def counter(self, cards: str) -> DOMWidget:
        """A picker of three cards, with their count and its rank. It starts at `cards`."""
        return Panel(EnvidoCounter(self._context, cards))

    def envido_calls(self) -> DOMWidget:
        """A chain of envido calls to build, and its prices."""
        return Panel(ChainBuilder(self._context))

    def envido_timing(self) -> DOMWidget:
        """When the envido may be called."""
        return Panel(EnvidoTiming(self._context))

    def falta(self) -> DOMWidget:
        """What the falta envido pays at any score."""
        return Panel(FaltaLab(self._context))

    def truco_calls(self) -> DOMWidget:
        """The ladder from truco to vale cuatro."""
        return Panel(TrucoLadder(self._context))

    def mazo(self) -> DOMWidget:
        """What going to the mazo costs."""
        return Panel(MazoCosts(self._context))

    def dilemma(self) -> DOMWidget:
        """A truco to answer, with the coach's ranking and no mark."""
        return Panel(Dilemma(self._context))

    def explore(self, name: str, *args: str) -> DOMWidget:
        """The explorer called `name`, with its arguments. A wrong name lists them all."""
        if name not in EXPLORERS:
            raise ValueError(f"unknown explorer {name!r}; choose from {', '.join(EXPLORERS)}")
        return Panel(EXPLORERS[name](self._context, *args))
