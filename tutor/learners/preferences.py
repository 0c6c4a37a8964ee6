"""How a learner likes to play. Each choice lasts from one match to the next."""

from tutor.learners.learner import Learner

_TUTOR_MODE, _TABLE_SIZE, _MUTED = "tutor_mode", "practice/size", "tables/muted"


def in_tutor_mode(learner: Learner) -> bool:
    chosen = learner.preference(_TUTOR_MODE)
    return not chosen or bool(chosen["on"])


def set_tutor_mode(learner: Learner, on: bool) -> None:
    learner.set_preference(_TUTOR_MODE, {"on": on})


def table_size(learner: Learner) -> int:
    """How many play in the practice match that was chosen last."""
    chosen = learner.preference(_TABLE_SIZE)
    return int(chosen["seats"]) if chosen else 2


def set_table_size(learner: Learner, seats: int) -> None:
    learner.set_preference(_TABLE_SIZE, {"seats": seats})


def has_muted(learner: Learner) -> bool:
    """The others' talk, at the tables."""
    chosen = learner.preference(_MUTED)
    return bool(chosen and chosen["on"])


def set_muted(learner: Learner, on: bool) -> None:
    learner.set_preference(_MUTED, {"on": on})
