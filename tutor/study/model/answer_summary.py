"""All that later answers need to know of earlier ones, so that those need not be read again."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from typing import Any, NamedTuple

from tutor.questions.model.kinds import KINDS
from tutor.study.model.mastery import Belief, Evidence
from tutor.study.model.schedule import Memory, day_of, remembered
from tutor.study.model.targeted_questions import Slip, slips_after

VERSION = 1  # raise it with any change to mastery, slips or the schedule: stored traces then lapse


class TracedSkill(NamedTuple):
    belief: Belief
    memory: Memory
    taught: bool


class Traced(NamedTuple):
    skills: Mapping[str, TracedSkill]
    slips: Sequence[Slip]
    runs: Mapping[str, int]  # of right answers, for each kind that has been answered


NOTHING = Traced({}, (), {})


def trace(answers: Sequence[Evidence], placed: Container[str], earlier: Traced) -> Traced:
    """`answers` are oldest first, and of later days than those behind `earlier`."""
    by_skill: defaultdict[str, list[Evidence]] = defaultdict(list)
    for answer in answers:
        by_skill[KINDS[answer.kind].skill].append(answer)
    skills = dict(earlier.skills)
    for skill, given in by_skill.items():
        belief, memory, taught = skills.get(skill, (Belief.at_first(skill in placed), None, False))
        skills[skill] = TracedSkill(
            belief.after(given),
            remembered(((day_of(answer.at), answer.correct) for answer in given), memory),
            taught or any(answer.taught for answer in given),
        )
    return Traced(skills, *slips_after(answers, earlier.slips, earlier.runs))


def parse_traced(data: Sequence[Any]) -> Traced:
    """From its own JSON."""
    skills, slips, runs = data
    return Traced(
        {
            skill: TracedSkill(Belief(*belief), Memory(*memory), taught)
            for skill, (belief, memory, taught) in skills.items()
        },
        [Slip(*slip) for slip in slips],
        runs,
    )
