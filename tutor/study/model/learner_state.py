"""What a learner's answers say today: each skill's mastery, what is due, and what to ask."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from random import Random
from typing import NamedTuple

from tutor.course.model.lessons import FLOR, LESSON_OF, NEVER_DRILLED, kinds_to_practise
from tutor.engine.rules import Rules
from tutor.questions.model.kinds import KINDS
from tutor.questions.model.quiz import Drawn, Slot, fill_slots, slots_for
from tutor.study.model.answer_summary import NOTHING, Traced, trace
from tutor.study.model.mastery import MASTERED, Evidence, matchsticks
from tutor.study.model.schedule import Due, day_of, when_due
from tutor.study.model.targeted_questions import Slip, aim_round

DAILY_QUESTIONS = 10  # half a minute each
SKILL_QUESTIONS = 6
_MOST_ON_A_SKILL = 3  # in one daily review


class Met(NamedTuple):
    sticks: int
    due: Due


@dataclass(frozen=True, slots=True)
class Standing:
    today: int
    met: Mapping[str, Met]  # by skill
    slips: Sequence[Slip]
    kinds: frozenset[str]  # that they have answered
    with_flor: bool  # they play it, or have studied it

    def sticks(self, skill: str) -> int:
        return self.met[skill].sticks if skill in self.met else 0

    def slips_in(self, skill: str) -> list[Slip]:
        return [slip for slip in self.slips if KINDS[slip.kind].skill == skill]

    @property
    def reviewed(self) -> list[str]:
        """The skills that are on the schedule."""
        kept = (skill for skill in self.met if skill not in NEVER_DRILLED)
        return [skill for skill in kept if self.with_flor or LESSON_OF[skill].slug != FLOR]

    @property
    def due(self) -> list[str]:
        """The likeliest to be forgotten comes first."""
        due = [skill for skill in self.reviewed if self.met[skill].due.day <= self.today]
        return sorted(due, key=lambda skill: self.met[skill].due.recall)

    @property
    def days_to_wait(self) -> int | None:
        """Until something is due. None if nothing has been met."""
        days = [self.met[skill].due.day - self.today for skill in self.reviewed]
        return max(0, min(days)) if days else None

    @property
    def weakest(self) -> str | None:
        """A skill with a mistake to beat, or else the one that is furthest from mastered."""
        wanting = [s for s in self.reviewed if self.sticks(s) < MASTERED]
        return min(wanting, key=lambda s: (not self.slips_in(s), self.sticks(s)), default=None)


def assess(
    answers: Sequence[Evidence],
    placed: Mapping[str, datetime],
    rules: Rules,
    now: datetime,
    earlier: Traced = NOTHING,
) -> Standing:
    """`answers` are oldest first; `placed` has when a placement found each skill known."""
    skills, slips, runs = trace(answers, placed, earlier)
    taught = {skill for skill, traced in skills.items() if traced.taught}
    today, met = day_of(now), {}
    shaky = {KINDS[slip.kind].skill for slip in slips}
    for skill in LESSON_OF:
        if skill in skills and (skill in taught or skill in placed):
            sticks, due = skills[skill].belief.sticks, skills[skill].memory.on(today)
        elif skill in placed:
            sticks, due = matchsticks([], True), when_due([(day_of(placed[skill]), True)], today)
        else:
            continue
        met[skill] = Met(min(sticks, MASTERED - 1) if skill in shaky else sticks, due)
    return Standing(
        today,
        met,
        [slip for slip in slips if KINDS[slip.kind].skill in met],
        frozenset(runs),
        rules.flor or any(LESSON_OF[skill].slug == FLOR for skill in taught),
    )


def daily_length(due: int) -> int:
    return min(DAILY_QUESTIONS, _MOST_ON_A_SKILL * due)


def daily_round(standing: Standing, seed: str, rules: Rules) -> list[Drawn]:
    """The skills that are due take turns, each at a difficulty that suits its mastery."""
    rng, due = Random(f"{seed}/aim"), standing.due
    kinds = {skill: kinds_to_practise(skill, standing.kinds) for skill in due}
    for choices in kinds.values():
        rng.shuffle(choices)
    slots = []
    for index in range(daily_length(len(due))):
        turn, place = divmod(index, len(due))
        choices, sticks = kinds[due[place]], standing.sticks(due[place])
        slots.append(Slot(choices[turn % len(choices)], 1 + sticks // 2))
    return aim_round(fill_slots(slots, seed, rules), standing.slips, rng, rules)


def skill_round(standing: Standing, skill: str, seed: str, rules: Rules) -> list[Drawn]:
    rng, kinds = Random(f"{seed}/aim"), kinds_to_practise(skill, standing.kinds)
    rng.shuffle(kinds)
    questions = fill_slots(slots_for(kinds, SKILL_QUESTIONS), seed, rules)
    return aim_round(questions, standing.slips, rng, rules)
