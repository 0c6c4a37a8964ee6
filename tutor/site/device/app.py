"""The tutor on one device, as worker.js calls it: pages, the open notebook, and counting hands."""

import base64
import json
import logging
import re
import sys
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlsplit

from tutor.coach.adviser import SolvedCoach
from tutor.home.uncounted_hands import CatchingUp
from tutor.learners.school import LOCAL, School
from tutor.learners.ticket import HANDED_OVER, Ticket
from tutor.site.device.late_files import NotYetError
from tutor.site.device.open_notebook import OpenNotebook
from tutor.site.device.pages import DeviceHost, draw_body, find_page, respond
from tutor.site.device.store import DeviceDatabase, begin_store
from tutor.store.errors import NewerStoreError
from tutor.text.messages import LANGUAGES, say
from tutor.ui.html import to_html, under_prefix
from tutor.ui.page import Download, NotebookDocument, Redirect
from tutor.ui.page_frame import full_title

Reply = dict[str, Any]
_COACH = ("numpy", "numpy.random", "tutor.coach.count_habits", "tutor.coach.heads_up.analysis")


class Device:
    """Each method is one step, which the worker stores whole or takes back."""

    def __init__(self, store: str, url: str) -> None:
        """`url` is that of the site's folder, without its last slash."""
        self._path, self._host, self._prefix = Path(store), DeviceHost(url), urlsplit(url).path
        self._database = DeviceDatabase(self._path)
        self._drawn: tuple[tuple[str, str], NotebookDocument] | None = None

    def call(self, method: str, arguments: str) -> str:
        """In JSON both ways, which crosses to JavaScript far sooner than objects do."""
        try:
            return json.dumps(getattr(self, method)(**json.loads(arguments)) or {})
        except NotYetError:
            return '{"cannot": "later"}'
        except NewerStoreError:
            return '{"cannot": "newer"}'

    def connect(self, writable: bool = True) -> None:
        """Opens the store, at first and whenever its file has been changed from outside."""
        self._database.close()
        self._path.chmod(0o600)
        if not self._path.stat().st_size:
            begin_store(self._path)
        self._school = School(self._database)
        if not writable:  # so that whatever saves is refused, and says so
            self._database.close()
            self._path.chmod(0o400)

    def most_bytes(self, path: str) -> Reply:
        """That a page takes in files."""
        page, _ = find_page(path) or (None, None)
        return {"most": page.UPLOAD.most_bytes if page and page.UPLOAD else 0}

    def page(
        self, path: str, lang: str, part: bool = False, files: Mapping[str, str] = {}, **sent: Any
    ) -> Reply:
        """`files` are in base 64, as is a download. A `part` has no header and no scripts."""
        uploaded = {name: base64.b64decode(text) for name, text in files.items()}
        self._host.has_hands_to_count = False
        made = respond(
            self._host, self._school, path, lang, files=uploaded, refreshing=part, **sent
        )
        if isinstance(made, Redirect):
            return {"redirect": self._prefix + made.url}
        if isinstance(made, Download):
            content = base64.b64encode(made.content).decode()
            return {"download": {"name": made.name, "type": made.media_type, "content": content}}
        if isinstance(made, NotebookDocument):
            self._drawn = (path, lang), made
        html = to_html(made.main, lang) if part else draw_body(made, lang)
        return {
            "status": 200 if isinstance(made, NotebookDocument) else made.status,
            "title": say(full_title(made.title), lang),
            "html": under_prefix(html, self._prefix),
            "counting": self._host.has_hands_to_count,
        }

    def open(self, path: str, lang: str) -> None:
        """Begins a page's notebook, in place of the last one."""
        if not self._drawn or self._drawn[0] != (path, lang):  # it was drawn with the site
            self.page(path, lang, part=True, resuming=True)
        assert self._drawn
        document, learner = self._drawn[1], self._school.learner(LOCAL, zone=None)
        address, lesson = document.address, document.lesson
        ticket = Ticket(learner, address=address, prefix=self._prefix, lesson=lesson)
        self._notebook = OpenNotebook(document.notebook, ticket)

    def _news(self) -> Reply:
        notebook = self._notebook
        return {"panels": notebook.news(), "failed": notebook.failed, "done": not notebook.waiting}

    def run_cell(self) -> Reply:
        if self._notebook.waiting:
            self._notebook.run_cell()
        return self._news()

    def press(self, index: int, content: dict[str, object]) -> Reply:
        self._notebook.press(index, content)
        return self._news()

    def count(self, afresh: bool) -> Reply:
        """Judges one more decision of the hands that the home page found uncounted."""
        if afresh:
            self._counting = CatchingUp(self._school.learner(LOCAL, zone=None), SolvedCoach())
        try:
            self._counting.advance()
        except Exception:  # that hand is skipped
            logging.getLogger(__name__).exception("a hand could not be judged")
        return {"done": not self._counting.left}

    def warm_up(self) -> Reply:
        """Imports a little more of the coach, so that the first hint need not."""
        if name := next((name for name in _COACH if name not in sys.modules), None):
            import_module(name)
        return {"done": name is None}

    def close(self) -> None:
        self._database.close()


def rehearse() -> None:
    """Does a little of everything but coaching, so that its imports and caches are there."""
    with TemporaryDirectory() as folder:
        (store := Path(folder, "rehearsal.sqlite3")).touch()
        device = Device(str(store), "https://rehearsal.invalid")
        device.connect()
        device.page("/lessons/deck", "es", posted=True, form={"step": ["finish"]})
        device.open("/lessons/deck", "es")
        drill = [device.run_cell() for _ in range(3)][-1]["panels"][0]
        press = dict(re.findall(r'data-(act|value)="([^"]*)"', drill["frame"]["html"]))
        device.press(drill["index"], {**press, "step": drill["frame"]["step"]})
        for lang in LANGUAGES:
            device.page("/", lang)
        device.page("/lessons/deck/finish", "es", part=True)
        device.close()
    HANDED_OVER.set(None)
