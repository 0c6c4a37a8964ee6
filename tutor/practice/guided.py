"""A lesson's guided hands, one after another."""

from tutor.course.model.lessons import FLOR, LESSONS
from tutor.match.service.games import SavedGuides
from tutor.match.widgets.game import GamePanel
from tutor.match.widgets.outcomes import match_result
from tutor.text.house_rules import differences
from tutor.text.messages import Message, joined, tr
from tutor.ui.house_rules import named_rule
from tutor.ui.html import Node, el
from tutor.ui.pieces import button


class GuidedHands(GamePanel[SavedGuides]):
    def on_next(self, _value: str) -> Message:
        self.saved.go_on(self.context.rules)
        self.forget()
        return self.dealt()

    def on_own_rules(self, _value: str) -> Message:
        self.saved.restart(self.context.rules, self.saved.index)
        self.forget()
        return self.dealt()

    @property
    def tells_flor(self) -> bool:
        """Not to a beginner who has yet to hear of it."""
        earlier = (one for one in LESSONS.values() if one.notebook < LESSONS[FLOR].notebook)
        taught = all(self.saved.guides is not lesson.guides for lesson in earlier)
        return taught or self.game.view().rules.flor

    def coach_says(self) -> Message | None:
        game = self.saved.game
        return game.guide.signs_note if game.signing else game.coach_says()

    def after_hand(self) -> list[Node]:
        ended = self.game.match.winner is not None
        return [*([el("p.ask", match_result(self.game))] if ended else []), *self.onward()]

    def onward(self) -> list[Node]:
        if self.saved.index + 1 < len(self.saved.guides):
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
        where = tr("Hand {n} of {total}", n=self.saved.index + 1, total=len(self.saved.guides))
        game = self.saved.game
        heading = el("p.eyebrow", joined(where, game.guide.title, by=" · "))
        setup = game.match.hand.table.setup
        scored = bool(game.guide.calls or any(setup.score) or setup.flors)
        table = self.draw_game(self._other_rules(), score=scored)
        return el(".box.guided", heading, self._old_rules(), table)

    def _old_rules(self) -> Node | None:
        """A hand keeps the rules that it began with."""
        now = self.saved.game.guide.opening(self.context.rules).table.setup.rules
        if not (old := differences(self.game.view().rules, now)):
            return None
        text = tr("You began this hand under other house rules, and it keeps them. {rules}.")
        again = button(tr("Start it again with my rules"), "own_rules", style="quiet")
        return el(".stack.old-rules", el("p.remark", text.given(rules=old)), again, data_key="old")

    def _other_rules(self) -> Node | None:
        """Where the lesson departs from the learner's own table."""
        own, guide = self.context.rules, self.saved.game.guide
        changed = [
            named_rule(name, value)
            for name, value in guide.house.items()
            if guide.calls or any(guide.score) or value is True
            if value != getattr(own, name)
        ]
        text = tr("This hand has its own house rules. {rules}.", rules=joined(*changed, by=". "))
        return el("p.fine", text) if changed else None
