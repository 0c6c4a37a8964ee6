"""Classes, their students and the codes on their slips, on both databases."""

import pytest

from tests.support.classroom import Class, stored_text
from tutor.classroom.accounts.model import Person
from tutor.classroom.accounts.service import find_account, grouped, sign_out
from tutor.classroom.classes import service as students
from tutor.classroom.classes.service import (
    SHORT,
    classes_of,
    headcounts,
    join,
    open_class,
    slip_code,
)
from tutor.classroom.roster.service import import_people
from tutor.store.errors import NotFoundError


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
    assert code[:SHORT] not in stored_text(school)
    typed = grouped(code[:SHORT]).lower().replace("0", "o").replace("1", "l")
    for good in (code, code[:SHORT], f" {typed} "):
        assert find_account(school, join(school, good, False)).id == ana.id
    wrong_tail = code[:-1] + ("A" if code[-1] != "A" else "B")
    for bad in ("", code[:7], code[:9], wrong_tail):
        assert join(school, bad, False) is None


def test_a_sign_in_ends_with_time_signing_out_or_a_new_code(group, clock):
    school, (ana, *_) = group.school, group.students
    shared, own, left = (join(school, slip_code(group.room, ana), mine) for mine in (0, 1, 1))
    sign_out(school, find_account(school, left))
    clock.wait(12 * 60)
    assert [bool(find_account(school, token)) for token in (shared, own, left)] == [0, 1, 0]
    students.reset_code(group.room, ana)
    assert find_account(school, own) is None
    assert join(school, slip_code(group.room, ana), False) is None
    assert join(
        school, slip_code(group.room, students.find_student(group.room, ana.id)), False, None
    )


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


def test_a_teacher_is_told_the_size_of_their_own_classes_alone(group):
    other = Class(group.school, ["Zoe"])
    assert headcounts(group.school, group.teacher) == {group.room.id: 3}
    assert headcounts(group.school, other.teacher) == {other.room.id: 1}
