"""A class's gradebook, and everything that can be taken away from it."""

from tutor.classroom.assignments.model.marks import Mark
from tutor.classroom.assignments.pages.assignment_page import (
    WORK_ROUTE,
    AssignmentPage,
    assignment_url,
)
from tutor.classroom.assignments.pages.hand_accuracy import accuracy_chart, class_play, lapse_list
from tutor.classroom.assignments.pages.labels import mark_tags, mark_words
from tutor.classroom.assignments.pages.latest import latest_assignments
from tutor.classroom.assignments.pages.live_grid import skill_chart
from tutor.classroom.assignments.service.class_work import assignment_ids
from tutor.classroom.assignments.service.gradebook import Gradebook, read_gradebook, skill_shares
from tutor.classroom.classes.pages.class_page import CLASS_ROUTE, ClassPage
from tutor.classroom.classes.pages.students import student_detail
from tutor.classroom.exports.model.lms_gradebooks import canvas_csv, import_warnings, moodle_csv
from tutor.classroom.exports.model.spreadsheets import hints_csv, marks_csv, marks_xlsx
from tutor.classroom.exports.pages.moodle_quiz import moodle_xml
from tutor.classroom.exports.pages.worksheet import worksheet
from tutor.learners.errors import NotFoundError
from tutor.questions.model.question import Question
from tutor.questions.model.quiz import fill_slots
from tutor.text.messages import say, tr
from tutor.ui.forms import link
from tutor.ui.html import Markup, Node, el, to_html
from tutor.ui.page import Download, Routes

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_VERSIONS = "ABCDEF"
FILES = {
    "marks.xlsx": tr("Excel (xlsx)"),
    "marks.csv": tr("CSV by assignment"),
    "skills.csv": tr("CSV by skill"),
    "hints.csv": tr("CSV of hints taken"),
    "moodle.csv": tr("For Moodle"),
    "canvas.csv": tr("For Canvas"),
}
_WRITERS = {"hints": hints_csv, "moodle": moodle_csv, "canvas": canvas_csv}
_IN_FILES = tr(
    "Work in progress has no mark in these files. Moodle's is out of 100, like a new grade item "
    "there; Canvas's is in percent, so it fits any number of points."
)


class Marks(ClassPage):
    def _table(self, book: Gradebook, by_skill: bool) -> Node:
        table = book.by_skill() if by_skill else book.by_assignment()
        urls = [assignment_url(self, assignment.id) for assignment in book.assignments]
        drawn: dict[Mark, str] = {}  # a large class has thousands of cells, and few kinds of them

        def cell(mark: Mark, column: int, student: str) -> str:
            if mark not in drawn:
                words = el("span", mark_words(mark, table.scale), mark_tags(mark))
                drawn[mark] = to_html(words, self.lang)
            if by_skill:
                return f"<td>{drawn[mark]}</td>"
            return f'<td><a href="{urls[column]}/students/{student}">{drawn[mark]}</a></td>'

        titles = [
            el("th", title if by_skill else el("a", title, href=urls[index]), scope="col")
            for index, (title, _) in enumerate(table.columns)
        ]
        rows = [
            el(
                "tr",
                el("th", student.person.listed, el("small", student_detail(student)), scope="row"),
                Markup(
                    "".join(cell(c.marks[row], i, student.id) for i, c in enumerate(table.columns))
                ),
            )
            for row, student in enumerate(book.students)
        ]
        head = el("thead", el("tr", el("th", tr("Student"), scope="col"), titles))
        grid = el("table.listing.marks", head, el("tbody", rows))
        return el(".scroll.box", grid, tabindex=0, role="group", aria_label=tr("Marks"))

    def draw(self) -> Node:
        by_skill, here = self.request.query.get("by", "") == "skill", self.request.path
        shown, older = (assignment_ids(self.room), None) if by_skill else latest_assignments(self)
        book = read_gradebook(self.room, id=shown)
        if not book.students or not book.assignments:
            text = tr("Marks will be here once the class has students and some work.")
            return self.tab_page("/marks", el("p.coach", text))
        views = [
            link(tr("By assignment"), here, aria_current=None if by_skill else "page"),
            link(tr("By skill"), f"{here}?by=skill", aria_current="page" if by_skill else None),
        ]
        files = [
            link(label, f"{here}/{name}", "primary" * name.endswith("xlsx"))
            for name, label in FILES.items()
        ]
        warnings = import_warnings([student.person for student in book.students])
        downloads = el(
            ".box.stack",
            el("h2", tr("Download the marks")),
            el(".row", files),
            [el("p.fine", note) for note in (_IN_FILES, *warnings)],
        )
        charts = [el(".box.stack", skill_chart(skill_shares(book)))]
        if any(assignment.content.deals for assignment in book.assignments):
            play = class_play(self, book)
            charts = [el(".aside", charts, el(".box.stack", lapse_list(play)))]
            charts.append(el(".box.stack", accuracy_chart(book, play, everyone=True)))
        return self.tab_page(
            "/marks",
            downloads,
            el(".row.views.apart", views),
            older,
            self._table(book, by_skill),
            el(".columns", charts),
        )


class MarksFile(ClassPage):
    def get(self) -> Download:
        asked = self.request.params["file"]
        if asked not in FILES:
            raise NotFoundError
        book, (stem, _, suffix) = read_gradebook(self.room), asked.partition(".")
        own = {"marks": tr("marks"), "skills": tr("skills"), "hints": tr("hints")}
        name = f"{self.room.name} {say(own.get(stem, stem), self.lang)}.{suffix}"
        if suffix == "xlsx":
            return Download(
                name, _XLSX, marks_xlsx(book.by_assignment(), book.by_skill(), self.lang)
            )
        table = book.by_skill() if stem == "skills" else book.by_assignment()
        write = _WRITERS.get(stem, marks_csv)
        return Download(name, "text/csv; charset=utf-8", write(table, self.lang))


def _questions(page: AssignmentPage, version: str) -> dict[int, Question]:
    """Those that are not void. Each keeps its cards and number, so a later key fits the sheets."""
    plan, voided = page.assignment.content, page.assignment.voided
    if version not in list(_VERSIONS):
        raise NotFoundError
    seed = page.school.derive("worksheet", f"{page.assignment.id}/{version}")
    drawn = enumerate(fill_slots(plan.slots, seed, plan.rules))
    if kept := {item + 1: question for item, question in drawn if item not in voided}:
        return kept
    raise NotFoundError


class Worksheet(AssignmentPage):
    def draw(self) -> Node:
        version, title = self.request.query.get("version", "A"), self.assignment.title
        sheet = worksheet(title, _questions(self, version), version)
        self.title = title
        versions = [
            link(v, f"?version={v}", aria_current="page" if v == version else None)
            for v in _VERSIONS
        ]
        toolbar = el(
            ".stack.toolbar",
            el("p.crumbs", el("a", title, href=self.url)),
            el("p.quiet", tr("Each version has other cards. The key is on its own page.")),
            el(".row.views", versions),
            el("button.button.primary", tr("Print"), type="button", data_print=True),
        )
        return el("main.wide", el(".school", toolbar), sheet)


class MoodleQuiz(AssignmentPage):
    def get(self) -> Download:
        title = say(self.assignment.title, self.lang)
        content = moodle_xml(title, _questions(self, _VERSIONS[0]), self.lang)
        return Download(f"{title}.xml", "application/xml", content)


ROUTES: Routes = {
    CLASS_ROUTE + "/marks": Marks,
    CLASS_ROUTE + r"/marks/(?P<file>[a-z.]+)": MarksFile,
    WORK_ROUTE + "/worksheet": Worksheet,
    WORK_ROUTE + r"/quiz\.xml": MoodleQuiz,
}
