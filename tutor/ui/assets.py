"""The styles and scripts, which are found in their features' folders by their names.

A `style.css` is for widgets, and so also reaches JupyterLab. A `page.css` is for the app's own
pages. Both join `app.css`. Any other style or script is served under its file's name.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from pathlib import Path

from tutor.art.deck import suit_icon
from tutor.engine.cards import Suit
from tutor.ui.html import Markup, Node, el

PANEL_SCRIPTS = ("patch.js", "felt_sound.js", "felt_motion.js", "panel.js")
_UI = Path(__file__).parent
_TYPES = {".css": "text/css; charset=utf-8", ".js": "text/javascript", ".svg": "image/svg+xml"}
# Comments are left out of what a first visit fetches.
_CSS_COMMENT = re.compile(r"/\*.*?\*/\n?", re.DOTALL)
_JS_COMMENT = re.compile(r"^ *//.*$", re.MULTILINE)


def _read(paths: Iterable[Path]) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def _found(pattern: str) -> list[Path]:
    """Those of `ui` come first, since the features' build on them."""
    return sorted(_UI.parent.rglob(pattern), key=lambda path: (_UI not in path.parents, path.parts))


def panel_script() -> str:
    """panel.js as one module, since anywidget can follow no import."""
    whole = _JS_COMMENT.sub("", _read(_UI / "scripts" / name for name in PANEL_SCRIPTS))
    return re.sub(r"^import .*\n|^ +", "", whole, flags=re.MULTILINE)


@cache
def widget_styles() -> str:
    """All the widgets' CSS. Dark follows JupyterLab's theme if there is one, else the device."""
    dark = _read([_UI / "dark.css"])
    return (
        _read([*sorted(_UI.glob("styles/*.css")), *_found("style.css")])
        + f'body[data-jp-theme-light="false"] {{ {dark} }}\n'
        + f"@media (prefers-color-scheme: dark) {{ :root.tt-app {{ {dark} }} }}\n"
    )


@cache
def _assets() -> dict[str, str]:
    sheets = [path for path in _found("*.css") if _UI not in path.parents]
    alone = [*_found("*.js"), *(path for path in sheets if path.stem not in ("style", "page"))]
    if twins := [name for name, n in Counter(path.name for path in alone).items() if n > 1]:
        raise ValueError(f"two styles or scripts have the same name: {twins}")
    joined = _CSS_COMMENT.sub("", widget_styles() + _read(_found("page.css")))
    made = {"app.css": joined, "icon.svg": suit_icon(Suit.OROS)}
    return {path.name: _JS_COMMENT.sub("", _read([path])) for path in alone} | made


@cache
def version() -> str:
    """A digest of them all. It is in their URLs, so that browsers may keep them for good."""
    return sha256(repr(sorted(_assets().items())).encode()).hexdigest()[:12]


def asset_url(name: str) -> str:
    if name not in _assets():
        raise ValueError(f"there is no style or script called {name!r}")
    return f"/assets/{version()}/{name}"


def all_assets() -> dict[str, str]:
    """Each one's text, by its URL."""
    return {asset_url(name): text for name, text in _assets().items()}


def read_asset(name: str) -> tuple[str, str] | None:
    """Its media type and its text."""
    return (_TYPES[Path(name).suffix], _assets()[name]) if name in _assets() else None


def script(name: str) -> Node:
    """The tag that loads a script, by its file's name."""
    return el("script", type="module", src=asset_url(name))


def json_script(name: str, data: object) -> Node:
    """Data for a script, which finds it by this id."""
    text = json.dumps(data, ensure_ascii=False).replace("<", "\\u003c")
    return el("script", Markup(text), id=name, type="application/json")


def stylesheet(name: str) -> Node:
    """The tag that loads a style that only some pages need, by its file's name."""
    return el("link", rel="stylesheet", href=asset_url(name))
