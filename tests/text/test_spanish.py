"""The words of a Rioplatense table."""

import re

import pytest
from babel.messages.pofile import read_po

from tests.support.app.serving import ROOT
from tests.support.course.lessons import NAMES, cells
from tutor.course.pages.prose import markdown_html
from tutor.engine.cards import parse_cards
from tutor.text.cards import explain_count
from tutor.text.messages import say

SLIPS = {
    "tuteo": r"(?i)\b(tú|ti|contigo|tienes|puedes|quieres|eres|pierdes|juegas|elige)\b",
    "English quotation marks": r"[“”\"]",
    "a participle that reads as a greeting": r"Querid[oa],",
}


@pytest.fixture(scope="module")
def texts():
    with (ROOT / "tutor/text/locales/es.po").open("rb") as file:
        strings = [message.string for message in read_po(file) if message.id]
    forms = [form for s in strings for form in ([s] if isinstance(s, str) else s)]
    prose = [c.source for name in NAMES for c in cells("es", name) if c.cell_type == "markdown"]
    return forms + [re.sub(r"`.*?`", "", text) for text in prose]


@pytest.mark.parametrize("slip", SLIPS)
def test_no_message_or_lesson_has(texts, slip):
    assert [text for text in texts if re.search(SLIPS[slip], text)] == []


def test_cards_of_one_suit_do_not_read_as_a_cards_name():
    assert say(explain_count(parse_cards("7o 6o 1e")), "es").startswith("Dos cartas de oros")
    assert say(explain_count(parse_cards("7o 6o 1o")), "es").startswith("Tres cartas de oros")


@pytest.mark.parametrize(
    ("words", "terms"),
    [
        ("<strong>salís hecho</strong>", []),
        ("puede achicarse", ["no-quiero"]),
        ("una falta envido", ["falta"]),
    ],
)
def test_words_lead_to_the_term_that_they_mean(words, terms):
    assert re.findall(r'href="[^"]*#([^"]+)"', markdown_html(words, "es")) == terms
