"""The daily review, and practice on one skill."""

from typing import TypeVar

from tutor.course.model.lessons import LESSON_OF, LESSONS, SKILLS
from tutor.questions.widgets.quiz import missed
from tutor.study.model.learner_state import DAILY_QUESTIONS, SKILL_QUESTIONS, daily_length
from tutor.study.service.study_rounds import DailyReview, FeedbackRound, SkillPractice
from tutor.study.widgets.mastery_map import due_words, skill_row, skill_url
from tutor.study.widgets.study_round import StudyComponent, headline, home_link, lesson_link
from tutor.text.messages import tr, trn
from tutor.ui.context import Context
from tutor.ui.controls import button
from tutor.ui.forms import link
from tutor.ui.html import Node, el

W = TypeVar("W", bound=FeedbackRound)


class _FeedbackComponent(StudyComponent[W]):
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
        return [headline(score, gain), *self._onward(), *missed(answers), skills]


class Daily(_FeedbackComponent[DailyReview]):
    """The daily review."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, DailyReview(context.learner))

    def _onward(self) -> list[Node | None]:
        state = self.round.state
        if not state.due:
            return [el("p.centre", due_words(state)), home_link("primary")]
        more = trn(
            "That is enough for one day. {n} more skill is due, and it can wait.",
            "That is enough for one day. {n} more skills are due, and they can wait.",
            len(state.due),
        )
        return [el("p.centre", more), home_link("primary"), button(tr("Review more"), self.begin)]

    def _cover(self) -> list[Node | None]:
        state = self.round.state
        status = el("p.ask.centre", due_words(state), tabindex=-1, data_focus=True)
        if due := state.due:
            length = tr("{n} questions, five minutes at most.", n=daily_length(len(due)))
            start = button(tr("Start"), self.begin, style="primary")
            return [status, el("p.centre", length), start, self._skills(due[:DAILY_QUESTIONS])]
        if weakest := state.weakest:
            practise = tr("Practise: {skill}", skill=SKILLS[weakest].title)
            return [status, link(practise, skill_url(weakest), "primary"), home_link()]
        if state.met:
            return [status, home_link("primary")]
        return [status, link(tr("Start learning"), f"/lessons/{next(iter(LESSONS))}", "primary")]


class SkillDrill(_FeedbackComponent[SkillPractice]):
    """Practice on one skill."""

    def __init__(self, context: Context, skill: str) -> None:
        if skill not in SKILLS:
            raise ValueError(f"unknown skill {skill!r}; choose from {', '.join(SKILLS)}")
        super().__init__(context, SkillPractice(context.learner, skill))

    def _onward(self) -> list[Node | None]:
        return [button(tr("New questions"), self.begin, style="primary"), home_link()]

    def _cover(self) -> list[Node | None]:
        skill, begin = self.round.skill, tr("Practise with {n} questions", n=SKILL_QUESTIONS)
        row, lesson = self._skills([skill]), LESSON_OF[skill].slug
        if skill not in self.round.state.met:
            advice = el("p.centre", tr("This is new to you, so its lesson is the place to start."))
            return [row, advice, lesson_link(lesson, "primary"), button(begin, self.begin)]
        hint = el("p.coach", el("b", tr("Hint")), " ", SKILLS[skill].hint)
        return [row, hint, button(begin, self.begin, style="primary"), lesson_link(lesson, "quiet")]
