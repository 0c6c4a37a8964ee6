"""Compile each catalogue into the .mo file that the tutor reads. Parsing a .po takes too long."""

from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

LOCALES = Path(__file__).parents[1] / "tutor" / "text" / "locales"


def main() -> None:
    for path in LOCALES.glob("*.po"):
        with path.open("rb") as source:
            catalogue = read_po(source, abort_invalid=True)
        with path.with_suffix(".mo").open("wb") as compiled:
            write_mo(compiled, catalogue)


if __name__ == "__main__":
    main()
