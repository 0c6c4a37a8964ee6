"""The words of a gaúcho table. tutor/text/locales/README.md lists them."""

import re
from datetime import datetime
from decimal import Decimal
from itertools import product
from random import Random

import pytest
from babel.messages.pofile import read_po

from tests.support.answering import all_answers
from tests.support.app.serving import ROOT
from tests.support.course.lessons import NAMES, cells
from tutor.classroom.classes.model import MarkScale
from tutor.engine import Rules
from tutor.engine.calls import Call
from tutor.engine.cards import DECK, Card, parse_cards
from tutor.questions.model.kinds import KINDS
from tutor.server.handler import choose_language
from tutor.text.cards import card_label, explain_count
from tutor.text.chances import chance
from tutor.text.messages import LANGUAGES, points, say

SPANISH = (
    r"\b(quiero|cuatro|mazo|oros|bastos|sotas?|caballos?|rey|anchos?|buenas|malas|señas?|pie)\b"
)
# A blank that begins with an article, after a preposition that fuses with it: "de o" for "do".
UNFUSED = r"\b(de|em|por|a) (o|a|os|as) (\d|espadão|bastião|ases|setes|partida)"


@pytest.fixture(scope="module")
def translations():
    with (ROOT / "tutor/text/locales/pt.po").open("rb") as file:
        strings = [message.string for message in read_po(file) if message.id]
    forms = (form for s in strings for form in ([s] if isinstance(s, str) else s))
    return [re.sub(r"\{\w+\}", "…", form) for form in forms]


def test_cards_and_calls_have_their_brazilian_names():
    assert say(parse_cards("1b 7o 12c"), "pt") == "1 de paus, 7 de ouros e 12 de copas"
    calls = (Call.NO_QUIERO, Call.VALE_CUATRO, Call.CONTRAFLOR_AL_RESTO)
    assert [say(call, "pt") for call in calls] == [
        "não quero",
        "vale quatro",
        "contraflor e o resto",
    ]
    assert say(explain_count(parse_cards("7b 6b 1e")), "pt").startswith("Duas de paus: 20")


@pytest.mark.parametrize("lang", ["es", "en"])
def test_the_other_languages_keep_the_argentine_names(lang):
    assert [say(call, lang) for call in Call] == [call.replace("_", " ") for call in Call]
    assert all(say(card, lang) == say(card_label(card), lang) for card in DECK)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_cards_accessible_name_starts_the_same_in_every_language(lang):
    assert all(say(card_label(card), lang).startswith(say(card, "es")) for card in DECK)


def test_the_brazilian_name_follows_only_where_it_differs():
    labels = [say(card_label(Card(text)), "pt") for text in ("1b", "7e")]
    assert labels == ["1 de bastos (1 de paus)", "7 de espadas"]


def test_numbers_and_dates_are_written_as_in_brazil():
    assert [say(points(n), "pt") for n in (0, 1, 2)] == ["0 tentos", "1 tento", "2 tentos"]
    assert [say(n, "pt") for n in (9880, Decimal("6.7"), chance(0.125, 1))] == [
        "9.880",
        "6,7",
        "12,5%",
    ]
    assert say(datetime(2027, 3, 8, 14, 5), "pt") == "seg., 8 de mar., 14:05"


def test_a_brazilian_mark_runs_from_zero():
    assert [str(MarkScale.ZERO_TO_TEN.figure(share)) for share in (0, 0.05, 1)] == [
        "0.0",
        "0.5",
        "10.0",
    ]


@pytest.mark.parametrize("browser", ["pt-BR,pt;q=0.9,en-US;q=0.8", "pt-PT", "de, pt;q=0.5"])
def test_a_portuguese_browser_gets_portuguese(browser):
    assert choose_language(None, None, browser) == "pt"


def test_no_message_is_left_in_the_words_of_an_argentine_table(translations):
    assert [text for text in translations if re.search(SPANISH, text, re.IGNORECASE)] == []


def test_the_lessons_use_an_argentine_word_only_in_italics_or_as_code():
    for name in NAMES:
        for cell in cells("pt", name):
            if cell.cell_type == "markdown":
                upright = re.sub(r"`.*?`|(?<!\*)\*[^*]+\*(?!\*)", "", cell.source)
                assert not re.search(SPANISH, upright, re.IGNORECASE), (name, cell.id)


def test_whole_sentences_have_brazilian_words_and_fused_prepositions():
    rng, texts = Random(1), set()
    for kind, difficulty in product(KINDS.values(), (1, 3)):
        question = kind.generate(rng, Rules(), difficulty)
        grade = kind.grade(question, rng.choice(all_answers(question)))
        said = kind.prompt(question).text, grade.reason, grade.mistake and grade.mistake.text
        texts.update(say(message, "pt") for message in said)
    assert [text for text in texts if re.search(f"{SPANISH}|{UNFUSED}", text, re.IGNORECASE)] == []
