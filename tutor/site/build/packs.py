"""The format in which files reach the device. python.js reads it."""

import gzip
import json
from collections.abc import Iterable, Mapping

HOME = "/lib/python3.14"  # on the device, of the standard library and of all that we add


def compress(content: bytes, level: int = 9) -> bytes:
    squeezed = bytearray(gzip.compress(content, level, mtime=0))
    squeezed[9] = 255  # the system that wrote it, which would differ from one machine to another
    return bytes(squeezed)


def pack(files: Mapping[str, bytes], level: int = 9) -> bytes:
    """Gzipped: a line of JSON with each file's path and size, and then their contents."""
    paths = sorted(files, key=lambda path: (path.rpartition(".")[2], path))  # like with like
    index = json.dumps([[path, len(files[path])] for path in paths], separators=(",", ":"))
    return compress(b"".join([index.encode(), b"\n", *(files[path] for path in paths)]), level)


def unpack(packed: bytes) -> dict[str, bytes]:
    index, _, contents = gzip.decompress(packed).partition(b"\n")
    files, start = {}, 0
    for path, size in json.loads(index):
        files[path] = contents[start : start + size]
        start += size
    return files


def outermost_modules(paths: Iterable[str]) -> list[str]:
    """The modules among these files, less those inside a package that is there too."""
    names = {
        path.partition(".")[0].removesuffix("/__init__").replace("/", ".")
        for path in paths
        if path.endswith((".pyc", ".so"))
    }
    return sorted(
        name
        for name in names
        if not any(name[:at] in names for at, letter in enumerate(name) if letter == ".")
    )
