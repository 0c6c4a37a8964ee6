"""Set the three tricks, and see who wins and why."""

from random import Random

from tutor.engine.hand import Hand
from tutor.engine.tricks import Results, judge_hand
from tutor.questions.model.dealing import deal_for
from tutor.text.messages import Message, tr
from tutor.text.tricks import TRICK_NAMES, explain_results, result_name
from tutor.ui import felt
from tutor.ui.context import Context
from tutor.ui.html import Node, el
from tutor.ui.panel import Panel
from tutor.ui.pieces import button, switch


class TrickLab(Panel):
    def __init__(self, context: Context) -> None:
        self._seat = 0
        self._outcomes = ["won", "lost", "parda"]
        super().__init__(context)

    def _results(self) -> Results:
        """Only the tricks that would be played."""
        sides = {"won": self._seat, "lost": 1 - self._seat, "parda": None}
        results = tuple(sides[outcome] for outcome in self._outcomes)
        return results[:2] if judge_hand(results[:2]) else results

    def on_set(self, value: str) -> Message:
        index, outcome = value.split(":")
        self._outcomes[int(index)] = outcome
        return explain_results(self._results(), self._seat)

    def on_seat(self, value: str) -> Message:
        self._seat = int(value)
        return explain_results(self._results(), self._seat)

    def _column(self, index: int, played: bool) -> Node:
        buttons = []
        for result in (self._seat, None, 1 - self._seat):
            outcome = felt.outcome_style(result, self._seat)
            pressed = played and self._outcomes[index] == outcome
            label, value = result_name(result, self._seat), f"{index}:{outcome}"
            buttons.append(button(label, "set", value, aria_pressed=pressed, disabled=not played))
        name = TRICK_NAMES[index]
        choices = el(".switch.upright", buttons, role="group", aria_label=name)
        return el("", el("p.label", name if played else tr("Not played")), choices)

    def draw(self) -> Node:
        results = self._results()
        hands, actions, *_ = deal_for(Random(str(results)), results)
        view = Hand.from_cards(hands).play_all(actions).view(self._seat)
        seats = [("0", tr("You are mano")), ("1", tr("You are pie"))]
        shown = (
            felt.nameplate(view, 1 - self._seat),
            felt.tricks(view),
            felt.nameplate(view, self._seat),
        )
        side = el(
            ".stack.side",
            el(".thirds", [self._column(index, index < len(results)) for index in range(3)]),
            el("p.coach.steady", explain_results(results, self._seat)),
            switch(tr("Your seat"), "seat", seats, str(self._seat)),
        )
        return el(".box", el(".game", el(".felt.scene", *shown), side))
