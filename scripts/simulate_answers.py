"""Have a simulated class sit a quiz, and export its answers as the workshop's sample."""

from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path
from random import Random

from tests.support.answering import wrong_answers
from tests.support.classroom import Class, Clock
from tutor.classroom.assignments.model.assignment import AssignmentSettings
from tutor.classroom.assignments.model.content import AssignmentContent
from tutor.classroom.assignments.service.assignments import assign, find_assignment
from tutor.classroom.assignments.service.gradebook import read_gradebook
from tutor.classroom.exports.pages.answers_csv import answers_csv
from tutor.engine import Rules
from tutor.learners.school import School
from tutor.questions.model.kinds import KINDS
from tutor.questions.model.question import Question
from tutor.questions.model.quiz import Slot, own_slot
from tutor.questions.model.written import choice_question, number_question
from tutor.store.database import MEMORY, Database

NAMES = "Ana Beto Caio Dora Eva Fede Gabi Hugo Inés Juan Lara Mateo Nina Omar Paz Rita Teo Vera"
OURS = ("which_wins", "order_cards", "count", "hand_winner", "chain_value")
CHANCES = (0.92, 0.7, 0.6, 0.68, 0.5, 0.72, 0.3)  # of a right answer from an average student
SUIT = [r"$\frac{9}{39}$", r"$\frac{10}{40}$", r"$\frac{10}{39}$"]
WORDS = {
    "en": (
        "Quiz 1",
        "You draw one card from the deck. What is the probability that it is the ace of espadas?",
        "Your first card is of oros. What is the probability that the second is too?",
    ),
    "es": (
        "Prueba 1",
        "Sacás una carta del mazo. ¿Qué probabilidad hay de que sea el ancho de espadas?",
        "Tu primera carta es de oros. ¿Qué probabilidad hay de que la segunda también?",
    ),
    "pt": (
        "Teste 1",
        "Você tira uma carta do baralho. Qual é a probabilidade de sair o espadão?",
        "Sua primeira carta é de ouros. Qual é a probabilidade de a segunda também ser?",
    ),
}


def sample_path(lang: str) -> Path:
    return Path(__file__).parents[1] / "lessons" / lang / "workshops" / "sample_answers.csv"


class RepeatableSchool(School):
    """Each student's cards depend only on their place in the list, which ends their id."""

    def derive(self, purpose: str, text: str = "") -> str:
        fixed = {"assignment": "0" * 12, "seed": text[-8:]}
        return fixed.get(purpose) or super().derive(purpose, text)


def right_and_wrong(question: Question) -> tuple[Sequence[str], Sequence[str]]:
    """What a student who knows might answer, and what one who has a misconception might."""
    if question.written and question.written.options:
        return SUIT[:1], [SUIT[1], *SUIT[1:]]
    if question.written:
        return ["1/40", "0,025", "2,5%"], ["1/10", "1/10", "1/4"]
    kind, wrong = KINDS[question.kind], wrong_answers(question)
    known = [one for one in wrong if kind.diagnose(question, one).name != "miscount"]
    return kind.solve(question), known or wrong


def sample(lang: str) -> bytes:
    title, ace, suit = WORDS[lang]
    own = number_question(ace, Fraction(1, 40)), choice_question(suit, SUIT, SUIT[0])
    content = AssignmentContent(Rules(), (*(Slot(kind, 2) for kind in OURS), *map(own_slot, own)))
    clock, rng = Clock(), Random(7)
    group = Class(RepeatableSchool(Database(MEMORY), clock), NAMES.split())
    key = assign(group.room, "sample", content, AssignmentSettings(title, hints=True))
    quiz, bell = find_assignment(group.room, key), clock.now
    for student in group.students:
        clock.now, ability = bell, rng.gauss(0, 0.15)
        sitting = group.sit(student, quiz, lang=lang)
        for question, chance in zip(sitting.questions, CHANCES, strict=True):
            clock.wait(rng.uniform(0.1, 1.3 - chance))
            if not question.written and rng.random() < 0.15:
                sitting.take_hint()
            right, wrong = right_and_wrong(question)
            sitting.answer(rng.choice(right if rng.random() < chance + ability else wrong))
            if sitting.index < len(sitting.answers):
                sitting.go_on()
    return answers_csv(read_gradebook(group.room), lang)


if __name__ == "__main__":
    for language in WORDS:
        sample_path(language).write_bytes(sample(language))
