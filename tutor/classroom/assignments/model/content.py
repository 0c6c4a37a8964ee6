"""What an assignment holds: questions first, then hands. Each is one item of its mark."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from tutor.classroom.assignments.model.deals import Deal, choose_deals
from tutor.coach.advice import Coach
from tutor.course.model.chapter import Chapter
from tutor.course.model.teacher_questions import under
from tutor.engine.record import format_record, parse_record
from tutor.engine.rules import Rules, format_rules, parse_rules
from tutor.questions.model.draft import Draft
from tutor.questions.model.quiz import Slot, format_slot, parse_slot, slots_for
from tutor.text.messages import RefusedError, tr

MISFIT = tr("One of your own questions cannot be asked under those house rules.")


class Part(NamedTuple):
    """One quiz of an assigned notebook, or one question that it shows alone."""

    name: str | None  # None for a question alone
    start: int  # its first item
    size: int

    @property
    def items(self) -> range:
        return range(self.start, self.start + self.size)


@dataclass(frozen=True, slots=True)
class AssignmentContent:
    """The questions or hands of an assignment, and the house rules that they are under."""

    rules: Rules
    slots: tuple[Slot, ...] = ()  # each student's own cards fill them
    deals: tuple[Deal, ...] = ()
    lesson: str | None = None  # its slug, if the work is done on a lesson's page
    guides: int = 0  # the lesson's guided hands, which earn their credit by being played out
    parts: tuple[Part, ...] = ()  # of a teacher's notebook; they are done in any order

    @property
    def size(self) -> int:
        return len(self.slots) + len(self.deals) + self.guides or 1  # a reading is one item

    @property
    def is_reading(self) -> bool:
        """A teacher's notebook with no quiz, which earns its mark by being handed in."""
        return not (self.slots or self.deals or self.guides)

    @property
    def has_par(self) -> bool:
        return any(deal.par is not None for deal in self.deals)

    @property
    def is_quiz(self) -> bool:
        return not self.deals and not self.lesson

    def with_rules(self, rules: Rules, seed: str, coach: Coach) -> "AssignmentContent":
        """Under other house rules, hands are dealt again and own questions solved again."""
        if rules == self.rules:
            return self
        if self.deals:
            return hands_content(len(self.deals), seed, rules, coach)
        slots = [slot._replace(own=slot.own and under(slot.own, rules)) for slot in self.slots]
        if any(was.own and not now.own for was, now in zip(self.slots, slots, strict=True)):
            raise RefusedError(MISFIT)
        return replace(self, rules=rules, slots=tuple(slots))


def quiz_content(chapter: Chapter, rules: Rules) -> AssignmentContent:
    kinds = [kind.id for kind in chapter.kinds]
    return AssignmentContent(rules, tuple(slots_for(kinds, chapter.questions)))


def lesson_content(chapter: Chapter, rules: Rules) -> AssignmentContent:
    """A whole lesson, with its quiz and its guided hands."""
    return replace(quiz_content(chapter, rules), lesson=chapter.slug, guides=len(chapter.guides))


def notebook_content(slug: str, drafts: Sequence[Draft], rules: Rules) -> AssignmentContent:
    """A teacher's notebook, with a part for each of its quizzes."""
    slots, parts = list[Slot](), list[Part]()
    for draft in drafts:
        parts.append(Part(draft.name, len(slots), len(draft.slots)))
        slots += draft.slots
    return AssignmentContent(rules, tuple(slots), lesson=slug, parts=tuple(parts))


def hands_content(number: int, seed: str, rules: Rules, coach: Coach) -> AssignmentContent:
    return AssignmentContent(rules, deals=choose_deals(number, seed, rules, coach))


def format_content(content: AssignmentContent) -> dict[str, Any]:
    return {
        "rules": format_rules(content.rules),
        "slots": [*map(format_slot, content.slots)],
        "deals": [{**d._asdict(), "hand": format_record(d.hand)} for d in content.deals],
        "lesson": content.lesson,
        "guides": content.guides,
        "parts": content.parts,
    }


def parse_content(data: dict[str, Any]) -> AssignmentContent:
    return AssignmentContent(
        parse_rules(data["rules"]),
        tuple(map(parse_slot, data["slots"])),
        tuple(Deal(**{**d, "hand": parse_record(d["hand"])}) for d in data["deals"]),
        data["lesson"],
        data["guides"],
        tuple(Part(*part) for part in data.get("parts", ())),
    )
