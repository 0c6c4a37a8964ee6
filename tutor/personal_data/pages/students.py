"""The classroom's pages that bring, hand over or erase all that a student has done."""

import json

from tutor.classroom.assignments.pages.teacher_view import work_rows
from tutor.classroom.classes import pages as class_page
from tutor.classroom.classes.pages import CLASS_ROUTE, STUDENT_ROUTE, JoinPage, StudentPage
from tutor.personal_data.service.erasing import delete_class, erase_student
from tutor.personal_data.service.export import export_student
from tutor.personal_data.service.merging import has_work, join_with_work
from tutor.text.messages import say, tr
from tutor.ui.html import Node
from tutor.ui.page import Download, Routes


class JoinWithWorkPage(JoinPage):
    def guest_has_work(self) -> bool:
        return has_work(self.school.learner(self.request.guest_id))

    def join_with_work(self, code: str, own_device: bool) -> str | None:
        return join_with_work(self.school, code, own_device, self.request.guest_id)


class DeletableClassPage(class_page.ClassSettingsPage):
    def do_delete(self) -> str:
        delete_class(self.room)
        return "/teacher?done=deleted"


class ErasableStudentPage(StudentPage):
    def work_rows(self) -> list[Node]:
        return work_rows(self)

    def do_erase(self) -> str:
        erase_student(self.room, self.pupil)
        return f"{self.class_url}/students?done=erased"


class StudentDataPage(class_page.ClassPage):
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
