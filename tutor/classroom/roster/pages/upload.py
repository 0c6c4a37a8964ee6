"""Importing a class list: upload, preview, correct, confirm."""

import base64
from dataclasses import replace
from functools import partial

from tutor.classroom.classes.model.classes import MAX_BYTES, TOO_BIG
from tutor.classroom.classes.pages.class_page import ClassPage
from tutor.classroom.classes.pages.students import roster_form
from tutor.classroom.classes.service.students import students_of
from tutor.classroom.roster.model.cells import Sheet
from tutor.classroom.roster.model.columns import (
    Layout,
    Role,
    find_header,
    guess_layout,
    sample_columns,
)
from tutor.classroom.roster.model.doubts import find_doubt
from tutor.classroom.roster.model.file_formats import other_classes, read_sheets
from tutor.classroom.roster.model.import_plan import UNANSWERED
from tutor.classroom.roster.model.rows import judge_rows
from tutor.classroom.roster.pages.preview import ROLE_NAMES, Preview
from tutor.classroom.roster.service import import_people
from tutor.text.messages import RefusedError, tr
from tutor.ui.forms import Action, hidden, submit
from tutor.ui.html import Node, el
from tutor.ui.page import Upload
from tutor.ui.request import BadRequestError

_HEADER_CHOICES = 12
_COLUMNS_SHOWN = 40
_NO_HEADER = tr("There is none")


class RosterPage(ClassPage):
    """The preview of a list. Nothing is kept: each post carries the file and the answers back."""

    UPLOAD = Upload(MAX_BYTES * 3 // 2, TOO_BIG)  # the preview carries the file back, in base 64
    _sheets: list[Sheet] | None = None

    def _read(self) -> None:
        """Reads the list, and what the teacher has chosen and answered, from the form."""
        file = self.request.files.get("file")
        try:
            carried = base64.b64decode(self.typed("data"))
        except ValueError:
            raise BadRequestError from None
        if file is None and not (carried or self.typed("names").strip()):
            raise RefusedError(tr("Choose a file, or paste some names."))
        self._data = (carried or self.typed("names").encode("utf-8-sig")) if file is None else file
        self._sheets = sheets = read_sheets(self._data)
        self._number = self.chosen("sheet", range(len(sheets)), 0)
        self._sheet = sheet = sheets[self._number]
        found = find_header(sheet.rows)
        rows = sheet.rows[: max(_HEADER_CHOICES, (found or 0) + 1)]
        texts = {index: " · ".join(row.filled)[:50] for index, row in enumerate(rows)}
        self._header_rows: dict[int | None, object] = dict([(None, _NO_HEADER), *texts.items()])
        header = self.chosen(f"header-{self._number}", self._header_rows, found)
        # In the fields' names, so that another sheet or header starts from its own guesses.
        self._suffix = f"-{self._number}-{header}" if self._number or header != found else ""
        self._layout = self._corrected(guess_layout(sheet, header))
        pairs = (answer.partition("=") for answer in self.typed("answers").split())
        self._answers = {key: value == "1" for key, _, value in pairs}

    def _corrected(self, guess: Layout) -> Layout:
        roles = (self.chosen(f"role{i}{self._suffix}", Role, r) for i, r in enumerate(guess.roles))
        order = self.is_ticked(f"order{self._suffix}", guess.surname_first)
        layout = replace(guess, roles=tuple(roles), surname_first=order)
        return layout if layout == guess else replace(layout, doubt=None)

    def _preview(self) -> Preview:
        self._rows = judge_rows(self._sheet, self._layout)
        known, prefix = students_of(self.room), f"row-{self._number}"
        return Preview(self._rows, known, self._answers, prefix, self._answering)

    def _seal(self, preview: Preview) -> str:
        """Names what the teacher is shown, so that a press confirms nothing else."""
        return self.school.derive("import", repr(preview.plan))[:16]

    def do_preview(self) -> None:
        self._read()

    def do_yes(self, keys: str) -> None:
        self._read()
        self._answers.update(dict.fromkeys(keys.split(), True))

    def do_no(self, keys: str) -> None:
        self._read()
        self._answers.update(dict.fromkeys(keys.split(), False))

    def _answering(self, keys: str, yes: bool) -> Action:
        return partial(self.do_yes if yes else self.do_no, keys)

    def do_confirm(self, seal: str) -> str | None:
        self._read()
        preview, done = self._preview(), "known"
        if preview.unanswered:
            raise RefusedError(UNANSWERED)
        if not preview.people:
            raise RefusedError(tr("There are no students in the list."))
        if not preview.plan.changes_nothing:
            if seal != self._seal(preview):
                raise RefusedError(tr("The result has changed. Check it, and confirm again."))
            plan = import_people(self.room, preview.people, self._answers)
            done = "imported" if plan.new else "updated"
        return f"{self.class_url}/students?done={done}"

    def _mapping(self, sheets: list[Sheet]) -> Node:
        layout, samples = self._layout, sample_columns(self._sheet, self._layout.header)
        used = [index for index, role in enumerate(layout.roles) if role is not Role.IGNORE]
        spare = [index for index in layout.columns(Role.IGNORE) if samples[index]]
        columns = [
            el(
                "",
                self.select(
                    layout.titles[index] or tr("Column {n}", n=index + 1),
                    f"role{index}{self._suffix}",
                    ROLE_NAMES,
                    layout.roles[index],
                ),
                el("p.fine.samples", " · ".join(samples[index][:3])),
            )
            for index in sorted([*used, *spare][:_COLUMNS_SHOWN])
        ]
        titles = {number: sheet.title for number, sheet in enumerate(sheets)}
        order = tr("Full names without a comma have the surname first")
        return el(
            ".box.stack",
            len(sheets) > 1 and self.select(tr("Sheet"), "sheet", titles, 0),
            el("h2", tr("What each column holds")),
            columns,
            self.select(
                tr("Header row"), f"header-{self._number}", self._header_rows, layout.header
            ),
            Role.FULL_NAME in layout.roles
            and self.tick(order, f"order{self._suffix}", layout.surname_first),
            submit(tr("Update the preview"), self.do_preview, data_on_change=True),
        )

    def _result(self, sheets: list[Sheet]) -> list[Node | None]:
        try:
            preview = self._preview()
        except RefusedError as refusal:
            return [el("p.notice", refusal.message, role="alert")]
        doubts = (
            None if self._number else other_classes(sheets[0], sheets[1:]),
            find_doubt(self._sheet, self._layout, self._rows),
        )
        return [
            *(el("p.coach", doubt) for doubt in doubts if doubt),
            *preview.draw(
                partial(self.do_confirm, self._seal(preview)), f"{self.class_url}/students"
            ),
        ]

    def draw(self) -> Node:
        back = self.room.name, f"{self.class_url}/students"
        if self._sheets is None:
            return self.inner_page(back, tr("Class list"), el(".slim", roster_form(self)))
        form = self.form(
            "columns",
            hidden("data", base64.b64encode(self._data).decode()),
            hidden("answers", " ".join(f"{key}={yes:d}" for key, yes in self._answers.items())),
            el(".aside", self._result(self._sheets)),
            self._mapping(self._sheets),
            enctype="multipart/form-data",
            data_swap=True,
        )
        return self.inner_page(back, tr("Check the list"), form)
