"""All that the site ships and we did not write. It changes only when a pin does."""

import json
from collections import defaultdict
from collections.abc import Callable
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from tutor.site.build.bytecode import compile_all, pyodide_files
from tutor.site.build.contents import ZONES, library_pack
from tutor.site.build.downloads import (
    PYODIDE,
    WHEELS,
    cache_folder,
    fetch_wheel,
    find_node,
    keep,
    recall,
)
from tutor.site.build.packs import HOME, compress, outermost_modules, pack, unpack

Progress = Callable[[str, float], None]

_RECIPE = ("bytecode.py", "compile.mjs", "contents.py", "downloads.py", "libraries.py", "packs.py")
_PYODIDE_NOTICE = f"""\
Pyodide is under the Mozilla Public License 2.0, https://mozilla.org/MPL/2.0/. Its source is at
https://github.com/pyodide/pyodide, under the tag {PYODIDE.version}. It is shipped unchanged,
but for its Python files being compiled.

It holds CPython, Copyright (c) 2001 Python Software Foundation; All Rights Reserved. Its licence
is given below, under typing_extensions, which shares it. Its standard library is shipped as
bytecode, without docstrings. The licences of the software that CPython incorporates are at
https://docs.python.org/3.14/license.html.

It was built with Emscripten, and holds parts of its libraries, under the MIT licence:
https://github.com/emscripten-core/emscripten/blob/main/LICENSE.
"""


def _unzip(archive: bytes) -> dict[str, bytes]:
    with ZipFile(BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist() if not name.endswith("/")}


def _licences(wheels: dict[str, dict[str, bytes]]) -> bytes:
    texts = {str(PYODIDE): _PYODIDE_NOTICE.encode()} | {
        f"{wheel}: {path}": content
        for wheel, files in wheels.items()
        for path, content in sorted(files.items())
        if ".dist-info/licenses/" in path or path.endswith("/LICENSE.unicode")
    }
    return b"".join(f"==== {title} ====\n\n".encode() + texts[title] + b"\n\n" for title in texts)


def _make(progress: Progress) -> dict[str, bytes]:
    find_node()  # before any download, which would be in vain
    progress(f"Fetching {PYODIDE}", 0)
    pyodide = pyodide_files()
    wheels = {}
    for done, pin in enumerate(WHEELS):
        progress(f"Fetching {pin}", 0.05 + 0.3 * done / len(WHEELS))
        wheels[str(pin)] = _unzip(fetch_wheel(pin))
    found = _unzip(pyodide["python_stdlib.zip"])
    for files in wheels.values():
        found |= files

    packs: dict[str, dict[str, bytes]] = defaultdict(dict)
    for path, content in found.items():
        if name := library_pack(path):
            packs[name][path] = content
    packs["libraries"]["tzdata/zones"] = ZONES
    for done, files in enumerate(packs.values()):
        progress("Compiling the libraries", 0.35 + 0.45 * done / len(packs))
        sources = {f"{HOME}/{path}": files[path] for path in sorted(files) if path.endswith(".py")}
        for path, code in compile_all(sources, optimize=2).items():
            source = path.removeprefix(f"{HOME}/")
            del files[source]
            files[f"{source}c"] = code

    progress("Compressing the libraries", 0.8)
    lock = {"info": json.loads(pyodide["pyodide-lock.json"])["info"], "packages": {}}
    scripts = {name: pyodide[name] for name in ("pyodide.mjs", "pyodide.asm.mjs")}
    late = outermost_modules([*packs["more-libraries"], *packs["numpy"]])
    return {name: pack(files) for name, files in packs.items()} | {
        "pyodide": pack(scripts | {"pyodide-lock.json": json.dumps(lock).encode()}),
        "wasm": compress(pyodide["pyodide.asm.wasm"]),
        "late": json.dumps(late).encode(),
        "licences": _licences(wheels),
    }


def libraries(progress: Progress) -> dict[str, bytes]:
    """Pyodide's packs and the libraries', their `licences`, and the names of the `late` modules."""
    recipe = b"".join(Path(__file__).with_name(name).read_bytes() for name in _RECIPE)
    path = cache_folder() / "libraries" / sha256(recipe).hexdigest()[:32]
    if not (packed := recall(path)):
        keep(path, packed := pack(_make(progress), level=0))
    return unpack(packed)
