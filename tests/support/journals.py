"""Quizzes and guided hands that save to a learner's journal, and doing them."""

from tests.support.answering import wrong_answers
from tests.support.matches import COACH
from tutor.course.model.lessons import LESSONS
from tutor.engine import Rules
from tutor.learners.journal import Journal
from tutor.match.model.events import Play
from tutor.practice.service import SavedGuides
from tutor.questions.model.kinds import KINDS
from tutor.questions.service import SavedQuiz
from tutor.study.service.progress import guided_name, quiz_name


def loaded(activity, rules=None):
    activity.load(rules or Rules())
    return activity


def quiz_of(learner, lesson="envido", length=6):
    kinds = [kind.id for kind in LESSONS[lesson].kinds]
    return loaded(SavedQuiz(Journal(learner, quiz_name(lesson)), kinds, length))


def guides_of(learner, lesson="hierarchy", guides=None):
    journal = Journal(learner, guided_name(lesson))
    return loaded(SavedGuides(journal, COACH, guides or LESSONS[lesson].guides))


def answer(quiz, rightly=True):
    question = quiz.questions[len(quiz.answers)]
    quiz.answer((KINDS[question.kind].solve(question) if rightly else wrong_answers(question))[0])


def finish_quiz(quiz, wrong=0):
    for index in range(len(quiz.questions)):
        answer(quiz, rightly=index >= wrong)
        quiz.go_on()


def play_line(saved):
    game = saved.game
    for action, _ in game.guide.line[len(game.log.hand.actions) :]:
        saved.apply(Play(action))


def journal_of(school, learner="ana", activity="quiz/envido"):
    opened = Journal(school.learner(learner), activity)
    opened.read()
    return opened
