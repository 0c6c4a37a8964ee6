"""The gradebook's pages and files, over HTTP, at 30 and at 300 students with 20 quizzes each."""

import asyncio
import statistics
import tempfile
import time
from collections import Counter
from itertools import cycle, islice
from random import Random

from sqlalchemy import select

from tests.support.app.clients import Visitor
from tests.support.app.serving import Server
from tests.support.classroom import PASSWORD, Class
from tutor.classroom.assignments.model.assignment import Solutions
from tutor.classroom.assignments.model.content import quiz_content
from tutor.course.model.lessons import LESSONS
from tutor.engine import Rules
from tutor.store.models import AttemptRow, EventRow, UnpaidRow

SIZES, ASSIGNMENTS, RUNS = (30, 300), 20, 7
SITTERS = 5  # who really answer; the others get copies of their rows


def fill(group: Class, assignments: int = ASSIGNMENTS) -> str:
    """Returns the id of the last assignment."""
    rng = Random(0)
    for chapter in islice(cycle(LESSONS.values()), assignments):
        quiz = group.assign(quiz_content(chapter, Rules()), solutions=Solutions.END)
        for student in group.students[:SITTERS]:
            group.sit(student, quiz, rng.choices("++-", k=chapter.questions))
    with group.school.database.writing() as session:
        for owner in (AttemptRow.student_id, EventRow.learner_id, UnpaidRow.learner_id):
            table = owner.class_.__table__  # plain rows, since there are over half a million
            for index, sitter in enumerate(group.students[:SITTERS]):
                own = session.execute(select(table).where(owner == sitter.id)).mappings().all()
                for student in group.students[SITTERS + index :: SITTERS]:
                    session.execute(table.insert(), [{**row, owner.key: student.id} for row in own])
    return quiz.id


def add_up_events(group: Class) -> tuple[float, int]:
    """The baseline: only counting right answers, but from the events. Seconds, and answers."""
    start, right = time.perf_counter(), Counter[tuple[str, str, bool]]()
    with group.school.database.reading() as session:
        for event in session.execute(select(EventRow.__table__).filter_by(kind="answer")):
            right[event.learner_id, event.activity, event.data["correct"]] += 1
    return time.perf_counter() - start, right.total()


async def measure(app: Server, group: Class, last: str) -> dict[str, list[float]]:
    teacher = Visitor(app.url)
    await teacher.do("/teacher/sign-in", "sign_in", login=group.login, password=PASSWORD)
    paths = {
        "gradebook": "/marks?all=1",
        "by skill": "/marks?by=skill",
        "live grid": f"/work/{last}",
        "CSV": "/marks/marks.csv",
        "xlsx": "/marks/marks.xlsx",
    }
    seconds: dict[str, list[float]] = {name: [] for name in paths}
    for _ in range(RUNS):
        for name, path in paths.items():
            start = time.perf_counter()
            response = await teacher.fetch(group.url + path)
            seconds[name].append(time.perf_counter() - start)
            assert response.code == 200
    return seconds


def main() -> None:
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder, Server.app(folder) as app:
            group = Class(app.school(), [f"Student {n:03}" for n in range(size)])
            seconds = asyncio.run(measure(app, group, fill(group)))
            baseline, answers = min(add_up_events(group) for _ in range(3))
        print(f"{size} students, {answers:,} answers; adding up the events: {baseline:.2f} s")
        for name, runs in seconds.items():
            median = statistics.median(runs)
            ratio = median / baseline
            print(f"  {name:10} {median:.2f} s, worst {max(runs):.2f} s, {ratio:.2f}x the baseline")


if __name__ == "__main__":
    main()
