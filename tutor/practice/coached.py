"""A game that the learner decides alone, with tutor mode before a move and a review after."""

from itertools import takewhile

from tutor.learners.preferences import in_tutor_mode, set_tutor_mode
from tutor.match.model.game import GameEvent
from tutor.match.model.hints_used import HeldMove
from tutor.match.model.played_hand import played_in
from tutor.match.service.games import HAND_OVER
from tutor.match.widgets.game import GamePanel, S
from tutor.match.widgets.tutor_mode import spoken_warning
from tutor.review.widgets.reviewer import Reviewer
from tutor.text.messages import Message, tr
from tutor.ui.html import Node
from tutor.ui.part import ShowsPart
from tutor.ui.pieces import button

_REPLAY = tr("You had played this deal before. Only that first play counts toward your accuracy.")


class CoachedPanel(ShowsPart, GamePanel[S]):
    def load(self) -> None:
        super().load()
        self._tutor_mode = in_tutor_mode(self.context.learner)

    def forget(self) -> None:
        super().forget()
        self._part = None

    @property
    def _tutoring(self) -> bool:
        return self._tutor_mode and self.gives_hints

    @property
    def held(self) -> HeldMove | None:
        return self.game.held if self._tutoring else None

    def on_play(self, action: str) -> Message:
        if not self._tutoring:
            return super().on_play(action)
        spoken = self._apply(self.game.vet(action))
        return spoken_warning(self.game.view(), self.held) if self.held else spoken

    def on_anyway(self, _value: str) -> Message:
        assert self.held is not None
        return super().on_play(self.held.action)

    def on_think(self, _value: str) -> Message:
        self.saved.apply(GameEvent("think"))
        return tr("Choose your move again.")

    def on_tutor_mode(self, _value: str) -> None:
        set_tutor_mode(self.context.learner, not self._tutor_mode)
        self._tutor_mode = not self._tutor_mode

    def tutor_toggle(self) -> Node:
        return button(
            tr("Tutor mode"),
            "tutor_mode",
            style="toggle.explained",
            detail=tr("Stops you before a costly move"),
            aria_pressed=self._tutor_mode,
        )

    def on_review_hand(self, _value: str) -> Message:
        played = played_in(self.game)
        assert played is not None
        kinds = [entry.kind for entry in self.saved.journal.entries]
        ends = takewhile(lambda kind: kind not in ("deal", "duel"), reversed(kinds))
        note = _REPLAY if list(ends).count(HAND_OVER) > 1 else None
        reviewer = Reviewer(self.context, [played], note=note)
        self.open_part("review_hand", reviewer)
        return reviewer.title

    def reopen(self, opener: str) -> None:
        if opener in ("review_hand", "review_match") and self.draws(opener):
            self.act(opener, "")

    def shown(self) -> Node:
        return self._part.draw() if self._part else super().shown()
