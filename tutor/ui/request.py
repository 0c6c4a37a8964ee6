"""What a page is told of its visitor, and what it may ask of the host that serves it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from tutor.learners.account import Account, Barred
from tutor.learners.school import School
from tutor.text.days import DEFAULT_ZONE, Zone

MOST_BYTES = 64 * 1024  # of a form or of a websocket message


class BadRequestError(Exception):
    """No form of ours sends this."""


class Notebook(NamedTuple):
    """A notebook for the host to run, in the folder of its `path`."""

    path: Path
    content: dict[str, Any]  # as Jupyter saves it
    lang: str
    saved: int  # when, in nanoseconds
    root: Path | None = None  # the folder of lessons, if it is a teacher's


class Survey(NamedTuple):
    """What the host learned by running a teacher's notebook."""

    saved: int  # when the notebook had been
    failed: bool  # whether any cell did
    lang: str = ""  # of its `Tutor`, if it makes one
    quizzes: Sequence[Mapping[str, Any]] = ()  # each one's name, slots and variants
    problem: str = ""  # why one of its functions gave no question
    unsteady: bool = False  # its own questions differ from one run to the next


class PageHost(Protocol):
    """Whatever serves the pages, acting for one visitor's browser."""

    alone: bool  # it is the static site, which has no classes, tables or workshops
    no_guests: bool  # it was started closed to guests, whatever the teachers have set
    http_teachers: bool  # other devices may open teachers' pages without HTTPS
    lessons_folder: Path | None  # where a teacher keeps their own notebooks

    def survey(self, notebooks: Iterable[Notebook], wait_s: float) -> Mapping[Path, Survey]:
        """The latest of every notebook, after waiting that long at most for those just saved."""

    def own_url(self) -> str:
        """Where this browser reaches it."""

    def local_url(self) -> str:
        """Where a browser on its own computer reaches it."""

    def public_url(self) -> str | None:
        """Where the other devices in the room reach it, if they can."""

    def is_safe_for_passwords(self) -> bool:
        """Whether what is typed in this browser arrives unread by others."""

    def barred(self, assignment: str | None = None) -> Barred | None:
        """Why the visitor may not study just now, or work at this assignment."""

    def form_token(self) -> str:
        """What a form must send back, to show that it is not another site's."""

    def spend_guess(self, allowances: Mapping[str, int]) -> bool:
        """Count a guess against each key, unless one has had its allowance for this minute."""

    def refund_guess(self, allowances: Mapping[str, int]) -> None:
        """It was right, and so does not count."""

    def keep_sign_in(self, token: str, account: Account) -> None: ...

    def drop_sign_in(self) -> None: ...

    def note_sign_in_ended(self) -> None:
        """Tell the browser's open pages, so that they keep their drafts."""

    def known_teacher(self) -> str | None:
        """The login of the teacher who last signed in on this browser."""

    def remember_teacher(self, login: str) -> None: ...

    def become_guest(self, guest_id: str) -> None: ...

    def close_guest_pages(self) -> None:
        """Or the browser's other tabs would go on saving to the guest that it was."""

    def watch_path(self, feeds: Iterable[str]) -> str:
        """Where a page hears that these feeds have news."""

    def judge_later(self, attempts: Iterable[tuple[str, str, int]]) -> None:
        """Have the hands of each (student, assignment, attempt) judged, for the next look."""

    def count_later(self, learner: str) -> None:
        """Have the hands that they have played counted toward mastery, for the next look."""


@dataclass(frozen=True, kw_only=True)
class Request:
    """One visitor asking for one page. A posted form has had its token checked."""

    host: PageHost
    school: School
    lang: str
    guest_id: str
    account: Account | None = None
    zone: Zone = DEFAULT_ZONE
    client: str = ""  # the browser's network address
    path: str = "/"
    params: Mapping[str, str] = field(default_factory=dict)  # the route's named groups
    query: Mapping[str, str] = field(default_factory=dict)
    posted: bool = False
    form: Mapping[str, Sequence[str]] = field(default_factory=dict)
    files: Mapping[str, bytes] = field(default_factory=dict)
    too_large: bool = False  # for the page's `UPLOAD`, so its form and files were thrown away
    refreshing: bool = False  # an open page wants its live regions again
    resuming: bool = False  # an open page has lost its kernel
