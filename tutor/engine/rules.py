"""The house rules, and what they make of the score."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from numbers import Integral
from typing import Any, TypeGuard

from tutor.engine.errors import MalformedError, quote
from tutor.engine.notebook import attribute_help

Score = tuple[int, int]

# The default comes first.
CHOICES: dict[str, tuple[int | bool | str, ...]] = {
    "target": (30, 24, 15, 12, 40),
    "flor": (False, True),
    "falta": ("match", "leader", "trailer"),
    "mazo_penalty": (False, True),
}


@attribute_help
@dataclass(frozen=True, slots=True)
class Rules:
    """The house rules: the points on which tables differ.

    Attributes:
        target: The points that win the match: 30, 24, 15, 12 or 40.
        flor: Whether flor is played.
        falta: What a falta pays: the "match" while in malas, or what "leader" or "trailer" lacks.
        mazo_penalty: Whether folding as a hand's very first move costs one point more.

    >>> Rules(target=15, flor=True)
    Rules(target=15, flor=True, falta='match', mazo_penalty=False)
    """

    target: int = 30
    flor: bool = False
    falta: str = "match"
    mazo_penalty: bool = False

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            value = getattr(self, name)
            # By type too, because 1 == True and 30.0 == 30.
            if type(value) is not type(choices[0]) or value not in choices:
                allowed = ", ".join(str(choice).lower() for choice in choices)
                raise MalformedError(f"house rule {name} is one of {allowed}, not {quote(value)}")


DEFAULT_RULES = Rules()


def parse_rules(data: object) -> Rules:
    if not isinstance(data, Mapping):
        raise MalformedError(f'rules is an object like {{"target": 15}}, not {quote(data)}')
    for name in data:
        if name not in CHOICES:
            raise MalformedError(f"unknown house rule {quote(name)}; we know {', '.join(CHOICES)}")
    return Rules(**data)


def format_rules(rules: Rules) -> dict[str, Any]:
    return asdict(rules)


def check_score(rules: Rules, score: object) -> Score:
    """The score at the start of a hand: two whole numbers, both short of the target."""
    if not isinstance(rules, Rules):
        raise MalformedError(f"rules is a Rules, like Rules(target=15), not {quote(rules)}")
    match score:
        case [first, second] if _is_whole(first) and _is_whole(second):
            if 0 <= first < rules.target and 0 <= second < rules.target:
                return int(first), int(second)
            raise MalformedError(
                f"a hand starts with both scores from 0 to {rules.target - 1}, not {quote(score)}"
            )
    raise MalformedError(f"score is two whole numbers like [18, 0], not {quote(score)}")


def _is_whole(number: object) -> TypeGuard[int]:
    """NumPy's integers are too, and a bool is not."""
    return type(number) is int or (isinstance(number, Integral) and not isinstance(number, bool))


def buenas_from(rules: Rules) -> int:
    """The lowest score that is at least half the target."""
    return (rules.target + 1) // 2


def in_buenas(rules: Rules, score: Score) -> bool:
    return max(score) >= buenas_from(rules)


def pica_pica_scores(rules: Rules) -> range:
    """The leader's scores at which six play pica-pica: from a sixth of the target to five."""
    return range(-(-rules.target // 6), -(-5 * rules.target // 6))


def in_pica_pica(rules: Rules, score: Score) -> bool:
    return max(score) in pica_pica_scores(rules)


def falta_is_match(rules: Rules, score: Score) -> bool:
    return rules.falta == "match" and not in_buenas(rules, score)


def falta_value(rules: Rules, score: Score, winner: int) -> int:
    """What an accepted falta pays to side `winner`, before the cap at the target."""
    if falta_is_match(rules, score):
        return rules.target - score[winner]
    return rules.target - (min(score) if rules.falta == "trailer" else max(score))
