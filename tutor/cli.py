"""The `truco-tutor` command. The server is imported late, so that `replay` starts quickly."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from tutor.replay import referee

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


def _fail(message: str) -> NoReturn:
    print(f"truco-tutor: {message}", file=sys.stderr)
    raise typer.Exit(2)


@app.callback(invoke_without_command=True)
def default(context: typer.Context) -> None:
    """Learn Truco Argentino. With no command, serves the app and opens the browser."""
    if context.invoked_subcommand is None:
        serve()


@app.command()
def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8866,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Open no browser.")] = False,
) -> None:
    """Run the app."""
    from tutor.server.address import AddressError, listen_on

    try:
        sockets, url = listen_on(host, port)
    except AddressError as error:
        _fail(str(error))
    from tutor.server.app import serve as run

    run(sockets, url, open_browser=not no_browser)


@app.command()
def lab(
    folder: Annotated[Path, typer.Argument(metavar="[DIR]")] = Path("truco-lessons"),
) -> None:
    """Copy the lessons to DIR, overwriting nothing, and open JupyterLab there."""
    from tutor.server.notebooks import copy_lessons

    try:
        copied, kept = copy_lessons(folder)
    except OSError as error:
        _fail(f"cannot copy the lessons to {folder}: {error.strerror}")
    print(f"{copied} notebooks copied to {folder}; {kept} were already there.", flush=True)
    os.chdir(folder)
    command = [sys.executable, "-m", "jupyterlab"]
    if os.name == "nt":  # it has no real exec
        raise typer.Exit(subprocess.call(command))
    os.execv(sys.executable, command)


@app.command()
def replay(file: Annotated[str, typer.Argument(help="Hand records; - is standard input.")]) -> None:
    """Referee hand records, printing one JSON line for each."""
    try:
        source = sys.stdin.buffer if file == "-" else Path(file).open("rb")  # noqa: SIM115
    except OSError as error:
        _fail(f"cannot read {file}: {error.strerror}")
    failed = False
    with source:
        for result in referee(source):
            failed |= "error" in result
            print(json.dumps(result), flush=True)
    raise typer.Exit(int(failed))


def main() -> None:
    app(prog_name="truco-tutor")
