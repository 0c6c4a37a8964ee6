"""Compile tutor/site/device/vector_loops.c, with the Clang that PyPI's `ziglang` holds.

The result is kept beside its source, so that building the site needs no compiler. The same source
always gives the same bytes.
"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tutor.site.build.downloads import cache_folder
from tutor.site.device.vector_loops import COMPILED

COMPILER = "ziglang==0.17.1"
# It needs no C library, and must round as written. memory.copy is slow for a few bytes.
OPTIONS = """
    --target=wasm32-unknown-emscripten -std=c23 -O2 -Wall -Werror -msimd128 -fPIC -ffreestanding
    -fvisibility=hidden -ffp-contract=off -fwrapv -fno-strict-aliasing
    -fno-vectorize -fno-slp-vectorize -mno-bulk-memory -mno-bulk-memory-opt
"""
LINKING = "--experimental-pic -shared -Bsymbolic --strip-all"


def _compiler() -> Path:
    folder = cache_folder() / COMPILER.replace("==", "-")
    if not folder.is_dir():
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", COMPILER]
        subprocess.run([*install, "--target", folder], check=True)
    return folder / "ziglang"


def compiled() -> bytes:
    zig, source = _compiler(), COMPILED.with_suffix(".c")
    with TemporaryDirectory() as scratch:
        for step in (
            ["clang", *OPTIONS.split(), "-isystem", zig / "lib/include", "-c", source, "-o", "a.o"],
            ["wasm-ld", *LINKING.split(), "a.o", "-o", "a.wasm"],
        ):
            subprocess.run([zig / "zig", *step], cwd=scratch, check=True)
        return Path(scratch, "a.wasm").read_bytes()


if __name__ == "__main__":
    COMPILED.write_bytes(compiled())
    print(f"{COMPILED.name}: {COMPILED.stat().st_size:,} bytes")
