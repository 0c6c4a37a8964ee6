"""Bringing a guest's work to a student, and exporting and erasing one, on both databases."""

import json

from tests.support.classroom import stored_text
from tutor.classroom.assignments.model.marks import mark_of
from tutor.classroom.classes.service import join, slip_code
from tutor.engine import Rules
from tutor.personal_data.service.erasing import delete_class, erase_student
from tutor.personal_data.service.export import export_student
from tutor.personal_data.service.merging import join_with_work
from tutor.personal_data.service.progress_codes import issue_code

FLOR = Rules(flor=True)


def test_a_guests_work_is_kept_only_if_it_is_claimed(group):
    school, (ana, beto, cora) = group.school, group.students
    for guest in ("one", "two"):
        school.learner(guest).set_house_rules(FLOR)
    issue_code(school, "two", "request")
    for student, guest in ((ana, None), (beto, "one"), (cora, "two")):
        code = slip_code(group.room, student)
        assert join_with_work(school, code, False, guest) if guest else join(school, code, False)
    has_it = [school.learner(k).house_rules() == FLOR for k in (ana.id, beto.id, cora.id)]
    assert has_it == [False, True, True]
    # A guest with a code of their own may be on another device still.
    assert [school.learner(k).house_rules() == FLOR for k in ("one", "two")] == [False, True]


def test_a_student_is_exported_whole_and_erased_whole(group):
    quiz, (ana, beto, _) = group.assign(), group.students
    join(group.school, slip_code(group.room, ana), True)
    for student in (ana, beto):
        group.sit(student, quiz, "+-")
    data = json.loads(json.dumps(export_student(group.room, ana), default=str))
    assert data["student"]["name"] == "Ana"
    assert [e["data"]["correct"] for e in data["events"] if e["kind"] == "answer"] == [True, False]
    assert beto.id not in str(data) and ana.salt not in str(data)
    erase_student(group.room, ana)
    assert ana.id not in stored_text(group.school) and "Ana" not in stored_text(group.school)
    assert mark_of(group.work(beto, quiz)).fraction == 0.25
    delete_class(group.room)
    assert beto.id not in stored_text(group.school) and quiz.id not in stored_text(group.school)
