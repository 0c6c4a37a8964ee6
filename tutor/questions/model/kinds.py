"""Every kind of question, by its id."""

from tutor.questions.model.discovery import declared
from tutor.questions.model.question import Kind

KINDS: dict[str, Kind] = {
    kind.id: kind for kinds in declared("questions", "KINDS") for kind in kinds
}


def find_kind(name: str) -> Kind:
    """The kind with this id, or an error that lists them."""
    if name not in KINDS:
        raise ValueError(f"unknown kind of question {name!r}; choose from {', '.join(KINDS)}")
    return KINDS[name]
