"""Real servers, started as a user would start them."""

import os
import re
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path

ROOT = Path(__file__).parents[1]
BIN = Path(sys.executable).parent
TUTOR = str(BIN / "truco-tutor")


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
    def app(cls, folder, command=TUTOR):
        return cls([command, "serve", "--no-browser", "--port", "0"], folder)

    def _announced(self):
        assert self.process.poll() is None, self.log
        found = re.search(r"http://(127\.0\.0\.1|localhost):\d+", self.log)
        return found and found[0]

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

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        try:
            self.process.wait(30)
        finally:
            self.process.kill()
