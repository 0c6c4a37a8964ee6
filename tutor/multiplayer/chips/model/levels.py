"""Levels, which follow from experience."""

from math import isqrt

_STEP = 2_000  # level 2 takes this much, and each later level this much more than the last did


def experience_for(level: int) -> int:
    return _STEP * level * (level - 1) // 2


def level_of(experience: int) -> int:
    return (1 + isqrt(1 + 8 * (experience // _STEP))) // 2
