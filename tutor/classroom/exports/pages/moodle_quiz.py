"""A quiz as Moodle XML, in question types that every Moodle has, with its cards as SVG files.

It follows Moodle's question/format/xml/format.php, and its multichoice and shortanswer types.
"""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from hashlib import sha256
from html import escape
from unicodedata import combining, normalize
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from tutor.art.deck import CARD_HEIGHT, CARD_WIDTH, card_picture
from tutor.art.scene import Picture
from tutor.classroom.assignments.pages import plain_question
from tutor.classroom.assignments.pages.assignment_page import AssignmentPage
from tutor.classroom.assignments.pages.plain_question import choices, number_hint, plain_prompt
from tutor.classroom.exports.model import one_line
from tutor.classroom.exports.pages.worksheet import VERSIONS, version_questions
from tutor.engine.cards import DECK, Card
from tutor.questions.model.kinds import KINDS
from tutor.questions.model.question import Question
from tutor.questions.model.replies import Arrange, Choose, Number
from tutor.text.cards import card_label
from tutor.text.messages import Message, say, tr
from tutor.ui.html import Node, el, to_html
from tutor.ui.page import Download

_CARD_PIXELS = 60  # four fit across a phone
_LONGEST_NAME = 255
_NUMBERS = tuple(map(str, range(60)))  # past every answer, and every mistake that has a name
_UNEXPLAINED = "999"  # gets the remark for an answer that no known mistake explains


class MoodleQuiz(AssignmentPage):
    """The worksheet's first version, to download."""

    def get(self) -> Download:
        title = say(self.assignment.title, self.lang)
        content = moodle_xml(title, version_questions(self, VERSIONS[0]), self.lang)
        return Download(f"{title}.xml", "application/xml", content)


def moodle_xml(title: str, questions: Mapping[int, Question], lang: str) -> bytes:
    """The file that Moodle's question bank imports. `questions` go by their numbers."""
    quiz = Element("quiz")
    # Moodle strips tags from a category's name, and splits its path at every single slash.
    name = escape(one_line(title, lang), quote=False)[:_LONGEST_NAME].replace("/", "//")
    category = SubElement(quiz, "question", type="category")
    _text(category, "category", f"$course$/top/ {name or 'Truco'} ")
    for number, question in questions.items():
        label = f"{number:0{len(str(max(questions)))}}"  # the question bank sorts by name
        quiz.append(_question(label, question, lang))
    indent(quiz)
    return bytes(tostring(quiz, encoding="UTF-8", xml_declaration=True))


def _text(parent: Element, tag: str, text: str) -> Element:
    element = SubElement(parent, tag)
    SubElement(element, "text").text = text
    return element


def _settings(parent: Element, **values: str) -> None:
    for tag, value in values.items():
        SubElement(parent, tag).text = value


def _file_name(shown: Card | Picture) -> str:
    """A name like 7e.svg would answer "find this card" for whoever looks at the address."""
    text = shown.svg if isinstance(shown, Picture) else shown
    return f"{sha256(text.encode()).hexdigest()[:8]}.svg"


_CARD_FILES = {_file_name(card): card for card in DECK}


def _picture(shown: Card | Picture) -> Node:
    source = f"@@PLUGINFILE@@/{_file_name(shown)}"
    if isinstance(shown, Picture):
        return el("img", src=source, alt=shown.alt, width=shown.width, style="max-width:100%")
    size = {"width": _CARD_PIXELS, "height": _CARD_PIXELS * CARD_HEIGHT // CARD_WIDTH}
    return el("img", src=source, alt=card_label(shown), **size, style="margin:2px")


def _html(
    parent: Element, tag: str, content: object, lang: str, pictures: Sequence[Picture] = ()
) -> Element:
    """Each field has a file area of its own in Moodle, so it carries the images that it shows."""
    html = to_html(_picture(content) if isinstance(content, Card) else content, lang)
    html = html.replace("</img>", "")  # it has no closing tag
    element = _text(parent, tag, html)
    element.set("format", "html")
    images: dict[str, Card | Picture] = {**_CARD_FILES, **{_file_name(p): p for p in pictures}}
    for name, shown in images.items():
        if name in html:
            svg = shown.svg if isinstance(shown, Picture) else card_picture(shown)
            file = SubElement(element, "file", name=name, path="/", encoding="base64")
            file.text = b64encode(svg.encode()).decode()
    return element


def _question(label: str, question: Question, lang: str) -> Element:
    kind, prompt = KINDS[question.kind], plain_prompt(question)
    reply, element = prompt.reply, Element("question")
    text = el(
        "",
        plain_question.house_rules([question]),
        plain_question.situation(prompt.scene, _picture),
        el("p", el("b", prompt.text)),
        el("p", number_hint(reply)) if isinstance(reply, Number) and reply.options else None,
    )
    _text(element, "name", f"{label} {say(kind.title, lang)}")
    _html(element, "questiontext", text, lang, prompt.scene.pictures)
    _html(element, "generalfeedback", kind.explain(question), lang)
    _settings(element, defaultgrade="1")
    match reply:
        case Choose():
            _multiple_choice(element, question, reply, lang)
        case Arrange():
            _matching(element, question, reply, lang)
        case Number():
            _typed(element, question, reply, lang)
    return element


def _mark(answer: Element, right: bool, feedback: Message | None, lang: str) -> None:
    answer.set("fraction", "100" if right else "0")
    _html(answer, "feedback", feedback, lang)


def _multiple_choice(element: Element, question: Question, reply: Choose, lang: str) -> None:
    """One pick. Where several answers are right, each earns the whole mark."""
    element.set("type", "multichoice")
    _settings(element, single="true", shuffleanswers="false", answernumbering="none")
    for value, shown in choices(reply).items():
        mistake = KINDS[question.kind].grade(question, value).mistake
        _mark(_html(element, "answer", shown, lang), not mistake, mistake and mistake.text, lang)


def _matching(element: Element, question: Question, reply: Arrange, lang: str) -> None:
    """Each card is given its place, for part marks. Older Moodles have no ordering question."""
    element.set("type", "matching")
    _settings(element, shuffleanswers="true")
    (order,) = (answer.split() for answer in KINDS[question.kind].solve(question))
    ends = {1: tr("{place} (strongest)"), len(order): tr("{place} (weakest)")}
    for card in reply.cards:
        place = order.index(card) + 1
        words = say(ends[place].given(place=place) if place in ends else place, lang)
        _text(_html(element, "subquestion", card, lang), "answer", words)


def _typed(element: Element, question: Question, reply: Number, lang: str) -> None:
    """Moodle takes the first answer that matches: the right ones, the known mistakes, then any."""
    element.set("type", "shortanswer" if reply.options else "numerical")
    if reply.options:
        _settings(element, usecase="0")
    kind, words = KINDS[question.kind], choices(reply)
    right, other = kind.solve(question), kind.diagnose(question, _UNEXPLAINED)
    answers: dict[str, Message | None] = dict.fromkeys(right)
    for value in (*words, *_NUMBERS):
        if value not in right and (mistake := kind.diagnose(question, value)).name != other.name:
            answers[value] = mistake.text
    # A remark that quotes the number cannot be written beforehand.
    answers["*"] = None if _UNEXPLAINED in say(other.text, lang) else other.text
    for value, feedback in answers.items():
        text = say(words.get(value, value), lang)
        bare = "".join(char for char in normalize("NFD", text) if not combining(char))
        for spelling in dict.fromkeys((text, bare)):  # Moodle would mark "sao bons" wrong
            _mark(_text(element, "answer", spelling), value in right, feedback, lang)
