"""The class page's counts, which the database makes, against each student's own standing."""

from tutor.classroom.assignments.model.attempts import WorkStatus
from tutor.classroom.assignments.service.assignments import assignment_ids
from tutor.classroom.assignments.service.attempts import hand_in
from tutor.classroom.assignments.service.gradebook import count_done, read_gradebook


def test_who_is_done_is_counted_as_the_live_grid_has_it(group, clock):
    ana, beto, cora = group.students
    timed, untimed, _ = (
        group.assign(title=title, attempts=2, minutes=minutes)
        for title, minutes in (("A", 5), ("B", None), ("C", None))
    )
    for quiz in (timed, untimed):
        group.sit(ana, quiz, "++++")
        group.sit(ana, quiz, "+")
        group.sit(beto, quiz, "+")
    group.sit(cora, untimed, "+")
    hand_in(group.school.learner(cora.id), untimed.id, 1)
    for expected in ([0, 1, 0], [2, 1, 0]):
        students, done = count_done(group.room, assignment_ids(group.room))
        grids = read_gradebook(group.room).works
        assert (students, [count for _, count in done]) == (3, expected)
        assert [
            sum(work.status is WorkStatus.DONE for work in works) for works in grids
        ] == expected
        clock.wait(6)
