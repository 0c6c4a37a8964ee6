"""The site's HTML files: each page as a new learner sees it, in every language, in one frame."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from tutor.art.deck import sprite
from tutor.learners.school import School
from tutor.site.build import offline
from tutor.site.build.words import WORDS
from tutor.site.device.pages import PATHS, DeviceHost, draw_body, respond
from tutor.site.device.store import DeviceDatabase
from tutor.text.messages import LANGUAGES, say, tr
from tutor.ui import page_frame
from tutor.ui.assets import asset_url, json_script, script, stylesheet, version
from tutor.ui.html import Markup, Node, el, to_html, under_prefix
from tutor.ui.page import Document, NotebookDocument

_FIRST = "es"  # the language of what a chat shows of a link
_ABOUT = tr("Learn Truco Argentino: short lessons, practice hands and a coach.")
_NO_SCRIPT = tr("The tutor needs JavaScript. Please allow it for this site.")
_SCRIPTS = ("device.js", "device_status.js", "offline.js")  # that site.js imports
_Drawn = Mapping[str, Document | NotebookDocument]  # by language


def _preloads(body: str) -> list[Node]:
    """What site.js will want before it shows the page, so that it all comes at once."""
    styles = re.findall(r'<link rel="stylesheet" href="([^"]+)"', body)
    scripts = re.findall(r'<script type="module" src="([^"]+)"', body)
    return [
        *(el("link", rel="preload", href=href, **{"as": "style"}) for href in styles),
        *(el("link", rel="modulepreload", href=h) for h in (*map(asset_url, _SCRIPTS), *scripts)),
    ]


def _file(drawn: _Drawn, root: str, site: Mapping[str, Any]) -> str:
    """`root` is the way from it to the site's folder."""
    bodies = {lang: draw_body(document, lang) for lang, document in drawn.items()}
    about = el("meta", name="description", content=_ABOUT)
    licences = el("link", rel="license", href=f"/{site['python']['licences']}")
    more = [about, licences, *offline.head(""), script("site.js"), *_preloads(bodies[_FIRST])]
    first = drawn[_FIRST]
    head = page_frame.head(first.title, isinstance(first, NotebookDocument), more)
    head = el("head", *head.children, stylesheet("site.css"))
    top = f'<html lang="{_FIRST}" class="tt-app" data-root="/">{to_html(head, _FIRST)}'
    templates = [
        el(
            "template",
            Markup(under_prefix(body, offline.ROOT_MARK)),
            lang=lang,
            title=say(page_frame.full_title(drawn[lang].title), lang),
        )
        for lang, body in bodies.items()
    ]
    no_script = el("noscript", [el("p", say(_NO_SCRIPT, lang), lang=lang) for lang in LANGUAGES])
    parts = (Markup(sprite()), json_script("tt-site", site), *templates, no_script)
    body = "".join(to_html(part, _FIRST) for part in parts)
    return f"<!DOCTYPE html>{under_prefix(top, root)}<body>{body}{page_frame.CLOSE}"


def html_files(scratch: Path, python: Mapping[str, object]) -> Iterator[tuple[str, str]]:
    """Each one's path and text. `python` tells the worker where its files are."""
    site = {
        "build": version(),
        "mark": offline.ROOT_MARK,
        "paths": PATHS,
        "python": python,
        "words": {lang: {k: say(text, lang) for k, text in WORDS.items()} for lang in LANGUAGES},
    }
    bare = dict.fromkeys(LANGUAGES, Document(None, el("main")))
    yield offline.SHELL, _file(bare, offline.ROOT_MARK, {**site, "bare": True})
    school = School(DeviceDatabase(scratch / "new-learner.sqlite3"))
    for path in PATHS:
        drawn = {}
        for lang in LANGUAGES:
            made = respond(DeviceHost(""), school, path, lang)
            assert isinstance(made, NotebookDocument) or (
                isinstance(made, Document) and made.status == 200
            )
            drawn[lang] = made
        folders = Path(path).parts[1:]
        root = "/".join(".." for _ in folders) or "."
        yield "/".join((*folders, "index.html")), _file(drawn, root, site)
    school.database.close()
