"""Teachers' accounts, and students and their codes, on both databases."""

import json

import pytest

from tests.support.classroom import PASSWORD, Class
from tutor.classroom.accounts.model.person import Person
from tutor.classroom.accounts.service import invitations, passwords
from tutor.classroom.accounts.service.sign_ins import find_account, sign_in_teacher, sign_out
from tutor.classroom.accounts.service.typed_codes import grouped
from tutor.classroom.assignments.model.marks import mark_of
from tutor.classroom.classes.service import students
from tutor.classroom.classes.service.classes import classes_of, open_class
from tutor.classroom.classes.service.slips import SHORT, join, slip_code
from tutor.classroom.roster.service import import_people
from tutor.engine import Rules
from tutor.personal_data.service.erasing import delete_class, erase_student
from tutor.personal_data.service.export import export_student
from tutor.personal_data.service.merging import join_with_work
from tutor.personal_data.service.progress_codes import issue_code
from tutor.store import models, rows
from tutor.store.errors import NotFoundError
from tutor.text.messages import RefusedError

FLOR = Rules(flor=True)


def stored(school):
    with school.database.reading() as connection:
        return repr([rows.find_all(connection, t) for t in models.metadata.tables.values()])


def test_an_invitation_works_once_and_not_for_ever(school, clock):
    first = invitations.first_invitation(school)
    with pytest.raises(RefusedError, match="from 8 to 200"):
        invitations.register(school, first, "Marta", "short")
    invitations.register(school, first, "Marta", PASSWORD)
    assert invitations.first_invitation(school) is None
    invited, unused = invitations.new_invitation(school), invitations.new_invitation(school)
    with pytest.raises(RefusedError, match="is taken"):
        invitations.register(school, invited, " MARTA", PASSWORD)
    invitations.register(school, invited, "Hugo", PASSWORD)
    for spent in (first, invited, "", "first", "first-ñ", unused[:-1], f"0{unused}"):
        with pytest.raises(RefusedError, match="has been used"):
            invitations.register(school, spent, "Other", PASSWORD)
    assert invitations.is_invitation(school, unused)
    clock.wait(7 * 24 * 60)
    assert not invitations.is_invitation(school, unused)


def test_a_password_is_hashed_and_changing_it_signs_out(school):
    key = invitations.register(school, invitations.first_invitation(school), "Marta", "contraseña")
    token = sign_in_teacher(school, key, own_device=True)
    assert "$argon2id$" in stored(school)
    assert "contrase" not in stored(school) and token not in stored(school)
    assert passwords.check_password(school, "marta ", "contrasen\u0303a") == key
    assert passwords.check_password(school, "marta", "Contraseña") is None
    assert passwords.check_password(school, "nobody", "contraseña") is None
    passwords.set_password(school, key, PASSWORD)
    assert find_account(school, token) is None
    assert passwords.check_password(school, "marta", PASSWORD) == key


def test_a_teacher_has_only_their_own_classes(group):
    other = Class(group.school)
    assert classes_of(group.school, other.teacher) == [other.room]
    with pytest.raises(NotFoundError):
        open_class(group.school, other.teacher, group.room.id)
    with pytest.raises(NotFoundError):
        students.find_student(other.room, group.students[0].id)


def test_a_code_works_short_or_long_however_it_is_typed(group):
    school, ana = group.school, group.students[0]
    code = slip_code(group.room, ana)
    assert code[:SHORT] not in stored(school)
    typed = grouped(code[:SHORT]).lower().replace("0", "o").replace("1", "l")
    for good in (code, code[:SHORT], f" {typed} "):
        assert find_account(school, join(school, good, False, None)).id == ana.id
    wrong_tail = code[:-1] + ("A" if code[-1] != "A" else "B")
    for bad in ("", code[:7], code[:9], wrong_tail):
        assert join(school, bad, False, None) is None


def test_a_sign_in_ends_with_time_signing_out_or_a_new_code(group, clock):
    school, (ana, *_) = group.school, group.students
    shared, own, left = (join(school, slip_code(group.room, ana), mine, None) for mine in (0, 1, 1))
    sign_out(school, find_account(school, left))
    clock.wait(12 * 60)
    assert [bool(find_account(school, token)) for token in (shared, own, left)] == [0, 1, 0]
    students.reset_code(group.room, ana)
    assert find_account(school, own) is None
    assert join(school, slip_code(group.room, ana), False, None) is None
    assert join(
        school, slip_code(group.room, students.find_student(group.room, ana.id)), False, None
    )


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


def test_importing_again_makes_no_duplicates_even_after_a_renaming(group):
    listed = [Person("Juan Pérez", "Pérez"), Person("Juan Pérez", "Pérez"), Person("Ana", id="007")]
    assert len(import_people(group.room, listed).new) == 2
    ana = students.find_student(group.room, group.students[0].id)
    assert (ana.person.id, ana.salt) == ("007", group.students[0].salt)
    beto = group.students[1]
    students.edit_student(group.room, beto, "Ñandú, Alberto", "", "")
    for name in ("Beto", "Alberto Ñandú"):
        assert not import_people(group.room, [*listed, Person(name)]).new
    names = [student.person.listed for student in students.students_of(group.room)]
    assert names == ["Ana", "Cora", "Ñandú, Alberto", "Pérez, Juan (1)", "Pérez, Juan (2)"]


def test_a_latecomer_may_be_a_namesake_but_a_double_tap_is_not(group):
    keys = [students.add_latecomer(group.room, request, "Ana") for request in "aab"]
    assert keys[0] == keys[1] != keys[2]
    assert len(students.students_of(group.room)) == 5


def test_a_student_is_exported_whole_and_erased_whole(group):
    quiz, (ana, beto, _) = group.assign(), group.students
    join(group.school, slip_code(group.room, ana), True, None)
    for student in (ana, beto):
        group.sit(student, quiz, "+-")
    data = json.loads(json.dumps(export_student(group.room, ana), default=str))
    assert data["student"]["name"] == "Ana"
    assert [e["data"]["correct"] for e in data["events"] if e["kind"] == "answer"] == [True, False]
    assert beto.id not in str(data) and ana.salt not in str(data)
    erase_student(group.room, ana)
    assert ana.id not in stored(group.school) and "Ana" not in stored(group.school)
    assert mark_of(group.work(beto, quiz)).fraction == 0.25
    delete_class(group.room)
    assert beto.id not in stored(group.school) and quiz.id not in stored(group.school)


def test_the_first_link_ends_when_anyone_registers(school):
    first = invitations.first_invitation(school)
    invitations.register(school, invitations.new_invitation(school), "Marta", PASSWORD)
    assert (invitations.is_invitation(school, first), invitations.first_invitation(school)) == (
        False,
        None,
    )
