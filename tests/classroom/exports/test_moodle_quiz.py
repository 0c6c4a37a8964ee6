import re
from base64 import b64decode
from collections import Counter
from itertools import product
from xml.etree.ElementTree import fromstring

import pytest
from bs4 import BeautifulSoup

from tests.support.answering import all_answers
from tests.support.exporting import questions_of
from tests.support.languages import in_turn
from tutor.art.deck import card_picture
from tutor.classroom.exports.pages.moodle_quiz import moodle_xml
from tutor.engine.cards import DECK, Card
from tutor.questions.model.kinds import KINDS
from tutor.questions.model.replies import Choose
from tutor.text.cards import card_label
from tutor.text.messages import LANGUAGES, say

CARD_OF_PICTURE = {card_picture(card): card for card in DECK}


def exported(kind, lang):
    questions = questions_of(kind)
    quiz = fromstring(moodle_xml("Quiz", dict(enumerate(questions, 1)), lang))
    return zip(questions, quiz[1:], strict=True)


def html(field):
    return BeautifulSoup(f"<div>{field.findtext('text')}</div>", "html.parser")


def cards(field, lang, drawings=()):
    """The cards that a field shows, known by the pictures that the field itself carries."""
    files = {f"@@PLUGINFILE@@/{f.get('name')}": b64decode(f.text) for f in field.findall("file")}
    images = html(field).select("img")
    assert set(files) == {image["src"] for image in images}
    seen = [(files[image["src"]].decode(), image["alt"]) for image in images]
    others = [(svg, alt) for svg, alt in seen if svg not in CARD_OF_PICTURE]
    assert others == [(drawing.svg, say(drawing.alt, lang)) for drawing in drawings]
    shown = [(CARD_OF_PICTURE[svg], alt) for svg, alt in seen if svg in CARD_OF_PICTURE]
    assert all(alt == say(card_label(card), lang) for card, alt in shown)
    return [card for card, _ in shown]


def marking(element, lang):
    """In Moodle's order: what each answer matches, what it earns and its remark."""
    return [
        (
            " ".join(cards(answer, lang)) or html(answer).text,
            answer.get("fraction"),
            html(answer.find("feedback")).text,
        )
        for answer in element.findall("answer")
    ]


# The languages take turns, but for a kind whose answer is typed in words.
IN_TURN = in_turn(kind for kind in KINDS if kind != "order_cards")


@pytest.mark.parametrize(("kind", "lang"), sorted({*IN_TURN, *product(["say_count"], LANGUAGES)}))
def test_every_answer_is_marked_and_explained_as_the_engine_does(kind, lang):
    for question, element in exported(kind, lang):
        reply = KINDS[kind].prompt(question).reply
        typed = "shortanswer" if reply.options else "numerical"
        assert element.get("type") == ("multichoice" if isinstance(reply, Choose) else typed)
        answers, options = marking(element, lang), dict(reply.options)
        for value in all_answers(question):
            grade = KINDS[kind].grade(question, value)
            words = say(options[value], lang) if value in options else value
            _, fraction, feedback = next(one for one in answers if one[0] in (words, "*"))
            assert fraction == ("100" if grade.correct else "0")
            named = grade.mistake and grade.mistake.name != "miscount"
            remark = say(grade.mistake.text, lang) if named else ""
            assert feedback == remark
        assert html(element.find("generalfeedback")).text == say(grade.reason, lang)


def test_typed_words_are_marked_alike_without_their_accents():
    marks = set()
    for _, element in exported("say_count", "pt"):
        earned = {
            answer.findtext("text"): answer.get("fraction") for answer in element.iter("answer")
        }
        assert earned.get("Sao bons") == earned.get("São bons")
        marks.add(earned.get("Sao bons"))
    assert marks >= {"0", "100"}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_ordering_matches_each_card_with_its_place(lang):
    for question, element in exported("order_cards", lang):
        rows = sorted(element.findall("subquestion"), key=lambda row: row.findtext("answer/text"))
        order = " ".join(card for row in rows for card in cards(row, lang))
        assert element.get("type") == "matching"
        assert (order,) == KINDS["order_cards"].solve(question)


@pytest.mark.parametrize("kind", KINDS)
def test_the_question_shows_the_cards_in_sight_and_no_others(kind):
    for question, element in exported(kind, "en"):
        prompt, text = KINDS[kind].prompt(question), element.find("questiontext")
        in_sight = [card for row in prompt.scene.rows for card in row.cards]
        in_sight += [action for action in question.actions if isinstance(action, Card)]
        assert Counter(cards(text, "en", prompt.scene.pictures)) == Counter(in_sight)
        assert kind == "order_cards" or say(prompt.text, "en") in html(text).text
        assert not html(text).select("[class]")


@pytest.mark.parametrize(
    ("title", "name"),
    [("3/B <b>\x00]]>", "3//B &lt;b&gt; ]]&gt;"), ("/x/", "//x//"), ("", "Truco")],
)
def test_a_title_is_one_category(title, name):
    (category,) = fromstring(moodle_xml(title, {}, "en"))
    assert category.get("type") == "category"
    assert category.findtext("category/text") == f"$course$/top/ {name} "


def test_names_sort_in_the_order_of_the_quiz():
    quiz = fromstring(moodle_xml("Quiz", dict(enumerate(questions_of("count") * 2, 1)), "en"))
    names = [question.findtext("name/text") for question in quiz[1:]]
    assert names[0] == "01 Count your envido"
    assert names == sorted(set(names))


@pytest.mark.parametrize("card", DECK)
def test_a_picture_is_small_and_holds_every_shape_that_it_uses(card):
    picture = card_picture(card)
    ids = [element.get("id") for element in fromstring(picture).iter() if element.get("id")]
    assert sorted(ids) == sorted(set(re.findall('href="#(.*?)"', picture)))
    assert len(picture) < 7000
