import re

import pytest
from bs4 import BeautifulSoup

from tests.support.exporting import questions_of
from tutor.classroom.exports.pages.worksheet import worksheet
from tutor.questions.model.kinds import KINDS
from tutor.questions.model.replies import Arrange, Number
from tutor.text.messages import LANGUAGES, say
from tutor.ui.html import to_html


def pages(questions, lang, title="Quiz", version="A"):
    html = to_html(worksheet(title, dict(enumerate(questions, 1)), version), lang)
    return BeautifulSoup(html, "html.parser").select("section")


def by_letter(item, reply, lang):
    """What each printed letter stands for, as the engine names it."""
    values = {say(label, lang): value for value, label in getattr(reply, "options", ())}
    cards = {li.b.text: li.span["data-key"] for li in item.select(".tt-sheet-cards li")}
    options = {li.b.text: values[li.text[2:]] for li in item.select(".tt-sheet-options li")}
    return cards | options


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("kind", KINDS)
def test_the_key_read_against_the_paper_gives_the_engines_answers(kind, lang):
    questions = questions_of(kind)
    paper, key = pages(questions, lang)
    printed = zip(paper.select(".tt-sheet-questions > li"), key.select("li"), strict=True)
    for number, (question, (item, entry)) in enumerate(zip(questions, printed, strict=True), 1):
        reply, answer = KINDS[kind].prompt(question).reply, entry.strong.text
        if isinstance(reply, Number):
            found = [
                {say(label, lang): value for value, label in reply.options}.get(answer, answer)
            ]
        elif isinstance(reply, Arrange):
            found = [" ".join(map(by_letter(item, reply, lang).get, answer.split(", ")))]
        else:
            found = map(by_letter(item, reply, lang).get, re.findall(r"([A-Z]) ·", answer))
        assert tuple(found) == KINDS[kind].solve(question)
        assert item.b.text == entry.b.text == f"{number}."
        assert entry.p.text == say(KINDS[kind].explain(question), lang)
        assert entry.p.text not in paper.text
        boxes = len(reply.cards) if isinstance(reply, Arrange) else 1
        assert len(item.select(".tt-sheet-box")) == boxes


def test_nothing_on_paper_is_tapped():
    paper, _ = pages([questions_of(kind)[0] for kind in KINDS], "en")
    assert not re.search(r"\btap\b", paper.text, re.IGNORECASE)
    assert not paper.select("button, input")


def test_the_title_and_the_version_are_text_on_both_parts():
    for page in pages(questions_of("count"), "en", "<i>{x}</i>", "<u>B"):
        assert page.select_one(".tt-sheet-head").text.endswith("<i>{x}</i>Version <u>B")


@pytest.mark.parametrize(
    ("kind", "label"),
    [
        ("which_card", "Your cards:"),
        ("cheapest_winner", "Your cards:"),
        ("hidden_card", "Choose from:"),
        ("read_sign", "Choose from:"),
    ],
)
def test_cards_to_choose_from_are_called_yours_only_when_they_are(kind, label):
    paper, _ = pages(questions_of(kind), "en")
    assert {cards.find_previous_sibling("p").text for cards in paper.select(".tt-sheet-cards")} == {
        label
    }
