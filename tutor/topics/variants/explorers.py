"""House rules to try and to set, other tables' customs, and two Trucos that are not ours."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tutor.course.widgets.explorer import Explorer, RuleExplorer, one_of
from tutor.course.widgets.score_sliders import ScoreExplorer
from tutor.engine.cards import DECK, LEVELS, NUMBERS, AnyCards, Card, parse_cards
from tutor.engine.errors import MalformedError, quote
from tutor.engine.events import Scored
from tutor.engine.hand import Hand
from tutor.engine.rules import CHOICES, Rules, buenas_from, falta_value, parse_rules
from tutor.engine.stakes import LONE_FLOR, chain_accepted
from tutor.text.house_rules import HOUSE_RULES, HouseRule, rule_value, state_rule
from tutor.text.messages import Message, joined, points, tr
from tutor.text.narration import describe_score
from tutor.topics.variants import questions
from tutor.topics.variants.service import QUESTIONNAIRE, SavedReplies
from tutor.ui import felt
from tutor.ui.component import SavedComponent
from tutor.ui.context import Context
from tutor.ui.controls import button, switch
from tutor.ui.house_rules import RuleChoices
from tutor.ui.html import Node, el
from tutor.ui.pieces import card, card_row, picture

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


class Customs(Explorer[int | None]):
    """The smaller differences that one meets at real tables, each beside what we do."""

    _open: int | None = 0

    @property
    def value(self) -> int | None:
        return self._open

    def set_value(self, given: object) -> None:
        self._open = one_of(given, [None, *range(len(CUSTOMS))], "the open custom")

    def open(self, index: int) -> Message | None:
        self._open, custom = None if self._open == index else index, CUSTOMS[index]
        words = joined(custom.theirs, tr("In this course:"), custom.ours)
        return None if self._open is None else words

    def draw(self) -> Node:
        items = []
        for index, custom in enumerate(CUSTOMS):
            shown = index == self._open
            ours = el("p", el("b", tr("In this course:")), " ", custom.ours)
            fold = button(custom.seen, self.open, index, style="fold", aria_expanded=shown)
            items.append(el("li", fold, shown and el(".hint", el("p", custom.theirs), ours)))
        return el(".box", el("ul.customs", items))


class _Turning(Explorer[Card]):
    game: Message
    _turned: Card

    @property
    def value(self) -> Card:
        return self._turned

    def set_value(self, given: AnyCards) -> None:
        (self._turned,) = parse_cards(given, 1)

    def meaning(self) -> Message:
        raise NotImplementedError

    def turn(self) -> Message:
        others = [face for face in DECK if face.number != self._turned.number]
        self._turned = self.context.dice.choice(others)
        return self.meaning()

    def number(self, number: int) -> Message:
        self._turned = Card(f"{number}{self._turned.suit}")
        return self.meaning()

    def framed(self, shown: list[Node], ranks: list[tuple[int, object]]) -> Node:
        pick = tr("Or choose what is turned")
        return el(
            ".box.stack.foreign",
            el("p.eyebrow", tr("Not our game: {game}", game=self.game)),
            el(".felt.scene", shown),
            el("p.coach.steady", self.meaning()),
            button(tr("Turn another card"), self.turn, style="primary"),
            el("", el("p.label", pick), switch(pick, self.number, ranks, self._turned.number)),
        )


def _captioned(caption: Message, shown: Node) -> Node:
    return el(".centre", el("p.caption", caption), shown)


class Paulista(_Turning):
    game, _turned = tr("Truco Paulista"), Card("5o")

    def meaning(self) -> Message:
        return questions.explain_vira(self._turned)

    def draw(self) -> Node:
        vira, top = self._turned, questions.manilhas(self._turned)
        rest = joined(
            *(questions.french_rank(n) for n in questions.PAULISTA_RANKS if n != top[0].number),
            by=" ",
        )
        shown = [
            _captioned(tr("The vira"), picture(questions.french_picture((vira,)))),
            _captioned(tr("The manilhas, strongest first"), picture(questions.french_picture(top))),
            _captioned(tr("Then, of any suit"), el("p.ranks", rest)),
        ]
        return self.framed(
            shown, [(n, questions.french_rank(n)) for n in reversed(questions.PAULISTA_RANKS)]
        )


class Uruguayan(_Turning):
    game, _turned = tr("Uruguayan Truco"), Card("6c")

    def meaning(self) -> Message:
        return questions.explain_muestra(self._turned)

    def draw(self) -> Node:
        muestra, top = self._turned, questions.piezas(self._turned)
        counted = [
            el(".captioned", card(face), el("small", count))
            for face, count in zip(top, questions.PIEZA_COUNTS.values(), strict=True)
        ]
        below = tuple(step[0] for step in LEVELS if len(step) == 1 and muestra not in step)
        shown = [
            _captioned(tr("The muestra"), card_row((muestra,))),
            _captioned(tr("The piezas, with what each counts for envido"), el(".cards", counted)),
            _captioned(tr("Then our ladder, from the top"), el(".given", card_row(below))),
        ]
        return self.framed(shown, [(n, n) for n in NUMBERS])


class Questionnaire(SavedComponent, RuleExplorer[Rules]):
    def __init__(self, context: Context) -> None:
        self._saved = SavedReplies(context.journal(QUESTIONNAIRE))
        super().__init__(context, self._saved.journal)

    @property
    def value(self) -> Rules:
        return self.context.rules

    def set_value(self, given: object) -> None:
        if not isinstance(given, Rules):
            raise MalformedError(f"it takes a tutor.engine.Rules, not {quote(given)}")
        self.set_rules({name: getattr(given, name) for name in CHOICES})

    def still(self) -> Node:
        return el("ol", [el("li", rule.question) for rule in HOUSE_RULES.values()])

    @property
    def _asked(self) -> HouseRule | None:
        known = self._saved.known
        return next((rule for name, rule in HOUSE_RULES.items() if name not in known), None)

    def _next(self) -> Message:
        return self._asked.question if self._asked else tr("These are now your house rules.")

    def rule(self, choices: RuleChoices) -> Message:
        # The rule first, so that a reply is never stored without it; setting it twice is harmless.
        self.context.change_rules(choices.values)
        (name,) = choices.values
        self._saved.reply(name, known=True)
        return self._next()

    def unknown(self, name: str) -> Message:
        self._saved.reply(name, known=False)
        return joined(tr("That rule stays as it was."), self._next())

    def back(self) -> Message:
        self._saved.go_back()
        return self._next()

    def restart(self) -> Message:
        self._saved.restart()
        return self._next()

    def _question(self, rule: HouseRule) -> list[Node | None]:
        number = list(HOUSE_RULES).index(rule.name) + 1
        answers = [
            button(choice.answer, self.rule, RuleChoices({rule.name: value}))
            for value, choice in rule.choices.items()
        ]
        numbers = all(isinstance(choice.answer, int) for choice in rule.choices.values())
        back = button(tr("Back"), self.back, style="quiet", disabled=not self._saved.known)
        return [
            el("p.eyebrow", tr("Question {n} of {total}", n=number, total=len(HOUSE_RULES))),
            el("p.ask", rule.question, tabindex=-1, data_focus=True, data_key=rule.name),
            el("p.fine", rule.tip) if rule.tip else None,
            el(".switch" if numbers else ".switch.upright", answers),
            el(".tools", back, button(tr("I don't know"), self.unknown, rule.name, style="quiet")),
        ]

    def _rule_list(self, known: dict[str, bool]) -> Node:
        unsure = tr("You did not know, so this one stays as it was. Ask when you can.")
        items = []
        for name, rule in HOUSE_RULES.items():
            chosen = el("b", rule.chosen(self.context.rules).label)
            note = None if known.get(name, True) else el("small", unsure)
            items.append(el("li", el("p", el("small", rule.label), chosen, note)))
        return el("ul.moments", items)

    def _result(self) -> list[Node | None]:
        return [
            el("p.ask", "✓ ", self._next(), tabindex=-1, data_focus=True),
            self._rule_list(self._saved.known),
            el("p", tr("The lessons follow them, and so will your next practice match.")),
            el("a.button.primary", tr("Take them to the table: the crib"), href="/crib"),
            button(tr("Answer again"), self.restart, style="quiet"),
        ]

    def draw(self) -> Node:
        if self.context.assigned:
            text = tr(
                "In an assignment the house rules are your teacher's. To set your family's, open "
                "this lesson from the home page afterwards."
            )
            return el(".box.stack", el("p.coach", text), self._rule_list({}))
        rule = self._asked
        key, parts = (rule.name, self._question(rule)) if rule else ("done", self._result())
        return el(".box.stack", parts, data_key=key, data_reveal=True)


EXPLORERS = {
    "targets": Targets,
    "two_tables": TwoTables,
    "three_faltas": ThreeFaltas,
    "customs": Customs,
    "paulista": Paulista,
    "uruguayan": Uruguayan,
    "questionnaire": Questionnaire,
}
