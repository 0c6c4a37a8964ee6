"""The routes under /teacher: those that only a teacher may use, and the ways in."""

from tutor.classroom.accounts.pages import TeacherPage
from tutor.server.routes import PAGES

_ALL = [(path, page) for path, page in PAGES.items() if path.startswith("/teacher")]
OPEN = [
    (path, page) for path, page in _ALL if path.startswith(("/teacher/sign-in", "/teacher/reg"))
]
GUARDED = [route for route in _ALL if route not in OPEN]
assert all(issubclass(page, TeacherPage) for _, page in GUARDED)
