"""Taking the port, and the addresses at which it can be reached."""

import errno
import socket
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import ip_address

import psutil
from tornado.netutil import bind_sockets


class AddressError(Exception):
    """The host or port cannot be used; the message says why, in plain words."""


def _url(host: str, port: int) -> str:
    """A host that stands for every address is reached as localhost."""
    name = "localhost" if host in ("", "0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return f"http://{name}:{port}"


def listen_on(host: str, port: int) -> tuple[list[socket.socket], str]:
    """The bound sockets, and the URL at which this computer reaches them."""
    not_ours = f"{host} is not an address of this computer; check --host"
    try:
        sockets = bind_sockets(port, host)
    except (socket.gaierror, UnicodeError):
        raise AddressError(f"the host {host!r} is not a known name or address") from None
    except OSError as error:
        causes = {
            errno.EADDRINUSE: f"port {port} is already in use; choose another with --port",
            errno.EACCES: f"you are not allowed to use port {port}; try one above 1023 with --port",
            errno.EADDRNOTAVAIL: not_ours,
        }
        fallback = f"cannot listen on {host} port {port}: {error.strerror}"
        raise AddressError(causes.get(error.errno or 0, fallback)) from None
    if not sockets:
        raise AddressError(not_ours)
    return sockets, _url(host, sockets[0].getsockname()[1]) + "/"


def is_this_computer(host: str) -> bool:
    """Whether the name or address means, on any device, that same device."""
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def _network_addresses() -> list[str]:
    """The one with the default route comes first."""
    found = []
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # it only consults the routes: nothing is sent
        found.append(probe.getsockname()[0])
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    for name, addresses in psutil.net_if_addrs().items():
        found += [a.address for a in addresses if a.family == socket.AF_INET and name in up]
    return [address for address in dict.fromkeys(found) if not is_this_computer(address)]


def own_computer_url(sockets: Sequence[socket.socket]) -> str:
    """Where a browser on this computer reaches the server."""
    return _url(*sockets[0].getsockname()[:2])


def room_urls(sockets: Sequence[socket.socket]) -> list[str]:
    """Where other devices reach the server just now, likeliest first. None on loopback."""
    urls = []
    for host, port, *_ in (bound.getsockname() for bound in sockets):
        if host == "0.0.0.0":
            urls += [_url(address, port) for address in _network_addresses()]
        elif not is_this_computer(host):
            urls.append(_url(host, port))
    return urls
