"""A player's chips and level, what study pays, and what tables cost."""

from math import isqrt
from typing import NamedTuple

from tutor.text.messages import Message, tr

STAKES = (6_000, 12_000, 30_000, 60_000)  # for each seat
FEE, SPECIAL_LEVEL = 500, 2  # what it takes to create a special table
_LEVEL_STEP = 2_000  # level 2 takes this much, and each later level this much more than the last


class Pay(NamedTuple):
    chips: int
    experience: int


# Twelve right answers take an empty purse to the lowest stake, and two lessons reach level 2.
WELCOME, LESSON, ANSWER = "welcome", "lesson", "answer"
PAY = {WELCOME: Pay(30_000, 0), LESSON: Pay(6_000, 1_000), ANSWER: Pay(500, 20)}


def experience_for(level: int) -> int:
    """The experience at which a level begins: 0, 2,000, 6,000, 12,000 and so on."""
    return _LEVEL_STEP * level * (level - 1) // 2


def level_of(experience: int) -> int:
    return (1 + isqrt(1 + 8 * (experience // _LEVEL_STEP))) // 2


class Purse(NamedTuple):
    chips: int = 0
    experience: int = 0
    waived: bool = False  # by the teacher: the level that special tables need

    @property
    def level(self) -> int:
        return level_of(self.experience)

    @property
    def may_create_special(self) -> bool:
        """Whether their level allows a special table. The fee is checked apart."""
        return self.waived or self.level >= SPECIAL_LEVEL


def level_needed(purse: Purse) -> Message:
    """Why this player may not create a special table yet."""
    return tr(
        "Creating a private, team or turbo table takes level {level}: {needed} experience, "
        "and you have {held}. Each lesson that you finish gives {lesson}.",
        level=SPECIAL_LEVEL,
        needed=experience_for(SPECIAL_LEVEL),
        held=purse.experience,
        lesson=PAY[LESSON].experience,
    )
