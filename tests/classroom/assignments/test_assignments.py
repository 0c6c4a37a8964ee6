"""Assigning, titling and deleting work, on both databases."""

from dataclasses import replace

import pytest

from tests.support.classroom import FOUR, Class, answer
from tutor.classroom.assignments.model.assignment import Solutions, read_title
from tutor.classroom.assignments.service import assignments as teacher
from tutor.classroom.assignments.service.student_work import one_work
from tutor.engine import Rules
from tutor.personal_data.service.export import export_student
from tutor.store.errors import NotFoundError
from tutor.text.messages import RefusedError, say


def test_settings_are_checked_and_titles_kept_apart(group, clock):
    for settings, why in (
        ({"due_at": clock.at(-1)}, "already passed"),
        ({"opens_at": clock.at(9), "due_at": clock.at(9)}, "open before"),
        ({"solutions": Solutions.DUE}, "unless there is one"),
        ({"title": " \u200b"}, "cannot be left empty"),
    ):
        with pytest.raises(RefusedError, match=why):
            group.assign(**settings)
    first, second = group.assign(), group.assign()
    assert (first.settings.title, second.settings.title) == ("Quiz", "Quiz · 2")
    assert len({teacher.assign(group.room, "same", FOUR, first.settings) for _ in range(2)}) == 1

    to_15 = replace(FOUR, rules=Rules(target=15))
    teacher.revise(group.room, first, to_15, first.settings)
    assert group.sit(group.students[0], first).questions[0].rules == to_15.rules
    with pytest.raises(RefusedError, match="has begun"):
        teacher.revise(
            group.room, teacher.find_assignment(group.room, first.id), FOUR, first.settings
        )


def test_deleting_an_assignment_takes_its_answers_and_no_others(group):
    doomed, kept, ana = group.assign(), group.assign(), group.students[0]
    sitting = group.sit(ana, doomed, "+")
    group.sit(ana, kept, "+")
    teacher.delete_assignment(group.room, doomed)
    with pytest.raises(RefusedError, match="removed"):
        answer(sitting, "+")
    left = export_student(group.room, ana)
    assert {event["activity"] for event in left["events"]} == {f"work/{kept.id}/1/questions"}


def test_another_class_cannot_take_it(group):
    stranger = Class(group.school).students[0]
    with pytest.raises(NotFoundError):
        one_work(group.school.learner(stranger.id), group.assign().id)


def test_a_given_title_is_read_in_the_readers_language(group):
    for english in ("Quiz", "Final exam", "Lesson: The deck", "Quiz: The ladder · 2"):
        spanish = say(read_title(english), "es")
        assert spanish != english and say(read_title(spanish), "en") == english
    assert say(read_title("Lesson: My {notes}"), "es") == "Lección: My {notes}"
    assert say(read_title("Quiz for {3B} · b"), "es") == "Quiz for {3B} · b"
    first, second = (group.assign(title=title) for title in ("Final exam", "Examen final"))
    assert [say(one.title, "en") for one in (first, second)] == ["Final exam", "Final exam · 2"]
