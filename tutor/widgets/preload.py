"""Filling the caches once, in the process from which kernels are forked."""

from tutor.school.school import passing_learner
from tutor.text.messages import LANGUAGES, points, say
from tutor.widgets.explore.counting import hands_by_count


def preload() -> None:
    """Leaves no connection, widget or dice behind: kernels must share none of those."""
    hands_by_count()
    for lang in LANGUAGES:
        say((points(1), 1000), lang)
    rehearsal = passing_learner("")  # SQLAlchemy builds much of itself on first use
    rehearsal.set_house_rules(rehearsal.house_rules())
    rehearsal.database.close()
