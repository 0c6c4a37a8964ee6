"""Importing a class list: its upload, the preview of what it would do, and confirming that."""

import base64
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from tutor.classroom.accounts.model import Person
from tutor.classroom.classes import model as classes
from tutor.classroom.classes.model import Student, name_in_class
from tutor.classroom.classes.pages import ClassPage, roster_form
from tutor.classroom.classes.service import students_of
from tutor.classroom.roster.model import import_plan
from tutor.classroom.roster.model.cells import Sheet
from tutor.classroom.roster.model.columns import Role, find_header, guess_layout, sample_columns
from tutor.classroom.roster.model.file_formats import other_classes, read_sheets
from tutor.classroom.roster.model.import_plan import UNANSWERED, Difference, Duplicate, Update
from tutor.classroom.roster.model.rows import HEADER, JudgedRow, find_doubt, judge_rows
from tutor.classroom.roster.service import import_people
from tutor.text.messages import Message, RefusedError, joined, tr, trn
from tutor.ui.forms import Action, format_action, hidden, link, submit
from tutor.ui.html import Node, el
from tutor.ui.page import Upload
from tutor.ui.request import BadRequestError

_ROLE_NAMES: dict[Role, Message] = {
    Role.IGNORE: tr("Leave out"),
    Role.FULL_NAME: tr("Full name"),
    Role.GIVEN_NAME: tr("Given name"),
    Role.SURNAME: tr("Surname"),
    Role.EMAIL: classes.EMAIL,
    Role.ID: classes.ID,
    Role.LOGIN: tr("Username"),
    Role.CANVAS_ID: tr("Canvas ID"),
    Role.SECTION: tr("Section"),
    Role.STATUS: tr("Role or status"),
}
_HEADER_CHOICES = 12
_COLUMNS_SHOWN = 40
_NO_HEADER = tr("There is none")
_INCLUDE, _EXCLUDE = tr("Include"), tr("Exclude")
_MANY = 3  # questions, past which they can all be answered at once


class RosterPage(ClassPage):
    """The preview of a list. Nothing is kept: each post carries the file and the answers back."""

    UPLOAD = Upload(classes.MAX_BYTES * 3 // 2, classes.TOO_BIG)  # the file comes back in base 64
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
        guess = guess_layout(sheet, header)
        roles = (self.chosen(f"role{i}{self._suffix}", Role, r) for i, r in enumerate(guess.roles))
        order = self.is_ticked(f"order{self._suffix}", guess.surname_first)
        layout = replace(guess, roles=tuple(roles), surname_first=order)
        self._layout = layout if layout == guess else replace(layout, doubt=None)
        pairs = (answer.partition("=") for answer in self.typed("answers").split())
        self._answers = {key: value == "1" for key, _, value in pairs}

    def _preview(self) -> "_Preview":
        rows = judge_rows(self._sheet, self._layout)
        return _Preview(self, rows, self._answers, f"row-{self._number}")

    def do_preview(self) -> None:
        self._read()

    def do_yes(self, keys: str) -> None:
        self._read()
        self._answers.update(dict.fromkeys(keys.split(), True))

    def do_no(self, keys: str) -> None:
        self._read()
        self._answers.update(dict.fromkeys(keys.split(), False))

    def do_confirm(self, seal: str) -> str | None:
        self._read()
        preview, done = self._preview(), "known"
        if preview.unanswered:
            raise RefusedError(UNANSWERED)
        if not preview.people:
            raise RefusedError(tr("There are no students in the list."))
        if not preview.plan.changes_nothing:
            if seal != preview.seal:
                raise RefusedError(tr("The result has changed. Check it, and confirm again."))
            plan = import_people(self.room, preview.people, self._answers)
            done = "imported" if plan.new else "updated"
        return f"{self.class_url}/students?done={done}"

    def _mapping(self, sheets: list[Sheet]) -> Node:
        layout, samples = self._layout, sample_columns(self._sheet, self._layout.header)
        used = [index for index, role in enumerate(layout.roles) if role is not Role.IGNORE]
        spare = [index for index in layout.columns(Role.IGNORE) if samples[index]]
        columns, suffix, header = [], self._suffix, f"header-{self._number}"
        for index in sorted([*used, *spare][:_COLUMNS_SHOWN]):
            title = layout.titles[index] or tr("Column {n}", n=index + 1)
            role = self.select(title, f"role{index}{suffix}", _ROLE_NAMES, layout.roles[index])
            columns.append(el("", role, el("p.fine.samples", " · ".join(samples[index][:3]))))
        titles = {number: sheet.title for number, sheet in enumerate(sheets)}
        label = tr("Full names without a comma have the surname first")
        order = self.tick(label, f"order{suffix}", layout.surname_first)
        return el(
            ".box.stack",
            len(sheets) > 1 and self.select(tr("Sheet"), "sheet", titles, 0),
            el("h2", tr("What each column holds")),
            columns,
            self.select(tr("Header row"), header, self._header_rows, layout.header),
            order if Role.FULL_NAME in layout.roles else None,
            submit(tr("Update the preview"), self.do_preview, data_on_change=True),
        )

    def _result(self, sheets: list[Sheet]) -> list[Node | None]:
        try:
            preview = self._preview()
        except RefusedError as refusal:
            return [el("p.notice", refusal.message, role="alert")]
        others = None if self._number else other_classes(sheets[0], sheets[1:])
        doubts = others, find_doubt(self._sheet, self._layout, preview.rows)
        return [*(el("p.coach", doubt) for doubt in doubts if doubt), *preview.draw()]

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


class _Preview:
    """The lists and questions that the page shows, under the answers given so far."""

    def __init__(
        self, page: RosterPage, rows: list[JudgedRow], answers: import_plan.Answers, prefix: str
    ) -> None:
        self._page, self.rows = page, rows
        self._by_key = {f"{prefix}-{i}": one for i, one in enumerate(rows) if one.why != HEADER}
        self._taken = {
            key: answers.get(key, one.student) if one.person.name else False
            for key, one in self._by_key.items()
        }
        keys = [key for key, taken in self._taken.items() if taken]
        self.people = [self._by_key[key].person for key in keys]
        self.plan = plan = import_plan.plan_import(students_of(page.room), self.people, answers)
        # It names what the teacher is shown, so that a press confirms nothing else.
        self.seal = page.school.derive("import", repr(plan))[:16]
        self._new = {keys[place] for place in plan.new}
        self.unanswered = [key for key, taken in self._taken.items() if taken is None]
        self.unanswered += [each.key for each in plan.duplicates if each.same is None]
        everyone = [*plan.new.values(), *(u.after.person for u in plan.known)]
        self._names = Counter(map(name_in_class, [*everyone, *(s.person for s in plan.unlisted)]))

    def draw(self) -> list[Node | None]:
        plan, rows, at_once = self.plan, self._by_key.items(), self._all_at_once
        # Whatever is pressed, a row stays where it is, so that the next tap hits what it aims at.
        asked = [self._row_question(key, one) for key, one in rows if one.student is None]
        new = [
            self._newcomer(key, one.person)
            for key, one in rows
            if key in self._new or (one.student and not self._taken[key])
        ]
        left = [self._left_out(key, one) for key, one in rows if one.student is False]
        twins, unlisted = map(self._duplicate, plan.duplicates), map(self._unlisted, plan.unlisted)
        kept = (self._kept(u, each) for u in plan.known for each in u.differences)
        stay = tr("They stay in the class, with their work. To remove one, open their page.")
        return [
            _section("rows", tr("Are these students?"), asked, at_once("row")),
            _section("duplicates", tr("Are these already in the class?"), twins, at_once("same")),
            self._summary(),
            _section("changes", tr("Changes"), map(_changes, plan.known)),
            _section("kept", tr("Your corrections"), kept),
            _section("unlisted", tr("Not on this list"), unlisted, el("p.fine", stay)),
            _section("left", tr("Left out"), left),
            _section("new", tr("New students"), new),
        ]

    def _summary(self) -> Node:
        plan, new, waiting = self.plan, len(self.plan.new), len(self.unanswered)
        changed = sum(any(d.taken for d in update.differences) for update in plan.known)
        unlisted, left = len(plan.unlisted), sum(taken is False for taken in self._taken.values())
        counted = (
            (changed, trn("{n} student changes", "{n} students change", changed)),
            (unlisted, trn("{n} is not on this list", "{n} are not on this list", unlisted)),
            (left, trn("{n} row is left out", "{n} rows are left out", left)),
        )
        facts = [fact for count, fact in counted if count]
        label = trn("Add {n} student", "Add {n} students", new) if new else tr("Update the class")
        first = trn("Answer {n} question first.", "Answer {n} questions first.", waiting)
        confirm = partial(self._page.do_confirm, self.seal)
        return el(
            ".box.stack",
            el("h2", tr("{new} new; {known} already in the class", new=new, known=len(plan.known))),
            el("p.fine", joined(*facts, by=" · ")) if facts else None,
            el("p.coach", first) if waiting else None,
            submit(label, confirm, "primary", disabled=bool(waiting) or not self.people),
        )

    def _answer(self, keys: str, yes: bool) -> Action:
        return partial(self._page.do_yes if yes else self._page.do_no, keys)

    def _yes_or_no(self, key: str, given: bool | None, yes: Message, no: Message) -> Node:
        def button(label: Message, answer: bool) -> Node:
            do = self._answer(key, answer)
            return submit(label, do, aria_pressed=given is answer, data_key=format_action(do))

        return el(".switch", button(yes, True), button(no, False))

    def _toggle(self, label: Message, about: str, key: str, on: bool) -> Node:
        named = joined(label, about, by=": ")
        return submit(label, self._answer(key, not on), "quiet", aria_label=named, data_key=key)

    def _all_at_once(self, kind: str) -> Node | None:
        keys = [key for key in self.unanswered if key.startswith(kind)]
        yes = submit(tr("Yes to all the rest"), self._answer(" ".join(keys), True))
        no = submit(tr("No to all the rest"), self._answer(" ".join(keys), False))
        return el(".row", yes, no) if len(keys) > _MANY else None

    def _row_question(self, key: str, one: JudgedRow) -> Node:
        answers = self._yes_or_no(key, self._taken[key], tr("A student"), tr("Not a student"))
        return el("li.asking", _row(one), answers)

    def _duplicate(self, duplicate: Duplicate) -> Node:
        key, student, listed, same = duplicate
        ours = student.person
        return el(
            "li.asking",
            _who(listed.name, joined(tr("On the list"), _details(listed) or None, by=" · ")),
            _who(ours.shown, joined(tr("In the class"), _details(ours) or None, by=" · ")),
            self._yes_or_no(key, same, tr("The same student"), tr("Someone else")),
        )

    def _newcomer(self, key: str, person: Person) -> Node:
        taken, twice = bool(self._taken[key]), self._names[name_in_class(person)] > 1
        flag = taken and twice and el("span.flag", tr("Namesake"))
        toggle = self._toggle(_EXCLUDE if taken else _INCLUDE, person.name, key, taken)
        return el("li" if taken else "li.struck", _who(person.name, _details(person), flag), toggle)

    def _left_out(self, key: str, one: JudgedRow) -> Node:
        taken = bool(self._taken[key])
        toggle = self._toggle(_EXCLUDE if taken else _INCLUDE, one.text, key, taken)
        words = _row(one, taken and el("span.flag.right", tr("Included")))
        return el("li", words, toggle if one.person.name else None)

    def _unlisted(self, student: Student) -> Node:
        person, url = student.person, f"{self._page.class_url}/students/{student.id}"
        named = joined(tr("Their page"), person.shown, by=": ")
        page = link(tr("Their page"), url, "quiet", target="_blank", aria_label=named)
        return el("li", _who(person.shown, _details(person)), page)

    def _kept(self, update: Update, difference: Difference) -> Node | None:
        name, key, taken = update.before.person.shown, difference.key, difference.taken
        if not key:
            return None
        toggle = self._toggle(tr("Keep mine") if taken else tr("Use the list's"), name, key, taken)
        return el("li", _who(name, _in_words(difference)), toggle)


def _details(person: Person) -> str:
    return " · ".join(filter(None, (person.id or person.canvas_id, person.email or person.login)))


def _section(name: str, title: Message, items: Iterable[object], *notes: object) -> Node | None:
    listing = el("ul.checklist", *items)
    return el(".box.stack", el("h2", title), *notes, listing, id=name) if listing.children else None


def _who(name: object, note: object, flag: object = None) -> Node:
    return el("span", el("b", name), flag, el("small", note))


def _row(one: JudgedRow, flag: object = None) -> Node:
    return _who(one.text[:80], tr("Line {n}: {text}", n=one.row.line, text=one.why), flag)


def _changes(update: Update) -> Node | None:
    notes = [el("small", _in_words(each)) for each in update.differences if not each.key]
    return el("li", el("span", el("b", update.before.person.shown), notes)) if notes else None


def _in_words(difference: Difference) -> Message:
    field, ours, listed, taken, _ = difference
    if taken:
        note = tr("{field}: from {ours} to {listed}") if ours else tr("{field}: {listed} is added")
    else:
        note = tr("{field}: {ours} stays; the list has {listed}")
    name = classes.NAME if field == "name" else _ROLE_NAMES[Role(field)]
    return note.given(field=name, ours=ours or "—", listed=listed)
