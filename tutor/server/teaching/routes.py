"""Every route under /teacher."""

from tutor.server.teaching import (
    accounts,
    attempt,
    classes,
    compose,
    drafts,
    hands,
    live,
    marks,
    mistakes,
    projector,
    revising,
    roster,
    students,
    tables,
    tournament,
    tournament_form,
)

_CLASS = r"/teacher/classes/(?P<room>[0-9a-f]+)"
_WORK = _CLASS + r"/work/(?P<work>[0-9a-f]+)"
_TABLE = _CLASS + r"/tables/(?P<table>[0-9a-f]+)"
_STUDENT = r"/students/(?P<student>[0-9a-f]+)"

OPEN = [
    (r"/teacher/sign-in", accounts.SignIn),
    (r"/teacher/register(?:/(?P<token>[0-9a-z-]+))?", accounts.Register),
]
GUARDED = [
    (r"/teacher/?", classes.Classes),
    (r"/teacher/account", accounts.Account),
    (_CLASS, classes.ClassWork),
    (_CLASS + "/settings", classes.ClassSettings),
    (_CLASS + "/students", students.Students),
    (_CLASS + "/roster", roster.Roster),
    (_CLASS + "/slips", students.Slips),
    (_CLASS + _STUDENT, students.OneStudent),
    (_CLASS + _STUDENT + "/slip", students.Slips),
    (_CLASS + _STUDENT + r"/data\.json", students.StudentData),
    (_CLASS + "/compose", compose.Compose),
    (_CLASS + "/deal", drafts.Deal),
    (_CLASS + "/marks", marks.Marks),
    (_CLASS + r"/marks/(?P<file>[a-z.]+)", marks.MarksFile),
    (_CLASS + "/tables", tables.Tables),
    (_CLASS + "/chips", tables.Balances),
    (_TABLE, projector.ProjectedTable),
    (_TABLE + "/call-off", tables.CallOff),
    (_CLASS + "/tournament", tournament.TournamentPage),
    (_CLASS + "/tournament/new", tournament_form.NewTournament),
    (_CLASS + "/tournament/projected", projector.ProjectedTournament),
    (_WORK, live.Live),
    (_WORK + "/settings", revising.Revise),
    (_WORK + "/worksheet", marks.Worksheet),
    (_WORK + r"/quiz\.xml", marks.MoodleQuiz),
    (_WORK + r"/mistakes/(?P<mistake>[a-z_-]+)", mistakes.Projected),
    (_WORK + r"/errors/(?P<lapse>[a-z_]+)", hands.ProjectedLapse),
    (_WORK + _STUDENT, attempt.StudentWork),
]
