"""A name in a place where the page may have to cut it short."""

from tutor.learners.typed_names import split_number
from tutor.text.messages import Message, parts
from tutor.ui.html import el


def fitted_name(name: object, before: str | None = None) -> list[object]:
    """A namesake's number is kept out of the part that is cut."""
    *start, last = parts(name) if isinstance(name, Message) and name.params else [name]
    words, number = split_number(last) if isinstance(last, str) and not start else (name, "")
    return [el("span.namesake", el("span", before, words), number)] if number else [before, name]
