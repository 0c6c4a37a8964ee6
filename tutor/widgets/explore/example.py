"""A worked example: a hand that the engine plays out, one action at a time."""

from dataclasses import replace

from tutor.engine.calls import Action
from tutor.engine.hand import Hand
from tutor.text.messages import Message, joined, tr
from tutor.text.narration import narrate
from tutor.widgets import felt
from tutor.widgets.context import Context
from tutor.widgets.html import Node, el
from tutor.widgets.panel import Panel
from tutor.widgets.pieces import button, card


class Example(Panel):
    def __init__(
        self, context: Context, hands: tuple[str, str], actions: tuple[Action, ...], seat: int
    ) -> None:
        self.context, self._hands, self._actions, self._seat = context, hands, actions, seat
        self._played = 0
        self._after(len(actions)).view(seat)  # a bad example fails as the notebook runs
        super().__init__(context)

    def _after(self, count: int) -> Hand:
        # Its author wrote the actions for a hand with no flor to announce.
        rules = replace(self.context.rules, flor=False)
        return Hand.from_cards(self._hands, rules).play_all(self._actions[:count])

    def _news(self) -> Message:
        if not self._played:
            if self._seat == 0:
                return tr("Three cards each. You are mano, so you go first.")
            return tr("Three cards each. Your rival is mano, and goes first.")
        heard = len(self._after(self._played - 1).table.log)
        return joined(*narrate(self._after(self._played).view(self._seat))[heard:])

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
