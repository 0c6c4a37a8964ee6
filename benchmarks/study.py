"""Placement and mastery under simulated learners, and the search for aimed questions."""

import statistics
import sys
import time
from collections import Counter
from datetime import timedelta
from functools import cache
from random import Random

from tests.support.answering import all_answers, wrong_answers
from tests.support.classroom import Clock
from tests.support.studying import ASKED, guess, matchsticks, place, right, wrong
from tutor.course.model.lessons import LESSONS, SKILLS, kinds_to_practise
from tutor.engine import Rules
from tutor.learners import event_log
from tutor.learners.event_log import START, Entry
from tutor.questions.model.kinds import KINDS
from tutor.questions.model.question import DIFFICULTIES
from tutor.questions.model.quiz import draw_questions, guess_chance
from tutor.questions.service import answer_record
from tutor.study.model.mastery import MASTERED, PastAnswer
from tutor.study.model.placement import settled_lessons
from tutor.study.model.targeted_questions import OpenMistake, aimed_question

LEARNERS, A_DAY = 200, 25


@cache
def usual_answers(kind: str) -> Counter[str]:
    rng = Random(kind)
    return Counter(right(KINDS[kind].generate(rng, Rules(), 2)) for _ in range(60))


def shrewd_guess(question, rng):
    """Knows no Truco, but knows which answer is most often right for each kind."""
    offered = all_answers(question)
    rng.shuffle(offered)
    return max(offered, key=usual_answers(question.kind).__getitem__)


def knowing(lessons: int, otherwise):
    """Right 95 times in 100 on the first so many lessons."""

    def reply(lesson, question, rng):
        if lesson in ASKED[:lessons]:
            return right(question) if rng.random() < 0.95 else wrong(question)
        return otherwise(question, rng)

    return reply


def placement() -> None:
    half = len(ASKED) // 2
    for name, knows, otherwise in (
        ("beginner who says so", 0, lambda *_: None),
        ("beginner who guesses", 0, guess),
        ("beginner who guesses shrewdly", 0, shrewd_guess),
        (f"knows {half} lessons, then says so", half, lambda *_: None),
        (f"knows {half} lessons, then guesses", half, guess),
        (f"knows {half} lessons, then is shrewd", half, shrewd_guess),
        ("knows every lesson", len(ASKED), guess),
    ):
        runs = [place(knowing(knows, otherwise), seed) for seed in range(LEARNERS)]
        skips = [{slug for slug, known in settled_lessons(run).items() if known} for run in runs]
        lucky = sum(bool(skipped - set(ASKED[:knows])) for skipped in skips) / LEARNERS
        earned = statistics.mean(len(skipped & set(ASKED[:knows])) for skipped in skips)
        print(
            f"{name:34} median {statistics.median(map(len, runs)):.0f} questions; "
            f"skips {earned:.1f} of {knows} known; {lucky:.1%} skip one that they do not know"
        )


def mastery() -> None:
    now, rng = Clock().now, Random(0)
    rounds = [
        draw_questions(kinds_to_practise(skill, ()), f"{seed}", Rules(), 12)
        for skill in SKILLS
        for seed in range(10)
    ]
    for name, reply in (("guessing", guess), ("always right", lambda q, _: right(q))):
        mastered = 0
        for questions in rounds:
            marks = [reply(q, rng) in KINDS[q.kind].solve(q) for q in questions]
            given = [
                PastAnswer(q.kind, q.difficulty, mark, guess_chance(q), now)
                for q, mark in zip(questions, marks, strict=True)
            ]
            mastered += matchsticks(given) == MASTERED
        print(f"{name}: {mastered / len(rounds):.1%} of {len(rounds)} mastered after 12 answers")


def aiming() -> None:
    rng, mistakes = Random(0), set()
    for kind in KINDS.values():
        for level in DIFFICULTIES * 5:
            question = kind.generate(rng, Rules(), level)
            names = {kind.diagnose(question, answer).name for answer in wrong_answers(question)}
            mistakes |= {OpenMistake(kind.id, name, level) for name in names}
    found, seconds = 0, []
    for mistake in sorted(mistakes):
        start = time.process_time()
        found += aimed_question(mistake, rng, Rules()) is not None
        seconds.append(time.process_time() - start)
    print(
        f"aimed at {found} of {len(mistakes)} mistakes, by kind and difficulty; CPU for a search: "
        f"median {1000 * statistics.median(seconds):.0f} ms, worst {1000 * max(seconds):.0f} ms"
    )


def fill(school, learner: str, answers: int) -> None:
    """A quiz of each lesson in turn, `A_DAY` answers a day up to today, a fifth of them wrong."""
    rng, positions, chapters = Random(0), Counter(), list(LESSONS.values())
    with school.database.writing() as connection:
        for number in range(answers // 5):
            chapter = chapters[number % len(chapters)]
            kinds = rng.choices([kind.id for kind in chapter.kinds], k=5)
            entries = [Entry(START, {"seed": f"{number}", "kinds": kinds, "length": 5})]
            for question in draw_questions(kinds, f"{number}", Rules(), 5):
                reply = right if rng.random() < 0.8 else wrong
                grade = KINDS[question.kind].grade(question, reply(question))
                record = answer_record(question, grade)
                entries += [Entry("answer", record), Entry("next", {})]
            name = f"quiz/{chapter.slug}"
            at = school.clock() - timedelta(days=(answers - 5 * number) / A_DAY)
            event_log.append(connection, learner, name, positions[name], entries, at)
            positions[name] += len(entries)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (placement, mastery, aiming)}
    for name in sys.argv[1:] or parts:
        parts[name]()
