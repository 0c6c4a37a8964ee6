"""Taking the port, before anything slow starts."""

import errno
import socket

from tornado.netutil import bind_sockets


class AddressError(Exception):
    """The host or port cannot be used; the message says why, in plain words."""


def listen_on(host: str, port: int) -> tuple[list[socket.socket], str]:
    """The bound sockets, and the URL at which this computer reaches them."""
    try:
        sockets = bind_sockets(port, host)
    except (socket.gaierror, UnicodeError):
        raise AddressError(f"the host {host!r} is not a known name or address") from None
    except OSError as error:
        causes = {
            errno.EADDRINUSE: f"port {port} is already in use; choose another with --port",
            errno.EACCES: f"you are not allowed to use port {port}; try one above 1023 with --port",
            errno.EADDRNOTAVAIL: f"{host} is not an address of this computer; check --host",
        }
        fallback = f"cannot listen on {host} port {port}: {error.strerror}"
        raise AddressError(causes.get(error.errno or 0, fallback)) from None
    if not sockets:
        raise AddressError(f"{host} is not an address of this computer; check --host")
    name = "localhost" if host in ("", "0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return sockets, f"http://{name}:{sockets[0].getsockname()[1]}/"
