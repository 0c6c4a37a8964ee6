"""Learning from mistakes: the same decisions, dealt again."""

from tutor.coach.verdicts import Verdict
from tutor.engine.calls import Action
from tutor.engine.view import View
from tutor.match.widgets.advice_figures import caveat
from tutor.review.model.judged_hand import Decision, HandReview, JudgedMove
from tutor.review.service.retry_queue import RetryItem, mark_learnt
from tutor.review.widgets import verdicts
from tutor.text.messages import Message, joined, tr
from tutor.ui import felt
from tutor.ui.component import Component, index_in
from tutor.ui.context import Context
from tutor.ui.controls import button, card_button
from tutor.ui.html import Node, el
from tutor.ui.move_buttons import call_buttons, call_group
from tutor.ui.pieces import card

LEARN = tr("Learn from your mistakes")


def top_line(component: Component, title: Message, *buttons: Node, key: str) -> Node:
    """A title, with a button that closes the component. A new `key` scrolls back up to it."""
    words = el("p.eyebrow", title, tabindex=-1, data_focus=True)
    close = button(tr("Close"), component.close, style="quiet")
    return el(".topline", words, *buttons, close, data_key=key, data_reveal=True)


class Retry(Component):
    """A sitting of mistakes. Each is learnt when the first move tried in it is a good one."""

    def __init__(
        self, context: Context, items: list[RetryItem], reviews: dict[str, HandReview], keep: bool
    ) -> None:
        super().__init__(context)
        self._items, self._reviews, self._keep = items, reviews, keep
        self._index = self._learnt = 0  # of the items before the one on show
        self._first_try = False
        self._tried: list[JudgedMove] = []

    @property
    def trail(self) -> list[str]:
        return [f"{self._index},{self._learnt}"]

    def follow_trail(self, trail: list[str]) -> None:
        index, _, learnt = trail[0].partition(",")
        self._index, self._tried = index_in(index, len(self._items) + 1) or 0, []
        self._learnt, self._first_try = index_in(learnt, self._index + 1) or 0, False

    @property
    def _decision(self) -> Decision:
        name, at = self._items[self._index]
        return self._reviews[name].decision(at)

    @property
    def _view(self) -> View:
        name, at = self._items[self._index]
        return self._reviews[name].view(at)

    @property
    def prompt(self) -> Message:
        if self._index == len(self._items):
            text = tr("{part} of {whole} right at the first try.")
            return text.given(part=self._learnt, whole=len(self._items))
        was = verdicts.move_name(self._view, self._decision.first_choice)
        return tr("Last time you chose: {move}. Find something better.", move=was)

    def _try(self, move: JudgedMove) -> Message:
        self._tried.append(move)
        return joined(verdicts.NAMES[move.verdict], move.reason(self.context.lang), by=". ")

    def play(self, action: Action) -> Message:
        move = self._decision.move(action)
        if move.verdict <= Verdict.GOOD and not self._tried:
            if self._keep:
                mark_learnt(self.context.learner, self._items[self._index])
            self._first_try = True
        return self._try(move)

    def reveal(self) -> Message:
        best = self._decision.best
        return joined(verdicts.move_name(self._view, best.action), self._try(best), by=". ")

    def onward(self) -> Message:
        self._learnt += self._first_try
        self._index, self._tried, self._first_try = self._index + 1, [], False
        return self.prompt

    def finish(self) -> None:
        self.close()

    def _feedback(self, move: JudgedMove) -> Node:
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

    def _item(self) -> Node:
        view, solved = self._view, any(move.verdict <= Verdict.GOOD for move in self._tried)
        legal, last = () if solved else view.legal(), self._tried[-1] if self._tried else None
        hand = [card_button(face, self.play) if face in legal else card(face) for face in view.held]
        onward = button(tr("Show me the move"), self.reveal, style="quiet")
        if solved:
            hand = verdicts.held_with(view, last)
            onward = button(tr("Continue"), self.onward, style="primary", data_reveal=True)
        side = el(
            ".stack.side",
            None if solved else el("p.coach", self.prompt),
            verdicts.buried_truco(view),
            None if solved else call_group(call_buttons(view, legal, play=self.play)),
            last and self._feedback(last),
            onward,
            verdicts.hand_so_far(view),
        )
        return el(".game", el("", felt.table(view, hand)), side, data_key=f"spot{self._index}")

    def _result(self) -> Node:
        learnt, total = self._learnt, len(self._items)
        score = el("p.big", tr("{part} of {whole}", part=learnt, whole=total))
        others = learnt < total and el("p", tr("The others will be dealt again next time."))
        result = el(".result", score, el("p", tr("learnt: right at the first try.")), others)
        return el(".box.stack", result, button(tr("Finish"), self.finish, style="primary"))

    def draw(self) -> Node:
        n, total = self._index + 1, len(self._items)
        title = LEARN if n > total else tr("Mistake {n} of {total}", n=n, total=total)
        shown = self._result() if n > total else self._item()
        return el(".stack.looking", top_line(self, title, key=f"retry{n}"), shown, data_key="retry")
