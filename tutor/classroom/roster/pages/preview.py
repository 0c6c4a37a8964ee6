"""What importing a list would do to a class, with the questions that the teacher must answer."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from tutor.classroom.accounts.model.person import Person
from tutor.classroom.classes.model.students import EMAIL, ID, NAME, Student, name_in_class
from tutor.classroom.roster.model.columns import Role
from tutor.classroom.roster.model.import_plan import (
    Answers,
    Difference,
    Duplicate,
    Update,
    plan_import,
)
from tutor.classroom.roster.model.rows import HEADER, JudgedRow
from tutor.text.messages import Message, joined, tr, trn
from tutor.ui.forms import Action, format_action, link, submit
from tutor.ui.html import Node, el

ROLE_NAMES: dict[Role, Message] = {
    Role.IGNORE: tr("Leave out"),
    Role.FULL_NAME: tr("Full name"),
    Role.GIVEN_NAME: tr("Given name"),
    Role.SURNAME: tr("Surname"),
    Role.EMAIL: EMAIL,
    Role.ID: ID,
    Role.LOGIN: tr("Username"),
    Role.CANVAS_ID: tr("Canvas ID"),
    Role.SECTION: tr("Section"),
    Role.STATUS: tr("Role or status"),
}
_INCLUDE, _EXCLUDE = tr("Include"), tr("Exclude")
_MANY = 3  # questions, past which they can all be answered at once


Answering = Callable[[str, bool], Action]  # the action that says yes or no to these keys


def _details(person: Person) -> str:
    return " · ".join(filter(None, (person.id or person.canvas_id, person.email or person.login)))


def _answer(answering: Answering, label: Message, key: str, yes: bool, given: bool | None) -> Node:
    do = answering(key, yes)
    return submit(label, do, aria_pressed=given is yes, data_key=format_action(do))


def _switch(answering: Answering, label: Message, about: str, key: str, on: bool) -> Node:
    do, named = answering(key, not on), joined(label, about, by=": ")
    return submit(label, do, "quiet", aria_label=named, data_key=key)


def _section(name: str, title: Message, items: list[Node], *notes: object) -> Node | None:
    listing = el("ul.checklist", items)
    return el(".box.stack", el("h2", title), *notes, listing, id=name) if items else None


class Preview:
    """The lists and questions that the preview shows, under the answers given so far."""

    def __init__(
        self,
        rows: list[JudgedRow],
        students: Sequence[Student],
        answers: Answers,
        prefix: str,  # of the keys of this sheet's rows
        answering: Answering,
    ) -> None:
        self._answering = answering
        self._by_key = {
            f"{prefix}-{index}": one for index, one in enumerate(rows) if one.why != HEADER
        }
        self._taken = {
            key: answers.get(key, one.student) if one.person.name else False
            for key, one in self._by_key.items()
        }
        keys = [key for key, taken in self._taken.items() if taken]
        self.people = [self._by_key[key].person for key in keys]
        self.plan = plan = plan_import(students, self.people, answers)
        self._new = {keys[place] for place in plan.new}
        self.unanswered = [
            *(key for key, taken in self._taken.items() if taken is None),
            *(duplicate.key for duplicate in plan.duplicates if duplicate.same is None),
        ]
        everyone = [*plan.new.values(), *(u.after.person for u in plan.known)]
        self._names = Counter(map(name_in_class, [*everyone, *(s.person for s in plan.unlisted)]))

    def draw(self, confirm: Action, students_url: str) -> list[Node | None]:
        plan, rows = self.plan, self._by_key.items()
        # Whatever is pressed, a row stays where it is, so that the next tap hits what it aims at.
        asked = [self._row_question(key, one) for key, one in rows if one.student is None]
        new = [
            self._newcomer(key, one.person)
            for key, one in rows
            if key in self._new or (one.student and not self._taken[key])
        ]
        left = [self._left_out(key, one) for key, one in rows if one.student is False]
        unlisted = [_unlisted(s, f"{students_url}/{s.id}") for s in plan.unlisted]
        stay = tr("They stay in the class, with their work. To remove one, open their page.")
        return [
            _section("rows", tr("Are these students?"), asked, self._all_at_once("row")),
            _section(
                "duplicates",
                tr("Are these already in the class?"),
                [_duplicate(self._answering, each) for each in plan.duplicates],
                self._all_at_once("same"),
            ),
            self._summary(confirm),
            _section("changes", tr("Changes"), [*filter(None, map(_changes, plan.known))]),
            _section(
                "kept",
                tr("Your corrections"),
                [li for u in plan.known for li in _kept(self._answering, u)],
            ),
            _section("unlisted", tr("Not on this list"), unlisted, el("p.fine", stay)),
            _section("left", tr("Left out"), left),
            _section("new", tr("New students"), new),
        ]

    def _summary(self, confirm: Action) -> Node:
        plan, new, waiting = self.plan, len(self.plan.new), len(self.unanswered)
        label = trn("Add {n} student", "Add {n} students", new) if new else tr("Update the class")
        first = trn("Answer {n} question first.", "Answer {n} questions first.", waiting)
        return el(
            ".box.stack",
            el("h2", tr("{new} new; {known} already in the class", new=new, known=len(plan.known))),
            el("p.fine", joined(*facts, by=" · ")) if (facts := self._facts()) else None,
            el("p.coach", first) if waiting else None,
            submit(label, confirm, "primary", disabled=bool(waiting) or not self.people),
        )

    def _facts(self) -> list[Message]:
        changed = sum(any(d.taken for d in update.differences) for update in self.plan.known)
        unlisted = len(self.plan.unlisted)
        left = sum(taken is False for taken in self._taken.values())
        facts = (
            (changed, trn("{n} student changes", "{n} students change", changed)),
            (unlisted, trn("{n} is not on this list", "{n} are not on this list", unlisted)),
            (left, trn("{n} row is left out", "{n} rows are left out", left)),
        )
        return [fact for count, fact in facts if count]

    def _all_at_once(self, kind: str) -> Node | None:
        keys = [key for key in self.unanswered if key.startswith(kind)]
        if len(keys) <= _MANY:
            return None
        rest = " ".join(keys)
        yes, no = tr("Yes to all the rest"), tr("No to all the rest")
        return el(
            ".row",
            submit(yes, self._answering(rest, True)),
            submit(no, self._answering(rest, False)),
        )

    def _row_question(self, key: str, one: JudgedRow) -> Node:
        taken = self._taken[key]
        yes, no = tr("A student"), tr("Not a student")
        answers = el(
            ".switch",
            _answer(self._answering, yes, key, True, taken),
            _answer(self._answering, no, key, False, taken),
        )
        return el("li.asking", _row(one), answers)

    def _newcomer(self, key: str, person: Person) -> Node:
        taken, twice = bool(self._taken[key]), self._names[name_in_class(person)] > 1
        flag = taken and twice and el("span.flag", tr("Namesake"))
        switch = _switch(self._answering, _EXCLUDE if taken else _INCLUDE, person.name, key, taken)
        return el("li" if taken else "li.struck", _who(person.name, _details(person), flag), switch)

    def _left_out(self, key: str, one: JudgedRow) -> Node:
        taken = bool(self._taken[key])
        switch = _switch(self._answering, _EXCLUDE if taken else _INCLUDE, one.text, key, taken)
        words = _row(one, taken and el("span.flag.right", tr("Included")))
        return el("li", words, switch if one.person.name else None)


def _who(name: object, note: object, flag: object = None) -> Node:
    return el("span", el("b", name), flag, el("small", note))


def _row(one: JudgedRow, flag: object = None) -> Node:
    return _who(one.text[:80], tr("Line {n}: {text}", n=one.row.line, text=one.why), flag)


def _duplicate(answering: Answering, duplicate: Duplicate) -> Node:
    key, student, listed, same = duplicate
    ours = student.person
    return el(
        "li.asking",
        _who(listed.name, joined(tr("On the list"), _details(listed) or None, by=" · ")),
        _who(ours.shown, joined(tr("In the class"), _details(ours) or None, by=" · ")),
        el(
            ".switch",
            _answer(answering, tr("The same student"), key, True, same),
            _answer(answering, tr("Someone else"), key, False, same),
        ),
    )


def _unlisted(student: Student, url: str) -> Node:
    person = student.person
    page = link(
        tr("Their page"),
        url,
        "quiet",
        target="_blank",
        aria_label=joined(tr("Their page"), person.shown, by=": "),
    )
    return el("li", _who(person.shown, _details(person)), page)


def _changes(update: Update) -> Node | None:
    notes = [el("small", _in_words(each)) for each in update.differences if not each.key]
    return el("li", el("span", el("b", update.before.person.shown), notes)) if notes else None


def _kept(answering: Answering, update: Update) -> Iterator[Node]:
    name = update.before.person.shown
    for each in update.differences:
        if each.key:
            label = tr("Keep mine") if each.taken else tr("Use the list's")
            yield el(
                "li",
                _who(name, _in_words(each)),
                _switch(answering, label, name, each.key, each.taken),
            )


def _in_words(difference: Difference) -> Message:
    field, ours, listed, taken, _ = difference
    if taken:
        note = tr("{field}: from {ours} to {listed}") if ours else tr("{field}: {listed} is added")
    else:
        note = tr("{field}: {ours} stays; the list has {listed}")
    name = NAME if field == "name" else ROLE_NAMES[Role(field)]
    return note.given(field=name, ours=ours or "—", listed=listed)
