"""What the server prints once it is ready."""

import socket
import sys
from collections.abc import Sequence

from tutor.classroom.accounts.service.invitations import first_invitation, register_path
from tutor.learners.school import School
from tutor.server.address import room_urls
from tutor.server.hosting import Hosting
from tutor.ui.qr import terminal_qr


def announce(school: School, hosting: Hosting, sockets: Sequence[socket.socket], url: str) -> None:
    if hosting.origin:
        lines = [f"Truco Tutor is at {url} for {hosting.url}/"]
    else:
        lines = [f"Truco Tutor is at {url}  (Ctrl+C stops it)"]
        if room := room_urls(sockets):
            lines += [f"Students join at {room[0]}/join", terminal_qr(f"{room[0]}/join")]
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
