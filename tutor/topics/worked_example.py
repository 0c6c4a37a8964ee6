"""A worked example: a hand that the engine plays out, one action at a time."""

from dataclasses import replace

from tutor.engine.calls import Action, parse_actions
from tutor.engine.hand import Hand
from tutor.engine.rules import Rules
from tutor.text.messages import Message, joined, tr
from tutor.text.narration import narrate
from tutor.text.seats import about
from tutor.ui import felt
from tutor.ui.context import Context
from tutor.ui.html import Node, el
from tutor.ui.panel import Panel
from tutor.ui.pieces import button, card


class Example(Panel):
    def __init__(
        self, context: Context, hands: tuple[str, ...], actions: tuple[Action, ...], seat: int
    ) -> None:
        self.context, self._hands, self._actions, self._seat = context, hands, actions, seat
        self._played = 0
        self._after(len(actions)).view(seat)  # a bad example fails as the notebook runs
        super().__init__(context)

    def _rules(self) -> Rules:
        # Its author wrote the actions for a hand with no flor to announce.
        return replace(self.context.rules, flor=False)

    def _after(self, count: int) -> Hand:
        return Hand.from_cards(self._hands, self._rules()).play_all(self._actions[:count])

    def _news(self) -> Message:
        view = self._after(self._played).view(self._seat)
        if not self._played:
            own, other = tr("You are mano, so you go first."), tr("{who} is mano, and goes first.")
            return joined(tr("Three cards each."), about(view, 0, own, other), *narrate(view))
        heard = len(self._after(self._played - 1).table.log)
        return joined(*narrate(view)[heard:])

    def on_go(self, value: str) -> Message:
        self._played = max(0, self._played - 1) if value == "back" else self._played + 1
        self._played %= len(self._actions) + 1
        return self._news()

    def draw(self) -> Node:
        view = self._after(self._played).view(self._seat)
        ended = self._played == len(self._actions)
        side = el(
            ".stack.side",
            el(
                ".tools",
                button(tr("Back"), "go", "back", disabled=not self._played),
                button(
                    tr("Watch again") if ended else tr("Next move"),
                    "go",
                    "on",
                    "primary",
                    data_focus=True,
                ),
            ),
            el("p.coach.steady", self._news()),
        )
        table = felt.table(view, [card(face) for face in view.held], score=False)
        where = tr("Example · move {n} of {total}", n=self._played, total=len(self._actions))
        return el(".box", el("p.eyebrow", where), el(".game", table, side))


def _team_example(context: Context, hands: str, actions: str, seat: str = "0") -> Example:
    """`hands` is every seat's cards from mano on, with commas between the seats."""
    return Example(context, tuple(hands.split(",")), parse_actions(actions), int(seat))


EXPLORERS = {"team_example": _team_example}
