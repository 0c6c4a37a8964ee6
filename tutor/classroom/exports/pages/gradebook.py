"""A class's gradebook page, and its marks as files to download."""

from tutor.classroom.assignments.model.marks import Mark
from tutor.classroom.assignments.pages.assignment_page import WorkPage
from tutor.classroom.assignments.pages.charts_and_mistakes import (
    accuracy_chart,
    error_list,
    skill_chart,
)
from tutor.classroom.assignments.pages.labels import ANSWERS_FILE, mark_tags, mark_words
from tutor.classroom.assignments.service.assignments import assignment_ids
from tutor.classroom.assignments.service.gradebook import Gradebook, read_gradebook
from tutor.classroom.classes.pages import ClassPage
from tutor.classroom.exports import model
from tutor.store.errors import NotFoundError
from tutor.text.messages import say, tr
from tutor.ui.forms import link
from tutor.ui.html import Markup, Node, el, to_html
from tutor.ui.page import Download

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
FILES = {  # by the name in their URL
    "marks.xlsx": tr("Excel (xlsx)"),
    "marks.csv": tr("CSV by assignment"),
    "skills.csv": tr("CSV by skill"),
    "hints.csv": tr("CSV of hints taken"),
    "moodle.csv": tr("For Moodle"),
    "canvas.csv": tr("For Canvas"),
}
_WRITERS = {"hints": model.hints_csv, "moodle": model.moodle_csv, "canvas": model.canvas_csv}
_IN_FILES = tr(
    "Work in progress has no mark in these files. Moodle's is out of 100, like a new grade item "
    "there; Canvas's is in percent, so it fits any number of points."
)
_IN_ANSWERS = tr(
    "A row for each answer to an assigned question. Practice hands and what students study by "
    "themselves are not in it."
)


class GradebookPage(WorkPage):
    """The grid of marks, by assignment or by skill, with its charts and downloads."""

    def _grid(self, book: Gradebook, by_skill: bool) -> Node:
        sheet = book.by_skill() if by_skill else book.by_assignment()
        urls = [self.assignment_url(each.id) for each in book.assignments]
        drawn: dict[Mark, str] = {}  # a large class has thousands of cells, and few kinds of them

        def cell(mark: Mark, column: int, student: str) -> str:
            if mark not in drawn:
                words = el("span", mark_words(mark, sheet.scale), mark_tags(mark))
                drawn[mark] = to_html(words, self.lang)
            if by_skill:
                return f"<td>{drawn[mark]}</td>"
            return f'<td><a href="{urls[column]}/students/{student}">{drawn[mark]}</a></td>'

        titles = [
            el("th", title if by_skill else el("a", title, href=urls[index]), scope="col")
            for index, (title, _) in enumerate(sheet.columns)
        ]
        rows = []
        for row, student in enumerate(book.students):
            name = student.person.listed, el("small", student.detail)
            cells = (cell(c.marks[row], i, student.id) for i, c in enumerate(sheet.columns))
            rows.append(el("tr", el("th", *name, scope="row"), Markup("".join(cells))))
        head = el("thead", el("tr", el("th", tr("Student"), scope="col"), titles))
        grid = el("table.listing.marks", head, el("tbody", rows))
        return el(".scroll.box", grid, tabindex=0, role="group", aria_label=tr("Marks"))

    def draw(self) -> Node:
        by_skill, here = self.request.query.get("by", "") == "skill", self.request.path
        shown, older = (assignment_ids(self.room), None) if by_skill else self.latest_assignments()
        book = read_gradebook(self.room, shown)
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
        warnings = model.import_warnings([student.person for student in book.students])
        workshop = link(tr("How to read it with pandas"), "/workshops/answers", "quiet")
        downloads = el(
            ".box.stack",
            el("h2", tr("Download the marks")),
            el(".row", files),
            [el("p.fine", note) for note in (_IN_FILES, *warnings)],
        )
        answers = el(
            ".box.stack",
            el("h2", tr("Download the answers")),
            el(".row", link(ANSWERS_FILE, f"{self.class_url}/answers.csv"), workshop),
            el("p.fine", _IN_ANSWERS),
        )
        charts = [el(".box.stack", skill_chart(book))]
        if any(assignment.content.deals for assignment in book.assignments):
            play = self.class_play(book)
            charts = [el(".aside", charts, el(".box.stack", error_list(play)))]
            charts.append(el(".box.stack", accuracy_chart(book, play, everyone=True)))
        switch, grid = el(".row.views.apart", views), self._grid(book, by_skill)
        boxes = el(".aside", downloads, answers)
        return self.tab_page("/marks", boxes, switch, older, grid, el(".columns", charts))


class MarksFile(ClassPage):
    def get(self) -> Download:
        asked = self.request.params["file"]
        if asked not in FILES:
            raise NotFoundError
        book, (stem, _, suffix) = read_gradebook(self.room), asked.partition(".")
        own = {"marks": tr("marks"), "skills": tr("skills"), "hints": tr("hints")}
        name = f"{self.room.name} {say(own.get(stem, stem), self.lang)}.{suffix}"
        sheet = book.by_skill() if stem == "skills" else book.by_assignment()
        if suffix == "xlsx":
            return Download(name, _XLSX, model.marks_xlsx(sheet, book.by_skill(), self.lang))
        write = _WRITERS.get(stem, model.marks_csv)
        return Download(name, "text/csv; charset=utf-8", write(sheet, self.lang))
