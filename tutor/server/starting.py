"""Starting the server. Whatever can go wrong is tried before Jupyter's slow imports."""

import sys

from tutor.learners.school import School
from tutor.multiplayer.tables.model.table import GUESTS
from tutor.multiplayer.tables.service.rooms import lock_room
from tutor.multiplayer.tables.service.seating import change_room
from tutor.server.address import listen_on
from tutor.server.kernels.memory import MOST_PAGES, default_pages
from tutor.server.logs import tidy_logs
from tutor.server.settings import Settings
from tutor.store.database import Database
from tutor.store.errors import StoreError


def serve(store: Database, settings: Settings) -> None:
    """Run until told to stop, or raise `AddressError` or `StoreError`."""
    sockets, url = listen_on(settings.host, settings.port)
    school = School(store)
    try:
        school.back_up_at_start()
    except StoreError as error:  # a class can still be taught, and the older copies are kept
        print(f"truco-tutor: no backup was made: {error}", file=sys.stderr)
    with lock_room(school.database, GUESTS, school.clock()) as hall:
        if settings.guest_chips is not None:
            change_room(hall, chips=settings.guest_chips)
        elif hall.room.chips:
            print("Guests play for chips; --no-guest-chips turns that off")
    if school.backup:
        print(f"The database was upgraded; the old one is kept as {school.backup}")
    if settings.limits.kernels == default_pages() < MOST_PAGES:
        print(f"This computer's memory holds {default_pages()} open pages; see --max-pages")
    print(f"Progress is kept in {school.database}", flush=True)

    from tutor.course.service.custom_lessons import read_folder
    from tutor.server.app import TutorApp

    if settings.lessons:
        found, problems = read_folder(settings.lessons, "en")
        for name, why in problems:
            print(f"truco-tutor: {name} is left out: {why}", file=sys.stderr)
        print(f"Your own lessons in {settings.lessons}: {len(found)}", flush=True)
    tidy_logs()
    app = TutorApp(school, settings, sockets, url)
    app.initialize([])
    app.start()
