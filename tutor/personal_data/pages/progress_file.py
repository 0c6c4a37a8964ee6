"""The page that saves progress as a file and loads one. The static site serves it as it is."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from tutor.personal_data.model.file_format import MOST_BYTES, TOO_LARGE
from tutor.personal_data.service.progress_files import (
    Added,
    FileHost,
    SavedFile,
    load_file,
    save_file,
)
from tutor.text.days import date_of
from tutor.text.messages import Message, RefusedError, joined, say, tr, trn
from tutor.ui.assets import stylesheet
from tutor.ui.exam_lock import locked_out
from tutor.ui.forms import FormPage, labelled, submit
from tutor.ui.html import Node, el
from tutor.ui.page import Document, Download, Response, Upload
from tutor.ui.page_frame import device_notes
from tutor.ui.request import MOST_BYTES as FORM_BYTES

TITLE = tr("Another device")
BOTH = tr(
    "If the same quiz or match is half done on both devices, you go on with the one that is "
    "further along."
)
_SLOW = tr("After months of play, saving or loading can take a few minutes. Keep this page open.")


def _news(added: Added) -> Message:
    if not added.events:
        return tr("Nothing in that file was new: it was all here already.")
    counts = [
        trn("{n} answer", "{n} answers", added.answers),
        trn("{n} hand played", "{n} hands played", added.hands),
        trn("{n} hand reviewed", "{n} hands reviewed", added.reviews),
    ]
    if things := tuple(count for count in counts if count.params["n"]):
        return tr("Added from the file: {things}.", things=things)
    return tr("Loaded. It had no new answers or hands, only settings or where you left off.")


class ProgressFilePage(FormPage):
    """Two forms, which need no script."""

    UPLOAD = Upload(MOST_BYTES + FORM_BYTES, TOO_LARGE)
    title = TITLE
    _added: Added | None = None
    _saved: SavedFile | None = None
    _left_out = 0  # of a file that was therefore held back

    def guard(self) -> Response | None:
        return locked_out(self, TITLE)

    @contextmanager
    def file_host(self) -> Iterator[FileHost]:
        """Around saving or loading."""
        yield FileHost()

    def post(self) -> Response:
        page = super().post()
        if not self._saved:
            return page
        name = say(tr("truco-progress"), self.lang)
        today = date_of(self.learner.today())
        return Download(f"{name}-{today}.gz", "application/gzip", self._saved.content)

    def do_save(self, even_if_short: bool) -> None:
        with self.file_host() as host:
            saved = save_file(self.learner, host)
        if saved.left_out and not even_if_short:
            self._left_out = saved.left_out
            short = trn(
                "{n} of your {total} saved steps cannot go in a file.",
                "{n} of your {total} saved steps cannot go in a file.",
                saved.left_out,
                total=saved.left_out + saved.events,
            )
            why = tr(
                "Either this device's date was wrong, they are damaged, or the file is full and "
                "has left out your oldest reviews. They stay here."
            )
            self.status = 409
            raise RefusedError(joined(short, why))
        if not saved.events:
            raise RefusedError(tr("There is nothing to save yet."))
        self._saved = saved

    def do_load(self) -> None:
        if not (content := self.request.files.get("file")):
            raise RefusedError(tr("Choose a progress file first."))
        with self.file_host() as host:
            self._added = load_file(self.learner, content, host)

    def notice(self) -> Node | None:
        if self._added is None:
            return super().notice()
        onward = el("a.cta", tr("Carry on"), href="/")
        return el(".forms.file-news", el("p", "✓ ", _news(self._added), role="status"), onward)

    def file_forms(self, heading: str = "h2", stays: Message | None = None) -> list[Node]:
        """`stays` says what a file does not take from here."""
        holds = tr(
            "It holds your answers, matches, reviews and house rules. Keep it as a copy, or send "
            "it to your other device by WhatsApp or mail."
        )
        label = tr("Save the rest") if self._left_out else tr("Save the file")
        save = submit(label, partial(self.do_save, bool(self._left_out)), "primary")
        # No `accept`: chat apps rename files, and a phone's picker greys out what it does not know.
        file = el("input.file", type="file", name="file", required=True)
        adds = tr("It is added to what is here, and nothing is erased or counted twice.")
        return [
            self.form(
                "box.stack",
                el(heading, tr("Save to a file")),
                el("p", holds),
                stays and el("p.fine", stays),
                save,
            ),
            self.form(
                "box.stack",
                el(heading, tr("Load a file")),
                labelled(tr("The file that you saved"), file),
                el("p.fine", joined(adds, BOTH)),
                submit(tr("Load this file"), self.do_load),
                enctype="multipart/form-data",
            ),
            el("p.fine.under-both", _SLOW),
        ]

    def draw(self) -> Node:
        about = tr("Your progress is saved as you go, on this device. A file takes it along.")
        return el(
            "main",
            el("h1", TITLE),
            device_notes(),
            el("p", about),
            self.notice(),
            el(".forms.stack.side-by-side", self.file_forms()),
        )

    def document(self, main: Node) -> Document:
        """Without the classroom's styles and script."""
        return Document(TITLE, el("", stylesheet("progress.css"), main), self.status)
