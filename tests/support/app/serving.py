"""Real servers, started as a user would start them."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from tutor.learners.school import School
from tutor.store.location import locate

ROOT = Path(__file__).parents[3]
BIN = Path(sys.executable).parent
TUTOR = str(BIN / "truco-tutor")


def missing(what):
    """Skip, saying why; but CI skips nothing."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(what)


def edited_copy(folder):
    """A copy of the project to change, and the environment that makes the command run it."""
    for name in ("tutor", "lessons"):
        shutil.copytree(ROOT / name, folder / "copy" / name)
    return folder / "copy", {"PYTHONPATH": str(folder / "copy")}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(check, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.05)
    return result


def alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def _is_kernel(process):
    """The warm parent has one thread, and a kernel has many."""
    try:
        return process.num_threads() > 1
    except psutil.NoSuchProcess:
        return False


class Server:
    def __init__(self, command, folder, env=None):
        self.log_path = Path(folder) / f"server-{time.monotonic_ns()}.log"
        with self.log_path.open("w") as log:
            self.process = subprocess.Popen(
                command,
                cwd=folder,
                env={**os.environ, **(env or {})},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        try:
            self.url = wait_until(self._announced)
        except BaseException:
            self.process.kill()
            raise

    @classmethod
    def app(cls, folder, *options, command=TUTOR, port=0, env=None):
        """Its store is in `folder`, unless the options name a database."""
        place = ["--port", str(port), "--data", Path(folder) / "data"]
        return cls([command, "serve", "--no-browser", *place, *options], folder, env)

    def family(self):
        """Every process that the server has started, and that they have."""
        return psutil.Process(self.process.pid).children(recursive=True)

    def kernel_of(self, kernel_id):
        listening = (
            p for p in self.kernels() for c in p.net_connections("unix") if kernel_id in c.laddr
        )
        return next(listening)

    def kernels(self):
        return [process for process in self.family() if alive(process) and _is_kernel(process)]

    def _announced(self):
        assert self.process.poll() is None, self.log
        found = re.search(r"http://(127\.0\.0\.1|localhost):\d+", self.log)
        return found and found[0]

    def school(self):
        """Its SQLite store, opened beside it."""
        return School(locate(self.log_path.parent / "data"))

    @property
    def port(self):
        return int(self.url.rpartition(":")[2])

    @property
    def log(self):
        return self.log_path.read_text()

    def get(self, path, **headers):
        """The response, whatever its status, with its body as `text`."""
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        try:
            response = urllib.request.urlopen(
                urllib.request.Request(self.url + path, headers=headers)
            )
        except urllib.error.HTTPError as error:
            response = error
        with response:
            response.text = response.read().decode()
        return response

    def kill(self):
        """It and all that it has started."""
        for process in [*self.family(), self.process]:
            with suppress(psutil.NoSuchProcess):
                process.kill()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        try:
            self.process.wait(30)
        finally:
            self.process.kill()
