"""Each house rule tried at two or more tables, and the customs that have no setting."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tutor.course.widgets.score_sliders import ScoreSliders
from tutor.engine.cards import parse_cards
from tutor.engine.events import Scored
from tutor.engine.hand import Hand
from tutor.engine.rules import CHOICES, Rules, buenas_from, falta_value, parse_rules
from tutor.engine.stakes import LONE_FLOR, chain_accepted
from tutor.text.house_rules import HOUSE_RULES, rule_value, state_rule
from tutor.text.messages import Message, joined, points, tr
from tutor.text.narration import describe_score
from tutor.ui import felt
from tutor.ui.component import Component
from tutor.ui.context import Context
from tutor.ui.controls import button, switch
from tutor.ui.html import Node, el
from tutor.ui.pieces import card_row

_SCORE = (11, 7)  # short of every target, and on either side of the halfway line as they change


def _yours(mine: bool) -> Node | None:
    return el("span.pill.praise", tr("Your rule")) if mine else None


class Targets(Component):
    """One score under each target. The learner's own stays as it is."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._rules = context.rules

    def follow_rules(self) -> None:
        self._rules = self.context.rules

    def target(self, target: int) -> Message:
        self._rules = Rules(target=target)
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
        targets = [(target, target) for target in sorted(map(int, CHOICES["target"]))]
        return el(
            ".box.stack",
            switch(HOUSE_RULES["target"].label, self.target, targets, self._rules.target),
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


class TwoTables(Component):
    """The same cards, with a house rule off and on."""

    def __init__(self, context: Context, rule: str) -> None:
        if rule not in _CASES:
            raise ValueError(f"two tables can differ in {' or '.join(_CASES)}, not {rule!r}")
        super().__init__(context)
        self._rule, self._case = rule, 0

    def _play(self, on: bool) -> Hand:
        case = _CASES[self._rule][self._case]
        rules = parse_rules({self._rule: on})
        return Hand.from_cards(case.hands, rules).play_all(case.actions[on].split())

    def _scores(self, on: bool) -> Message:
        log = self._play(on).table.log
        return joined(*(describe_score(event, 0) for event in log if isinstance(event, Scored)))

    def case(self, index: int) -> Message:
        self._case = index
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


class ThreeFaltas(ScoreSliders):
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


class Custom(NamedTuple):
    seen: Message
    theirs: Message
    ours: Message


CUSTOMS = (
    Custom(
        tr("Someone calls truco, or folds, out of turn"),
        tr("Some tables allow both at any moment."),
        tr("You wait for your turn."),
    ),
    Custom(
        tr("You are told that the envido is not yours to call"),
        tr("In teams, some tables leave it to the pie of each side."),
        tr("Anyone may open it, on their turn and before their first card."),
    ),
    Custom(
        tr("A real envido is answered with another"),
        tr("Some tables let real envido be repeated."),
        tr("It is said once, and only falta envido goes above it."),
    ),
    Custom(
        tr("Two flors score more than you expected"),
        tr(
            "Some tables pay {one} for each flor, or {both} for flor against flor.",
            one=LONE_FLOR,
            both=2 * LONE_FLOR,
        ),
        tr(
            "A side's flors score {one} in all, and flor against flor {both} unless raised.",
            one=LONE_FLOR,
            both=chain_accepted((), flor=True),
        ),
    ),
    Custom(
        tr("One player folds, and their partner plays on"),
        tr("Some tables fold players one at a time."),
        tr("Whoever folds does so for the whole side."),
    ),
    Custom(
        tr("You say “retruco”, and are told to say “quiero” first"),
        tr("Some tables require the word before any raise: “quiero retruco”."),
        tr("A raise accepts the step below by itself. At a new table, say both."),
    ),
    Custom(
        tr("You win a short match online, and another begins"),
        tr("Online rooms often play a series of games to 15."),
        tr("One match, to the target that you chose."),
    ),
)


class Customs(Component):
    """The smaller differences that one meets at real tables, each beside what we do."""

    _open: int | None = 0

    def open(self, index: int) -> Message | None:
        self._open = None if self._open == index else index
        if self._open is None:
            return None
        custom = CUSTOMS[self._open]
        return joined(custom.theirs, tr("In this course:"), custom.ours)

    def draw(self) -> Node:
        items = []
        for index, custom in enumerate(CUSTOMS):
            shown = index == self._open
            ours = el("p", el("b", tr("In this course:")), " ", custom.ours)
            items.append(
                el(
                    "li",
                    button(custom.seen, self.open, index, style="fold", aria_expanded=shown),
                    shown and el(".hint", el("p", custom.theirs), ours),
                )
            )
        return el(".box", el("ul.customs", items))


EXPLORERS = {
    "targets": Targets,
    "two_tables": TwoTables,
    "three_faltas": ThreeFaltas,
    "customs": Customs,
}
