"""Keeping a plain page up to date. live.js does what these elements ask.

A live region is an element with an `id` and `data_live`. The page fetches itself again and patches
each region, or reloads if the answer lacks one.
"""

from tutor.ui.assets import script
from tutor.ui.html import Node, el


def _watch(name: str, **how: object) -> Node:
    return el("span", el("span", **how), script("live.js"), hidden=True, id=name, data_live=True)


def watch_news(path: str, within_s: float) -> Node:
    """Looks again whenever the websocket at `path` has news, and at the latest `within_s`."""
    return _watch("watch", data_watch=path, data_within=within_s)


def reload_unless(name: str, source: str, every_s: float) -> Node:
    """Reloads the page once `source` answers without an element called `name`.

    It is for a page that is too costly to fetch again, as one that would start a kernel.
    """
    return _watch(name, data_source=source, data_within=every_s)
