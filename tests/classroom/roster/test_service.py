"""Importing a list again, and students who share a name."""

from dataclasses import replace

import pytest

from tests.support.classroom import Class
from tests.support.multiplayer.seated import Venue
from tutor.classroom.accounts.model import Person
from tutor.classroom.accounts.service import find_account
from tutor.classroom.classes import service as students
from tutor.classroom.classes.service import join, slip_code
from tutor.classroom.roster.model.import_plan import plan_import
from tutor.classroom.roster.service import import_people
from tutor.multiplayer.tournaments.service import read_overview
from tutor.personal_data.service.erasing import erase_student
from tutor.text.messages import RefusedError, joined
from tutor.text.names import short_name
from tutor.ui.pieces import fitted_name

ANA = Person("Ana Luna", "Luna", "ana@exmple.org", "40123456")
LEO = Person("Leo Paz", "Paz", "leo@example.org", "40123457")


@pytest.fixture
def room(school):
    room = Class(school, names=()).room
    import_people(room, [ANA, LEO])
    return room


def people(room):
    return [student.person for student in students.students_of(room)]


def plan(room, listed, answers=None):
    return plan_import(students.students_of(room), listed, answers or {})


def correct(room, place=0, **changes):
    student = students.students_of(room)[place]
    person = student.person
    form = {"name": person.surname_first, "email": person.email, "number": person.id}
    students.edit_student(room, student, **{**form, **changes})


@pytest.mark.parametrize(
    "changes",
    [
        {"email": "ana@example.org"},
        {"email": ""},
        {"number": "40123465"},
        {"name": "Luna Vera, Anita"},
        {"name": "Kohan, Yael", "email": "y@example.org", "number": "7"},
    ],
    ids=str,
)
def test_a_correction_outlasts_the_old_list_and_one_that_agrees_with_it(room, changes):
    correct(room, **changes)
    corrected = students.students_of(room)
    for listed in ([ANA, LEO], people(room), [ANA, LEO]):
        done = import_people(room, listed)
        assert (done.new, done.duplicates, done.unlisted) == ({}, [], [])
        assert students.students_of(room) == corrected
    kept = [(d.taken, bool(d.key)) for d in done.known[0].differences]
    assert kept == [(False, True)] * len(changes)


def test_she_can_give_up_a_correction(room):
    correct(room, email="mine@example.org")
    newer = replace(ANA, email="school@example.org")
    (kept,) = import_people(room, [newer]).known[0].differences
    assert (kept.ours, kept.listed) == (people(room)[0].email, newer.email)
    import_people(room, [newer], {kept.key: True})
    assert people(room)[0] == newer
    import_people(room, [ANA])
    assert people(room)[0] == ANA


def test_the_plan_has_each_change_and_who_is_no_longer_listed(room):
    eva = Person("Eva Sosa", "Sosa")
    listed = [eva, replace(ANA, name="Ana Inés Luna", email="a@example.org", section="4B")]
    foreseen, before = plan(room, listed), students.students_of(room)
    assert [d[:4] for d in foreseen.known[0].differences] == [
        ("name", "Ana Luna", "Ana Inés Luna", True),
        ("email", ANA.email, "a@example.org", True),
        ("section", "", "4B", True),
    ]
    assert (foreseen.new, foreseen.unlisted) == ({0: eva}, before[1:])
    assert import_people(room, listed) == foreseen
    assert people(room) == [listed[1], LEO, eva]
    assert students.students_of(room)[0].salt == before[0].salt
    assert plan(room, listed).changes_nothing


def test_a_poorer_list_loses_nothing(room):
    assert plan(room, [Person("LUNA ANA", id="40123456"), Person("Leo Paz")]).changes_nothing


@pytest.mark.parametrize("same", [True, False])
def test_a_likely_duplicate_is_asked_about_once(room, same):
    students.add_latecomer(room, "request", "Lucas Gomez")
    listed = [ANA, LEO, Person("Lucas Gómez Ríos", "Gómez Ríos", id="40123458")]
    with pytest.raises(RefusedError):
        import_people(room, listed)
    (asked,) = plan(room, listed).duplicates
    import_people(room, listed, {asked.key: same})
    assert people(room) == [Person("Lucas Gomez")] * (not same) + [listed[2], ANA, LEO]
    assert plan(room, listed).changes_nothing


def test_whole_names_sort_by_surname_and_are_shown_as_typed(room):
    typed = [
        *("Zoe Acosta", "Acuña Thiago", "Lucas Gomez", "Gomez Teo", "Juan Martín Herrera"),
        *("Yael Kohan", "Inés Núñez Peña", "Abril Zapata"),
    ]
    for name in reversed(typed):
        students.add_latecomer(room, "request", name)
    expected = [*typed[:6], "Luna, Ana", typed[6], "Paz, Leo", typed[7]]
    assert [person.listed for person in people(room)] == expected


def test_which_namesake_gets_which_id_is_asked_and_not_guessed(room):
    twins = [Person("Lucas Gómez")] * 2
    import_people(room, twins)
    assert plan(room, twins).changes_nothing
    numbered = [replace(twin, id=f"50{n}") for n, twin in enumerate(twins)]
    assert [duplicate.same for duplicate in plan(room, numbered).duplicates] == [None, None]
    correct(room, number="501")  # the first of them, which settles the other too
    assert not plan(room, numbered).duplicates
    import_people(room, numbered)
    assert [(person.namesake, person.id) for person in people(room)[:2]] == [(1, "501"), (2, "500")]


def test_a_namesakes_number_stays_with_them(room):
    def numbers():
        return {s.id: s.person.namesake for s in students.students_of(room) if s.person.namesake}

    ana, leo = students.students_of(room)
    second, third = (students.add_latecomer(room, request, "ANA LUNÁ") for request in "ab")
    assert numbers() == {ana.id: 1, second: 2, third: 3}
    erase_student(room, students.find_student(room, second))
    import_people(room, [ANA, LEO])
    correct(room, email="ana@example.org")
    students.edit_student(room, leo, "Luna, Ana", "", "")
    assert numbers() == {ana.id: 1, third: 3, leo.id: 4}
    students.edit_student(room, leo, "Leo Paz", "", "")
    erase_student(room, students.find_student(room, third))
    assert numbers() == {}


@pytest.mark.parametrize(
    "names",
    [
        ["Lucas Gómez", "Lucas Gómez"],
        ["María de los Ángeles Fernández Paz", "María de los Ángeles Fernández Ruiz"],
    ],
)
def test_namesakes_differ_to_themselves_and_at_the_tables(school, names):
    group = Class(school, names)
    shown = [f"{name} ({n})" for n, name in enumerate(names, 1)]
    tokens = [
        join(school, slip_code(group.room, student), False, None) for student in group.students
    ]
    assert [find_account(school, token).name for token in tokens] == shown
    assert [person.name for person in read_overview(group.room).people] == shown
    venue = Venue(school)
    for student in group.students:
        venue.enter(student.id)
    assert [person.name for person in read_overview(group.room).people] == shown
    assert [short_name(name)[-3:] for name in shown] == ["(1)", "(2)"]
    assert [fitted_name(joined(name))[0].children[-1] for name in shown] == [" (1)", " (2)"]


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("MARIA EDUARDA FERREIRA DOS SANTOS", "MARIA EDUARDA FERREIRA"),
        ("María de los Ángeles De la Fuente", "María de los Ángeles"),
        ("Valentina Guadalupe Paz Etcheverry", "Valentina Guadalupe Paz"),
    ],
)
def test_a_name_that_is_cut_does_not_end_in_a_particle(name, short):
    assert short_name(name) == short
