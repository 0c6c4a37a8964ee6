"""Setting the three tricks, to see who wins and why."""

from collections.abc import Iterable
from random import Random

from tutor.course.widgets.explorer import Explorer
from tutor.engine.cards import words_of
from tutor.engine.errors import MalformedError, quote
from tutor.engine.reckoning import SIDE_NAMES, hand_winner
from tutor.engine.tricks import Results, judge_hand
from tutor.questions.model.dealing import deal_for
from tutor.text.messages import Message, tr
from tutor.text.tricks import TRICK_NAMES, explain_results, result_name
from tutor.ui import felt
from tutor.ui.controls import button, switch
from tutor.ui.html import Node, el
from tutor.ui.pieces import beside


class TrickLab(Explorer[tuple[str, ...]]):
    """Three tricks to set as won, lost or parda, from either seat."""

    _seat = 0
    _outcomes: tuple[str, ...] = ("won", "lost", "parda")

    @property
    def value(self) -> tuple[str, ...]:
        return tuple(SIDE_NAMES[side] for side in self._results())

    def set_value(self, given: str | Iterable[str]) -> None:
        names = words_of(given, 'results, like "mano parda"')
        if hand_winner(names) is None:
            raise MalformedError(f"{quote(names)} does not settle a hand: give all three tricks")
        outcomes = {name: felt.outcome_style(side, self._seat) for side, name in SIDE_NAMES.items()}
        self._outcomes = (*(outcomes[name] for name in names), *self._outcomes[len(names) :])

    def _results(self) -> Results:
        """Only the tricks that would be played."""
        sides = {"won": self._seat, "lost": 1 - self._seat, "parda": None}
        results = tuple(sides[outcome] for outcome in self._outcomes)
        return results[:2] if judge_hand(results[:2]) else results

    def set(self, index: int, outcome: str) -> Message:
        self._outcomes = (*self._outcomes[:index], outcome, *self._outcomes[index + 1 :])
        return explain_results(self._results(), self._seat)

    def seat(self, seat: int) -> Message:
        self._seat = seat
        return explain_results(self._results(), self._seat)

    def _column(self, index: int, played: bool) -> Node:
        buttons = []
        for result in (self._seat, None, 1 - self._seat):
            outcome = felt.outcome_style(result, self._seat)
            pressed = played and self._outcomes[index] == outcome
            label = result_name(result, self._seat)
            buttons.append(
                button(label, self.set, index, outcome, aria_pressed=pressed, disabled=not played)
            )
        name = TRICK_NAMES[index]
        choices = el(".switch.upright", buttons, role="group", aria_label=name)
        return el("", el("p.label", name if played else tr("Not played")), choices)

    def draw(self) -> Node:
        results = self._results()
        view = deal_for(Random(str(results)), results).hand().view(self._seat)
        seats = enumerate((tr("You are mano"), tr("You are pie")))
        rival, own = felt.nameplate(view, 1 - self._seat), felt.nameplate(view, self._seat)
        return beside(
            el(".felt.scene", rival, felt.tricks(view), own),
            el(".thirds", [self._column(index, index < len(results)) for index in range(3)]),
            el("p.coach.steady", explain_results(results, self._seat)),
            switch(tr("Your seat"), self.seat, seats, self._seat),
            style="side",
        )
