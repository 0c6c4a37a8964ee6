"""Keeping score in matchsticks, and how the score changes the end of a match."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from tutor.art.scene import Scene
from tutor.art.tally import tally_svg
from tutor.coach.match_odds import match_odds
from tutor.coach.prices import Price, price_of_waiting
from tutor.course.widgets.explorer import Explorer, RuleExplorer, one_of, parts_of
from tutor.course.widgets.score_sliders import ScoreSliders
from tutor.display.hands import view_felt
from tutor.engine.calls import ENVIDO_CALLS, Action, Call, Chain, parse_actions
from tutor.engine.cards import Card
from tutor.engine.errors import MalformedError
from tutor.engine.hand import Hand
from tutor.engine.rules import Score
from tutor.engine.view import View
from tutor.questions.model.dealing import any_hand
from tutor.questions.widgets.question import feedback, spoken_feedback
from tutor.text.bets import call_name, chain_name
from tutor.text.chances import chance
from tutor.text.house_rules import state_rule
from tutor.text.messages import Message, capital, joined, points, sentence, tr
from tutor.text.narration import match_state, narrate, spoken_score
from tutor.text.seats import RIVAL, YOU
from tutor.topics.score.questions import score_lacking, weigh_refusal
from tutor.topics.score.service import SCOREKEEPER, SavedScorekeeper
from tutor.ui import felt
from tutor.ui.component import SavedComponent
from tutor.ui.context import Context
from tutor.ui.controls import button, switch
from tutor.ui.html import Markup, Node, el
from tutor.ui.pieces import beside, card


class Matchsticks(RuleExplorer[int]):
    """A tally to build."""

    _score, _fresh = 3, 0

    @property
    def value(self) -> int:
        return self._score

    def set_value(self, given: object) -> None:
        score = one_of(given, range(self.context.rules.target + 1), "the score")
        if score != self._score:
            self._score, self._fresh = score, 0

    def follow_rules(self) -> None:
        self._score, self._fresh = min(self._score, self.context.rules.target), 0

    def add(self, won: int) -> Message:
        self._fresh = min(won, self.context.rules.target - self._score)
        self._score += self._fresh
        return self._words()

    def clear(self) -> Message:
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
        adds = [button(f"+{n}", self.add, n, disabled=won) for n in (1, 2, 3, 4)]
        return el(
            ".box.stack",
            el(".felt", sticks),
            el(".tools", adds, role="group", aria_label=tr("Add points")),
            el("p.coach", self._words()),
            button(tr("Start again"), self.clear, style="quiet", data_focus=won),
            self.rule_settings("target"),
        )


class Scorekeeper(SavedComponent, Explorer[Score]):
    """The learner marks hand after hand of one match, and is corrected."""

    _added: list[int]  # the learner's first

    def __init__(self, context: Context) -> None:
        self._saved = SavedScorekeeper(context.journal(SCOREKEEPER))
        super().__init__(context, self._saved.journal)

    @property
    def value(self) -> Score:
        return self._added[0], self._added[1]

    def set_value(self, given: object) -> None:
        mine, theirs = parts_of(given, "your points", "the rival's")
        self.follow_rules()
        setup, seat = self._saved.hand.table.setup, self._saved.seat
        room = [range(setup.rules.target - setup.score[row ^ seat] + 1) for row in (0, 1)]
        added = [one_of(mine, room[0], "your number"), one_of(theirs, room[1], "the rival's")]
        if self._saved.grade and added != self._added:
            raise MalformedError("this hand is already scored")
        self._added = added

    def still(self) -> Node:
        return el("p", tr("This hand is over. Give each player their matchsticks."))

    def load(self) -> None:
        self._saved.load(self.context.rules)

    def forget(self) -> None:
        self._added = [0, 0]

    def more(self, row: int) -> Message:
        return self._change(row, 1)

    def fewer(self, row: int) -> Message:
        return self._change(row, -1)

    def _change(self, row: int, by: int) -> Message:
        self._added[row] += by
        return sentence(joined((YOU, RIVAL)[row], f"+{self._added[row]}", by=": "))

    def check(self) -> Message:
        self._saved.mark((self._added[0], self._added[1]))
        assert self._saved.grade is not None
        return spoken_feedback(self._saved.grade)

    def next(self) -> None:
        self._saved.go_on(self.context.rules)
        self.forget()

    def _row(self, row: int, marking: bool) -> Node:
        table, name = self._saved.hand.table, (YOU, RIVAL)[row]
        side = row ^ self._saved.seat
        rules, before = table.setup.rules, table.setup.score[side]
        added = self._added[row] if marking else table.points[side]
        score = before + added
        said = el("small", spoken_score(rules, score) if 0 < score < rules.target else None)
        words = el("p", el("span", name), el("b", f"{before} + {added}" if added else before), said)
        sticks = [words, Markup(tally_svg(score, rules.target, added))]
        if not marking:
            return el(".sticks", sticks)
        fewer = tr("{name}: one matchstick fewer", name=name)
        more = tr("{name}: one matchstick more", name=name)
        minus = button("−", self.fewer, row, aria_label=fewer, disabled=not added)
        plus = button("+", self.more, row, aria_label=more, disabled=score == rules.target)
        return el(".sticks.marking", sticks, minus, plus)

    def draw(self) -> Node:
        hand, grade = self._saved.hand, self._saved.grade
        tallies = el(".felt", [self._row(row, grade is None) for row in (0, 1)])
        if grade is None:
            text = tr("Score it")
            below = button(text, self.check, style="primary", disabled=not any(self._added))
        else:
            label = tr("Keep another match") if hand.table.match_over else tr("Next hand")
            below = feedback(grade, button(label, self.next, style="primary", data_focus=True))
        text = tr("The match is to {target}.", target=hand.table.setup.rules.target)
        ask = joined(text, tr("This hand is over. Give each player their matchsticks."))
        asked = el("p.ask", ask, tabindex=-1, data_focus=grade is None)
        scene = felt.scene(Scene(view=hand.view(self._saved.seat)))
        key, first = "".join(hand.actions), grade is None and not self._saved.number
        played = el(".stack", asked, scene, data_key=key, data_reveal=True, data_task=first)
        return beside(played, tallies, below, style="side")


_CHAINS: tuple[Chain, ...] = ((Call.FALTA_ENVIDO,), (Call.ENVIDO, Call.FALTA_ENVIDO), ENVIDO_CALLS)
_ALL_BUT_OVER = 0.02  # when so little hangs on the answer, a break-even would be the tables' noise


def break_even(view: View, price: Price) -> float | None:
    """How often the count must win for a quiero to do as well as a no quiero."""
    equity, side = match_odds(view.rules), view.side

    def winning(mine: int, theirs: int) -> float:
        lacks = view.table.lacks(side) - mine, view.table.lacks(1 - side) - theirs
        return 1 - equity.before_cards(lacks[::-1]) if side else equity.before_cards(lacks)

    won, lost, refused = winning(price.win, 0), winning(0, price.lose), winning(0, price.refuse)
    return (refused - lost) / (won - lost) if won - lost > _ALL_BUT_OVER else None


class FaltaSpot(NamedTuple):
    score: Score
    calls: Chain


class FaltaAnswer(ScoreSliders[FaltaSpot]):
    """Where each answer to a falta leaves the match."""

    _chain = _CHAINS[0]

    @property
    def value(self) -> FaltaSpot:
        return FaltaSpot(self.score, self._chain)

    def set_value(self, given: object) -> None:
        score, calls = parts_of(given, *FaltaSpot._fields)
        chain = one_of(parse_actions(calls), _CHAINS, "calls")
        self.score, self._chain = self.checked(score), chain

    def _view(self) -> View:
        calls = any_hand(" ".join(self._chain))
        seat = calls.to_act or 0
        score = self.score[::-1] if seat else self.score
        hand = Hand.from_cards(calls.dealt, self.context.rules, score)
        return hand.play_all(calls.actions).view(seat)

    def summary(self) -> Message:
        view = self._view()
        price = price_of_waiting(view)
        if price.lose <= price.refuse:
            return weigh_refusal(price)
        if (needed := break_even(view, price)) is None:
            return tr("The match is all but decided, whichever you say.")
        text = tr("The coach's estimate: accept if your count wins more than {figure} of the time.")
        return text.given(figure=chance(needed))

    def chain(self, chain: Chain) -> Message:
        self._chain = chain
        return self.summary()

    def _branch(self, label: Message, mine: int, theirs: int) -> Node:
        after, target = (self.score[0] + mine, self.score[1] + theirs), self.context.rules.target
        ends = dict(zip(after, (tr("match won"), tr("match lost")), strict=True))
        note = ends.get(target, "\u00a0")
        return el(".stat", el("small", label), el("b", f"{after[0]}–{after[1]}"), el("small", note))

    def draw(self) -> Node:
        rules, price = self.context.rules, price_of_waiting(self._view())
        chains = [(chain, chain_name(chain)) for chain in _CHAINS]
        title = tr("The calls, of which your rival made the last")
        refused = self._branch(tr("You refuse"), 0, price.refuse)
        won = self._branch(tr("You accept and win"), price.win, 0)
        lost = self._branch(tr("You accept and lose"), 0, price.lose)
        scores = el(".stack", self.scoreboard(), el(".stats.branches", refused, won, lost))
        calls = el("", el("p.label", title), switch(title, self.chain, chains, self._chain))
        rule = el("p.fine", state_rule(rules, "falta"))
        side = el(".stack", el("p.coach.steady", self.summary()), calls, rule)
        return el(".box", el(".game", scores, side), self.rule_settings("falta", "target"))


class LastHand(NamedTuple):
    """The learner is pie, and has just heard mano's opening."""

    hands: tuple[str, str]
    lacks: tuple[int, int]  # the learner's first
    opening: str
    lines: tuple[str, ...]  # each begins with the learner's choice
    ask: Message


RACE = LastHand(
    ("1e 1b 3o", "7c 6c 4e"),
    (1, 1),
    "1e",
    ("4e 1b 6c", "envido no_quiero", "real_envido quiero"),
    tr("You each lack 1 point, and your rival has led the best card of all. Try each move."),
)
FOLD = LastHand(
    ("7c 6c 4b", "3e 2b 5o"),
    (1, 2),
    "envido",
    ("quiero", "mazo", "no_quiero 7c 2b 3e 4b"),
    tr("You lack 1 point and your rival 2. Your count is terrible. Try each answer."),
)


class WhatIf(Explorer[Action | None]):
    """The last hand of a match, with each of the learner's moves to try."""

    def __init__(self, ending: LastHand, context: Context) -> None:
        super().__init__(context)
        self._ending, self._line = ending, ""

    @property
    def value(self) -> Action | None:
        return parse_actions(self._line)[0] if self._line else None

    def set_value(self, given: object) -> None:
        lines = {line.split()[0]: line for line in self._ending.lines}
        move = one_of(given, [None, *lines], "the move")
        self._line = lines[move] if move else ""

    def _view(self, line: str) -> View:
        ending, rules = self._ending, replace(self.context.rules, flor=False)
        hand = Hand.from_cards(ending.hands, rules, score_lacking(rules, 1, *ending.lacks))
        return hand.play_all(parse_actions(f"{ending.opening} {line}")).view(1)

    def _news(self) -> list[Message]:
        return narrate(self._view(self._line))[len(self._view("").table.log) :]

    def _try(self, line: str) -> Message:
        self._line = line
        return joined(*self._news(), match_state(self._view(line)))

    def still(self) -> Node:
        return el(".stack", el("p.ask", self._ending.ask), view_felt(self._view(self._line)))

    def draw(self) -> Node:
        view, choices = self._view(self._line), []
        for line in self._ending.lines:
            first = parse_actions(line)[0]
            label = capital(first) if isinstance(first, Card) else call_name(first)
            choices.append((line, label))
        outcome = [
            el("p.coach", match_state(view), data_key=self._line, data_reveal=True),
            el("ul.news", [el("li", line) for line in self._news()]),
        ]
        moves = switch(tr("Your move"), self._try, choices, self._line)
        side = el(".stack.side", moves, outcome if self._line else None, data_task=not self._line)
        table = felt.table(view, [card(face) for face in view.held], flor=False)
        return el(".box.stack", el("p.ask", self._ending.ask), el(".game", table, side))


EXPLORERS = {
    "matchsticks": Matchsticks,
    "scorekeeper": Scorekeeper,
    "falta_answer": FaltaAnswer,
    "race": partial(WhatIf, RACE),
    "late_fold": partial(WhatIf, FOLD),
}
