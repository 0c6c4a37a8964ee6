"""Starting the server, and what it prints. What can fail is tried before Jupyter's imports."""

import io
import socket
import sys
import threading
import webbrowser
from collections.abc import Sequence

import segno

from tutor.classroom.accounts.service import first_invitation, register_path
from tutor.learners.school import School
from tutor.multiplayer.tables.model import GUESTS
from tutor.multiplayer.tables.service.seating import lock_room
from tutor.server.address import listen_on, room_urls
from tutor.server.kernels.time_and_memory import MOST_PAGES, default_pages
from tutor.server.logs import tidy_logs
from tutor.server.settings import Hosting, Settings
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
            hall.change_room(chips=settings.guest_chips)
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

    def ready() -> None:
        _announce(school, settings.hosting, sockets, url)
        if settings.open_browser:
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

    app = TutorApp(school, settings, sockets, ready)
    app.initialize([])
    app.start()


def _announce(school: School, hosting: Hosting, sockets: Sequence[socket.socket], url: str) -> None:
    if hosting.origin:
        lines = [f"Truco Tutor is at {url} for {hosting.url}/"]
    else:
        lines = [f"Truco Tutor is at {url}  (Ctrl+C stops it)"]
        if room := room_urls(sockets):
            lines += [f"Students join at {room[0]}/join", _terminal_qr(f"{room[0]}/join")]
            lines += [f"On another of this computer's networks: {other}/join" for other in room[1:]]
    invitation = first_invitation(school)
    if invitation and hosting.origin:
        lines.append("To teach a class, get a link with: truco-tutor invite")  # this is a log
    elif invitation:
        link = url.rstrip("/") + register_path(invitation)
        lines.append(f"To teach a class, register with this link. It works once:\n{link}")
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()  # or an older console spells out the QR code's colours
    print("\n".join(lines), flush=True)


def _terminal_qr(text: str) -> str:
    blocks, drawn = (sys.stdout.encoding or "").lower().startswith("utf"), io.StringIO()
    segno.make_qr(text).terminal(drawn, compact=blocks)
    # The blocks are its light squares, so a light terminal would show it inverted.
    line = "\033[97;40m{}\033[0m" if blocks and sys.stdout.isatty() else "{}"
    return "\n".join(map(line.format, drawn.getvalue().splitlines()))
