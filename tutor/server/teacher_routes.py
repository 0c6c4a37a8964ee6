"""Every route under /teacher."""

from tutor.classroom.accounts.pages import teacher_account
from tutor.classroom.assignments.pages import (
    classes,
    compose,
    drafts,
    hands,
    live,
    mistakes,
    revising,
    student_work,
)
from tutor.classroom.classes.pages import students
from tutor.classroom.exports.pages import gradebook
from tutor.classroom.roster.pages import upload
from tutor.multiplayer.lobby.pages import class_tables, projector
from tutor.multiplayer.tournaments.pages import tournament, tournament_form

_CLASS = r"/teacher/classes/(?P<room>[0-9a-f]+)"
_WORK = _CLASS + r"/work/(?P<work>[0-9a-f]+)"
_TABLE = _CLASS + r"/tables/(?P<table>[0-9a-f]+)"
_STUDENT = r"/students/(?P<student>[0-9a-f]+)"

OPEN = [
    (r"/teacher/sign-in", teacher_account.SignIn),
    (r"/teacher/register(?:/(?P<token>[0-9a-z-]+))?", teacher_account.Register),
]
GUARDED = [
    (r"/teacher/?", classes.Classes),
    (r"/teacher/account", teacher_account.Account),
    (_CLASS, classes.ClassWork),
    (_CLASS + "/settings", classes.ClassSettings),
    (_CLASS + "/students", students.Students),
    (_CLASS + "/roster", upload.Roster),
    (_CLASS + "/slips", students.Slips),
    (_CLASS + _STUDENT, students.OneStudent),
    (_CLASS + _STUDENT + "/slip", students.Slips),
    (_CLASS + _STUDENT + r"/data\.json", students.StudentData),
    (_CLASS + "/compose", compose.Compose),
    (_CLASS + "/deal", drafts.Deal),
    (_CLASS + "/marks", gradebook.Marks),
    (_CLASS + r"/marks/(?P<file>[a-z.]+)", gradebook.MarksFile),
    (_CLASS + "/tables", class_tables.Tables),
    (_CLASS + "/chips", class_tables.Balances),
    (_TABLE, projector.ProjectedTable),
    (_TABLE + "/call-off", class_tables.CallOff),
    (_CLASS + "/tournament", tournament.TournamentPage),
    (_CLASS + "/tournament/new", tournament_form.NewTournament),
    (_CLASS + "/tournament/projected", projector.ProjectedTournament),
    (_WORK, live.Live),
    (_WORK + "/settings", revising.Revise),
    (_WORK + "/worksheet", gradebook.Worksheet),
    (_WORK + r"/quiz\.xml", gradebook.MoodleQuiz),
    (_WORK + r"/mistakes/(?P<mistake>[a-z_-]+)", mistakes.Projected),
    (_WORK + r"/errors/(?P<lapse>[a-z_]+)", hands.ProjectedLapse),
    (_WORK + _STUDENT, student_work.StudentWork),
]
