"""Pyodide and the wheels that the site ships, fetched by npm and pip and kept in a cache."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

PYTHON = "3.14"
_WASM = "pyemscripten_2026_0_wasm32"
_OLDEST_NODE = 20
_PATIENCE = 900  # seconds, for any one tool


class BuildError(Exception):
    """The site cannot be built. The message says why, in a plain sentence."""


@dataclass(frozen=True, slots=True)
class Pin:
    name: str
    version: str
    sha256: str
    platform: str = _WASM

    def __str__(self) -> str:
        return f"{self.name} {self.version}"


PYODIDE = Pin(
    "pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
)
WHEELS = (
    Pin("alembic", "1.20.1", "9970712cfb81ea26c8658d378aaa5b8f6ff9146e5bb111d70497c164016cf598"),
    Pin("babel", "2.19.0", "6d49734aed1d595b2c065d012174df8c83964692f26fc461702281634dd7555b"),
    Pin("fsrs", "6.3.4", "53c9f3fa971cbb7cc8e16e920b7cb83720e82e9139d0b622a3954cd2444e36b1"),
    Pin("mako", "1.4.3", "723296007c870bfd6b3f0c3230dba7198096e5269297ebf5e4eff9e7ffa39d4f"),
    Pin(
        "markupsafe",
        "3.0.4",
        "a8e9f292fcda89b324f2f5c91d13f1424a153e40fc2756f38ee23b15835ff300",
        "manylinux2014_x86_64",  # it has no pure wheel, but works without its compiled part
    ),
    Pin("numpy", "2.6.0", "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"),
    Pin("sqlalchemy", "2.1.10", "36e0fa81c6913ea27d3d7785a9ee93e3d136563cb70b24b87286de3cd37cf12c"),
    Pin("traitlets", "5.16.1", "f775618166caa0396c8e337099240f2bd3e5e917d203b2e6fbe21a58d3cb1f6b"),
    Pin(
        "typing_extensions",
        "4.16.0",
        "481caa481374e813c1b176ada14e97f1f67a4539ce9cfeb3f350d78d6370c2e8",
    ),
    Pin("tzdata", "2026.6", "0a10eec6e13ef16b627fabed9a5f2ba61a62b1c67f327305f4e7e412a70b4aec"),
)


def cache_folder() -> Path:
    """What a build fetches and compiles is kept here, and may be deleted at any time."""
    chosen = os.environ.get("TRUCO_TUTOR_CACHE")
    folder = Path(chosen) if chosen else user_cache_path("truco-tutor", appauthor=False)
    return folder.expanduser().resolve() / "site"


def keep(path: Path, content: bytes) -> None:
    """Writes a file of the cache in one step, as builds may run at once, after its checksum."""
    draft = path.with_name(f"{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(sha256(content).digest() + content)
        draft.replace(path)
    except OSError as error:
        raise BuildError(
            f"Cannot write in the cache, {path.parent}: {error.strerror}. "
            "TRUCO_TUTOR_CACHE may name another folder."
        ) from error


def recall(path: Path) -> bytes | None:
    """What `keep` wrote there, unless it is missing or damaged."""
    kept = path.read_bytes() if path.is_file() else b""
    checksum, content = kept[:32], kept[32:]
    return content if sha256(content).digest() == checksum else None


def run_tool(command: Sequence[str], folder: Path, failure: str) -> str:
    """What it printed. If it fails, `failure` is the reason given, with its last words."""
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_PATIENCE,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise BuildError(f"{failure}\n  {error}") from error
    if done.returncode:
        last = [line[:300] for line in done.stderr.splitlines() if line.strip()][-4:]
        raise BuildError("\n  ".join([failure, *last]))
    return done.stdout


def find_node() -> str:
    wanted = f"Building the site needs Node.js {_OLDEST_NODE} or later"
    node = shutil.which("node")
    if not node:
        raise BuildError(f"{wanted}, and `node` was not found.")
    version = run_tool([node, "--version"], Path.cwd(), f"{wanted}, and {node} does not run.")
    major = version.strip().removeprefix("v").partition(".")[0]
    if not major.isdecimal() or int(major) < _OLDEST_NODE:
        raise BuildError(f"{wanted}, and {node} is {version.strip()}.")
    return node


def _npm_pack(pin: Pin) -> list[str]:
    npm = shutil.which("npm")  # npm.cmd on Windows
    if not npm:
        raise BuildError(
            f"Fetching {pin} needs npm, which comes with Node.js, and `npm` was not found."
        )
    return [npm, "pack", f"{pin.name}@{pin.version}", "--loglevel=error", "--fetch-retries=0"]


def _pip_download(pin: Pin) -> list[str]:
    if find_spec("pip"):
        pip = [sys.executable, "-m", "pip"]
    elif other := shutil.which("pip3") or shutil.which("pip"):  # uv and pipx install none
        pip = [other]
    else:
        raise BuildError(f"Fetching {pin} needs pip, which was not found.")
    return [
        *(*pip, "download", f"{pin.name}=={pin.version}", "--dest=.", "--no-deps"),
        *("--only-binary=:all:", f"--platform={pin.platform}", f"--python-version={PYTHON}"),
        *("--quiet", "--no-input", "--retries=2", "--disable-pip-version-check"),
    ]


def _fetch(pin: Pin, command: Callable[[Pin], list[str]]) -> bytes:
    path = cache_folder() / "downloads" / f"{pin.name}-{pin.sha256[:16]}"
    if kept := recall(path):
        return kept
    with TemporaryDirectory() as scratch:
        failure = f"Could not download {pin}. The first build needs the network: is it connected?"
        run_tool(command(pin), Path(scratch), failure)
        content = b"".join(each.read_bytes() for each in Path(scratch).iterdir())
    if (found := sha256(content).hexdigest()) != pin.sha256:
        raise BuildError(
            f"The download of {pin} has the wrong checksum, so it was not used: "
            f"its SHA-256 is {found}, and should be {pin.sha256}."
        )
    keep(path, content)
    return content


def fetch_package(pin: Pin) -> bytes:
    """An npm package, as a gzipped tar."""
    return _fetch(pin, _npm_pack)


def fetch_wheel(pin: Pin) -> bytes:
    return _fetch(pin, _pip_download)
