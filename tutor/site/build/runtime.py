"""The site's `python` folder: Pyodide, the libraries and this package, for python.js to start."""

import json
from collections import defaultdict
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any

import tutor
from tutor.site.build.bytecode import compile_changed
from tutor.site.build.contents import own_pack, stays_source
from tutor.site.build.libraries import Progress, libraries
from tutor.site.build.packs import HOME, pack

_FIRST = ("wasm", "pyodide", "libraries", "tutor")
_LATER = ("numpy", "tables", "more-libraries")
_STAND_INS = "tutor/site/device/stand_ins/"


def _own_packs() -> dict[str, dict[str, bytes]]:
    """The files of the installed package, compiled."""
    package = Path(tutor.__file__).parent
    packs: dict[str, dict[str, bytes]] = defaultdict(dict)
    sources = {}
    for file in sorted(package.rglob("*.*")):
        path = f"tutor/{file.relative_to(package).as_posix()}"
        if not (name := own_pack(path)) or path == f"{_STAND_INS}__init__.py":
            continue
        if file.suffix == ".py" and not stays_source(path):
            sources[f"{HOME}/{path.removeprefix(_STAND_INS)}"] = file.read_bytes()
        else:
            packs[name][path] = file.read_bytes()
    for path, code in compile_changed(sources).items():
        packs["tutor"][path.removeprefix(f"{HOME}/") + "c"] = code
    return packs


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:12]


def write_runtime(folder: Path, extra: Mapping[str, bytes], progress: Progress) -> dict[str, Any]:
    """Writes `folder/python`, and returns the manifest that python.js starts from.

    `extra` is more files for the first pack, by their paths from the folder that holds `tutor`.
    `progress` is told what is being done, and the share of the whole that is behind.
    """
    made = libraries(lambda doing, share: progress(doing, 0.85 * share))
    progress("Compiling the tutor", 0.85)
    own = _own_packs()
    made |= {"tutor": pack(own["tutor"] | dict(extra)), "tables": pack(own["tables"])}

    def write(name: str, suffix: str) -> str:
        address = f"python/{name}-{_digest(made[name])}{suffix}"
        (folder / address).write_bytes(made[name])
        return address

    def written(names: tuple[str, ...]) -> dict[str, dict[str, object]]:
        # Some hosts would mark a `.gz` as encoded, and the browser would then unpack it unasked.
        return {name: {"path": write(name, ".bin"), "size": len(made[name])} for name in names}

    (folder / "python").mkdir(parents=True, exist_ok=True)
    manifest = {
        "home": HOME,
        "first": written(_FIRST),
        "later": written(_LATER),
        "lateModules": json.loads(made["late"]),
        "licences": write("licences", ".txt"),
    }
    progress("Python is packed", 1)
    return manifest | {"digest": _digest(json.dumps(manifest).encode())}
