"""How the score changes an answer, and how a match can end in the middle of a hand."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from tutor.coach.equity import equity_for
from tutor.coach.price import Price, price_of_waiting
from tutor.engine.calls import Call, parse_actions
from tutor.engine.cards import Card
from tutor.engine.hand import Hand
from tutor.engine.view import View
from tutor.questions.model.dealing import any_hand
from tutor.text.bets import call_name, chain_name
from tutor.text.chances import chance
from tutor.text.house_rules import state_rule
from tutor.text.messages import Message, capital, joined, tr
from tutor.text.narration import narrate
from tutor.text.score import match_state
from tutor.topics.envido.call_explorers import FaltaLab
from tutor.topics.score.endgame_questions import score_lacking, weigh_refusal
from tutor.ui import felt
from tutor.ui.context import Context
from tutor.ui.html import Node, el
from tutor.ui.panel import Panel
from tutor.ui.pieces import card, switch

_CHAINS = ("falta_envido", "envido falta_envido", "envido real_envido falta_envido")
_ALL_BUT_OVER = 0.02  # when so little hangs on the answer, a break-even would be the tables' noise


def break_even(view: View, price: Price) -> float | None:
    """How often the count must win for a quiero to do as well as a no quiero."""
    equity, side = equity_for(view.rules), view.side

    def winning(mine: int, theirs: int) -> float:
        lacks = view.table.lacks(side) - mine, view.table.lacks(1 - side) - theirs
        return 1 - equity.before_cards(lacks[::-1]) if side else equity.before_cards(lacks)

    won, lost, refused = winning(price.win, 0), winning(0, price.lose), winning(0, price.refuse)
    return (refused - lost) / (won - lost) if won - lost > _ALL_BUT_OVER else None


class FaltaAnswer(FaltaLab):
    """Where each answer to a falta leaves the match."""

    _chain = _CHAINS[0]

    def _view(self) -> View:
        calls = any_hand(self._chain)
        seat = calls.to_act or 0
        score = self._score[::-1] if seat else self._score
        hand = Hand.from_cards(calls.dealt, self.context.rules, score)
        return hand.play_all(calls.actions).view(seat)

    def _verdict(self) -> Message:
        view = self._view()
        price = price_of_waiting(view)
        if price.lose <= price.refuse:
            return weigh_refusal(price)
        if (needed := break_even(view, price)) is None:
            return tr("The match is all but decided, whichever you say.")
        text = tr("The coach's estimate: accept if your count wins more than {figure} of the time.")
        return text.given(figure=chance(needed))

    def _set(self, mine: int, theirs: int) -> Message:
        super()._set(mine, theirs)
        return self._verdict()

    def on_chain(self, value: str) -> Message:
        self._chain = value
        return self._verdict()

    def _branch(self, label: Message, mine: int, theirs: int) -> Node:
        after, target = (self._score[0] + mine, self._score[1] + theirs), self.context.rules.target
        ends = dict(zip(after, (tr("match won"), tr("match lost")), strict=True))
        note = ends.get(target, "\u00a0")
        return el(".stat", el("small", label), el("b", f"{after[0]}–{after[1]}"), el("small", note))

    def draw(self) -> Node:
        rules, price = self.context.rules, price_of_waiting(self._view())
        chains = [(chain, chain_name(tuple(map(Call, chain.split())))) for chain in _CHAINS]
        title = tr("The calls, of which your rival made the last")
        scores = el(
            ".stack",
            el(".felt", felt.scoreboard(rules, self._score)),
            self._slider("mine", tr("Your score"), self._score[0]),
            self._slider("theirs", tr("Rival's score"), self._score[1]),
            el(
                ".stats.branches",
                self._branch(tr("You refuse"), 0, price.refuse),
                self._branch(tr("You accept and win"), price.win, 0),
                self._branch(tr("You accept and lose"), 0, price.lose),
            ),
        )
        side = el(
            ".stack",
            el("p.coach.steady", self._verdict()),
            el("", el("p.label", title), switch(title, "chain", chains, self._chain)),
            el("p.fine", state_rule(rules, "falta")),
        )
        return el(".box", el(".game", scores, side), self.house_rule("falta", "target"))


class Ending(NamedTuple):
    """The learner is pie, and has just heard mano's opening."""

    hands: tuple[str, str]
    lacks: tuple[int, int]  # the learner's first
    opening: str
    lines: tuple[str, ...]  # each begins with the learner's choice
    ask: Message


RACE = Ending(
    ("1e 1b 3o", "7c 6c 4e"),
    (1, 1),
    "1e",
    ("4e 1b 6c", "envido no_quiero", "real_envido quiero"),
    tr("You each lack 1 point, and your rival has led the best card of all. Try each move."),
)
FOLD = Ending(
    ("7c 6c 4b", "3e 2b 5o"),
    (1, 2),
    "envido",
    ("quiero", "mazo", "no_quiero 7c 2b 3e 4b"),
    tr("You lack 1 point and your rival 2. Your count is terrible. Try each answer."),
)


class WhatIf(Panel):
    def __init__(self, ending: Ending, context: Context) -> None:
        self._ending, self._line = ending, ""
        super().__init__(context)

    def _view(self, line: str) -> View:
        ending, rules = self._ending, replace(self.context.rules, flor=False)
        hand = Hand.from_cards(ending.hands, rules, score_lacking(rules, 1, *ending.lacks))
        return hand.play_all(parse_actions(f"{ending.opening} {line}")).view(1)

    def _news(self) -> list[Message]:
        return narrate(self._view(self._line))[len(self._view("").table.log) :]

    def on_try(self, line: str) -> Message:
        self._line = line
        return joined(*self._news(), match_state(self._view(line)))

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
        moves = switch(tr("Your move"), "try", choices, self._line)
        side = el(".stack.side", moves, outcome if self._line else None)
        table = felt.table(view, [card(face) for face in view.held], flor=False)
        return el(".box.stack", el("p.ask", self._ending.ask), el(".game", table, side))


EXPLORERS = {
    "falta_answer": FaltaAnswer,
    "race": partial(WhatIf, RACE),
    "late_fold": partial(WhatIf, FOLD),
}
