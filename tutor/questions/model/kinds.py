"""Every kind of question, gathered from the topics by its id."""

from collections.abc import Iterable

from tutor.questions.model.discovery import declared
from tutor.questions.model.question import Kind, Question
from tutor.questions.model.written import WRITTEN_KINDS
from tutor.text.house_rules import HOUSE_RULES
from tutor.text.messages import Message

KINDS: dict[str, Kind] = {
    kind.id: kind for kinds in declared("questions", "KINDS") for kind in kinds
}


def find_kind(name: str) -> Kind:
    """The kind with this id, or an error that lists them."""
    if name not in KINDS:
        raise ValueError(f"unknown kind of question {name!r}; choose from {', '.join(KINDS)}")
    return KINDS[name]


def kind_of(name: str) -> Kind:
    """The kind of a stored question or slot, which may be one that a teacher wrote."""
    return WRITTEN_KINDS.get(name) or KINDS[name]


def rules_to_print(questions: Iterable[Question]) -> list[Message]:
    """The house rules that these questions' answers depend on, to go beside them on paper.

    A rule that no kind mentions may bear on any answer, so it is printed wherever it is unusual.
    """
    mentioned = {name for kind in KINDS.values() for name in kind.depends_on}
    others = [rule for name, rule in HOUSE_RULES.items() if name not in mentioned]
    found = {}
    for question in (one for one in questions if not one.written):
        needed = [HOUSE_RULES[name] for name in KINDS[question.kind].depends_on]
        for rule in needed + [rule for rule in others if not rule.is_usual(question.rules)]:
            found[rule.name, rule.value(question.rules)] = rule.named(question.rules)
    return list(found.values())
