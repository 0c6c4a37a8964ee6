"""Loading a catalogue. Parsing one is slow, so its compiled form is kept between runs."""

import os
import zlib
from contextlib import suppress
from gettext import GNUTranslations
from hashlib import sha256
from io import BytesIO
from pathlib import Path


def load(source: bytes, lang: str, cache: Path) -> GNUTranslations:
    """The compiled copy is named after its source, so it cannot be stale."""
    kept = cache / f"{lang}-{sha256(source).hexdigest()[:16]}.mo"
    with suppress(OSError, zlib.error):  # not there yet, or its checksum shows damage
        return GNUTranslations(BytesIO(zlib.decompress(kept.read_bytes())))
    compiled = _compile(source)
    with suppress(OSError):  # a home that cannot be written only makes each start slower
        cache.mkdir(parents=True, exist_ok=True)
        for old in cache.glob(f"{lang}-*.mo"):
            old.unlink(missing_ok=True)
        part = kept.with_suffix(f".{os.getpid()}.part")
        part.write_bytes(zlib.compress(compiled))
        part.replace(kept)
    return GNUTranslations(BytesIO(compiled))


def _compile(source: bytes) -> bytes:
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = BytesIO()
    write_mo(compiled, read_po(BytesIO(source)))
    return compiled.getvalue()
