"""A worked example beside the deck, lit by what the rival may hold after each move."""

from tutor.coach.advice import Advice
from tutor.coach.heads_up.ranges import ROUGH, read
from tutor.coach.heads_up.rival_hands import Rivals
from tutor.engine.calls import parse_actions
from tutor.match.widgets.holdings import holdings
from tutor.topics.worked_example import Example
from tutor.ui.context import Context
from tutor.ui.html import Node, el


class ReadHand(Example):
    """The learner is pie. The actions must stop before the hand is over."""

    def __init__(self, context: Context, mano: str, pie: str, actions: str) -> None:
        super().__init__(context, (mano, pie), parse_actions(actions), 1)

    def draw(self) -> Node:
        view = self._after(self._played).view(self._seat)
        holds = Rivals(view, read(view.table, ROUGH)).holds
        example = super().draw()
        deck = holdings(view, Advice("estimated", (), holds=holds))
        return el(".box.read-hand", *example.children, deck)


EXPLORERS = {"read_hand": ReadHand}
