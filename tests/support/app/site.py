"""The static site, built as a user would build it, on a plain file server under a subpath."""

import fcntl
import os
import shutil
import subprocess
import threading
import time
from contextlib import suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.support.app.serving import TUTOR, missing

SUBPATH = "/school/truco"


def build(folder, env=None):
    """`env` may name an `edited_copy` of the project."""
    if not shutil.which("npm"):
        missing("the site's tests: install Node and npm")
    command = [TUTOR, "site", folder]
    done = subprocess.run(command, env=os.environ | (env or {}), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return Path(folder)


@pytest.fixture(scope="session")
def built_site(tmp_path_factory, worker_id):
    """One folder for all the workers, which no test may change. BUILT_SITE names a ready one."""
    if ready := os.environ.get("BUILT_SITE"):
        return Path(ready)
    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent
    with (shared / "site.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (shared / "site" / "service_worker.js").exists():
            build(shared / "site")
    return shared / "site"


@pytest.fixture
def site(built_site):
    """The site on a port of its own, and so with empty storage. It may ask for nothing it lacks."""
    with FileServer(built_site) as files:
        yield files
    assert files.not_found == []


class Served(NamedTuple):
    path: str
    status: int


class _Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        files = self.server.files
        if not f"{path.partition('?')[0]}/".startswith(f"{files.subpath}/"):
            return ""
        self.directory = os.fspath(files.folder)
        return super().translate_path(path.removeprefix(files.subpath))

    def handle(self):
        time.sleep(self.server.files.latency_s)
        with suppress(ConnectionError):
            super().handle()

    def copyfile(self, source, destination):
        while chunk := source.read(8192):
            self.server.files.carry(len(chunk))
            destination.write(chunk)

    def log_request(self, code="-", size="-"):
        self.server.files.requests.append(Served(self.path, int(code)))

    def log_message(self, *_):
        pass


class _Listener(ThreadingHTTPServer):
    request_queue_size = 64


class FileServer:
    """`http.server`: no compression, no special headers and no rewriting.

    Setting `folder` deploys another build. All connections share `bytes_per_s`, as on one link.
    """

    def __init__(self, folder, subpath=SUBPATH, bytes_per_s=None, latency_s=0):
        self.folder, self.subpath = folder, subpath
        self.bytes_per_s, self.latency_s = bytes_per_s, latency_s
        self.requests, self.bytes_sent = [], 0
        self.port, self._listener = 0, None
        self._link, self._free_at = threading.Lock(), 0
        self.start()

    @property
    def url(self):
        """With no last slash."""
        return f"http://127.0.0.1:{self.port}{self.subpath}"

    @property
    def not_found(self):
        return [served.path for served in self.requests if served.status >= 400]

    def start(self):
        """Again on the same port, after `stop`."""
        self._listener = _Listener(("127.0.0.1", self.port), _Handler)
        self._listener.files, self.port = self, self._listener.server_port
        threading.Thread(target=self._listener.serve_forever, args=[0.02], daemon=True).start()

    def stop(self):
        if self._listener:
            self._listener.shutdown()
            self._listener.server_close()
            self._listener = None

    def carry(self, size):
        """Counts bytes, and waits for as long as the link takes over them."""
        with self._link:
            self.bytes_sent += size
            if not self.bytes_per_s:
                return
            # The few milliseconds of grace make up for sleeps that overran.
            start = max(self._free_at, time.monotonic() - 0.005)
            done = self._free_at = start + size / self.bytes_per_s
        time.sleep(max(0, done - time.monotonic()))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
