"""Every kind of question, by its id."""

from tutor.questions.model import puzzles
from tutor.questions.model.discovery import declared
from tutor.questions.model.question import Kind

_DECLARED = [*declared("questions", "KINDS"), puzzles.KINDS]
KINDS: dict[str, Kind] = {kind.id: kind for kinds in _DECLARED for kind in kinds}


def find_kind(name: str) -> Kind:
    if name not in KINDS:
        raise ValueError(f"unknown kind of question {name!r}; choose from {', '.join(KINDS)}")
    return KINDS[name]
