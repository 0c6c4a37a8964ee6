"""The workshop that reads the file of answers: its sample, and other classes' files."""

import matplotlib.pyplot as plt
import pytest

from scripts.simulate_answers import sample, sample_path
from tests.support.course.lessons import code
from tutor.classroom.assignments.model.content import AssignmentContent
from tutor.classroom.assignments.service.gradebook import read_gradebook
from tutor.classroom.exports.pages.answers_csv import answers_csv
from tutor.engine import Rules
from tutor.questions.model.quiz import own_slot
from tutor.questions.model.written import number_question
from tutor.text.messages import LANGUAGES

PRICES = number_question(r"You bet $5 to win $^ and {\bad} $. " + "And so on. " * 100, "5")


@pytest.mark.slow
@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_sample_is_what_the_exporter_writes(lang):
    """If it fails, run scripts.simulate_answers and then scripts.run_notebooks."""
    assert sample_path(lang).read_bytes().splitlines() == sample(lang).splitlines()


@pytest.mark.slow
@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
@pytest.mark.parametrize(("typed", "bars"), [("", [0, 0, 0]), ("5", [1, 1, 0]), ("1/2", [1, 1, 1])])
def test_only_the_name_of_the_file_has_to_change(group, tmp_path, typed, bars):
    quiz = group.assign(AssignmentContent(Rules(), (own_slot(PRICES),)), "2027")
    if typed:
        group.sit(group.students[0], quiz).answer(typed)
    mine = tmp_path / "mine.csv"
    mine.write_bytes(answers_csv(read_gradebook(group.room), "en"))
    source = "\n".join(code("en", "workshops/answers.ipynb"))
    plt.switch_backend("agg")
    exec(source.replace("sample_answers.csv", mine.as_posix()).replace("plt.show()", "pass"), {})
    figures = [plt.figure(number) for number in plt.get_fignums()]
    for figure in figures:
        figure.canvas.draw()
        assert all(t.get_window_extent().x1 <= figure.bbox.x1 for t in figure.axes[0].texts)
    plt.close("all")
    assert [len(figure.axes[0].patches) for figure in figures] == bars
