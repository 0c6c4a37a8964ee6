"""What `serve` was told, from its options or the environment."""

import re
from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from pathlib import Path
from urllib.parse import urlsplit

from tutor.server.address import AddressError
from tutor.server.kernels.time_and_memory import Limits

_EXAMPLE = "https://school.example/truco"
_LOOPBACK = "127.0.0.1,::1"


@dataclass(frozen=True, slots=True)
class Hosting:
    """How the outside reaches a server that stands behind a proxy."""

    origin: str = ""  # empty when people reach the server itself
    prefix: str = ""
    proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    http_teachers: bool = False  # whether other devices may open teachers' pages without HTTPS

    @property
    def url(self) -> str:
        return self.origin + self.prefix

    @property
    def secure(self) -> bool:
        return self.origin.startswith("https:")

    def trusts(self, peer: str) -> bool:
        return any(ip_address(peer) in network for network in self.proxies)


def parse_hosting(
    public_url: str | None, proxy: str | None, http_teachers: bool = False
) -> Hosting:
    """Raises `AddressError`. It never repeats the URL, as it could hold a password."""
    if not public_url:
        if proxy:
            raise AddressError(f"--proxy needs --public-url too, such as {_EXAMPLE}")
        return Hosting(http_teachers=http_teachers)
    try:
        url = urlsplit(public_url.strip())
        port = url.port
    except ValueError:
        url, port = urlsplit(""), None
    plain = not (url.query or url.fragment or "@" in url.netloc)
    if url.scheme not in ("http", "https") or not url.hostname or not plain:
        raise AddressError(f"--public-url is the address that people type, such as {_EXAMPLE}")
    prefix = url.path.rstrip("/")
    if not re.fullmatch(r"(/[\w~-][\w.~-]*)*", prefix, re.ASCII):
        raise AddressError("the path of --public-url may hold letters, digits and . _ ~ - only")
    usual = port == {"http": 80, "https": 443}[url.scheme]
    host = url.netloc.rpartition(":")[0] if usual else url.netloc
    peers = (proxy or _LOOPBACK).replace(",", " ").split()
    try:
        proxies = tuple(ip_network(peer, strict=False) for peer in peers)
    except ValueError as error:
        raise AddressError(f"--proxy takes addresses or networks, and {error}") from None
    return Hosting(f"{url.scheme}://{host.lower()}", prefix, proxies, http_teachers)


@dataclass(frozen=True, slots=True)
class Settings:
    """The options of one server, checked."""

    host: str
    port: int
    hosting: Hosting
    limits: Limits
    no_guests: bool
    guest_chips: bool | None  # None leaves them as they are, for any other server on the store
    lessons: Path | None
    open_browser: bool
