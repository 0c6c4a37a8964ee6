"""What the site's scripts say, by the names that device_status.js asks for."""

from tutor.course.pages.fault_notices import in_place_of_cell
from tutor.course.service.faults import FaultCause
from tutor.text.messages import tr

_COUNT = {"done": "{done}", "total": "{total}"}  # the script fills them in
WORDS = {
    "first": tr("Bringing the deck, only this once: {done} of {total} MB", **_COUNT),
    "later": tr("The coach is on its way: {done} of {total} MB", **_COUNT),
    "starting": tr("Shuffling the cards…"),
    "working": tr("Working on it. A lot of progress can take a few minutes."),
    "unreachable": tr("No connection. This goes on by itself as soon as there is one."),
    "missed": tr("That page could not be opened. Check your connection."),
    "newer": tr("There is a newer version of the tutor. Everything you saw marked is saved."),
    "erased": tr("This browser has cleared what the tutor had saved in it."),
    "storage": tr(
        "This browser is not letting the tutor save, so nothing can be answered. Free some space, "
        "or allow this site to store data."
    ),
    "fault": tr(
        "The tutor has stopped. Everything you saw marked is saved. If it happens again, update "
        "your browser."
    ),
    "reload": tr("Reload"),
    "full": tr("This device has no room to save more. Free some space, and try again."),
    "save": tr("Save a copy"),
    "not_kept": tr(
        "This browser may clear your progress if it runs short of space, or if you stay away for "
        "a while."
    ),
    "kept": tr("This browser will keep your progress until you clear it."),
    "offline_saving": tr("Saving the tutor on this device…"),
    "offline_ready": tr("✓ The tutor now works here with no connection."),
    "offline_failed": tr("The tutor could not be saved on this device, so it needs a connection."),
    "offline_unavailable": tr("In this browser, the tutor needs a connection to open."),
    "cell_failed": in_place_of_cell(FaultCause.ERROR, custom=False),
}
