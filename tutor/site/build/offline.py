"""What makes the site installable and keeps it on the device: its manifest and service worker."""

import json
from hashlib import sha256
from importlib.resources import files
from pathlib import Path

from tutor.site.build.icons import icon
from tutor.ui.html import Node, el
from tutor.ui.page_frame import NAME

ROOT_MARK = "/~root~"  # where the service worker, or site.js, puts the path of the site
# The frame with no page in it. Some hosts rewrite an .html, which would then fail its checksum.
SHELL = "shell.txt"
_MANIFEST = "manifest.webmanifest"
_APPLE_ICON = "icons/apple.png"
_PAGE_COLOURS = {"light": "#faf5ea", "dark": "#141815"}
_KEPT = (SHELL, _MANIFEST, "icons/*", "assets/**/*", "python/**/*")


def head(root: str) -> list[Node]:
    """The tags for a page's head. `root` is what the page's own addresses begin with."""
    root = root.removesuffix("/")
    return [
        el("link", rel="manifest", href=f"{root}/{_MANIFEST}"),
        el("link", rel="apple-touch-icon", href=f"{root}/{_APPLE_ICON}"),
        *(
            el("meta", name="theme-color", content=colour, media=f"(prefers-color-scheme: {theme})")
            for theme, colour in _PAGE_COLOURS.items()
        ),
    ]


def write_offline(folder: Path) -> None:
    """Goes last in a build, since the service worker holds the other files' checksums."""
    # It has no `id`, which would be read from the host's root, and so be shared with other sites.
    manifest = {
        "name": NAME,
        "short_name": NAME,
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": _PAGE_COLOURS["light"],
        "theme_color": _PAGE_COLOURS["light"],
        "categories": ["education", "games"],
        "icons": _write_icons(folder),
    }
    (folder / _MANIFEST).write_text(json.dumps(manifest, indent=1), encoding="utf-8")

    kept = sorted(path for pattern in _KEPT for path in folder.glob(pattern) if path.is_file())
    checksums = {
        path.relative_to(folder).as_posix(): sha256(path.read_bytes()).hexdigest() for path in kept
    }
    pages = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("index.html"))
    script = (files("tutor.site") / "scripts" / "service_worker.js").read_text(encoding="utf-8")
    build = json.dumps({"mark": ROOT_MARK, "pages": pages, "files": checksums}, indent=1)
    (folder / "service_worker.js").write_text(f"const BUILD = {build};\n{script}", encoding="utf-8")


def _write_icons(folder: Path) -> list[dict[str, str]]:
    """Returns the manifest's list. Apple rounds the corners itself, and Android crops further."""
    (folder / "icons").mkdir(exist_ok=True)
    icon(180, coin=0.74).save(folder / _APPLE_ICON)
    listed = []
    for purpose, pixels in (("any", 192), ("any", 512), ("maskable", 512)):
        name, whole = f"icons/{purpose}-{pixels}.png", purpose == "any"
        icon(pixels, coin=0.74 if whole else 0.62, rounded=whole).save(folder / name)
        sizes = f"{pixels}x{pixels}"
        listed.append({"src": name, "sizes": sizes, "type": "image/png", "purpose": purpose})
    return listed
