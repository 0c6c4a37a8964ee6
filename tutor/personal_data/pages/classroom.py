"""The classroom's pages that bring, hand over or erase all that someone has done."""

import json

from tutor.classroom.assignments.pages.student_work import work_rows
from tutor.classroom.classes.pages.class_page import CLASS_ROUTE, STUDENT_ROUTE, ClassPage
from tutor.classroom.classes.pages.classes import ClassSettingsPage
from tutor.classroom.classes.pages.join import JoinPage
from tutor.classroom.classes.pages.students import StudentPage
from tutor.personal_data.service.erasing import delete_class, erase_student
from tutor.personal_data.service.export import export_student
from tutor.personal_data.service.merging import has_work, join_with_work
from tutor.text.messages import say, tr
from tutor.ui.html import Node
from tutor.ui.page import Download, Routes


class JoinWithWorkPage(JoinPage):
    """Joining a class, with the offer to bring what was done as a guest."""

    def guest_has_work(self) -> bool:
        return has_work(self.school.learner(self.request.guest_id))

    def join_with_work(self, code: str, own_device: bool) -> str | None:
        return join_with_work(self.school, code, own_device, self.request.guest_id)


class DeletableClassPage(ClassSettingsPage):
    """A class's settings, with deleting it."""

    def do_delete(self) -> str:
        delete_class(self.room)
        return "/teacher?done=deleted"


class ErasableStudentPage(StudentPage):
    """A student's page, with their work and erasing them."""

    def work_rows(self) -> list[Node]:
        return work_rows(self)

    def do_erase(self) -> str:
        erase_student(self.room, self.pupil)
        return f"{self.class_url}/students?done=erased"


class StudentDataPage(ClassPage):
    """All that is stored about a student, as a JSON file."""

    def get(self) -> Download:
        data = export_student(self.room, self.pupil)
        text = json.dumps(data, ensure_ascii=False, indent=1, default=lambda at: at.isoformat())
        name = say(tr("Data of {name}", name=self.pupil.person.shown), self.lang)
        return Download(f"{name}.json", "application/json", text.encode())


ROUTES: Routes = {
    r"/join/?": JoinWithWorkPage,
    CLASS_ROUTE + "/settings": DeletableClassPage,
    CLASS_ROUTE + STUDENT_ROUTE: ErasableStudentPage,
    CLASS_ROUTE + STUDENT_ROUTE + r"/data\.json": StudentDataPage,
}
