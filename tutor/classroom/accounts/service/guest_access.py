"""Whether the server lets in guests, who have no account. Any teacher can turn them off."""

from tutor.learners import feeds
from tutor.learners.school import School
from tutor.store import models, rows
from tutor.store.session import Session

_GUESTS = "guests"


def read_guests_welcome(connection: Session) -> bool:
    return rows.find(connection, models.settings, name=_GUESTS, value="off") is None


def guests_welcome(school: School) -> bool:
    with school.database.reading() as connection:
        return read_guests_welcome(connection)


def welcome_guests(school: School, welcome: bool) -> None:
    with school.database.writing() as connection:
        rows.put(connection, models.settings, {"value": "on" if welcome else "off"}, name=_GUESTS)
        feeds.announce(connection, [feeds.DOOR])
