"""Each house rule tried out at two or more tables. None of these changes the learner's own."""

from dataclasses import replace
from typing import NamedTuple

from tutor.engine.cards import parse_cards
from tutor.engine.events import Scored
from tutor.engine.hand import Hand
from tutor.engine.rules import CHOICES, Rules, buenas_from, falta_value, parse_rules
from tutor.text.house_rules import RULE_NAMES, rule_value, state_rule
from tutor.text.messages import Message, joined, points, tr
from tutor.text.narration import describe_score
from tutor.topics.envido.call_explorers import FaltaLab
from tutor.ui import felt
from tutor.ui.context import Context
from tutor.ui.html import Node, el
from tutor.ui.panel import Panel
from tutor.ui.pieces import card_row, switch

_SCORE = (11, 7)  # short of every target, and on either side of the halfway line as they change


def _yours(mine: bool) -> Node | None:
    return el("span.pill.praise", tr("Your rule")) if mine else None


class Targets(Panel):
    def __init__(self, context: Context) -> None:
        self._rules = context.rules
        super().__init__(context)

    def follow_rules(self) -> None:
        self._rules = self.context.rules

    def on_target(self, value: str) -> Message:
        self._rules = Rules(target=int(value))
        return self._meaning()

    def _meaning(self) -> Message:
        rules = self._rules
        return tr(
            "In a match to {target}, buenas begin at {half}. With {score} you lack {lack}.",
            target=rules.target,
            half=buenas_from(rules),
            score=_SCORE[0],
            lack=points(rules.target - _SCORE[0]),
        )

    def draw(self) -> Node:
        targets = [(str(target), target) for target in sorted(CHOICES["target"], key=str)]
        return el(
            ".box.stack",
            switch(RULE_NAMES["target"], "target", targets, str(self._rules.target)),
            el(".felt", felt.scoreboard(self._rules, _SCORE)),
            el("p.coach.steady", self._meaning()),
        )


class _Case(NamedTuple):
    label: Message
    hands: tuple[str, str]  # the learner is mano
    actions: tuple[str, str]  # with the rule off, and with it on


_PLAIN = ("4e 5o 10c", "3b 12b 6c")
_CASES = {
    "flor": (
        _Case(tr("Your flor"), ("5c 2c 11c", "7e 3e 4o"), ("envido quiero", "")),
        _Case(tr("Their flor"), ("7o 6o 4e", "10b 12b 1b"), ("envido quiero", "")),
        _Case(tr("Two flors"), ("7o 6o 10o", "6c 5c 4c"), ("envido quiero", "quiero")),
    ),
    "mazo_penalty": (
        _Case(tr("At once"), _PLAIN, ("mazo", "mazo")),
        _Case(tr("After a call"), _PLAIN, ("envido no_quiero mazo",) * 2),
        _Case(tr("After a trick"), ("1e 5o 4c", "6e 3b 2c"), ("1e 6e mazo",) * 2),
    ),
}


class TwoTables(Panel):
    """The same cards, with a house rule off and on."""

    def __init__(self, context: Context, rule: str) -> None:
        if rule not in _CASES:
            raise ValueError(f"two tables can differ in {' or '.join(_CASES)}, not {rule!r}")
        self._rule, self._case = rule, 0
        super().__init__(context)

    def _play(self, on: bool) -> Hand:
        case = _CASES[self._rule][self._case]
        rules = parse_rules({self._rule: on})
        return Hand.from_cards(case.hands, rules).play_all(case.actions[on].split())

    def _scores(self, on: bool) -> Message:
        log = self._play(on).table.log
        return joined(*(describe_score(event, 0) for event in log if isinstance(event, Scored)))

    def on_case(self, value: str) -> Message:
        self._case = int(value)
        tables = [
            joined(state_rule(parse_rules({self._rule: on}), self._rule), self._scores(on))
            for on in (False, True)
        ]
        return joined(*tables)

    def _table(self, on: bool) -> Node:
        mine = getattr(self.context.rules, self._rule) == on
        return el(
            ".other-table",
            el("p", el("b", rule_value(self._rule, on)), " ", _yours(mine)),
            el(".felt", felt.dialogue(self._play(on).view(0))),
            el("p", self._scores(on)),
        )

    def draw(self) -> Node:
        cases = _CASES[self._rule]
        options = [(str(index), case.label) for index, case in enumerate(cases)]
        holders = tr("You ({role})", role=tr("mano")), tr("Your rival ({role})", role=tr("pie"))
        deal = [
            el("", el("p.caption", holder), card_row(parse_cards(cards)))
            for holder, cards in zip(holders, cases[self._case].hands, strict=True)
        ]
        return el(
            ".box.stack",
            None if self._rule == "flor" else el("p.eyebrow", tr("You are mano, and you fold")),
            switch(tr("Example"), "case", options, str(self._case)),
            el(".felt.both-hands", deal) if self._rule == "flor" else None,
            el(".other-tables", self._table(False), self._table(True)),
        )


class ThreeFaltas(FaltaLab):
    def _pays(self, falta: str) -> Message:
        rules, score = replace(self.context.rules, falta=falta), self._score
        value = falta_value(rules, score, 0)
        return points(value) if value < rules.target - score[0] else tr("the match")

    def _set(self, mine: int, theirs: int) -> Message:
        super()._set(mine, theirs)
        said = [
            joined(rule_value("falta", f), self._pays(str(f)), by=": ") for f in CHOICES["falta"]
        ]
        return joined(*said, by=". ")

    def draw(self) -> Node:
        rules, score = self.context.rules, self._score
        tables = [
            el(
                "li",
                el("p", rule_value("falta", falta), " ", _yours(falta == rules.falta)),
                el("b.pays", self._pays(str(falta))),
            )
            for falta in CHOICES["falta"]
        ]
        return el(
            ".box.stack",
            el(".felt", felt.scoreboard(rules, score)),
            self._slider("mine", tr("Your score"), score[0]),
            self._slider("theirs", tr("Rival's score"), score[1]),
            el("p.eyebrow", tr("You win a falta envido. It pays:")),
            el("ul.moments", tables),
        )


EXPLORERS = {"targets": Targets, "two_tables": TwoTables, "three_faltas": ThreeFaltas}
