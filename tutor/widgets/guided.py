"""A lesson's guided hands, one after another."""

from collections.abc import Sequence

from tutor.course.guided import Guide, GuidedGame
from tutor.text.messages import Message, joined, tr
from tutor.widgets.context import Context
from tutor.widgets.game import GamePanel
from tutor.widgets.html import Node, el
from tutor.widgets.pieces import button


class GuidedHands(GamePanel):
    game: GuidedGame

    def __init__(self, context: Context, guides: Sequence[Guide]) -> None:
        self.context, self._guides, self._index = context, guides, 0
        super().__init__(context, self._deal())

    def _deal(self) -> GuidedGame:
        game = GuidedGame(self._guides[self._index], self.context.rules, self.context.coach)
        while game.bot_to_move:  # there is nobody watching yet to pause for
            game.play_bot()
        return game

    def follow_rules(self) -> None:
        self.begin(self._deal())

    def on_next(self, _value: str) -> Message:
        self._index = (self._index + 1) % len(self._guides)
        self.begin(self._deal())
        return joined(tr("You hold {cards}.", cards=self.game.view().held), self.coach_says())

    def coach_says(self) -> Message | None:
        return self.game.coach_says()

    def after_hand(self) -> list[Node]:
        if self._index + 1 < len(self._guides):
            return [button(tr("Next hand"), "next", style="primary", data_focus=True)]
        done = el(
            "p.ask",
            "✓ ",
            tr("That was the last hand of this lesson."),
            tabindex=-1,
            data_focus=True,
        )
        return [done, button(tr("Play them again"), "next")]

    def draw(self) -> Node:
        where = tr("Hand {n} of {total}", n=self._index + 1, total=len(self._guides))
        heading = el("p.eyebrow", joined(where, self.game.guide.title, by=" · "))
        return el(".box.guided", heading, self.draw_game(score=bool(self.game.guide.calls)))
