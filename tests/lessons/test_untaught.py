"""No question, explorer or guided hand uses a term before the prose has explained it."""

import re
from functools import cache
from random import Random

import pytest

from tests.support.answering import wrong_answers
from tests.support.course.lessons import learner_cells, prose, term_of
from tests.support.driving import Driver
from tests.support.matches import COACH, step
from tutor.coach.hints import what_to_think
from tutor.course.model.lessons import LESSONS, TERMS
from tutor.course.pages.prose import link_terms
from tutor.engine import Rules
from tutor.practice.model import GuidedGame
from tutor.questions.model.question import DIFFICULTIES
from tutor.text.messages import say
from tutor.widgets import Tutor

ORDER = list(LESSONS)
# The explorer of envido's timing explains these itself.
IN_PASSING = {"flor": "envido", "envido-first": "envido"}


@cache
def explained_in():
    lessons = {term.id: term.lesson for term in TERMS}
    for slug in reversed(ORDER):
        for _, html in prose(slug, "en"):
            lessons.update({term_of(link): slug for link in html.select("strong .tt-term")})
    return lessons | IN_PASSING


def of_questions(lesson):
    rng = Random(0)
    for kind in lesson.all_kinds:
        for difficulty in DIFFICULTIES:
            question = kind.generate(rng, Rules(), difficulty)
            yield from (kind.prompt(question).text, kind.explain(question))
            yield from (kind.diagnose(question, a).text for a in wrong_answers(question)[:4])


def of_guides(lesson):
    for guide in lesson.guides:
        game = GuidedGame.begin(guide, Rules(), COACH)
        while not game.log.hand_over:
            if game.offered() and not game.sight.signing:
                yield from (game.coach_says(), what_to_think(game.sight.view, game.offered()))
                if guide.ladder:
                    yield from (option.why for option in game.advice().options)
            game = step(game, lambda _, game=game: game.planned())
        yield guide.moral


@pytest.mark.parametrize("slug", ORDER[: ORDER.index("pairs")])  # by then the rules are all known
def test_a_lesson_uses_only_terms_that_have_been_explained(slug):
    lesson, tutor = LESSONS[slug], Tutor("en", seed=0)
    hints = [skill.hint for skill in lesson.skills.values()]
    texts = [say(m, "en") for m in (*hints, *of_questions(lesson), *of_guides(lesson))]
    for cell in learner_cells("en", lesson.notebook):
        if re.match(r"tutor\.(?!drill|quiz|guided)", cell.source):
            texts.append(Driver(eval(cell.source, {"tutor": tutor})).text)
    early = {
        term: text
        for text in set(texts)
        for term in re.findall(
            r'#([\w-]+)"', link_terms(text.replace("played Truco", ""), "en", set())
        )
        if ORDER.index(explained_in()[term]) > ORDER.index(slug)
    }
    assert early == {}
