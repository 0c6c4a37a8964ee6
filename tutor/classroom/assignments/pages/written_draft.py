"""A question being written in the composer. It is kept as typed, whether or not it can be asked."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass

from tutor.engine.cards import DECK, Card, Cards, parse_cards
from tutor.engine.errors import TrucoError
from tutor.engine.rules import DEFAULT_RULES
from tutor.questions.model import written
from tutor.questions.model.question import Question, Written
from tutor.text.messages import LANGUAGES, Message, RefusedError, tr
from tutor.ui.formulas import Formula, Typesetter, split_formulas

CARDS = tr("Cards to show")
_BAD_CARDS = tr("“{field}” takes cards such as 7o 1e 12b, each of them once.", field=CARDS)
_BAD_FORMULA = tr(
    "The formula {formula} in “{field}” cannot be drawn. Check its braces and its commands."
)


def _check_formulas(text: str, field: Message) -> None:
    for part in split_formulas(text):
        if isinstance(part, Formula) and Typesetter().mathml(part) is None:
            raise RefusedError(_BAD_FORMULA.given(formula=part.source, field=field))


@dataclass(frozen=True, slots=True)
class WrittenDraft:
    """The fields of both kinds, so that changing the kind loses nothing."""

    numeric: bool = False
    text: str = ""
    options: tuple[str, ...] = ()  # an empty one is left out
    right: int | None = None  # its place among the options
    shuffle: bool = False
    answer: str = ""
    tolerance: str = ""
    cards: str = ""
    why: str = ""
    lang: str = "en"  # in which its numbers were typed

    @property
    def blank(self) -> bool:
        typed = self.text, *self.options, self.answer, self.tolerance, self.cards, self.why
        return not "".join(typed).strip()

    def shown_cards(self) -> Cards:
        try:
            return parse_cards(self.cards.lower())
        except TrucoError:
            raise RefusedError(_BAD_CARDS) from None

    def _offered(self) -> list[str]:
        """If they all name cards, they are cards."""
        offered = [option.strip() for option in self.options if option.strip()]
        return [*map(Card, offered)] if set(offered) <= set(DECK) else offered

    def _unchecked(self) -> Question:
        cards, empty = self.shown_cards(), tr("“{field}” cannot be left empty.")
        if not self.text.strip():
            raise RefusedError(empty.given(field=written.TEXT))
        if self.numeric:
            if not self.answer.strip():
                raise RefusedError(empty.given(field=written.ANSWER))
            margin = self.tolerance.strip() or None
            return written.number_question(
                self.text, self.answer, margin, self.why, cards, self.lang
            )
        offered = self._offered()
        right = "" if self.right is None else self.options[self.right].strip()
        if len(offered) > 1 and not right:
            raise RefusedError(tr("Mark which of the options is right."))
        return written.choice_question(self.text, offered, right, self.why, cards, self.shuffle)

    def question(self) -> Question:
        """Raises `RefusedError`, with the first thing that is wrong."""
        question = self._unchecked()
        _check_formulas(self.text, written.TEXT)
        for option in question.wording.options:
            _check_formulas(option, written.OPTION)
        _check_formulas(self.why, written.WHY)
        return question

    def sketch(self) -> Question:
        """As much as there is of it, to look at. It has no answer."""
        hands: tuple[Cards, ...] = ()
        with suppress(RefusedError):
            hands = (self.shown_cards(),) if self.cards.strip() else ()
        offered = () if self.numeric else self._offered() or ["…"]
        pictured = any(isinstance(option, Card) for option in offered)
        options = tuple(option[: written.MAX_OPTION] for option in offered)
        words = Written(self.text[: written.MAX_TEXT].strip() or "…", "", "", options, pictured)
        kind = written.NUMBER if self.numeric else written.CHOICE
        return Question(kind, "", 1, DEFAULT_RULES, hands, (), 0, (0, 0), written=words)


def format_draft(draft: WrittenDraft) -> str:
    return json.dumps(asdict(draft), ensure_ascii=False)


def parse_draft(text: str) -> WrittenDraft:
    """Raises `ValueError` for anything that `format_draft` does not write."""
    match json.loads(text):
        case {
            "numeric": bool(numeric),
            "text": str(words),
            "options": list(options),
            "right": int() | None as right,
            "shuffle": bool(shuffle),
            "answer": str(answer),
            "tolerance": str(tolerance),
            "cards": str(cards),
            "why": str(why),
            "lang": str(lang),
        } if lang in LANGUAGES and right in (None, *range(len(options))):
            offered = tuple(map(str, options[: written.MAX_OPTIONS]))
            if len(offered) == len(options):
                rest = shuffle, answer, tolerance, cards, why, lang
                return WrittenDraft(numeric, words, offered, right, *rest)
    raise ValueError("not a written question")
