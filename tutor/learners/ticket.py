"""Whom a kernel serves, and on what page. The server makes a ticket, and the kernel reads it."""

import json
import os
from contextvars import ContextVar
from dataclasses import dataclass, field
from random import Random
from zoneinfo import ZoneInfo

from tutor.learners.learner import Learner
from tutor.learners.school import LOCAL, School, passing_learner, utc_now
from tutor.store.database import Database
from tutor.store.location import locate

_VARIABLE = "TRUCO_KERNEL_TICKET"
SCRATCH = "TRUCO_KERNEL_SCRATCH"
_NOT_HANDED_OVER = ("learner", "dice", "scratch")


@dataclass(frozen=True)
class Ticket:
    """All that widgets know of the world outside their notebook."""

    learner: Learner  # with their store, seed, clock and zone
    attempt: tuple[str, int] | None = None  # an assignment's id, and the attempt's number
    custom_lesson: str = ""  # the slug of the teacher's notebook, if it is one
    address: str = ""  # where other devices reach the server, if they can
    prefix: str = ""  # the path under which a proxy serves the app
    teacher: bool = False  # a teacher is looking, as a guest
    lesson: str = ""  # the slug of the lesson on the page, ours or a teacher's
    served: bool = True  # by the app, and not opened in JupyterLab
    dice: Random = field(default_factory=Random)  # for whatever is not stored
    scratch: str = ""  # a folder that the kernels of one server share

    def as_environment(self) -> dict[str, str]:
        """What hands it to a kernel. It holds no other learner's key."""
        page = {name: value for name, value in vars(self).items() if name not in _NOT_HANDED_OVER}
        learner = self.learner
        who = [learner.database.address, learner.id, learner.seed, str(learner.zone or "")]
        return {_VARIABLE: json.dumps({**page, "who": who})}


# By a host that runs its notebooks in its own process, as the static site does.
HANDED_OVER = ContextVar[Ticket | None]("ticket", default=None)


def serves_custom_lesson() -> bool:
    """Whether this process was handed a ticket for a teacher's notebook."""
    return bool(json.loads(os.environ.get(_VARIABLE, "{}")).get("custom_lesson"))


def this_ticket(seed: int | None = None) -> Ticket:
    """The ticket that this process was handed, or else one for the local learner.

    With a `seed`, the learner is a passing one, whose work is repeatable and is never stored.
    """
    if seed is None and (ticket := HANDED_OVER.get()):
        return ticket
    page = json.loads(os.environ.get(_VARIABLE, '{"served": false}'))
    who, attempt = page.pop("who", None), page.pop("attempt", None)
    if seed is not None:
        return Ticket(passing_learner(str(seed)), dice=Random(seed), **page)
    if who is None:
        return Ticket(School(locate()).learner(LOCAL, zone=None), **page)
    address, learner_id, secret, zone = who
    learner = Learner(
        Database(address), learner_id, secret, utc_now, ZoneInfo(zone) if zone else None
    )
    return Ticket(learner, attempt and tuple(attempt), scratch=os.environ.get(SCRATCH, ""), **page)
