"""Each of the engine's house rules, declared once for everything above the engine.

The settings, the questionnaire, the crib, the forms for tables and assignments, printed questions
and the coach's caveat are all made from `HOUSE_RULES`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from tutor.engine.counting import SUIT_BONUS
from tutor.engine.hand import Hand
from tutor.engine.rules import CHOICES, DEFAULT_RULES, Rules, buenas_from, falta_value
from tutor.engine.stakes import LONE_FLOR
from tutor.text.messages import Message, capital, joined, points, sentence, tr

CribSection = Literal["heading", "pardas", "counting", "envido", "falta", "flor", "truco", "mazo"]


class Choice(NamedTuple):
    """The words for one value of a house rule."""

    label: Message  # on its button, or in a form's list
    statement: Message  # as a whole sentence
    answer: object  # to the rule's question
    tag: Message | None = None  # in the summary of a table that plays it


@dataclass(frozen=True, slots=True)
class HouseRule:
    """How one field of the engine's `Rules` is asked about, chosen and shown."""

    name: str
    label: Message
    choices: Mapping[object, Choice]  # for each of the engine's values, in the buttons' order
    question: Message  # to ask at home
    crib_section: CribSection
    crib_line: Callable[[Rules], Message]
    coach_covers: bool  # if not, advice under any value but the usual one is called an estimate
    tip: Message | None = None  # under the question
    note: Message | None = None  # under the buttons
    common: bool = False  # a new table's form shows it at once, and not under "More house rules"
    long_labels: bool = False  # its buttons go one under another
    self_naming: bool = False  # its choices' labels need no other before them

    def value(self, rules: Rules) -> object:
        return getattr(rules, self.name)

    def chosen(self, rules: Rules) -> Choice:
        return self.choices[self.value(rules)]

    def is_usual(self, rules: Rules) -> bool:
        return self.value(rules) == self.value(DEFAULT_RULES)

    def named(self, rules: Rules) -> Message:
        """Like "Play to: 15"."""
        return joined(None if self.self_naming else self.label, self.chosen(rules).label, by=": ")


def _target_line(rules: Rules) -> Message:
    return tr("To {target}, with buenas from {half}", target=rules.target, half=buenas_from(rules))


_TARGET = HouseRule(
    "target",
    tr("Play to"),
    {
        n: Choice(capital(n), tr("This table plays to {target}.", target=n), n)
        for n in sorted(CHOICES["target"], key=int)
    },
    question=tr("“How many points do you play to?”"),
    tip=tr("Count malas and buenas together. If their number is not here, take the nearest."),
    crib_section="heading",
    crib_line=_target_line,
    coach_covers=True,
    common=True,
)

_FLOR = HouseRule(
    "flor",
    tr("Flor"),
    {
        False: Choice(
            tr("Without flor"), tr("This table plays without flor."), tr("No, we play without flor")
        ),
        True: Choice(
            tr("With flor"),
            tr("This table plays with flor."),
            tr("Yes, we play with flor"),
            tag=tr("With flor"),
        ),
    },
    question=tr("“If you are dealt three cards of one suit, do you call flor?”"),
    note=tr(
        "A flor is three cards of one suit. It is announced before the first card, scores {alone} "
        "and cancels envido. If both players have one, they bet on the higher: {bonus} plus all "
        "three cards.",
        alone=LONE_FLOR,
        bonus=SUIT_BONUS,
    ),
    crib_section="heading",
    crib_line=lambda rules: rule_value("flor", rules.flor),
    coach_covers=True,
    common=True,
    self_naming=True,
)


def _falta_line(rules: Rules) -> Message:
    ahead, behind = 2 * rules.target // 3, rules.target // 3
    value = points(falta_value(rules, (ahead, behind), 1))
    malas = tr("The match is in buenas once either side has {half}.", half=buenas_from(rules))
    return joined(
        sentence(rule_value("falta", rules.falta)),
        malas if rules.falta == "match" else None,
        tr("At {ahead} to {behind}, it pays {value}.", ahead=ahead, behind=behind, value=value),
        tr("The match ends the moment a side reaches {target}.", target=rules.target),
    )


_FALTA = HouseRule(
    "falta",
    tr("Falta envido pays"),
    {
        "match": Choice(
            tr("The match in malas; in buenas, what the leader lacks"),
            tr(
                "Here the falta pays the whole match in malas, and in buenas what the leader lacks."
            ),
            tr("In malas, the whole match. In buenas, what the side in front needs to finish."),
        ),
        "leader": Choice(
            tr("Always what the leader lacks"),
            tr("Here the falta always pays what the leader lacks."),
            tr("What the side in front needs to finish, in malas too."),
            tag=tr("Falta: what the leader lacks"),
        ),
        "trailer": Choice(
            tr("Always what the side behind lacks"),
            tr("Here the falta always pays what the side behind lacks."),
            tr("What the side behind needs to finish."),
            tag=tr("Falta: what the side behind lacks"),
        ),
    },
    question=tr("“When someone wins a falta envido, what do they score?”"),
    tip=tr("If the answer is just “what is lacking”, ask: to whom? And in malas too?"),
    crib_section="falta",
    crib_line=_falta_line,
    coach_covers=True,
    long_labels=True,
)


def _cost_of_folding_first(rules: Rules) -> Message:
    return points(Hand.from_cards(("4e 5o 10c", "3b 12b 6c"), rules).play("mazo").points[1])


def _mazo_line(rules: Rules) -> Message:
    cost = _cost_of_folding_first(rules)
    if rules.flor and rules.mazo_penalty:
        return tr("For mano, before any card, call or flor, it costs {cost}.", cost=cost)
    return tr("For mano, before any card or call, it costs {cost}.", cost=cost)


_MAZO_PENALTY = HouseRule(
    "mazo_penalty",
    tr("Mano folding before anything is played or said"),
    {
        False: Choice(
            tr("Costs nothing extra"),
            tr("Here folding never costs anything extra."),
            _cost_of_folding_first(Rules(mazo_penalty=False)),
        ),
        True: Choice(
            tr("Costs one point more"),
            tr("Here mano pays one point more for folding before anything is played or said."),
            _cost_of_folding_first(Rules(mazo_penalty=True)),
            tag=tr("Folding first costs extra"),
        ),
    },
    question=tr(
        "“If mano throws the cards in straight away, without a word or a card played, what does "
        "the other side score?”"
    ),
    crib_section="mazo",
    crib_line=_mazo_line,
    coach_covers=True,
)

HOUSE_RULES = {rule.name: rule for rule in (_TARGET, _FLOR, _FALTA, _MAZO_PENALTY)}


def rule_value(name: str, value: object) -> Message:
    """The label of one value of a house rule."""
    return HOUSE_RULES[name].choices[value].label


def state_rule(rules: Rules, name: str) -> Message:
    """One house rule as a whole sentence."""
    return HOUSE_RULES[name].chosen(rules).statement


def differences(rules: Rules, other: Rules) -> Message | None:
    """Each of `rules` that is not as in `other`, by name."""
    differing = [rule for rule in HOUSE_RULES.values() if rule.value(rules) != rule.value(other)]
    return joined(*(rule.named(rules) for rule in differing), by=". ") if differing else None


def rule_tags(rules: Rules, common: bool) -> list[Message]:
    """What a table's summary says of its common house rules, or of the others."""
    tags = (rule.chosen(rules).tag for rule in HOUSE_RULES.values() if rule.common == common)
    return [tag for tag in tags if tag]


def crib_lines(rules: Rules, section: CribSection) -> list[Message]:
    """What the house rules add to one section of the crib."""
    return [rule.crib_line(rules) for rule in HOUSE_RULES.values() if rule.crib_section == section]


def coach_covers(rules: Rules) -> bool:
    """Whether the coach's strategies hold under these house rules."""
    return all(rule.coach_covers or rule.is_usual(rules) for rule in HOUSE_RULES.values())
