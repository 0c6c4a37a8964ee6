"""The daily review, practice on a skill, placement and the exam: cover, questions and result."""

from typing import TypeVar

from tutor.course.model.final_exam import EXAM_COVER, EXAM_TITLE, exam_length, needed_to_pass
from tutor.course.model.lessons import LESSON_OF, LESSONS, SKILLS
from tutor.engine.cards import Cards, parse_cards
from tutor.questions.model.quiz import Answered
from tutor.questions.widgets.question import LOOK_FIRST
from tutor.questions.widgets.quiz import RoundComponent, missed, review_of
from tutor.study.model.learner_state import DAILY_QUESTIONS, SKILL_QUESTIONS, daily_length
from tutor.study.service import study_rounds
from tutor.study.service.study_rounds import FinalExam, Placement, PracticeRound
from tutor.study.widgets.mastery_map import due_words, skill_row, skill_url
from tutor.text.messages import Message, joined, tr, trn
from tutor.ui.context import Context
from tutor.ui.controls import button
from tutor.ui.forms import link
from tutor.ui.html import Node, el
from tutor.ui.pieces import card_row

S = TypeVar("S", bound=study_rounds.StudyRound)
E = TypeVar("E", bound=study_rounds.ExamRound)
PLACEMENT_PITCH = tr("Played before? Skip what you already know.")
PLACEMENT_COVER = parse_cards("4c 11b 3e")


def _lesson_link(slug: str, style: str) -> Node:
    return link(tr("Lesson: {title}", title=LESSONS[slug].title), f"/lessons/{slug}", style)


def _home_link(style: str = "quiet") -> Node:
    return link(tr("Back to the course"), "/", style)


def _headline(big: object, *lines: object) -> Node:
    words = [el("p", line) for line in lines if line]
    return el(".result", el("p.big", big), words, tabindex=-1, data_focus=True)


class _StudyComponent(RoundComponent[S]):
    """Draws the cover until a round is begun, then its questions, then its result."""

    def begin(self) -> None:
        self.round.begin()
        self.forget()

    @property
    def _shows_result(self) -> bool:
        return self.round.outcome is not None

    def _cover(self) -> list[Node | None]:
        raise NotImplementedError

    def draw(self) -> Node:
        if self.round.under_way:
            return super().draw()
        key, body = ("result", self._result()) if self._shows_result else ("cover", self._cover())
        return el(".box.quiz.study", el(".stack", body, data_key=key, data_reveal=True))


class _PracticeComponent(_StudyComponent[PracticeRound]):
    @property
    def _shows_result(self) -> bool:
        return self.round.done_today

    def _skills(self, skills: list[str]) -> Node:
        return el(".baize.skills", [skill_row(self.round.state, s, link=False) for s in skills])

    def _onward(self) -> list[Node | None]:
        raise NotImplementedError

    def _result(self) -> list[Node | None]:
        answers = self.round.answers
        beaten = sum(bool(done.beaten) for done in answers)
        score = tr("{part} of {whole}", part=self.round.right, whole=len(answers))
        gain = beaten and trn("You beat {n} old mistake.", "You beat {n} old mistakes.", beaten)
        skills = self._skills([*dict.fromkeys(done.question.skill for done in answers)])
        return [_headline(score, gain), *self._onward(), *missed(answers), skills]


class Daily(_PracticeComponent):
    """The daily review."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, PracticeRound(context.learner))

    def _onward(self) -> list[Node | None]:
        state = self.round.state
        if not state.due:
            return [el("p.centre", due_words(state)), _home_link("primary")]
        more = trn(
            "That is enough for one day. {n} more skill is due, and it can wait.",
            "That is enough for one day. {n} more skills are due, and they can wait.",
            len(state.due),
        )
        return [el("p.centre", more), _home_link("primary"), button(tr("Review more"), self.begin)]

    def _cover(self) -> list[Node | None]:
        state = self.round.state
        status = el("p.ask.centre", due_words(state), tabindex=-1, data_focus=True)
        if due := state.due:
            length = tr("{n} questions, five minutes at most.", n=daily_length(len(due)))
            start = button(tr("Start"), self.begin, style="primary")
            return [status, el("p.centre", length), start, self._skills(due[:DAILY_QUESTIONS])]
        if weakest := state.weakest:
            practise = tr("Practise: {skill}", skill=SKILLS[weakest].title)
            return [status, link(practise, skill_url(weakest), "primary"), _home_link()]
        if state.met:
            return [status, _home_link("primary")]
        return [status, link(tr("Start learning"), f"/lessons/{next(iter(LESSONS))}", "primary")]


class SkillDrill(_PracticeComponent):
    """Practice on one skill."""

    def __init__(self, context: Context, skill: str) -> None:
        if skill not in SKILLS:
            raise ValueError(f"unknown skill {skill!r}; choose from {', '.join(SKILLS)}")
        self._skill = skill
        super().__init__(context, PracticeRound(context.learner, skill))

    def _onward(self) -> list[Node | None]:
        return [button(tr("New questions"), self.begin, style="primary"), _home_link()]

    def _cover(self) -> list[Node | None]:
        skill, begin = self._skill, tr("Practise with {n} questions", n=SKILL_QUESTIONS)
        row, lesson = self._skills([skill]), LESSON_OF[skill].slug
        if skill not in self.round.state.met:
            advice = el("p.centre", tr("This is new to you, so its lesson is the place to start."))
            return [row, advice, _lesson_link(lesson, "primary"), button(begin, self.begin)]
        hint = el("p.coach", el("b", tr("Hint")), " ", SKILLS[skill].hint)
        return [
            row,
            hint,
            button(begin, self.begin, style="primary"),
            _lesson_link(lesson, "quiet"),
        ]


class _TestComponent(_StudyComponent[E]):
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
            again = _lesson_link(slug, "quiet")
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
            return [nothing, _home_link("primary")]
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
            words = _headline(tr("You know it all"), skip)
            return [words, link(EXAM_TITLE, "/exam", "primary"), *self._by_lesson()]
        start = tr("Start at lesson {n}", n=list(LESSONS).index(first) + 1)
        return [
            _headline(start, skip or tr("It takes about ten minutes.")),
            _lesson_link(first, "primary"),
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
        again = button(tr("Take it again, with new questions"), self.begin)
        if outcome["passed"]:
            words = tr("You passed. Now find a table and some rivals.")
            onward = link(tr("Play a hand"), "/practice", "primary")
        else:
            words = tr("Not yet: you need {n}. Go over what slipped first.", n=outcome["needed"])
            onward = _home_link("primary")
        return [_headline(score, words), *self._by_lesson(), onward, again]
