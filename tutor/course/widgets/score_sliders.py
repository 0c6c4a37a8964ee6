"""Explorers in which the learner slides the two scores."""

from collections.abc import Callable
from typing import TypeVar

from tutor.course.widgets.explorer import RuleExplorer, one_of, parts_of
from tutor.engine.rules import Score, falta_value
from tutor.text.bets import explain_falta
from tutor.text.messages import Message, joined, points, tr
from tutor.ui import felt
from tutor.ui.context import Context
from tutor.ui.controls import slider
from tutor.ui.html import Node, el

T = TypeVar("T")


class ScoreSliders(RuleExplorer[T]):
    """A score to set, the learner's first. Subclasses say what follows from it."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.score: Score = (context.rules.target // 3, 2 * context.rules.target // 3)

    def summary(self) -> Message:
        raise NotImplementedError

    def checked(self, score: object) -> Score:
        mine, theirs = parts_of(score, "your score", "the rival's")
        scores = range(self.context.rules.target)
        return one_of(mine, scores, "your score"), one_of(theirs, scores, "the rival's score")

    def follow_rules(self) -> None:
        top = self.context.rules.target - 1
        self.score = min(self.score[0], top), min(self.score[1], top)

    def mine(self, score: int) -> Message:
        self.score = score, self.score[1]
        return self.summary()

    def theirs(self, score: int) -> Message:
        self.score = self.score[0], score
        return self.summary()

    def slider(self, method: Callable[[int], Message], label: Message, at: int) -> Node:
        return slider(method, self.context.rules.target - 1, at)

    def scoreboard(self) -> list[Node]:
        """The matchsticks, and a slider for each side."""
        sides = (self.mine, tr("Your score")), (self.theirs, tr("Rival's score"))
        sliders = [
            el("label.slider", el("span", label), self.slider(method, label, at))
            for (method, label), at in zip(sides, self.score, strict=True)
        ]
        return [el(".felt", felt.scoreboard(self.context.rules, self.score)), *sliders]


class ScoreExplorer(ScoreSliders[Score]):
    """Sliders whose value is the score alone."""

    @property
    def value(self) -> Score:
        return self.score

    def set_value(self, given: object) -> None:
        self.score = self.checked(given)


class FaltaLab(ScoreExplorer):
    """What a falta pays to each side, at any score."""

    title: Message | None = None

    def summary(self) -> Message:
        return explain_falta(self.context.rules, self.score, 0)

    def remark(self) -> Message | None:
        return None

    def _outcome(self, side: int) -> Node:
        rules, score = self.context.rules, self.score
        lacks = rules.target - score[side]
        value = min(lacks, falta_value(rules, score, side))
        label = tr("If you win it") if side == 0 else tr("If your rival wins it")
        ends = el("small", tr("and the match") if value == lacks else "\u00a0")
        return el(".stat", el("small", label), el("b", points(value)), ends)

    def draw(self) -> Node:
        title = self.title and el("p.eyebrow", self.title)
        outcomes = el(".stats", self._outcome(0), self._outcome(1))
        words = el("p.coach", joined(self.summary(), self.remark()))
        settings = self.rule_settings("falta", "target")
        return el(".box.stack", title, self.scoreboard(), outcomes, words, settings)
