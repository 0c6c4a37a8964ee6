import re
from collections.abc import Iterator
from itertools import combinations
from math import dist
from xml.etree.ElementTree import Element, fromstring

import pytest

from tutor.art.deck import CARD_HEIGHT, CARD_WIDTH, card_svg, pip_layout, sprite, suit_svg
from tutor.engine.cards import DECK, Card, Suit

ROOT = fromstring(sprite())
BY_ID = {element.attrib["id"]: element for element in ROOT.iter() if "id" in element.attrib}
EMBLEMS = {f"tt-{suit}" for suit in Suit}


def used(element: Element) -> Iterator[str]:
    """The id of every part that an element draws, once for each time it is drawn."""
    for use in element.iter("use"):
        name = use.attrib["href"].removeprefix("#")
        yield name
        yield from used(BY_ID[name])


def parts(card: Card) -> list[str]:
    return list(used(BY_ID[f"tt-card-{card}"]))


def test_the_sprite_is_hidden_and_takes_no_room() -> None:
    assert ROOT.tag == "svg"
    assert ROOT.attrib == {
        "id": "tt-deck",
        "aria-hidden": "true",
        "width": "0",
        "height": "0",
        "style": "position:absolute",
    }


def test_there_is_a_symbol_for_each_card_the_back_and_each_suit() -> None:
    boxes = {symbol.get("id"): symbol.get("viewBox") for symbol in ROOT.iter("symbol")}
    cards = {f"tt-card-{name}": "0 0 200 310" for name in (*DECK, "back")}
    assert len(cards) == 41
    assert boxes == cards | {f"tt-suit-{suit}": "0 0 100 100" for suit in Suit}


def test_ids_are_unique_and_prefixed() -> None:
    assert len(BY_ID) == sprite().count(' id="')
    assert all(name.startswith("tt-") for name in BY_ID)


def test_every_reference_resolves_and_every_part_is_used() -> None:
    drawn = {name for symbol in ROOT.iter("symbol") for name in used(symbol)}
    assert drawn == {name for name in BY_ID if not re.match("tt-(card-|suit-|deck)", name)}


def test_the_sprite_is_small_and_needs_nothing_from_the_page() -> None:
    assert len(sprite().encode()) <= 30_000
    assert not {element.tag for element in ROOT.iter()} & {"style", "text", "image", "script"}
    assert not re.search(r"class=|url\(|http", sprite())


@pytest.mark.parametrize("card", DECK)
def test_a_card_shows_its_pips_and_a_figure_holds_one(card: Card) -> None:
    count = 1 if card.is_figure else card.number
    assert [name for name in parts(card) if name in EMBLEMS] == [f"tt-{card.suit}"] * count


@pytest.mark.parametrize("card", [card for card in DECK if not card.is_figure])
def test_no_pip_hides_another_or_leaves_the_card(card: Card) -> None:
    spots = pip_layout(card).spots
    assert all(0 < x < CARD_WIDTH and 0 < y < CARD_HEIGHT for x, y, _ in spots)
    assert all(dist(one[:2], other[:2]) > 20 for one, other in combinations(spots, 2))


@pytest.mark.parametrize("card", DECK)
def test_the_number_is_in_two_corners(card: Card) -> None:
    digits = "".join(name[-1] for name in parts(card) if re.fullmatch(r"tt-d\d", name))
    assert digits == str(card.number) * 2


@pytest.mark.parametrize("card", DECK)
def test_only_the_figures_have_people_and_only_the_top_aces_ornaments(card: Card) -> None:
    figures = {10: {"tt-page"}, 11: {"tt-rider", "tt-horse"}, 12: {"tt-king"}}
    assert set(parts(card)) & set().union(*figures.values()) == figures.get(card.number, set())
    assert ("tt-wreath" in parts(card)) == (card in ("1e", "1b"))


@pytest.mark.parametrize("card", DECK)
def test_the_pinta_breaks_the_top_and_bottom_lines(card: Card) -> None:
    breaks = {Suit.OROS: 0, Suit.COPAS: 1, Suit.ESPADAS: 2, Suit.BASTOS: 3}[card.suit]
    (frame,) = (BY_ID[name] for name in parts(card) if name.startswith("tt-frame"))
    (path,) = frame.iter("path")
    top, bottom = (line for line in path.attrib["d"].split("M") if "h" in line)
    for line in (top, bottom):
        assert line.count("m") == breaks
        assert sum(map(float, re.findall(r"[hm]([\d.]+)", line))) == pytest.approx(178, abs=0.01)


def test_references_are_tiny_and_unsized() -> None:
    card = '<svg viewBox="0 0 200 310" aria-hidden="true"><use href="#tt-card-{}"/></svg>'
    assert card_svg(Card("7e")) == card.format("7e")
    assert card_svg(None) == card.format("back")
    assert suit_svg(Suit.OROS) == (
        '<svg viewBox="0 0 100 100" aria-hidden="true"><use href="#tt-suit-o"/></svg>'
    )
