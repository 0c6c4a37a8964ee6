"""What each house rule changes, to try."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tutor.course.widgets.explorer import Explorer, one_of
from tutor.course.widgets.score_sliders import ScoreExplorer
from tutor.engine.cards import parse_cards
from tutor.engine.events import Scored
from tutor.engine.hand import Hand
from tutor.engine.rules import CHOICES, Rules, buenas_from, falta_value, parse_rules
from tutor.text.house_rules import HOUSE_RULES, rule_value, state_rule
from tutor.text.messages import Message, joined, points, tr
from tutor.text.narration import describe_score
from tutor.ui import felt
from tutor.ui.context import Context
from tutor.ui.controls import switch
from tutor.ui.html import Node, el
from tutor.ui.pieces import card_row

_TARGETS = sorted(map(int, CHOICES["target"]))
_SCORE = (11, 7)  # short of every target, and on either side of the halfway line as they change


def _yours(mine: bool) -> Node | None:
    return el("span.pill.praise", tr("Your rule")) if mine else None


class Targets(Explorer[int]):
    """One score under each target. The learner's own stays as it is."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._rules = context.rules

    @property
    def value(self) -> int:
        return self._rules.target

    def set_value(self, given: object) -> None:
        self.target(one_of(given, _TARGETS, "the target"))

    def follow_rules(self) -> None:
        self._rules = self.context.rules

    def target(self, target: int) -> Message:
        self._rules = Rules(target=target)
        return self._meaning()

    def _meaning(self) -> Message:
        rules = self._rules
        text = tr("In a match to {target}, buenas begin at {half}. With {score} you lack {lack}.")
        lack = points(rules.target - _SCORE[0])
        return text.given(target=rules.target, half=buenas_from(rules), score=_SCORE[0], lack=lack)

    def draw(self) -> Node:
        targets = [(target, target) for target in _TARGETS]
        choice = switch(HOUSE_RULES["target"].label, self.target, targets, self._rules.target)
        board = el(".felt", felt.scoreboard(self._rules, _SCORE))
        return el(".box.stack", choice, board, el("p.coach.steady", self._meaning()))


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


class TwoTables(Explorer[int]):
    """The same cards, with a house rule off and on."""

    def __init__(self, context: Context, rule: str) -> None:
        if rule not in _CASES:
            raise ValueError(f"two tables can differ in {' or '.join(_CASES)}, not {rule!r}")
        super().__init__(context)
        self._rule, self._case = rule, 0

    @property
    def value(self) -> int:
        return self._case

    def set_value(self, given: object) -> None:
        self._case = one_of(given, range(len(_CASES[self._rule])), "the example")

    def _play(self, on: bool) -> Hand:
        case = _CASES[self._rule][self._case]
        rules = parse_rules({self._rule: on})
        return Hand.from_cards(case.hands, rules).play_all(case.actions[on].split())

    def _scores(self, on: bool) -> Message:
        log = self._play(on).table.log
        return joined(*(describe_score(event, 0) for event in log if isinstance(event, Scored)))

    def case(self, index: int) -> Message:
        self._case = index
        stated = {on: state_rule(parse_rules({self._rule: on}), self._rule) for on in (False, True)}
        return joined(*(joined(rule, self._scores(on)) for on, rule in stated.items()))

    def _table(self, on: bool) -> Node:
        mine = getattr(self.context.rules, self._rule) == on
        name = el("p", el("b", rule_value(self._rule, on)), " ", _yours(mine))
        talk = el(".felt", felt.dialogue(self._play(on).view(0)))
        return el(".other-table", name, talk, el("p", self._scores(on)))

    def draw(self) -> Node:
        cases = _CASES[self._rule]
        options = enumerate(case.label for case in cases)
        holders = tr("You ({role})", role=tr("mano")), tr("Your rival ({role})", role=tr("pie"))
        deal = [
            el("", el("p.caption", holder), card_row(parse_cards(cards)))
            for holder, cards in zip(holders, cases[self._case].hands, strict=True)
        ]
        return el(
            ".box.stack",
            None if self._rule == "flor" else el("p.eyebrow", tr("You are mano, and you fold")),
            switch(tr("Example"), self.case, options, self._case),
            el(".felt.both-hands", deal) if self._rule == "flor" else None,
            el(".other-tables", self._table(False), self._table(True)),
        )


class ThreeFaltas(ScoreExplorer):
    """What a falta pays under each rule, at any score."""

    def _pays(self) -> Iterator[tuple[Message, bool, Message]]:
        """Each rule's label, whether it is the learner's, and what it pays them."""
        for falta in CHOICES["falta"]:
            rules = replace(self.context.rules, falta=str(falta))
            value = falta_value(rules, self.score, 0)
            pays = points(value) if value < rules.target - self.score[0] else tr("the match")
            yield rule_value("falta", falta), rules == self.context.rules, pays

    def summary(self) -> Message:
        return joined(*(joined(label, pays, by=": ") for label, _, pays in self._pays()), by=". ")

    def draw(self) -> Node:
        tables = [
            el("li", el("p", label, " ", _yours(mine)), el("b.pays", pays))
            for label, mine, pays in self._pays()
        ]
        title = el("p.eyebrow", tr("You win a falta envido. It pays:"))
        return el(".box.stack", self.scoreboard(), title, el("ul.moments", tables))


EXPLORERS = {"targets": Targets, "two_tables": TwoTables, "three_faltas": ThreeFaltas}
