"""The app's static files. Their URLs change with their content, so browsers keep them for good."""

from functools import cache
from hashlib import sha256
from importlib.resources import files

from tutor.art.deck import suit_icon
from tutor.engine.cards import Suit
from tutor.ui.assets import read_static, stylesheet

_TYPES = {"css": "text/css; charset=utf-8", "js": "text/javascript", "svg": "image/svg+xml"}


@cache
def _assets() -> dict[str, str]:
    static = files("tutor.server") / "static"
    own = {
        path.name: path.read_text(encoding="utf-8")
        for path in static.iterdir()
        if path.name.endswith(tuple(_TYPES))
    }
    styles = stylesheet() + own.pop("page.css") + own.pop("prose.css")
    shared = {"panel.js": read_static("panel.js"), "icon.svg": suit_icon(Suit.OROS)}
    return {**own, **shared, "app.css": styles}


@cache
def version() -> str:
    return sha256(repr(sorted(_assets().items())).encode()).hexdigest()[:12]


def asset_url(name: str) -> str:
    return f"/assets/{version()}/{name}"


def read_asset(name: str) -> tuple[str, str] | None:
    """Its media type and its text."""
    return (_TYPES[name.rpartition(".")[2]], _assets()[name]) if name in _assets() else None
