"""Whether the server lets in guests, who have no account. Any teacher can turn them off."""

from tutor.learners import feeds
from tutor.learners.school import School
from tutor.store.models import SettingRow
from tutor.store.session import Session

_GUESTS = "guests"


def guests_turned_off(session: Session) -> bool:
    """Whether a teacher has turned guests off, within the caller's transaction."""
    return bool(session.find(SettingRow, SettingRow.name == _GUESTS, SettingRow.value == "off"))


def guests_welcome(school: School) -> bool:
    """Whether the teachers allow guests."""
    with school.database.reading() as session:
        return not guests_turned_off(session)


def welcome_guests(school: School, welcome: bool) -> None:
    """Turns guests on or off, for the whole server and its open pages."""
    with school.database.writing() as session:
        session.upsert(SettingRow(name=_GUESTS, value="on" if welcome else "off"), SettingRow.value)
        feeds.announce(session, [feeds.DOOR])
