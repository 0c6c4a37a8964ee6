"""`truco-tutor site`: building the static site, with a progress bar."""

import shlex
from pathlib import Path

from rich.console import Console
from rich.progress import Progress

from tutor.site.build.folder import build_site


def build(folder: Path) -> str:
    """Returns what to tell whoever ran it."""
    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=1)
        build_site(folder, lambda name, done: bar.update(task, description=name, completed=done))
    return (
        f"The site is in {folder}. Put that folder on any static host with HTTPS. To try it here:\n"
        f"  python -m http.server --bind 127.0.0.1 --directory {shlex.quote(str(folder))}"
    )
