"""Keeping score in matchsticks."""

from tutor.art.scene import Scene
from tutor.art.tally import tally_svg
from tutor.engine.rules import Score
from tutor.questions.widgets.question import feedback, spoken_feedback
from tutor.text.messages import Message, joined, points, sentence, tr
from tutor.text.score import spoken_score
from tutor.text.seats import RIVAL, YOU
from tutor.topics.score.service import SCOREKEEPER, SavedScorekeeper
from tutor.ui import felt
from tutor.ui.context import Context
from tutor.ui.house_rules import RulePanel
from tutor.ui.html import Markup, Node, el
from tutor.ui.pieces import button
from tutor.ui.saved_panel import SavedPanel


class Matchsticks(RulePanel):
    def __init__(self, context: Context) -> None:
        self._score, self._fresh = 3, 0
        super().__init__(context)

    def follow_rules(self) -> None:
        self._score, self._fresh = min(self._score, self.context.rules.target), 0

    def on_add(self, value: str) -> Message:
        self._fresh = min(int(value), self.context.rules.target - self._score)
        self._score += self._fresh
        return self._words()

    def on_clear(self, _value: str) -> Message:
        self._score = self._fresh = 0
        return self._words()

    def _words(self) -> Message:
        rules, score = self.context.rules, self._score
        if score == rules.target:
            return tr("{target}: the match is won. No score passes the target.", target=score)
        text = tr("{points}, or “{said}”. You lack {lacks} to reach {target}.")
        if not score:
            text = tr("No points yet. You lack all {target}.")
        said = spoken_score(rules, score)
        return text.given(
            points=points(score), said=said, lacks=rules.target - score, target=rules.target
        )

    def draw(self) -> Node:
        target = self.context.rules.target
        halves = el("p.halves", el("span", tr("malas")), el("span", tr("buenas")))
        sticks = el(".sticks", halves, Markup(tally_svg(self._score, target, self._fresh)))
        won = self._score == target
        adds = [button(f"+{n}", "add", str(n), disabled=won) for n in (1, 2, 3, 4)]
        return el(
            ".box.stack",
            el(".felt", sticks),
            el(".tools", adds, role="group", aria_label=tr("Add points")),
            el("p.coach", self._words()),
            button(tr("Start again"), "clear", style="quiet", data_focus=won),
            self.house_rule("target"),
        )


class Scorekeeper(SavedPanel):
    """The learner marks hand after hand of one match, and is corrected."""

    def __init__(self, context: Context) -> None:
        self._saved = SavedScorekeeper(context.journal(SCOREKEEPER))
        super().__init__(context, self._saved.journal)

    def load(self) -> None:
        self._saved.load(self.context.rules)

    def forget(self) -> None:
        self._added = [0, 0]  # the learner's first

    def _mine_first(self, score: Score) -> Score:
        return score[::-1] if self._saved.seat else score

    def on_more(self, row: str) -> Message:
        return self._change(int(row), 1)

    def on_fewer(self, row: str) -> Message:
        return self._change(int(row), -1)

    def _change(self, row: int, by: int) -> Message:
        self._added[row] += by
        return sentence(joined((YOU, RIVAL)[row], f"+{self._added[row]}", by=": "))

    def on_check(self, _value: str) -> Message:
        self._saved.mark((self._added[0], self._added[1]))
        assert self._saved.grade is not None
        return spoken_feedback(self._saved.grade)

    def on_next(self, _value: str) -> None:
        self._saved.go_on(self.context.rules)
        self.forget()

    def _row(self, row: int, marking: bool) -> Node:
        table, name = self._saved.hand.table, (YOU, RIVAL)[row]
        rules, before = table.setup.rules, self._mine_first(table.setup.score)[row]
        added = self._added[row] if marking else self._mine_first(table.points)[row]
        score = before + added
        words = el(
            "p",
            el("span", name),
            el("b", f"{before} + {added}" if added else before),
            el("small", spoken_score(rules, score) if 0 < score < rules.target else None),
        )
        sticks = [words, Markup(tally_svg(score, rules.target, added))]
        if not marking:
            return el(".sticks", sticks)
        fewer, more = tr("{name}: one matchstick fewer"), tr("{name}: one matchstick more")
        full = score == rules.target
        return el(
            ".sticks.marking",
            sticks,
            button("−", "fewer", str(row), aria_label=fewer.given(name=name), disabled=not added),
            button("+", "more", str(row), aria_label=more.given(name=name), disabled=full),
        )

    def draw(self) -> Node:
        hand, grade = self._saved.hand, self._saved.grade
        tallies = el(".felt", [self._row(row, grade is None) for row in (0, 1)])
        if grade is None:
            below = button(tr("Score it"), "check", style="primary", disabled=not any(self._added))
        else:
            label = tr("Keep another match") if hand.table.match_over else tr("Next hand")
            below = feedback(grade, button(label, "next", style="primary", data_focus=True))
        ask = joined(
            tr("The match is to {target}.", target=hand.table.setup.rules.target),
            tr("This hand is over. Give each player their matchsticks."),
        )
        played = el(
            ".stack",
            el("p.ask", ask, tabindex=-1, data_focus=grade is None),
            felt.scene(Scene(view=hand.view(self._saved.seat))),
            data_key="".join(hand.actions),
            data_reveal=True,
        )
        return el(".box", el(".game", played, el(".stack.side", tallies, below)))


EXPLORERS = {"matchsticks": Matchsticks, "scorekeeper": Scorekeeper}
