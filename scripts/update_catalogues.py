"""Bring each catalogue's list of messages up to date with the source."""

from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).parents[1] / "tutor"
CATALOGUES = sorted((PACKAGE / "text" / "locales").glob("*.po"))


def source_messages() -> Catalog:
    catalogue = Catalog()
    for path, _, message, _, _ in extract_from_dir(PACKAGE, keywords={"tr": None, "trn": (1, 2)}):
        catalogue.add(message, locations=[(Path(path).as_posix(), 0)])
    return catalogue


def main() -> None:
    for path in CATALOGUES:
        with path.open("rb") as file:
            catalogue = read_po(file, locale=path.stem)
        catalogue.update(source_messages(), no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)


if __name__ == "__main__":
    main()
