"""The placement quiz and the final exam, whose feedback waits for the end."""

from typing import TypeVar

from tutor.course.model.final_exam import EXAM_COVER, EXAM_TITLE, exam_length, needed_to_pass
from tutor.course.model.lessons import LESSONS
from tutor.engine.cards import Cards, parse_cards
from tutor.questions.model.quiz import Answered
from tutor.questions.widgets.question import LOOK_FIRST
from tutor.questions.widgets.quiz import review_of
from tutor.study.service.study_rounds import ExamRound, FinalExam, Placement
from tutor.study.widgets.study_round import StudyComponent, headline, home_link, lesson_link
from tutor.text.messages import Message, joined, tr, trn
from tutor.ui.context import Context
from tutor.ui.controls import button
from tutor.ui.forms import link
from tutor.ui.html import Node, el
from tutor.ui.pieces import card_row

E = TypeVar("E", bound=ExamRound)
PLACEMENT_PITCH = tr("Played before? Skip what you already know.")
PLACEMENT_COVER = parse_cards("4c 11b 3e")


class _TestComponent(StudyComponent[E]):
    def forget(self) -> None:
        super().forget()
        self._open = ""  # the lesson whose answers are on show

    def unknown(self) -> Message:
        answered = self.round.answer(None)
        self.forget()
        return self._spoken(answered)

    def open(self, lesson: str) -> None:
        self._open = "" if lesson == self._open else lesson

    def _spoken(self, answered: Answered) -> Message:
        return tr("Your answer is saved.")

    def _question(self) -> list[Node | None]:
        unknown = button(tr("I don't know"), self.unknown, style="quiet")
        return [*super()._question(), el(".passes", unknown, self._way_out()), LOOK_FIRST]

    def _way_out(self) -> Node | None:
        return None

    def _bar(self, where: Message, share: float) -> Node:
        bar = el("span.bar", el("span", style=f"width:{100 * share:.0f}%"))
        return el(".progress", el("p.eyebrow", where), bar)

    def _invitation(self, cards: Cards, pitch: Message, *facts: Message) -> list[Node | None]:
        return [
            el(".baize", card_row(cards), aria_hidden=True),
            el("p.ask.centre", pitch),
            el("ul.terms", [el("li", fact) for fact in facts]),
            button(tr("Start"), self.begin, style="primary"),
        ]

    def _how_it_went(self, lesson: str, given: list[Answered]) -> tuple[bool, Message]:
        """Whether the lesson went well, and how it went."""
        raise NotImplementedError

    def _by_lesson(self) -> list[Node]:
        lessons: dict[str, list[Answered]] = {}
        for drawn, done in zip(self.round.drawn, self.round.answers, strict=False):
            if drawn.lesson in LESSONS:
                lessons.setdefault(drawn.lesson, []).append(done)
        rows = []
        for slug, given in lessons.items():
            (good, words), is_open = self._how_it_went(slug, given), slug == self._open
            mark = el("span.kept" if good else "span.missed", "✓ " if good else None, words)
            label = [el("b", LESSONS[slug].title), " ", mark]
            head = button(label, self.open, slug, style="lesson-row", aria_expanded=is_open)
            again = lesson_link(slug, "quiet")
            inside = is_open and el(".stack", [review_of(done) for done in given], again)
            rows.append(el("", head, inside, data_key=slug))
        advice = el("p.fine.centre", tr("Open a lesson to go over its answers."))
        return [el(".by-lesson", rows), advice] if rows else []


class PlacementQuiz(_TestComponent[Placement]):
    """The placement quiz, and the lessons that it lets the learner skip."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, Placement(context.learner))

    def stop(self) -> None:
        self.round.stop()
        self.forget()

    def _way_out(self) -> Node | None:
        return button(tr("Stop here"), self.stop, style="quiet") if self.round.answers else None

    def _header(self) -> Node:
        lessons, lesson = self.round.lessons, str(self.round.drawn[self.round.index].lesson)
        where = joined(tr("Question {n}", n=self.round.index + 1), LESSONS[lesson].title, by=" · ")
        return self._bar(where, lessons.index(lesson) / len(lessons))

    def _cover(self) -> list[Node | None]:
        if not self.round.pending:
            nothing = el("p.ask.centre", tr("You have no lesson left to skip."))
            return [nothing, home_link("primary")]
        return self._invitation(
            PLACEMENT_COVER,
            PLACEMENT_PITCH,
            tr("A few questions on each lesson, until it finds where you should start."),
            tr("Do not guess: “I don't know” is a good answer here."),
            tr("You can stop at any time, and keep what you have shown."),
        )

    @property
    def _known(self) -> dict[str, bool]:
        return dict((self.round.outcome or {})["known"])

    def _how_it_went(self, lesson: str, given: list[Answered]) -> tuple[bool, Message]:
        known = self._known.get(lesson, False)
        return known, tr("You know it") if known else tr("To learn")

    def _result(self) -> list[Node | None]:
        skipped = sum(self._known.values())
        first = next((slug for slug in self.round.lessons if not self._known.get(slug)), None)
        skip = skipped and trn("You can skip {n} lesson.", "You can skip {n} lessons.", skipped)
        if first is None:
            words = headline(tr("You know it all"), skip)
            return [words, link(EXAM_TITLE, "/exam", "primary"), *self._by_lesson()]
        start = tr("Start at lesson {n}", n=list(LESSONS).index(first) + 1)
        return [
            headline(start, skip or tr("It takes about ten minutes.")),
            lesson_link(first, "primary"),
            *self._by_lesson(),
            button(tr("Take it again"), self.begin, style="quiet") if self.round.pending else None,
        ]


class Exam(_TestComponent[FinalExam]):
    """The final exam, and its result by lesson."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, FinalExam(context.learner))

    def _header(self) -> Node:
        where = tr("Question {n} of {total}", n=self.round.index + 1, total=self._length)
        return self._bar(where, self.round.index / self._length)

    def _cover(self) -> list[Node | None]:
        length = exam_length(self.round.state.with_flor)
        return self._invitation(
            EXAM_COVER,
            tr("{n} questions on the whole course.", n=length),
            tr("You pass with {n} right.", n=needed_to_pass(length)),
            tr("Each answer is final, and you see the solutions at the end."),
            tr("There is no clock: you can leave and come back."),
        )

    def _how_it_went(self, lesson: str, given: list[Answered]) -> tuple[bool, Message]:
        right = sum(done.correct for done in given)
        return right == len(given), tr("{part} of {whole}", part=right, whole=len(given))

    def _result(self) -> list[Node | None]:
        outcome = self.round.outcome or {}
        score = tr("{part} of {whole}", part=outcome["right"], whole=outcome["total"])
        again = tr("Take it again, with new questions")
        if outcome["passed"]:
            words = tr("You passed. Now find a table and some rivals.")
            onward = [link(tr("Play a hand"), "/practice", "primary"), button(again, self.begin)]
        else:
            words = tr("Not yet: you need {n}. Go over what slipped first.", n=outcome["needed"])
            onward = [home_link("primary"), button(again, self.begin)]
        return [headline(score, words), *self._by_lesson(), *onward]
