"""The app's own HTML: the frame around every page, the home page and the error page."""

from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from importlib.resources import files

from tutor.art.deck import card_svg, sprite, suit_svg
from tutor.course.lessons import LESSONS, Chapter
from tutor.engine.cards import Cards, Suit, parse_cards
from tutor.server.notebooks import Cell
from tutor.text.messages import LANGUAGES, Message, joined, tr
from tutor.widgets.assets import stylesheet
from tutor.widgets.html import Markup, Node, el, to_html

NAME = "Truco Tutor"
PRACTICE_TITLE = tr("Practice")


@cache
def assets() -> dict[str, tuple[str, bytes]]:
    """The app's static files by name, with their media types."""
    static = files("tutor.server") / "static"
    deck = sprite().partition(">")[2].removesuffix("</svg>")
    icon = f'<svg xmlns="http://www.w3.org/2000/svg">{deck}<use href="#tt-suit-o"/></svg>'
    return {
        "app.css": (
            "text/css; charset=utf-8",
            stylesheet().encode() + (static / "page.css").read_bytes(),
        ),
        "no-math.js": ("text/javascript", (static / "no-math.js").read_bytes()),
        "icon.svg": ("image/svg+xml", icon.encode()),
    }


@cache
def _asset_url(name: str) -> str:
    return f"/assets/{name}?v={sha256(assets()[name][1]).hexdigest()[:12]}"


def open_page(lang: str, title: Message | None, main: Node) -> str:
    """A whole page but for its closing tags, which `CLOSE` supplies once the widgets are in."""
    head = el(
        "head",
        el("meta", charset="utf-8"),
        el("meta", name="viewport", content="width=device-width, initial-scale=1"),
        el("title", joined(title, NAME, by=" · ")),
        el("link", rel="icon", href=_asset_url("icon.svg")),
        el("link", rel="stylesheet", href=_asset_url("app.css")),
    )
    other_languages = [
        el("a", name, href=f"?lang={code}", lang=code, hreflang=code)
        for code, name in LANGUAGES.items()
        if code != lang
    ]
    header = el(
        "header.top",
        el("a.brand", Markup(suit_svg(Suit.OROS)), NAME, href="/"),
        el("nav", el("a", tr("Play"), href="/practice"), other_languages, aria_label=tr("Site")),
    )
    body = "".join(to_html(part, lang) for part in (Markup(sprite()), header, main))
    return f'<!DOCTYPE html><html lang="{lang}" class="tt-app">{to_html(head, lang)}<body>{body}'


CLOSE = "</body></html>"


def _fan(cards: Cards) -> Node:
    return el("span.fan", [el("span.card", Markup(card_svg(c))) for c in cards], aria_hidden=True)


def _lesson_link(chapter: Chapter, eyebrow: Message) -> Node:
    words = el(
        "span", el("span.eyebrow", eyebrow), el("b", chapter.title), el("span", chapter.blurb)
    )
    return el("a.tile", _fan(chapter.cover), words, href=f"/lessons/{chapter.slug}")


def _practice_link(eyebrow: Message) -> Node:
    blurb = tr("A whole match against the computer, with a hint whenever you want one.")
    words = el("span", el("span.eyebrow", eyebrow), el("b", PRACTICE_TITLE), el("span", blurb))
    return el("a.tile", _fan(parse_cards("3c 7o 2b")), words, href="/practice")


def home() -> Node:
    pitch = el(
        "",
        el("h1", tr("Learn Truco, and hold your own this weekend")),
        el("p", tr("Four short lessons with the cards in your hands, then a match with a coach.")),
        el(
            "p.actions",
            el("a.cta", tr("Start learning"), href=f"/lessons/{next(iter(LESSONS))}"),
            el("a.cta.ghost", tr("Play a hand"), href="/practice"),
        ),
    )
    tiles = [
        _lesson_link(chapter, tr("Lesson {n} · 10 min", n=number))
        for number, chapter in enumerate(LESSONS.values(), 1)
    ]
    return el(
        "main.wide",
        el("section.hero", _fan(parse_cards("1b 1e 7o")), pitch),
        el("h2", tr("The course")),
        el(".tiles", tiles, _practice_link(tr("At the table"))),
    )


def _cells(cells: Sequence[Cell]) -> list[Node]:
    loading = tr("Shuffling the cards…")
    return [
        el(".cell", id=f"cell-{index}", data_loading=loading if cell.shows else None)
        if cell.prose is None
        else el(".prose", Markup(cell.prose))
        for index, cell in enumerate(cells)
    ]


def lesson(chapter: Chapter, cells: Sequence[Cell]) -> Node:
    chapters = list(LESSONS.values())
    number = chapters.index(chapter) + 1
    if number < len(chapters):
        onward = _lesson_link(chapters[number], tr("Next lesson"))
    else:
        onward = _practice_link(tr("Next"))
    return el(
        "main",
        el("p.eyebrow.where", tr("Lesson {n} of {total}", n=number, total=len(chapters))),
        _cells(cells),
        el(
            "nav.onward",
            onward,
            el("a", tr("All lessons"), href="/"),
            aria_label=tr("Next"),
        ),
    )


def practice(cells: Sequence[Cell]) -> Node:
    return el("main.wide.practice", _cells(cells))


def error(status: int) -> Node:
    title = tr("There is no such page") if status == 404 else tr("Something went wrong")
    return el("main", el("h1", title), el("p", el("a.cta", tr("All lessons"), href="/")))
