"""For slow tests. The catalogues' own test shows that every message works in every language."""

from itertools import cycle

from tutor.text.messages import LANGUAGES


def in_turn(cases):
    """Each case with one language, the languages taking turns."""
    return list(zip(cases, cycle(LANGUAGES)))
