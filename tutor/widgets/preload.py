"""Filling the caches once, in the process from which kernels are forked."""

from tutor.text.messages import LANGUAGES, points, say
from tutor.widgets.explore.counting import hands_by_count


def preload() -> None:
    """Opens no connection, makes no widget and rolls no dice: kernels must share none of those."""
    hands_by_count()
    for lang in LANGUAGES:
        say((points(1), 1000), lang)
