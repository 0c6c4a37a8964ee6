"""Names and titles that people type."""

import re
import unicodedata

from tutor.learners.errors import RefusedError
from tutor.text.messages import Message, tr

MAX_NAME = 200
_LONGEST = 28  # so that a name leaves room for the rest of its sentence
# A cut word, and any "de la" or "DOS" before it.
_DANGLING = re.compile(r",?( [a-z]{1,3}| (?i:d[aeo]s?|del|l[ao]s?))* \S*$")
_NUMBER = re.compile(r" \(\d+\)$")


def tidy(text: str, what: Message, required: bool = True) -> str:
    """On one line, with nothing that cannot be seen or stored."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    kept = "".join(c for c in spaced if unicodedata.category(c) not in ("Cc", "Cf", "Cs")).strip()
    if required and not kept:
        raise RefusedError(tr("“{field}” cannot be left empty.", field=what))
    if len(kept) > MAX_NAME:
        raise RefusedError(tr("“{field}” takes {n} characters at most.", field=what, n=MAX_NAME))
    return kept


def split_number(shown: str) -> tuple[str, str]:
    """The name, and the " (2)" after it if it is a namesake's."""
    name = _NUMBER.sub("", shown)
    return name, shown.removeprefix(name)


def short_name(shown: str) -> str:
    """As many whole words as fit, unless too little is left to know them by, and any number."""
    name, number = split_number(shown)
    if len(name) <= _LONGEST:
        return shown
    words = _DANGLING.sub("", name[: _LONGEST + 1])
    fits = _LONGEST // 2 < len(words) <= _LONGEST
    return (words if fits else f"{name[: _LONGEST - 1]}…") + number


def sort_key(text: str) -> str:
    """Ignores case and accents, but keeps ñ after n."""
    plain = unicodedata.normalize("NFKD", text.casefold().replace("ñ", "n~"))
    return "".join(char for char in plain if not unicodedata.combining(char))
