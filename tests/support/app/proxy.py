"""Debian's nginx with the shipped configuration, in front of replicas with the shipped settings.

Only what a host would change is changed: the name, the ports and the paths.
"""

import os
import shutil
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from tests.support.app.serving import ROOT, TUTOR, Server, free_port, missing, wait_until

DEPLOY = ROOT / "deploy"
_TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def replaced(text, changes):
    for old, new in changes.items():
        assert old in text, old
        text = text.replace(old, str(new))
    return text


def _listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True


class Site:
    def __init__(self, folder, database, **settings):
        self.nginx = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
        if not self.nginx:
            missing("nginx is not installed")
        self.folder, self.database, self.settings = folder, database, settings
        self.https, self.http, *self.ports = (free_port() for _ in range(4))
        self.origin = f"https://localhost:{self.https}"
        self.url, self.certificate = f"{self.origin}/truco", folder / "fullchain.pem"
        self.replicas, self.logs = {}, [folder / "truco.log", folder / "error.log"]

    @property
    def env(self):
        changes = {"postgresql:///truco": self.database, "https://school.example": self.origin}
        lines = replaced((DEPLOY / "truco-tutor.env").read_text(), changes).splitlines()
        shipped = dict(line.split("=", 1) for line in lines if not line.startswith("#"))
        return {**shipped, **self.settings}

    def start(self, port):
        """As the unit does."""
        unit = (DEPLOY / "truco-tutor@.service").read_text()
        (line,) = (line for line in unit.splitlines() if line.startswith("ExecStart="))
        command = [TUTOR, *line.replace("%i", str(port)).split()[1:]]
        self.replicas[port] = Server(command, self.folder, self.env)
        self.logs.append(self.replicas[port].log_path)

    def revive(self):
        down = [p for p in self.ports if p not in self.replicas or not _listening(p)]
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(self.start, down))

    def _configure(self):
        request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
        files = ["-keyout", self.folder / "privkey.pem", "-out", self.certificate]
        named = ["-addext", "subjectAltName=DNS:localhost"]
        subprocess.run(
            ["openssl", *request.split(), *files, *named], check=True, capture_output=True
        )
        changes = {
            "school.example": "localhost",
            "listen 80": f"listen 127.0.0.1:{self.http}",
            "listen 443": f"listen 127.0.0.1:{self.https}",
            ":8871": f":{self.ports[0]}",
            ":8872": f":{self.ports[1]}",
            "/etc/ssl/truco": self.folder,
            "/var/log/nginx": self.folder,
        }
        site = replaced((DEPLOY / "nginx.conf").read_text(), changes)
        paths = "".join(f"{name}_temp_path {self.folder}/{name};" for name in _TEMPORARY)
        user = "user root;" if os.geteuid() == 0 else ""  # its workers must reach this folder
        head = f"{user} daemon off; pid {self.folder}/pid; events {{ worker_connections 4096; }}"
        (self.folder / "nginx.conf").write_text(f"{head}\nhttp {{ {paths}\n{site}\n}}")

    def __enter__(self):
        self._configure()
        files = ["-c", self.folder / "nginx.conf", "-e", self.folder / "error.log"]
        self.proxy = subprocess.Popen([self.nginx, *files])
        try:
            self.revive()
            wait_until(lambda: self.proxy.poll() is not None or _listening(self.https))
            assert self.proxy.poll() is None
        except BaseException:
            self.__exit__()
            raise
        return self

    def replica_of(self, kernel):
        """The one that runs this kernel."""
        for replica in self.replicas.values():
            with suppress(StopIteration):
                if replica.process.poll() is None and replica.kernel_of(kernel):
                    return replica
        return None

    @property
    def log_of_nginx(self):
        return self.logs[0].read_text()

    @property
    def log(self):
        return "\n".join(path.read_text() for path in self.logs)

    def __exit__(self, *_):
        self.proxy.terminate()
        self.proxy.wait()
        for replica in self.replicas.values():
            replica.__exit__()
