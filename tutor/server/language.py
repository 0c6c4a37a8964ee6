"""Which language a visitor gets."""

from tutor.text.messages import LANGUAGES, SOURCE_LANGUAGE

COOKIE = "truco_lang"


def _weight(entry: str) -> float:
    try:
        return float(entry.partition("q=")[2] or 1)
    except ValueError:
        return 0


def choose_language(asked: str | None, remembered: str | None, accepted: str) -> str:
    """The `?lang=` of this request, else the last one asked for, else the browser's."""
    entries = sorted((e for e in accepted.split(",") if _weight(e) > 0), key=_weight, reverse=True)
    browser = [entry.split(";")[0].split("-")[0].strip().lower() for entry in entries]
    return next((c for c in (asked, remembered, *browser) if c in LANGUAGES), SOURCE_LANGUAGE)
