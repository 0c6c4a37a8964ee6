"""Learning from mistakes: the same spots, dealt again."""

from collections.abc import Mapping, Sequence

from tutor.coach.verdicts import Verdict
from tutor.engine.view import View
from tutor.match.widgets.ranked_moves import caveat
from tutor.review.model.judged_hand import Decision, HandReview, Move
from tutor.review.service.retry_queue import Spot, mark_learnt
from tutor.review.widgets import verdicts
from tutor.text.messages import Message, joined, tr
from tutor.ui import felt
from tutor.ui.context import Context
from tutor.ui.html import Node, el
from tutor.ui.move_buttons import call_buttons
from tutor.ui.part import Part, index_in
from tutor.ui.pieces import button, card, card_button

LEARN = tr("Learn from your mistakes")


class Retry(Part):
    """A spot is learnt when the first move tried in it is a good one."""

    def __init__(
        self,
        context: Context,
        spots: Sequence[Spot],
        reviews: Mapping[str, HandReview],
        keep: bool = True,
    ) -> None:
        super().__init__(context)
        self._spots, self._reviews, self._keep = spots, reviews, keep
        self._index = self._learnt = 0  # of the spots before the one on show
        self._first_try = False
        self._tried: list[Move] = []

    @property
    def trail(self) -> list[str]:
        return [f"{self._index},{self._learnt}"]

    def follow_trail(self, trail: list[str]) -> None:
        index, _, learnt = trail[0].partition(",")
        self._index, self._tried = index_in(index, len(self._spots) + 1) or 0, []
        self._learnt, self._first_try = index_in(learnt, self._index + 1) or 0, False

    @property
    def _decision(self) -> Decision:
        name, at = self._spots[self._index]
        return self._reviews[name].decision(at)

    @property
    def _view(self) -> View:
        name, at = self._spots[self._index]
        return self._reviews[name].view(at)

    @property
    def _solved(self) -> bool:
        return any(move.verdict <= Verdict.GOOD for move in self._tried)

    @property
    def prompt(self) -> Message:
        if self._index == len(self._spots):
            text = tr("{part} of {whole} right at the first try.")
            return text.given(part=self._learnt, whole=len(self._spots))
        was = verdicts.move_name(self._view, self._decision.first_choice)
        return tr("Last time you chose: {move}. Find something better.", move=was)

    def _try(self, move: Move) -> Message:
        self._tried.append(move)
        return joined(verdicts.NAMES[move.verdict], move.reason(self.context.lang), by=". ")

    def on_play(self, action: str) -> Message:
        move = self._decision.move(action)
        if move.verdict <= Verdict.GOOD and not self._tried:
            if self._keep:
                mark_learnt(self.context.learner, self._spots[self._index])
            self._first_try = True
        return self._try(move)

    def on_reveal(self, _value: str) -> Message:
        best = self._decision.best
        return joined(verdicts.move_name(self._view, best.action), self._try(best), by=". ")

    def on_onward(self, _value: str) -> Message:
        self._learnt += self._first_try
        self._index, self._tried, self._first_try = self._index + 1, [], False
        return self.prompt

    def _feedback(self, move: Move) -> Node:
        decision, good = self._decision, move.verdict <= Verdict.GOOD
        return el(
            f".verdict.{verdicts.tone(move.verdict)}",
            verdicts.titled(self._view, decision, move),
            el("p", move.reason(self.context.lang)),
            None if good else el("p", el("b", tr("Try another move."))),
            decision.basis == "estimated" and el("p.fine", caveat(self._view, decision.basis)),
            data_key=f"tried{len(self._tried)}",
            data_reveal=True,
        )

    def _spot(self) -> Node:
        view, solved = self._view, self._solved
        legal, last = () if solved else view.legal(), self._tried[-1] if self._tried else None
        if solved and last:
            hand = verdicts.held_with(view, last)
        else:
            hand = [card_button(f, "play") if f in legal else card(f) for f in view.held]
        calls = el(".calls", call_buttons(view, legal), role="group", aria_label=tr("Calls"))
        if solved:
            onward = button(tr("Continue"), "onward", style="primary", data_reveal=True)
        else:
            onward = button(tr("Show me the move"), "reveal", style="quiet")
        side = el(
            ".stack.side",
            None if solved else el("p.coach", self.prompt),
            verdicts.buried_truco(view),
            None if solved else calls,
            last and self._feedback(last),
            onward,
            verdicts.story(view),
        )
        return el(".game", el("", felt.table(view, hand)), side, data_key=f"spot{self._index}")

    def _result(self) -> Node:
        missed = self._learnt < len(self._spots)
        return el(
            ".box.stack",
            el(
                ".result",
                el("p.big", tr("{part} of {whole}", part=self._learnt, whole=len(self._spots))),
                el("p", tr("learnt: right at the first try.")),
                missed and el("p", tr("The others will be dealt again next time.")),
            ),
            button(tr("Finish"), "close", "result", "primary"),
        )

    def body(self) -> Node:
        n, total = self._index + 1, len(self._spots)
        title = LEARN if n > total else tr("Mistake {n} of {total}", n=n, total=total)
        shown = self._result() if n > total else self._spot()
        return el(".stack.looking", self.heading(title, key=f"retry{n}"), shown, data_key="retry")
