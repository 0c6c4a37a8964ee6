"""A class's students, their slips, and one student's page."""

from tutor.classroom.accounts.pages import SAVED
from tutor.classroom.accounts.service import grouped
from tutor.classroom.classes import service as students
from tutor.classroom.classes.model import EMAIL, ID, MAX_BYTES, NAME, TOO_BIG, Student
from tutor.classroom.classes.pages.class_page import ClassPage, headcount, task
from tutor.classroom.classes.service import SHORT, slip_code
from tutor.text.messages import joined, tr
from tutor.ui.forms import hidden, labelled, link, request_field, submit, sure
from tutor.ui.html import Node, el
from tutor.ui.pieces import qr_picture

NAME_ORDER = tr("As “Surname, Name” or “Name Surname”.")
_UNREACHABLE = tr(
    "Only this computer can reach the server, so phones cannot join. To serve the room, start it "
    "with: truco-tutor serve --host 0.0.0.0"
)


def student_detail(student: Student) -> str:
    """The id or email that tells the teacher who a namesake is. Classmates never see it."""
    person = student.person
    return person.id or person.email or person.login or person.canvas_id


def roster_form(page: ClassPage) -> Node:
    """The form that sends a class list to be previewed."""
    upload = el(
        "input.input",
        type="file",
        name="file",
        accept=".csv,.tsv,.txt,.xlsx,.xls,.ods,.htm,.html",
        data_most=str(MAX_BYTES),
        data_too_big=TOO_BIG,
    )
    sources = tr("CSV, xlsx, xls or ods, as Moodle, Canvas, Classroom or a spreadsheet saves it.")
    names = el("textarea.input", page.typed("names"), name="names", rows=4)
    return page.form(
        "box.stack",
        el("h2", tr("Add a class list")),
        labelled(tr("Choose a file"), upload, sources),
        labelled(tr("Or paste the names, one to a line"), names),
        el("button.button.primary", tr("Preview"), name="do", value="preview"),
        action=f"{page.class_url}/roster",
        enctype="multipart/form-data",
    )


class StudentsPage(ClassPage):
    NOTICES = {  # noqa: RUF012
        "imported": tr("The list is in. Next, print the slips and hand them out."),
        "updated": tr("The students' details are updated. Their slips still work."),
        "known": tr("Everyone on that list was already in the class."),
        "erased": tr("The student and their work have been erased."),
    }

    def do_add(self) -> str:
        key = students.add_latecomer(self.room, self.typed("request"), self.typed("name"))
        return f"{self.class_url}/students/{key}?done=added"

    def _row(self, student: Student) -> Node:
        flag = student.joined and el("span.flag.right", tr("Joined"))
        href = f"{self.class_url}/students/{student.id}"
        return task(student.person.listed, student_detail(student), href, flag, style="short")

    def _joining(self) -> Node:
        url = self.host.public_url()
        where = [qr_picture(f"{url}/join"), el("p.address", f"{url}/join")] if url else None
        return el(
            ".box.stack",
            el("h2", tr("Getting in")),
            el("p", tr("Each slip has a student's own code, and a QR that types it for them.")),
            link(tr("Print the slips"), f"{self.class_url}/slips", "primary"),
            where or el("p.coach", _UNREACHABLE),
        )

    def draw(self) -> Node:
        everyone = students.students_of(self.room)
        latecomer = self.form(
            "box.stack",
            el("h2", tr("Add one student")),
            request_field(),
            self.field(NAME, "name", note=NAME_ORDER, required=True),
            submit(tr("Add"), self.do_add),
        )
        if not everyone:
            return self.tab_page("/students", el(".columns", roster_form(self), latecomer))
        present = tr("{n} joined", n=sum(student.joined for student in everyone))
        listing = el(
            ".tasks.register",
            el("p.eyebrow", joined(headcount(len(everyone)), present, by=" · ")),
            [*map(self._row, everyone)],
            id="students",
            data_live=True,
        )
        side = el(".aside", self._joining(), latecomer, roster_form(self))
        return self.tab_page("/students", el(".columns.wrapped", side, listing))


class SlipsPage(ClassPage):
    """The slips to print: a whole class's, or one student's."""

    def _slip(self, student: Student, url: str) -> Node:
        code = slip_code(self.room, student)
        words = el(
            "",
            el("b", student.person.shown),
            el("small", joined(self.room.name, student_detail(student) or None, by=" · ")),
            el("p.secret", grouped(code[:SHORT])),
            el("small", f"{url}/join"),
        )
        # After a #, the code reaches no log.
        picture = qr_picture(f"{url}/join#{code}")
        return el(".slip", words, picture, el("small", tr("Long code: {code}", code=grouped(code))))

    def draw(self) -> Node:
        url, one = self.host.public_url(), "student" in self.request.params
        everyone = [self.pupil] if one else students.students_of(self.room)
        advice = tr(
            "Cut them apart: whoever has a code can work as that student. If the server's address "
            "changes, the codes still work at the new one."
        )
        return self.inner_page(
            (self.room.name, f"{self.class_url}/students"),
            tr("Slips"),
            el(
                ".stack.toolbar",
                el("p.quiet", advice),
                None if url else el("p.coach", _UNREACHABLE),
                el("button.button.primary", tr("Print"), type="button", data_print=True),
            ),
            el(".slips", [self._slip(student, url or self.host.own_url()) for student in everyone]),
        )


class StudentPage(ClassPage):
    """A student's code and details. `personal_data` completes it with their work and erasing."""

    NOTICES = {  # noqa: RUF012
        **SAVED,
        "added": tr("Added. This is their code."),
        "reset": tr("This is the new code. The old one no longer works."),
    }

    def _fields(self) -> dict[str, str]:
        person = self.pupil.person
        return {"name": person.surname_first, "email": person.email, "id": person.id}

    def do_save(self) -> str:
        # A field left as it was drawn is no correction, though a list has changed it since.
        values = self._fields()
        for name, now in values.items():
            if self.typed(name) != self.typed(f"was-{name}", now):
                values[name] = self.typed(name)
        students.edit_student(self.room, self.pupil, *values.values())
        return f"{self.request.path}?done=saved"

    def do_reset(self) -> str:
        students.reset_code(self.room, self.pupil)
        return f"{self.request.path}?done=reset"

    def do_erase(self) -> str:
        raise NotImplementedError

    def work_rows(self) -> list[Node]:
        raise NotImplementedError

    def draw(self) -> Node:
        person, here, work = self.pupil.person, self.request.path, self.work_rows()
        reset = tr("The old code stops working, and they are signed out. Their work stays.")
        gone = tr("Their work and marks go too, for good.")
        code = self.form(
            "box.stack",
            el("h2", tr("Code")),
            el("p.secret", grouped(slip_code(self.room, self.pupil)[:SHORT])),
            link(tr("Print their slip"), f"{here}/slip"),
            sure(tr("Make a new code"), reset, self.do_reset),
        )
        details = self.form(
            "box.stack",
            [hidden(f"was-{name}", value) for name, value in self._fields().items()],
            self.field(NAME, "name", person.surname_first, NAME_ORDER, required=True),
            self.field(EMAIL, "email", person.email),
            self.field(ID, "id", person.id),
            submit(tr("Save"), self.do_save, "primary"),
            link(tr("Download all their data"), f"{here}/data.json"),
            sure(tr("Erase this student"), gone, self.do_erase),
        )
        return self.inner_page(
            (self.room.name, f"{self.class_url}/students"),
            person.shown,
            el(".columns", code, details),
            [el("h2", tr("Work")), el(".tasks", work)] if work else None,
        )
