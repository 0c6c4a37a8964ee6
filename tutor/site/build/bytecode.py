"""Compiling for the device. Bytecode belongs to one Python, so Pyodide does it, under Node."""

import json
import shutil
import tarfile
from base64 import b64decode, b64encode
from collections.abc import Mapping
from functools import cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from tutor.site.build.downloads import (
    PYODIDE,
    cache_folder,
    fetch_package,
    find_node,
    keep,
    recall,
    run_tool,
)

_SCRIPT = Path(__file__).with_name("compile.mjs")


@cache
def pyodide_files() -> dict[str, bytes]:
    """The files of Pyodide's package, by name."""
    with tarfile.open(fileobj=BytesIO(fetch_package(PYODIDE))) as archive:
        opened = ((each.name, archive.extractfile(each)) for each in archive)
        return {name.rpartition("/")[2]: file.read() for name, file in opened if file}


def compile_all(sources: Mapping[str, bytes], optimize: int) -> dict[str, bytes]:
    """The .pyc of each source, by the source's path on the device."""
    if not sources:
        return {}
    node = find_node()
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, content in pyodide_files().items():
            (folder / name).write_bytes(content)
        shutil.copy(_SCRIPT, folder)
        encoded = {path: b64encode(source).decode() for path, source in sources.items()}
        (folder / "sources.json").write_text(json.dumps({"sources": encoded, "optimize": optimize}))
        run_tool([node, _SCRIPT.name], folder, "Pyodide could not compile the site under Node.js.")
        results = json.loads((folder / "compiled.json").read_bytes())
    return {path: b64decode(code) for path, code in results.items()}


def compile_changed(sources: Mapping[str, bytes]) -> dict[str, bytes]:
    """As `compile_all`, with asserts and docstrings, and from the cache where it can be."""
    compiler = PYODIDE.sha256.encode() + _SCRIPT.read_bytes()
    folder = cache_folder() / "modules"
    places = {
        path: folder / sha256(b"\0".join([compiler, path.encode(), source])).hexdigest()[:32]
        for path, source in sources.items()
    }
    kept = {path: code for path, place in places.items() if (code := recall(place))}
    made = compile_all({path: sources[path] for path in sources if path not in kept}, optimize=0)
    for path, code in made.items():
        keep(places[path], code)
    return kept | made
