"""People's names, and titles: checking those that are typed, shortening and sorting them."""

import re
import unicodedata

from tutor.text.messages import Message, RefusedError, tr

MAX_NAME = 200  # characters
_LONGEST = 28  # so that a name leaves room for the rest of its sentence
# A cut word, and any "de la" or "DOS" before it.
_DANGLING = re.compile(r",?( [a-z]{1,3}| (?i:d[aeo]s?|del|l[ao]s?))* \S*$")
_NUMBER = re.compile(r" \(\d+\)$")


def split_number(shown: str) -> tuple[str, str]:
    """The name, and the " (2)" after it if it is a namesake's."""
    name = _NUMBER.sub("", shown)
    return name, shown.removeprefix(name)


def short_name(shown: str) -> str:
    """A name cut to whole words, unless too little is left to know them by. It keeps its number."""
    name, number = split_number(shown)
    if len(name) <= _LONGEST:
        return shown
    words = _DANGLING.sub("", name[: _LONGEST + 1])
    fits = _LONGEST // 2 < len(words) <= _LONGEST
    return (words if fits else f"{name[: _LONGEST - 1]}…") + number


def sort_key(text: str) -> str:
    """What to sort by: it ignores case and accents, but keeps ñ after n."""
    plain = unicodedata.normalize("NFKD", text.casefold().replace("ñ", "n~"))
    return "".join(char for char in plain if not unicodedata.combining(char))


def tidy(text: str, what: Message, required: bool = True) -> str:
    """The text on one line, with nothing that cannot be seen or stored. `what` names its field."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    kept = "".join(c for c in spaced if unicodedata.category(c) not in ("Cc", "Cf", "Cs")).strip()
    if required and not kept:
        raise RefusedError(tr("“{field}” cannot be left empty.", field=what))
    if len(kept) > MAX_NAME:
        raise RefusedError(tr("“{field}” takes {n} characters at most.", field=what, n=MAX_NAME))
    return kept
