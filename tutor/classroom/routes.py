"""The classroom's pages, by path. Those that merge or erase someone's data are personal_data's."""

from tutor.classroom.accounts.pages import AccountPage, RegisterPage, SignInPage, SignOutPage
from tutor.classroom.assignments.pages import assigning, charts_and_mistakes
from tutor.classroom.assignments.pages.assignment_page import WORK_ROUTE
from tutor.classroom.assignments.pages.compose_quiz import ComposeQuizPage
from tutor.classroom.assignments.pages.student_view import CoverPage, CurrentAttemptPage
from tutor.classroom.assignments.pages.teacher_view import LiveGridPage, StudentWorkPage
from tutor.classroom.classes import pages as classes
from tutor.classroom.classes.pages import CLASS_ROUTE, STUDENT_ROUTE
from tutor.classroom.exports.pages.answers_csv import AssignmentAnswersFile, ClassAnswersFile
from tutor.classroom.exports.pages.gradebook import GradebookPage, MarksFile
from tutor.classroom.exports.pages.moodle_quiz import MoodleQuiz
from tutor.classroom.exports.pages.worksheet import WorksheetPage
from tutor.classroom.roster.pages import RosterPage
from tutor.ui.page import Routes

ROUTES: Routes = {
    "/teacher/sign-in": SignInPage,
    r"/teacher/register(?:/(?P<token>[0-9a-z-]+))?": RegisterPage,
    "/teacher/account": AccountPage,
    "/sign-out": SignOutPage,
    r"/teacher/?": classes.ClassesPage,
    CLASS_ROUTE + "/students": classes.StudentsPage,
    CLASS_ROUTE + "/roster": RosterPage,
    CLASS_ROUTE + "/slips": classes.SlipsPage,
    CLASS_ROUTE + STUDENT_ROUTE + "/slip": classes.SlipsPage,
    CLASS_ROUTE: assigning.ClassAssignmentsPage,
    CLASS_ROUTE + "/compose": ComposeQuizPage,
    CLASS_ROUTE + "/deal": assigning.NewHandsPage,
    WORK_ROUTE: LiveGridPage,
    WORK_ROUTE + "/settings": assigning.EditAssignmentPage,
    WORK_ROUTE + STUDENT_ROUTE: StudentWorkPage,
    WORK_ROUTE + r"/mistakes/(?P<mistake>[a-z0-9_-]+)": charts_and_mistakes.ProjectedMistakePage,
    WORK_ROUTE + r"/errors/(?P<lapse>[a-z_]+)": charts_and_mistakes.ProjectedErrorPage,
    CLASS_ROUTE + "/marks": GradebookPage,
    CLASS_ROUTE + r"/marks/(?P<file>[a-z.]+)": MarksFile,
    CLASS_ROUTE + r"/answers\.csv": ClassAnswersFile,
    WORK_ROUTE + r"/answers\.csv": AssignmentAnswersFile,
    WORK_ROUTE + "/worksheet": WorksheetPage,
    WORK_ROUTE + r"/quiz\.xml": MoodleQuiz,
    r"/work/(?P<work>[0-9a-f]+)": CoverPage,
    r"/work/(?P<work>[0-9a-f]+)/go": CurrentAttemptPage,
}
