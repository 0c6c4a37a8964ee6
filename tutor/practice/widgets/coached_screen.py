"""A match that the learner decides alone, with tutor mode before a move and a review after."""

from tutor.coach.verdicts import Verdict
from tutor.engine.calls import Action
from tutor.engine.cards import Card
from tutor.engine.view import View
from tutor.learners.preferences import in_tutor_mode, set_tutor_mode
from tutor.match.model.events import ThinkAgain, Warn
from tutor.practice.widgets.solo_screen import S, SoloScreen
from tutor.review.widgets.reviewer import Reviewer
from tutor.text.messages import Message, joined, tr
from tutor.ui.controls import button
from tutor.ui.html import Node, el
from tutor.ui.move_buttons import call_label
from tutor.ui.pieces import card

_SURE = tr("Are you sure?")
_REPLAY = tr("You had played this deal before. Only that first play counts toward your accuracy.")


def _charge(view: View, held: Warn) -> Message:
    """What is wrong with the move. It never says which is better."""
    if isinstance(held.move, Card):
        move = tr("Playing the {card}", card=held.move)
    else:
        move = tr("Saying “{call}”", call=call_label(view, held.move))
    if held.verdict is Verdict.BLUNDER:
        text = tr("{move} would be a blunder: you have a far better move.", move=move)
    else:
        text = tr("{move} would be a mistake: you have a better move.", move=move)
    return joined(text, tr("With partners, that is an estimate.")) if view.partners else text


class CoachedScreen(SoloScreen[S]):
    """The base of practice and of assigned hands."""

    def load(self) -> None:
        super().load()
        self._in_tutor_mode = in_tutor_mode(self.context.learner)

    @property
    def _tutoring(self) -> bool:
        return self._in_tutor_mode and self.gives_hints

    @property
    def held(self) -> Warn | None:
        return self.sight.held if self._tutoring else None

    def play(self, action: Action) -> Message:
        if not self._tutoring:
            return super().play(action)
        spoken = self._move(self.game.vet(action))
        return joined(_SURE, _charge(self.sight.view, self.held)) if self.held else spoken

    def anyway(self) -> Message:
        assert self.held is not None
        return super().play(self.held.move)

    def think(self) -> Message:
        self.saved.apply(ThinkAgain())
        return tr("Choose your move again.")

    def tutor_mode(self) -> None:
        set_tutor_mode(self.context.learner, not self._in_tutor_mode)
        self._in_tutor_mode = not self._in_tutor_mode

    def review_hand(self) -> Message:
        logged = self.game.log.current
        note = _REPLAY if logged.first_play else None
        reviewer = Reviewer(self.context, [logged.played(self.game.chair)], note=note)
        self.open_child(reviewer, "review_hand")
        return reviewer.title

    def reopen(self, opener: str) -> None:
        if opener == "review_hand" and self.draws(self.review_hand):
            self.review_hand()

    def tutor_toggle(self) -> Node:
        return button(
            tr("Tutor mode"),
            self.tutor_mode,
            style="toggle.explained",
            detail=tr("Stops you before a costly move"),
            aria_pressed=self._in_tutor_mode,
        )

    def _cards(self) -> list[Node]:
        if not (held := self.held):
            return super()._cards()
        return [card(f, "wrong", "?") if f is held.move else card(f) for f in self.sight.view.held]

    def _controls(self) -> Node | None:
        if not self.held:
            return super()._controls()
        return el(
            ".warning",
            el("p", el("b", _SURE), " ", _charge(self.sight.view, self.held)),
            el(
                ".tools",
                button(tr("Think again"), self.think, style="primary", data_focus=True),
                self._hint_button(),
                button(tr("Play it anyway"), self.anyway, style="quiet"),
            ),
            role="group",
            aria_label=tr("Tutor mode"),
            data_key="warning",
            data_reveal=True,
        )
