"""What an assignment's items are called in a teacher's lists and files, and their groups."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from tutor.classroom.assignments.model.assignment import Assignment
from tutor.classroom.assignments.model.content import AssignmentContent
from tutor.classroom.assignments.service.variants import Variants
from tutor.questions.model.kinds import kind_of
from tutor.text.messages import Message, joined, tr
from tutor.ui.formulas import without_formulas

_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d]+")
_GAPS = re.compile("…(?: ?…)+")
_LONGEST = 100  # characters of a question that name it in a list


@lru_cache(maxsize=256)  # the live grid asks again at every answer
def shared_wording(*texts: str) -> str:
    """On one line of plain text, with … for each word or number that is not in them all."""
    first, *others = (" ".join(without_formulas(text).split()) for text in texts)
    words = set(_WORD.findall(first))
    shared = words.intersection(*map(_WORD.findall, others))
    if 2 * len(shared) < len(words):  # too little would be left to know it by
        return f"{first} …"
    return _GAPS.sub("…", _WORD.sub(lambda word: word[0] if word[0] in shared else "…", first))


def shortened(text: str) -> str:
    return text if len(text) <= _LONGEST else text[:_LONGEST].rsplit(" ", 1)[0] + "…"


def question_names(content: AssignmentContent, variants: Variants) -> list[Message | str]:
    """By item: its kind's title, or the words of a question that the teacher wrote."""
    return [
        shared_wording(*(one.wording.text for one in variants.get(item, [slot.own])))
        if slot.own and slot.own.written
        else kind_of(slot.kind).title
        for item, slot in enumerate(content.slots)
    ]


def item_title(assignment: Assignment, item: int, names: Sequence[Message | str] = ()) -> Message:
    """Its number and its name among `names`. With none, a written question goes by its kind."""
    slots = assignment.content.slots
    if assignment.content.is_reading:
        return tr("Lesson")
    if item >= len(slots):
        return tr("Hand {n}", n=item - len(slots) + 1)
    name = names[item] if names else kind_of(slots[item].kind).title
    return joined(item + 1, shortened(name) if isinstance(name, str) else name, by=". ")


class ItemGroup(NamedTuple):
    title: Message | None  # None if it is the only one
    items: Sequence[int]


def item_groups(content: AssignmentContent) -> list[ItemGroup]:
    """Each quiz of a notebook, and each run of questions between them."""
    groups = [
        ItemGroup(
            tr("Quiz: {title}", title=name) if name else tr("Single questions"),
            [item for part in parts for item in part.items],
        )
        for name, parts in groupby(content.parts, lambda part: part.name)
    ]
    return groups if groups[1:] else [ItemGroup(None, range(content.size))]
