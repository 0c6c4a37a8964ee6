"""The tables of a web page, which is what many schools' systems save under the name .xls."""

from html.parser import HTMLParser

from tutor.classroom.roster.model.cells import Row
from tutor.classroom.roster.model.limits import MAX_COLUMNS


class _Tables(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[str]] = []
        self._column: int | None = None  # of the cell that is open
        self._spans: dict[int, int] = {}  # for a merged column, the row that it runs down to

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("table", "tr"):  # a table leaves an empty row, which parts it from the last
            self.rows.append([])
            self._column = None
        elif tag in ("td", "th") and self.rows and len(row := self.rows[-1]) < MAX_COLUMNS:
            while self._spans.get(len(row), 0) >= len(self.rows):
                row.append("")
            sizes = {name: int(n[:2]) for name, n in attrs if n and n.isdecimal()}
            self._column = len(row)
            for _ in range(sizes.get("colspan") or 1):
                self._spans[len(row)] = len(self.rows) + sizes.get("rowspan", 1) - 1
                row.append("")
        elif tag in ("br", "p", "div"):
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "tr", "table"):
            self._column = None

    def handle_data(self, data: str) -> None:
        if self._column is not None and not self.cdata_elem:
            self.rows[-1][self._column] += data


def html_rows(text: str) -> list[Row]:
    tables = _Tables()
    tables.feed(text)
    tables.close()
    return [Row(line, tuple(cells)) for line, cells in enumerate(tables.rows)]
