import re
from gettext import GNUTranslations
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from scripts.update_catalogues import CATALOGUES, source_messages
from tutor.engine.cards import Card
from tutor.engine.errors import Refusal
from tutor.text.messages import (
    LANGUAGES,
    SOURCE_LANGUAGE,
    language_of_locale,
    percent,
    points,
    say,
    tr,
)
from tutor.text.moves import why_refused


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def facts(text):
    """What a translation must keep: its blanks, and its numbers."""
    return {name for _, name, _, _ in Formatter().parse(text) if name}, set(
        re.findall(r"\d+", text)
    )


def test_every_language_has_a_catalogue():
    assert {path.stem for path in CATALOGUES} == set(LANGUAGES) - {SOURCE_LANGUAGE}


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.stem)
def test_a_catalogue_is_complete_and_keeps_every_blank_and_number(path):
    with path.open("rb") as file:
        messages = [message for message in read_po(file) if message.id]
    assert {m.id for m in messages} == {m.id for m in source_messages() if m.id}
    for message in messages:
        assert not message.fuzzy
        for translation in forms(message.string):
            assert translation, message.id
            assert facts(translation) == facts(forms(message.id)[0])


def test_values_are_put_into_words():
    hand = tuple(map(Card, ["7e", "12o", "1b"]))
    assert say(tr("You hold {cards}.", cards=hand), "es") == (
        "Tenés 7 de espadas, 12 de oros y 1 de bastos."
    )
    assert [say(points(n), "es") for n in (1, 2)] == ["1 punto", "2 puntos"]
    assert (say(9880, "es"), say(9880, "en")) == ("9.880", "9,880")
    assert say(tr("Find this card: {name}.", name="{x}"), "en") == "Find this card: {x}."


def test_a_percentage_claims_certainty_only_when_it_is_exact():
    shown = [say(percent(part, 1000), "en") for part in (0, 1, 500, 999, 1000)]
    assert shown == ["0%", "under 1%", "50%", "over 99%", "100%"]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_refusal_has_its_own_words(lang):
    assert len({say(why_refused(reason), lang) for reason in Refusal}) == len(Refusal)


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.stem)
def test_what_is_shown_is_the_catalogue_as_it_stands(path):
    with path.open("rb") as file:
        simple = [m for m in read_po(file) if m.id and m.string and not m.pluralizable]
    with path.with_suffix(".mo").open("rb") as file:
        compiled = GNUTranslations(file)
    stale = [message.id for message in simple if compiled.gettext(message.id) != message.string]
    assert simple
    assert not stale, "run `make catalogues`"


def test_a_systems_locale_gives_one_of_our_languages():
    names = ("es_AR", "Spanish_Argentina", "pt_BR", "Portuguese_Brazil", "fr_FR", "C", "")
    assert [language_of_locale(name) for name in names] == ["es"] * 2 + ["pt"] * 2 + ["en"] * 3
