"""How a learner likes to play. Each choice lasts from one match to the next."""

from tutor.learners.learner import Learner

_TUTOR_MODE, _TABLE_SIZE, _MUTED = "tutor_mode", "practice/size", "tables/muted"


def in_tutor_mode(learner: Learner) -> bool:
    """Whether the coach holds back a bad move in practice, to warn of it."""
    return bool(learner.preference(_TUTOR_MODE).get("on", True))


def set_tutor_mode(learner: Learner, on: bool) -> None:
    learner.change_preference(_TUTOR_MODE, lambda _: {"on": on})


def table_size(learner: Learner) -> int:
    """How many play in the practice match that was chosen last."""
    return int(learner.preference(_TABLE_SIZE).get("seats", 2))


def set_table_size(learner: Learner, seats: int) -> None:
    learner.change_preference(_TABLE_SIZE, lambda _: {"seats": seats})


def has_muted(learner: Learner) -> bool:
    """Whether they have turned off the others' talk at the tables."""
    return bool(learner.preference(_MUTED).get("on"))


def set_muted(learner: Learner, on: bool) -> None:
    learner.change_preference(_MUTED, lambda _: {"on": on})
