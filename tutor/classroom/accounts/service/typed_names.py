"""Checking the names and titles that people type."""

import unicodedata

from tutor.learners.errors import RefusedError
from tutor.text.messages import Message, tr
from tutor.text.names import MAX_NAME


def tidy(text: str, what: Message, required: bool = True) -> str:
    """The text on one line, with nothing that cannot be seen or stored. `what` names its field."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    kept = "".join(c for c in spaced if unicodedata.category(c) not in ("Cc", "Cf", "Cs")).strip()
    if required and not kept:
        raise RefusedError(tr("“{field}” cannot be left empty.", field=what))
    if len(kept) > MAX_NAME:
        raise RefusedError(tr("“{field}” takes {n} characters at most.", field=what, n=MAX_NAME))
    return kept
