"""All that later answers need to know of earlier ones, so that those need not be read again."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from typing import Any, NamedTuple

from tutor.questions.model.kinds import KINDS
from tutor.study.model.mastery import Belief, PastAnswer
from tutor.study.model.schedule import Memory, day_of, remembered
from tutor.study.model.targeted_questions import OpenMistake, mistakes_after

VERSION = (
    1  # raise it with any change to mastery, mistakes or the schedule: stored summaries then lapse
)


class SkillSummary(NamedTuple):
    belief: Belief
    memory: Memory
    taught: bool


class AnswerSummary(NamedTuple):
    """What some answers add up to: each skill's mastery and schedule, and the open mistakes."""

    skills: Mapping[str, SkillSummary]
    mistakes: Sequence[OpenMistake]
    runs: Mapping[str, int]  # of right answers, for each kind that has been answered


NOTHING = AnswerSummary({}, (), {})


def summarise(
    answers: Sequence[PastAnswer], placed: Container[str], earlier: AnswerSummary
) -> AnswerSummary:
    """Add `answers`, oldest first, to a summary of the days before them."""
    by_skill: defaultdict[str, list[PastAnswer]] = defaultdict(list)
    for answer in answers:
        by_skill[KINDS[answer.kind].skill].append(answer)
    skills = dict(earlier.skills)
    for skill, given in by_skill.items():
        belief, memory, taught = skills.get(skill, (Belief.at_first(skill in placed), None, False))
        skills[skill] = SkillSummary(
            belief.after(given),
            remembered(((day_of(answer.at), answer.correct) for answer in given), memory),
            taught or any(answer.taught for answer in given),
        )
    return AnswerSummary(skills, *mistakes_after(answers, earlier.mistakes, earlier.runs))


def parse_summary(data: Sequence[Any]) -> AnswerSummary:
    """A summary from its own JSON."""
    skills, mistakes, runs = data
    return AnswerSummary(
        {
            skill: SkillSummary(Belief(*belief), Memory(*memory), taught)
            for skill, (belief, memory, taught) in skills.items()
        },
        [OpenMistake(*mistake) for mistake in mistakes],
        runs,
    )
