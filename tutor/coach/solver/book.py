"""A strategy that can be looked up from any part of its game, and its file.

A shipped book is unpacked once into the user's cache and mapped, so all kernels share one copy.
"""

import json
import lzma
import os
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from hashlib import file_digest
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import platformdirs

from tutor.coach.arrays import Array
from tutor.coach.solver.tree import Choice, Policy

SHELF = Path(__file__).parent / "tables"
_ALIGN = 8


class Page(NamedTuple):
    histories: list[str]
    codes: Array
    weights: Array  # [batch, history, action, type], in any unit


class Book:
    def __init__(self, pages: Mapping[str, Page], notes: Mapping[str, Array] | None = None) -> None:
        self.pages, self.notes = pages, notes or {}

    @staticmethod
    def of(nodes: Iterable[Choice], policy: Policy) -> "Book":
        return Book(
            {
                n.name: Page(n.histories, n.codes.astype(np.int32), policy(n).transpose(3, 0, 1, 2))
                for n in nodes
            }
        )

    def __call__(self, node: Choice) -> Array:
        if len(node.legal) == 1:
            return node.legal[None]
        histories, codes, weights = self.pages[node.name]
        if not np.array_equal(node.codes, codes):
            weights = weights.take(codes.searchsorted(node.codes.astype(np.int32)), axis=0)
        if node.histories != histories:
            weights = weights.take([histories.index(h) for h in node.histories], axis=1)
        shares: Array = weights.transpose(1, 2, 3, 0).astype(np.float32, order="C")
        shares /= shares.sum(axis=1, keepdims=True)
        return shares

    def save(self, path: Path) -> None:
        """Its weights must be bytes, with one sum throughout a page."""
        arrays = {f"note {name}": array for name, array in self.notes.items()}
        for name, page in self.pages.items():
            arrays[f"codes {name}"] = np.diff(page.codes, prepend=np.int32(0))
            # In this order neighbours are alike, and the last action is what the others leave.
            arrays[f"weights {name}"] = page.weights[:, :, :-1].transpose(1, 2, 3, 0)
        head = {
            "histories": {name: page.histories for name, page in self.pages.items()},
            "steps": {n: int(p.weights[0, 0, :, 0].sum()) for n, p in self.pages.items()},
        }
        partial = path.with_suffix(".partial")
        partial.write_bytes(lzma.compress(_pack(head, arrays)))
        partial.replace(path)


def _pack(head: dict[str, Any], arrays: Mapping[str, Array]) -> bytes:
    head = {**head, "arrays": {name: (a.dtype.str, a.shape) for name, a in arrays.items()}}
    parts = [json.dumps(head).encode() + b"\n", *(array.tobytes() for array in arrays.values())]
    return b"".join(part + bytes(-len(part) % _ALIGN) for part in parts)


def _unpack(data: Array) -> tuple[dict[str, Any], dict[str, Array]]:
    end = data[: 2**18].tobytes().index(b"\n") + 1
    head, arrays = json.loads(data[:end].tobytes()), {}
    for name, (kind, shape) in head["arrays"].items():
        start = end + -end % _ALIGN
        end = start + int(np.prod(shape)) * np.dtype(kind).itemsize
        arrays[name] = data[start:end].view(kind).reshape(shape)
    return head, arrays


def _expand(packed: bytes) -> bytes:
    head, arrays = _unpack(np.frombuffer(lzma.decompress(packed), np.uint8))
    for name, steps in head["steps"].items():
        arrays[f"codes {name}"] = arrays[f"codes {name}"].cumsum(dtype=np.int32)
        most = arrays[f"weights {name}"]
        last = np.uint8(steps) - most.sum(axis=1, keepdims=True, dtype=np.uint8)
        arrays[f"weights {name}"] = np.concatenate([most, last], axis=1).transpose(3, 0, 1, 2)
    return _pack(head, arrays)


def _keep(expanded: bytes, cached: Path) -> None:
    cached.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cached.parent) as scratch:
        with (Path(scratch) / "book").open("wb") as file:
            file.write(expanded)
            file.flush()
            os.fsync(file.fileno())  # half a book would give wrong advice for good
        (Path(scratch) / "book").replace(cached)
    for outdated in set(cached.parent.glob(f"{cached.stem}.*")) - {cached}:
        outdated.unlink(missing_ok=True)


def _opened(path: Path) -> tuple[dict[str, Any], dict[str, Array]]:
    with path.open("rb") as file:
        digest = file_digest(file, "sha256").hexdigest()[:16]
    cached = Path(platformdirs.user_cache_dir("truco-tutor", False)) / f"{path.stem}.{digest}"
    with suppress(OSError, ValueError):  # it is not there yet, or it was cut short
        return _unpack(np.asarray(np.memmap(cached, np.uint8, "r")))
    expanded = _expand(path.read_bytes())
    try:
        _keep(expanded, cached)
        return _unpack(np.asarray(np.memmap(cached, np.uint8, "r")))
    except OSError:  # with nowhere to write, each process keeps its own copy
        return _unpack(np.frombuffer(expanded, np.uint8))


def read_book(path: Path) -> Book:
    head, arrays = _opened(path)
    pages = {
        name: Page(histories, arrays[f"codes {name}"], arrays[f"weights {name}"])
        for name, histories in head["histories"].items()
    }
    return Book(pages, {n[5:]: array for n, array in arrays.items() if n.startswith("note ")})


@cache
def shipped(name: str) -> Book:
    return read_book(SHELF / f"{name}.xz")
