"""The `truco-tutor` command. The server is imported late, so that `replay` starts quickly."""

import json
import locale
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, BinaryIO, NoReturn

import typer
from typer import Argument, Option

from tutor.cli.records import Result, answer_lines, referee
from tutor.store.errors import StoreError
from tutor.text.messages import RefusedError, check_language, language_of_locale

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

_FROM_ENVIRONMENT = {"auto_envvar_prefix": "TRUCO_TUTOR"}

# The school reads these two from the environment, so that either option overrides both variables.
Data = Annotated[
    Path | None,
    Option(metavar="DIR", help="The folder of the SQLite store.", allow_from_autoenv=False),
]
_POSTGRES = "postgresql://USER@HOST/NAME, in place of SQLite."
DatabaseUrl = Annotated[str | None, Option(metavar="URL", help=_POSTGRES, allow_from_autoenv=False)]
PublicUrl = Annotated[
    str | None, Option(metavar="URL", help="Behind a proxy, the address that people type.")
]
Records = Annotated[str, Argument(help="Hand records; - is standard input.")]


def _fail(message: str) -> NoReturn:
    print(f"truco-tutor: {message}", file=sys.stderr)
    raise typer.Exit(2)


@contextmanager
def _failing_on(*errors: type[Exception]) -> Iterator[None]:
    try:
        yield
    except errors as error:
        _fail(str(error))


@contextmanager
def _trying_to(task: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        _fail(f"cannot {task}: {error.strerror}")


def _open(file: str) -> BinaryIO:
    return sys.stdin.buffer if file == "-" else Path(file).open("rb")


@app.callback()
def about() -> None:
    """Learn Truco Argentino. With no command, serves the app and opens the browser."""


@app.command(context_settings=_FROM_ENVIRONMENT)
def serve(
    host: Annotated[str, Option(help="Where to listen; 0.0.0.0 serves the room.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free port.")] = 8866,
    data: Data = None,
    database: DatabaseUrl = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Open no browser.")] = False,
    max_pages: Annotated[
        int | None,
        Option(min=1, max=2000, help="Live pages in all; else what fits in memory, to 100."),
    ] = None,
    max_pages_each: Annotated[int, Option(min=1, help="Live pages for one person.")] = 4,
    idle_timeout: Annotated[
        int, Option(min=1, help="Seconds until an untouched page goes to sleep.")
    ] = 600,
    cell_timeout: Annotated[
        int, Option(min=1, help="Seconds that a notebook's cell, or a tap on it, may take.")
    ] = 30,
    notebook_memory: Annotated[
        int, Option(min=1, help="Megabytes that a notebook may use, for each reader.")
    ] = 500,
    no_guests: Annotated[
        bool, Option("--no-guests", help="Admit only teachers and their students.")
    ] = False,
    guest_chips: Annotated[
        bool | None, Option(help="Whether guests play for play chips; it is remembered.")
    ] = None,
    lessons: Annotated[
        Path | None, Option(metavar="DIR", help="Your own notebooks, to add to the course.")
    ] = None,
    connections: Annotated[
        int, Option(min=3, help="To PostgreSQL, for this server and its kernels.")
    ] = 10,
    public_url: PublicUrl = None,
    proxy: Annotated[
        str | None,
        Option(metavar="ADDRESSES", help="Whose forwarded headers count; else loopback's."),
    ] = None,
    http_teachers: Annotated[
        bool, Option("--http-teachers", help="Let teachers in from other devices without HTTPS.")
    ] = False,
) -> None:
    """Run the app."""
    with _trying_to(f"read {lessons}"):
        if lessons and not lessons.is_dir():
            _fail(f"--lessons takes a folder of notebooks, and {lessons} is not a folder")
    from tutor.server import startup
    from tutor.server.address import AddressError
    from tutor.server.kernels.time_and_memory import Limits, default_pages, spares_for
    from tutor.server.settings import Settings, parse_hosting
    from tutor.store.location import locate

    with _failing_on(AddressError, StoreError):
        hosting = parse_hosting(public_url, proxy, http_teachers)
        pages, spares = max_pages or default_pages(), spares_for(host, bool(public_url))
        limits = Limits(pages, max_pages_each, idle_timeout, cell_timeout, notebook_memory, spares)
        browser = not (no_browser or public_url)
        settings = Settings(host, port, hosting, limits, no_guests, guest_chips, lessons, browser)
        startup.serve(locate(data, database, connections), settings)


@app.command(context_settings=_FROM_ENVIRONMENT)
def invite(data: Data = None, database: DatabaseUrl = None, public_url: PublicUrl = None) -> None:
    """Print a link with which one teacher can register."""
    from tutor.classroom.accounts.service import new_invitation, register_path
    from tutor.learners.school import existing_school
    from tutor.server.address import AddressError
    from tutor.server.settings import parse_hosting

    with _failing_on(AddressError, StoreError):
        hosting = parse_hosting(public_url or "http://127.0.0.1:8866", None)
        token = new_invitation(existing_school(data, database))
    print(hosting.url + register_path(token))


@app.command()
def reset_password(
    user: Annotated[str, Argument(help="The teacher's user name.")],
    data: Data = None,
    database: DatabaseUrl = None,
) -> None:
    """Ask for a teacher's new password, and sign them out everywhere."""
    from tutor.classroom.accounts.service import find_teacher, set_password
    from tutor.learners.school import existing_school

    with _failing_on(RefusedError, StoreError):
        school = existing_school(data, database)
        teacher = find_teacher(school, user)
        password = typer.prompt("New password", hide_input=True, confirmation_prompt=True)
        set_password(school, teacher, password)
    print("The password is changed.")


@app.command()
def backup(
    file: Annotated[Path | None, Argument(help="By default, in the data's backups/.")] = None,
    data: Data = None,
    database: DatabaseUrl = None,
) -> None:
    """Take a consistent copy of the SQLite store, even while the app runs."""
    from tutor.store.backup import back_up
    from tutor.store.location import locate

    with _failing_on(StoreError):
        print(back_up(locate(data, database), file))


@app.command()
def move(
    file: Annotated[Path | None, Argument(help="A backup, in place of --data.")] = None,
    data: Data = None,
    database: Annotated[
        str | None, Option(metavar="URL", help="Where to: postgresql://USER@HOST/NAME.")
    ] = None,
) -> None:
    """Copy the whole SQLite store into an empty PostgreSQL database."""
    from tutor.cli.move import move_school

    with _failing_on(StoreError):
        print(move_school(file, data, database))


@app.command()
def lab(
    folder: Annotated[Path, Argument(metavar="[DIR]")] = Path("truco-lessons"),
    lang: Annotated[
        str | None, Option(metavar="es|en|pt", help="The starter's; by default, this computer's.")
    ] = None,
) -> None:
    """Copy the lessons to DIR, overwriting nothing, and open the starter notebook in JupyterLab."""
    from tutor.course.service.notebooks import copy_lessons

    with _failing_on(ValueError):
        lang = check_language(lang or language_of_locale(locale.getlocale()[0] or ""))
    with _trying_to(f"copy the lessons to {folder}"):
        copied, kept = copy_lessons(folder)
    print(f"{copied} notebooks copied to {folder}; {kept} were already there.")
    serving = f'truco-tutor serve --lessons "{folder.resolve()}"'
    print(f"To serve your own notebooks, run this in another terminal:\n  {serving}", flush=True)
    os.chdir(folder)
    starter = f"/lab/tree/{lang}/start.ipynb"
    command = [sys.executable, "-m", "jupyterlab", f"--LabApp.default_url={starter}"]
    if os.name == "nt":  # it has no real exec
        raise typer.Exit(subprocess.call(command))
    os.execv(sys.executable, command)


@app.command()
def site(folder: Annotated[Path, Argument(metavar="DIR")]) -> None:
    """Build the tutor for one person as a static site, which needs no server of its own."""
    from tutor.cli.site import build
    from tutor.site.build.downloads import BuildError

    with _trying_to(f"write the site in {folder}"), _failing_on(BuildError):
        print(build(folder))


def _print_answers(file: str, answer: Callable[[object], Result]) -> NoReturn:
    with _trying_to(f"read {file}"):
        source = _open(file)
    failed = False
    with source:
        for result in answer_lines(source, answer):
            failed |= "error" in result
            print(json.dumps(result), flush=True)
    raise typer.Exit(int(failed))


@app.command()
def replay(file: Records) -> None:
    """Referee hand records, printing one JSON line for each."""
    _print_answers(file, referee)


@app.command()
def hint(file: Records) -> None:
    """Rank the moves of the seat to act, printing one JSON line for each record."""
    from tutor.cli.hint import rank_moves

    _print_answers(file, rank_moves)


@app.command()
def roster(
    file: Annotated[str, Argument(help="A spreadsheet, or names; - is standard input.")],
) -> None:
    """Show how a class list is read, printing one JSON line for each student."""
    from tutor.cli.roster import report

    with _trying_to(f"read {file}"), _failing_on(RefusedError), _open(file) as source:
        students, notes = report(source)
    sys.stdout.buffer.write(students.encode())  # JSON is UTF-8, whatever the terminal expects
    sys.stdout.flush()
    sys.stderr.write(notes)


def main() -> None:
    """Runs the command that the arguments name, or `serve` if there are none."""
    # Before numpy is imported: the solver's matrices are small, and a thread pool only slows it.
    for name in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(name, "1")
    app(sys.argv[1:] or ["serve"], prog_name="truco-tutor")
