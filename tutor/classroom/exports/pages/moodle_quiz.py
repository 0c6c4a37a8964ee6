"""A quiz as Moodle XML, in question types that every Moodle has, with its cards as SVG files.

It follows Moodle's question/format/xml/format.php, its multichoice, numerical and shortanswer
types, and its MathJax filter.
"""

import re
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
from tutor.classroom.assignments.pages.item_names import shared_wording, shortened
from tutor.classroom.assignments.pages.plain_question import choices, number_hint, plain_prompt
from tutor.classroom.assignments.service.variants import Variants, read_variants
from tutor.classroom.exports.model import one_line
from tutor.classroom.exports.pages.worksheet import VERSIONS, version_questions
from tutor.engine.cards import DECK, Card
from tutor.questions.model.kinds import kind_of
from tutor.questions.model.question import Question
from tutor.questions.model.replies import Arrange, Choose, Number
from tutor.questions.model.typed_numbers import AnyNumber, as_decimal
from tutor.questions.model.written import OwnWords, accepted
from tutor.text.cards import card_label
from tutor.text.messages import SOURCE_LANGUAGE, Message, say, tr
from tutor.ui.formulas import split_formulas
from tutor.ui.html import Markup, Node, el, to_html
from tutor.ui.page import Download

_CARD_PIXELS = 60  # four fit across a phone
_LONGEST_NAME = 255
_NUMBERS = tuple(map(str, range(60)))  # past every answer, and every mistake that has a name
_UNEXPLAINED = "999"  # gets the remark for an answer that no known mistake explains
_DIGITS = 15  # all that Moodle's floats hold
_BARE_PERCENT = re.compile(r"(?<=\d)( ?)%")  # to TeX, it would start a comment
# Moodle reads neither 1/20 nor 5%.
_AS_DECIMAL = tr("Answer with a whole or a decimal number, not a fraction, and with no % sign.")
_PICK_ONE = tr("One question with other values each time. Add it to a quiz as a random question.")


class MoodleQuiz(AssignmentPage):
    """The worksheet's first version, with every variant, to download."""

    def get(self) -> Download:
        title = say(self.assignment.title, self.lang)
        variants = read_variants(self.school.database, self.assignment.id)
        content = moodle_xml(title, version_questions(self, VERSIONS[0]), self.lang, variants)
        return Download(f"{title}.xml", "application/xml", content)


def moodle_xml(
    title: str, questions: Mapping[int, Question], lang: str, variants: Variants | None = None
) -> bytes:
    """The file that Moodle's question bank imports. `questions` go by their numbers.

    A question's variants have a category of their own, from which a quiz can draw one at random.
    """
    quiz, top = Element("quiz"), one_line(title, lang) or "Truco"
    varied = {item + 1: group for item, group in (variants or {}).items() if item + 1 in questions}
    labels = {n: _sortable(n, max(questions)) for n in questions}
    _category(quiz, top)
    quiz.extend(_question(labels[n], one, lang) for n, one in questions.items() if n not in varied)
    for number, group in varied.items():
        name = shortened(shared_wording(*(one.wording.text for one in group)))
        _html(_category(quiz, top, f"{labels[number]} {name}"), "info", _PICK_ONE, lang)
        for place, one in enumerate(group, 1):
            quiz.append(_question(f"{labels[number]}.{_sortable(place, len(group))}", one, lang))
    indent(quiz)
    return bytes(tostring(quiz, encoding="UTF-8", xml_declaration=True))


def _sortable(number: int, last: int) -> str:
    """The question bank sorts by name."""
    return f"{number:0{len(str(last))}}"


def _name(text: str) -> str:
    """Moodle strips tags from the name of a question or a category."""
    return escape(text, quote=False)[:_LONGEST_NAME]


def _category(quiz: Element, *path: str) -> Element:
    """The questions that follow go in it. Moodle splits its path at every single slash."""
    category = SubElement(quiz, "question", type="category")
    names = (f" {_name(name).replace('/', '//')} " for name in path)
    _text(category, "category", "/".join(("$course$", "top", *names)))
    return category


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


def _worded(words: object) -> object:
    """A teacher's words with Moodle's delimiters round their formulas. Any others as they are."""
    if not isinstance(words, OwnWords):
        return words
    parts = []
    for part in split_formulas(say(words, SOURCE_LANGUAGE)):
        if isinstance(part, str):
            parts.append(escape(part).replace("\n", "<br>"))
        else:
            tex = escape(_BARE_PERCENT.sub(r"\1\\%", part.tex))
            parts.append(rf"\[{tex}\]" if part.display else rf"\({tex}\)")
    return Markup("".join(parts))


def _html(
    parent: Element, tag: str, content: object, lang: str, pictures: Sequence[Picture] = ()
) -> Element:
    """Each field has a file area of its own in Moodle, so it carries the images that it shows."""
    html = to_html(_picture(content) if isinstance(content, Card) else _worded(content), lang)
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
    kind, prompt = kind_of(question.kind), plain_prompt(question)
    reply, element = prompt.reply, Element("question")
    text = el(
        "",
        plain_question.house_rules([question]),
        plain_question.situation(prompt.scene, _picture),
        el("p", _worded(prompt.text) if question.written else el("b", prompt.text)),
        el("p", el("small", _AS_DECIMAL)) if isinstance(reply, AnyNumber) else None,
        el("p", number_hint(reply)) if isinstance(reply, Number) and reply.options else None,
    )
    title = shortened(shared_wording(question.written.text)) if question.written else kind.title
    _text(element, "name", _name(f"{label} {say(title, lang)}"))
    _html(element, "questiontext", text, lang, prompt.scene.pictures)
    _html(element, "generalfeedback", kind.explain(question), lang)
    _settings(element, defaultgrade="1")
    match reply:
        case Choose():
            _multiple_choice(element, question, reply, lang)
        case Arrange():
            _matching(element, question, reply, lang)
        case AnyNumber():
            _within_tolerance(element, question, lang)
        case Number():
            _typed(element, question, reply, lang)
    return element


def _mark(answer: Element, right: bool, feedback: Message | None, lang: str) -> None:
    answer.set("fraction", "100" if right else "0")
    _html(answer, "feedback", feedback, lang)


def _multiple_choice(element: Element, question: Question, reply: Choose, lang: str) -> None:
    """One pick. Where several answers are right, each earns the whole mark."""
    element.set("type", "multichoice")
    shuffle = "true" if question.written and question.written.shuffle else "false"
    _settings(element, single="true", shuffleanswers=shuffle, answernumbering="none")
    for value, shown in choices(reply).items():
        mistake = kind_of(question.kind).grade(question, value).mistake
        _mark(_html(element, "answer", shown, lang), not mistake, mistake and mistake.text, lang)


def _matching(element: Element, question: Question, reply: Arrange, lang: str) -> None:
    """Each card is given its place, for part marks. Older Moodles have no ordering question."""
    element.set("type", "matching")
    _settings(element, shuffleanswers="true")
    (order,) = (answer.split() for answer in kind_of(question.kind).solve(question))
    ends = {1: tr("{place} (strongest)"), len(order): tr("{place} (weakest)")}
    for card in reply.cards:
        place = order.index(card) + 1
        words = say(ends[place].given(place=place) if place in ends else place, lang)
        _text(_html(element, "subquestion", card, lang), "answer", words)


def _within_tolerance(element: Element, question: Question, lang: str) -> None:
    element.set("type", "numerical")
    for value, tolerance in accepted(question.wording):
        answer = _text(element, "answer", f"{as_decimal(value, _DIGITS):f}")
        _settings(answer, tolerance=f"{as_decimal(tolerance, _DIGITS):f}")
        _mark(answer, True, None, lang)


def _typed(element: Element, question: Question, reply: Number, lang: str) -> None:
    """Moodle takes the first answer that matches: the right ones, the known mistakes, then any."""
    element.set("type", "shortanswer" if reply.options else "numerical")
    if reply.options:
        _settings(element, usecase="0")
    kind, words = kind_of(question.kind), choices(reply)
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
