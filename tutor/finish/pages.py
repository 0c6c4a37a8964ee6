"""What a lesson's last step shows: how it went, what is missing, and what to try again."""

from collections.abc import Sequence
from urllib.parse import quote

from tutor.classroom.assignments.pages.labels import progress_words
from tutor.classroom.assignments.pages.student_view import work_path
from tutor.classroom.assignments.service.student_work import one_work
from tutor.course.model.chapter import Chapter
from tutor.course.model.lessons import LESSONS, SKILLS
from tutor.course.pages.tiles import CUSTOM_COVER, tile
from tutor.course.service.custom_lessons import find_custom_lesson
from tutor.engine.cards import Cards, parse_cards
from tutor.finish.service import Tried, read_tried
from tutor.questions.model.kinds import KINDS
from tutor.questions.model.quiz import pass_mark
from tutor.store.errors import found
from tutor.study.model.learner_state import LearnerState
from tutor.study.model.lesson_progress import LessonProgress
from tutor.study.service.answer_history import read_state
from tutor.study.service.progress import guided_name, quiz_name, read_progress
from tutor.study.widgets.mastery_map import skill_row, skill_url
from tutor.text.messages import Message, joined, tr, trn
from tutor.ui.exam_lock import locked_out, turn_away
from tutor.ui.html import Node, el
from tutor.ui.page import Page, Redirect, Response, Routes
from tutor.ui.page_frame import fan

FINISH_ROUTE = r"/lessons/(?P<slug>[^/]+)/finish"
_INVITE_TO_PLAY = ("hierarchy", "parda", "envido", "truco", "score")  # once the cards are known
_MOST_TO_RETRY = 4


def _verdict(won: bool, cards: Cards, title: Message, words: Message | None = None) -> Node:
    box = ".wrap-up.complete" if won else ".wrap-up"
    return el(box, won and fan(cards), el("p", el("b", title), " ", words))


def _row(href: str, title: Message | Node, note: Message, done: bool | None = None) -> Node:
    state = tr("Done") if done else tr("To do")
    tick = done is not None and el("span.tickbox", done and "✓", role="img", aria_label=state)
    return el("li", el("a", tick, el("span", title, " ", el("small", note)), href=href))


def _section(title: Message, *body: object) -> Node:
    return el("", el("h3", title), *body)


def _undone(activities: str) -> Node:
    """steps.js lists here the steps with an unfinished activity whose name begins so."""
    return _section(tr("Still to do"), el("ul", data_undone=activities))


def _anchor(activity: str) -> str:
    return f"#{quote(activity)}"


def _right(right: int, total: int) -> Message:
    return tr("{right} of {total} right", right=right, total=total)


def _quiz_words(progress: LessonProgress) -> Message:
    if progress.best is None:
        begun = tr("{n} of {total} answered", n=progress.answered, total=progress.questions)
        return begun if progress.answered else tr("Not begun")
    needed = tr("you pass with {n}", n=pass_mark(progress.best[1]))
    return joined(_right(*progress.best), None if progress.passed else needed, by=" · ")


def _standing(chapter: Chapter, progress: LessonProgress) -> list[Node]:
    if progress.complete:
        words = None if progress.done else tr("You handed it in as an assignment.")
        verdict = _verdict(True, chapter.cover, tr("Lesson done!"), words)
        if not progress.done:
            return [verdict]
    else:
        missing = tr("To finish it, pass the quiz and play the hands.")
        if progress.passed or progress.hands_played >= progress.hands:
            missing = (
                tr("Only the hands are left.") if progress.passed else tr("Only the quiz is left.")
            )
        verdict = _verdict(False, chapter.cover, tr("Not finished yet"), missing)
    played, hands = progress.hands_played, progress.hands
    tally = tr("{n} of {total} played", n=played, total=hands)
    rows = [
        _row(_anchor(quiz_name(chapter.slug)), tr("Quiz"), _quiz_words(progress), progress.passed),
        _row(_anchor(guided_name(chapter.slug)), tr("Guided hands"), tally, played >= hands),
    ]
    return [verdict, el("ul", rows)]


def _retry(tried: Tried) -> Node:
    titles = [KINDS[kind].title for kind in tried.missed if kind in KINDS]
    title = joined(*titles, by=" · ") if tried.activity.startswith("drill/") else tr("Quiz")
    named = el("span", title, data_step_of=tried.activity)  # steps.js puts its step's title here
    return _row(_anchor(tried.activity), named, _right(tried.right, tried.answered))


def _retry_skill(state: LearnerState, skill: str) -> Node:
    to_beat = trn("{n} mistake to beat", "{n} mistakes to beat", len(state.mistakes_in(skill)))
    return _row(skill_url(skill), tr("Practise: {skill}", skill=SKILLS[skill].title), to_beat)


def _to_try_again(rows: Sequence[Node]) -> Node | None:
    return _section(tr("To try again"), el("ul", [*rows[:_MOST_TO_RETRY]])) if rows else None


def _invitation() -> Node:
    blurb = el("span", tr("Try what you have learnt against a rival, with hints."))
    return tile("/practice", parse_cards("1e 7o 3c"), tr("To the table"), tr("Play a match"), blurb)


class LessonFinish(Page):
    """It holds no kernel, and is fetched afresh each time that the step is shown."""

    def guard(self) -> Response | None:
        return locked_out(self, None)

    def draw(self) -> Node:
        slug = self.request.params["slug"]
        if slug not in LESSONS:
            found(find_custom_lesson(self.request, slug))
        tried = read_tried(self.learner, slug, self.request.query.get("of", "").splitlines())
        worst_first = sorted(tried, key=lambda one: one.right / one.answered)
        missed = [one for one in worst_first if one.missed]
        if slug in LESSONS:
            return self._ours(LESSONS[slug], missed)
        right, answered = sum(one.right for one in tried), sum(one.answered for one in tried)
        score = _right(right, answered) if answered else None
        verdict = _verdict(bool(right) and not missed, CUSTOM_COVER, tr("That is the end"), score)
        return el("", verdict, _undone(""), _to_try_again([*map(_retry, missed)]))

    def _ours(self, chapter: Chapter, missed: list[Tried]) -> Node:
        progress = read_progress(self.learner).lessons[chapter.slug]
        state = read_state(self.learner, self.learner.house_rules())
        skills = dict.fromkeys([*chapter.skills, *(kind.skill for kind in chapter.kinds)])
        met = [skill for skill in skills if skill in state.met]
        drills = [one for one in missed if one.activity != quiz_name(chapter.slug)]
        drilled = {KINDS[kind].skill for one in drills for kind in one.missed if kind in KINDS}
        shaky = [skill for skill in met if state.mistakes_in(skill) and skill not in drilled]
        learnt = el(".baize.skills", [skill_row(state, skill) for skill in met])
        return el(
            "",
            _standing(chapter, progress),
            _section(tr("What you have been learning"), learnt) if met else None,
            _to_try_again([*(_retry_skill(state, s) for s in shaky), *map(_retry, drills)]),
            _invitation() if chapter.slug in _INVITE_TO_PLAY else None,
            data_task=not progress.complete,
        )


class AttemptFinish(Page):
    """Only how much is done, since the marks may be hidden."""

    def guard(self) -> Response | None:
        if not self.student:
            return Redirect("/join")
        barred = self.host.barred(self.request.params["work"])
        return turn_away(barred, None) if barred else None

    def draw(self) -> Node:
        work = one_work(self.learner, self.request.params["work"])
        if attempt := work.under_way:
            words = progress_words(work, attempt) if attempt.results else None
            verdict = _verdict(False, (), tr("Not handed in yet"), words)
            return el("", verdict, _undone("work/"))
        found(work.attempts or None)
        title = tr("This attempt is over") if work.incomplete else tr("Handed in")
        result = el("a", tr("See your result"), href=work_path(work))
        return el(
            "", _verdict(not work.incomplete, CUSTOM_COVER, title), el("ul", el("li", result))
        )


ROUTES: Routes = {
    FINISH_ROUTE: LessonFinish,
    r"/work/(?P<work>[0-9a-f]+)/finish": AttemptFinish,
}
