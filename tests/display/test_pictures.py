"""What a notebook shows for each of the library's objects."""

import re
from base64 import b64decode
from random import Random
from xml.etree.ElementTree import fromstring

import pytest
from bs4 import BeautifulSoup
from IPython.core.formatters import DisplayFormatter

from tests.support.playing import cards_inside
from tutor.art.deck import row_picture
from tutor.coach import advise
from tutor.engine import DECK, Card, CardRow, Hand, Match, Rules
from tutor.text.messages import LANGUAGES
from tutor.text.notebook_language import NOTEBOOK

HAND = Hand.from_cards(["7o 6o 1e", "3b 12c 4e"]).play_all("envido quiero 6o 3b truco")
THINGS = {
    "card": lambda: Card("1e"),
    "deck": lambda: DECK,
    "slice": lambda: DECK[7:10],
    "moves": HAND.play_all("quiero 4e").legal,
    "hand": lambda: HAND,
    "view": HAND.view,
    "match": lambda: Match.start(Random(1), seats=4),
    "advice": lambda: advise(HAND.play_all("quiero 4e"))[:4],
    "advised move": lambda: advise(HAND)[0],
}


@pytest.fixture(autouse=True)
def english(monkeypatch):
    monkeypatch.setattr(NOTEBOOK, "lang", "en")


def page(thing):
    return BeautifulSoup(thing._repr_mimebundle_()["text/html"], "html.parser")


def cards_in(image):
    """By its accessible name, with None for one that is face down."""
    names = (re.match(r"(\d+) de (\w)", name) for name in image["alt"].split(", "))
    return [name and Card(name[1] + name[2]) for name in names]


def drawn(thing):
    return [card for image in page(thing).select("img") for card in cards_in(image)]


@pytest.mark.parametrize("name", THINGS)
def test_each_has_a_short_repr_and_a_picture_that_stands_alone(name):
    shown, _ = DisplayFormatter().format(THINGS[name]())
    assert set(shown) == {"text/plain", "text/html"}
    assert len(shown["text/plain"]) < 150 and " at 0x" not in shown["text/plain"]
    html = BeautifulSoup(shown["text/html"], "html.parser")
    assert not html.select("svg, style, script, [id], [class]")  # lost in an untrusted notebook
    for image in html.select("img"):
        svg = b64decode(image["src"].removeprefix("data:image/svg+xml;base64,")).decode()
        assert svg == row_picture(cards_in(image))
        assert set(re.findall('href="#(.*?)"', svg)) <= {
            e.get("id") for e in fromstring(svg).iter()
        }


def test_a_row_is_drawn_in_its_order():
    assert drawn(DECK) == [*DECK]
    assert drawn(CardRow(sorted(HAND.dealt[0]))) == ["6o", "7o", "1e"]
    assert DisplayFormatter().format(CardRow())[0] == {"text/plain": "CardRow('')"}


def test_a_picture_speaks_the_notebooks_language():
    texts = set()
    for NOTEBOOK.lang in LANGUAGES:
        texts.add(page(HAND.view()).text)
        assert page(HAND).div["lang"] == NOTEBOOK.lang
    assert len(texts) == len(LANGUAGES)


@pytest.mark.parametrize("seats", [2, 4, 6])
def test_a_view_draws_what_its_seat_sees_and_a_match_all(seats):
    rng = Random(seats)
    match = Match.start(rng, Rules(target=12, flor=True), seats)
    while match.winner is None:
        moves = [move for move in match.hand.legal(mazo=False) if move != "falta_envido"]
        match = match.play(rng.choice(moves)) if moves else match.deal(rng)
        view = match.view(rng.randrange(seats))
        cards = drawn(view)
        assert len(cards) == 3 * len(match.players)
        assert set(cards) - {None} == cards_inside(view) - set(view.table.setup.seen)
        if match.hand.finished:
            assert set(drawn(match)) == set(drawn(match.hand)) == set(sum(match.hand.dealt, ()))


def test_a_matchs_score_goes_by_team_whoever_is_mano():
    match = Match((HAND,)).play("no_quiero").deal(Random(1))
    assert [int(score.text) for score in page(match).select("b")[:2]] == [2, 1]
    assert [name.text[-1] for name in page(match).select("th b")] == ["1", "0"]
