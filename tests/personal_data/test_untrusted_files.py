"""Anyone can write a progress file: it is loaded whole or not at all, and is never paid for."""

import gzip
import json
import tracemalloc
from copy import deepcopy
from datetime import datetime
from random import Random

import pytest

from tests.support.classroom import Clock, stored_text
from tests.support.journals import answer, finish_quiz, guides_of, quiz_of
from tests.support.personal_data.files import (
    DEVICE,
    FIRST_FORMAT,
    HALF_DONE,
    carry,
    events_of,
    file_of,
    opened,
    play_matches,
    rows_of,
    saved,
    wander,
)
from tests.support.personal_data.fuzzing import MARKUP, Mutator, open_pages
from tests.support.review_pages import tap
from tutor.classroom.classes.service import slip_code
from tutor.engine import Rules
from tutor.learners.school import School
from tutor.match.model.events import Play
from tutor.multiplayer.chips.model import ANSWER, LESSON, PAY, WELCOME
from tutor.multiplayer.chips.service import collect, read_purse
from tutor.personal_data.model import file_format
from tutor.personal_data.model.events import Event
from tutor.personal_data.service.file_turns import LONGEST_S, SHARE, BusyError, FileTurns
from tutor.personal_data.service.merging import join_with_work
from tutor.personal_data.service.progress_codes import issue_code, redeem_code
from tutor.personal_data.service.progress_files import FileHost, load_file
from tutor.store.errors import ConflictError
from tutor.store.location import locate
from tutor.study.service.progress import lessons_done
from tutor.text.messages import RefusedError
from tutor.widgets import Tutor

sqlite_only = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
AN_ANSWER, A_LESSON = PAY[ANSWER].chips, PAY[LESSON].chips


def device(clock):
    return School(locate(database="sqlite://"), clock)


@pytest.fixture(scope="module")
def honest():
    """The rows of a file with one answer, and then its quiz's next."""
    quiz = quiz_of(learner := device(Clock()).learner("local"))
    answer(quiz)
    quiz.go_on()
    return rows_of(saved(learner))


@pytest.fixture
def ana(school, clock):
    return school.learner("ana")


def refusal(learner, content, host=DEVICE):
    with pytest.raises(RefusedError) as refused:
        load_file(learner, content, host)
    return refused.value.message


def test_one_bad_event_refuses_the_file_and_its_line_is_named(school, ana, honest):
    start, answered, at = honest[0][3], honest[1][3], honest[0][2]
    written = {**answered["question"], "kind": "own_choice", "skill": ""}
    bad_rounds = [
        [("work/abc/1/questions", "start", start)],
        [("work/abc/1/place", "start", {"step": "one"})],
        [("brought/x", "start", {})],
        [("quiz/deck", "answer", answered)],
        [("quiz/deck", "start", start), ("quiz/deck", "hint", {})],
        [("quiz/deck", "start", start), ("quiz/deck", "next", {})],
        [("quiz/deck", "start", {**start, "length": 10**30})],
        [("quiz/deck", "start", {**start, "kinds": ["own_choice"]})],
        [("own-x/quiz/a/0123456789ab", "start", {**start, "kinds": ["own_choice"]})],
        *(
            [("quiz/deck", "start", start), ("quiz/deck", "answer", {**answered, **change})]
            for change in (
                {"guess": float("nan")},
                {"guess": 0},
                {"correct": "maybe"},
                {"loaded": False},
                {"item": 0},
                {"answer": "no such answer"},
                {"question": written},
            )
        ),
        *([("place/deck", "start", {"step": step})] for step in ("a\0", "\ud800", "a" * 999)),
        [("place/\0", "start", {"step": "one"})],
        [("place/" + "ñ" * 3000, "start", {"step": "one"})],
        [("rules", "start", {"target": 31})],
        [("practice/size", "start", {"seats": 3})],
        [("rush", "start", {"seed": "", "to_beat": 0, "ends_at": "2099-01-01T00:00:00+00:00"})],
    ]
    before = stored_text(school)
    for bad in bad_rounds:
        rows = [*honest, *([activity, kind, at, data] for activity, kind, data in bad)]
        assert refusal(ana, file_of(rows)).params == {"line": 5}, bad
    for time in ("1970-01-01T00:00:00+00:00", "0001-01-01T00:00:00+05:00", at[:19], "soon"):
        rows = [*honest, ["rules", "start", time, {}]]
        assert refusal(ana, file_of(rows)).params == {"line": 5}
    assert stored_text(school) == before
    assert load_file(ana, file_of(honest), DEVICE).answers == 1


@sqlite_only
def test_each_kind_of_wrong_file_has_its_own_message(ana, honest):
    whole, ahead = file_of(honest), deepcopy(honest)
    ahead[-1][2] = "2027-03-10T12:00:00+00:00"
    header = whole.splitlines(keepends=True)[0]
    alike = [
        [b"\xff\xd8\xff a photo", b"{}", b"[" * 10**5, gzip.compress(b"a,b\n"), file_of([], True)],
        [gzip.compress(whole)[:-9], gzip.compress(whole)[:-1], whole[:-20], header],
        [file_of(honest, version=2)],
        [file_of(ahead)],
        [header + b"[" * 90_000 + b"]" * 90_000 + b"\n", header + b"9" * 9000 + b"\n"],
        [whole + b" " * file_format.MOST_BYTES],
    ]
    said = [{refusal(ana, content).text for content in group} for group in alike]
    assert [len(texts) for texts in said] == [1] * len(alike) and len(set().union(*said)) == 6
    assert not events_of(ana)


@sqlite_only
def test_a_file_still_loads_once_it_is_unpacked_or_windows_has_saved_it(school, clock, honest):
    plain = file_of(honest)
    forms = [gzip.compress(plain), b"\xef\xbb\xbf" + plain.replace(b"\n", b"\r\n\r\n"), plain[:-1]]
    for name, content in enumerate(forms):
        assert load_file(school.learner(str(name)), content, DEVICE).events == len(honest)


@pytest.mark.slow
@sqlite_only
def test_a_bomb_is_never_unpacked(ana):
    spaces = gzip.compress(b" " * 10**7)
    bomb = gzip.compress(file_of([]).splitlines(keepends=True)[0]) + spaces * 1000
    tracemalloc.start()
    try:
        assert "more than" in refusal(ana, bomb).text
        assert tracemalloc.get_traced_memory()[1] < 5 * 10**6
    finally:
        tracemalloc.stop()


@pytest.mark.slow
@pytest.mark.parametrize("compressible", [True, False])
def test_a_file_that_is_written_full_is_read_to_its_end(compressible):
    file, rng, at = file_format.FileWriter(), Random(0), Clock()()

    def padded():
        text = "a" * 100_000 if compressible else rng.randbytes(50_000).hex()
        return [Event("start", f'{{"a": "{text}"}}', at)]

    while file.add("activity", padded()):
        pass
    assert sum(1 for _ in file_format.read_rounds(file.finish())) == file.events > 200


def test_a_server_takes_only_so_much_a_day_from_all_its_guests(school, clock, honest):
    host, content = FileHost(daily_bytes=2_500), file_of(honest)
    for name in ("a", "a", "a", "b"):  # what is not new costs nothing
        load_file(school.learner(name), content, host)
    refusal(school.learner("c"), content, host)
    assert not events_of(school.learner("c"))
    clock.wait(24 * 60)
    assert load_file(school.learner("c"), content, host).answers == 1


def test_a_server_gives_files_a_share_of_its_time():
    now = [0.0]
    turns = FileTurns(lambda: now[0])
    with pytest.raises(BusyError), turns.turn() as keep_pace:
        keep_pace()
        now[0] += LONGEST_S + 1
        keep_pace()
    worked = now[0]
    while now[0] < 40_000:
        try:
            with turns.turn():
                now[0], worked = now[0] + 10, worked + 10
        except BusyError:
            now[0] += 10
    assert worked / now[0] == pytest.approx(SHARE, abs=0.01)


def test_an_answer_given_while_a_file_is_read_is_kept_and_the_file_can_be_sent_again(ana, honest):
    with pytest.raises(ConflictError):
        load_file(ana, file_of(honest), FileHost(keep_pace=lambda: answer(quiz_of(ana, "truco"))))
    assert {activity for activity, *_ in events_of(ana)} == {"quiz/truco"}
    assert load_file(ana, file_of(honest), DEVICE).answers == 1


def finish_guide(hands):
    while not hands.game.log.hand_over:
        offered = hands.game.offered()
        hands.apply(Play(offered[0] if offered else hands.game.bot_action()))


def play_guides(learner, lesson):
    hands = guides_of(learner, lesson)
    for index in range(len(hands.guides)):
        hands.restart(Rules(), index)
        finish_guide(hands)


def finish_lesson(learner, lesson):
    """With one right answer."""
    (quiz := quiz_of(learner, lesson, length=1)).restart(Rules())
    finish_quiz(quiz)
    play_guides(learner, lesson)


def earned(learner):
    collect(learner)
    with learner.database.reading() as session:
        return read_purse(session, learner.id).chips - PAY[WELCOME].chips


def bring(school, guest, owner):
    redeem_code(school, issue_code(school, owner, "request"), guest)
    return school.learner(owner)


def test_a_file_is_not_paid_by_any_road_and_what_follows_it_is(group, clock):
    school, phone = group.school, device(clock).learner("local")
    finish_lesson(phone, "hierarchy")
    answer(quiz_of(phone))
    carry(phone, ana := school.learner("ana"))
    assert lessons_done(ana) == ["hierarchy"] and earned(ana) == 0
    (quiz := quiz_of(ana)).go_on()
    answer(quiz)
    assert earned(ana) == AN_ANSWER == earned(bring(school, "ana", "laptop"))
    join_with_work(school, slip_code(group.room, group.students[0]), True, "laptop")
    student = school.learner(group.students[0].id)
    assert earned(student) == AN_ANSWER
    clock.wait(1)
    finish_lesson(student, "hierarchy")
    assert earned(student) == 2 * AN_ANSWER + A_LESSON


@sqlite_only
@pytest.mark.parametrize(("activity", "kept"), [("quiz", 1), ("guided", -2), ("guided", None)])
def test_a_lesson_is_not_paid_for_the_last_step_of_a_file(ana, clock, activity, kept):
    finish_lesson(phone := device(clock).learner("local"), "hierarchy")
    rows = [row for row in rows_of(saved(phone)) if row[0].startswith(activity)]
    load_file(ana, file_of(rows[:kept]), DEVICE)
    if activity == "quiz":
        finish_quiz(quiz_of(ana, "hierarchy"))
        play_guides(ana, "hierarchy")
    else:
        finish_quiz(quiz_of(ana, "hierarchy", length=1))
        finish_guide(guides_of(ana))
    assert lessons_done(ana) == ["hierarchy"] and earned(ana) == AN_ANSWER


@pytest.mark.parametrize("moved_on", [False, True])
def test_paid_work_that_returns_in_a_file_is_neither_paid_again_nor_unpaid(ana, clock, moved_on):
    answer(quiz_of(ana))
    assert earned(ana) == AN_ANSWER
    carry(ana, phone := device(clock).learner("local"))
    clock.wait(1)
    (quiz := quiz_of(phone)).go_on()
    answer(quiz)
    if moved_on:
        quiz_of(ana).restart(Rules())
    carry(phone, ana)
    assert earned(ana) == AN_ANSWER
    (quiz := quiz_of(ana)).go_on()
    answer(quiz)
    assert len(quiz.answers) == 3 and earned(ana) == 2 * AN_ANSWER


@sqlite_only
@pytest.mark.parametrize(("guest", "owner"), [("ana", "twin"), ("twin", "ana")])
def test_work_and_its_copy_from_a_file_are_paid_once_when_a_code_joins_them(
    school, ana, guest, owner
):
    finish_lesson(ana, "hierarchy")
    carry(ana, school.learner("twin"))
    assert earned(bring(school, guest, owner)) == AN_ANSWER + A_LESSON


@pytest.mark.slow
def test_no_changed_file_that_is_taken_breaks_a_page(school, clock):
    source, rng = device(clock), Random(0)
    play_matches(source.learner("local"), rng, hands=1)
    for make, _ in HALF_DONE.values():
        clock.wait(600)
        wander(opened(source, "local", make), rng, 20)
    mutator, taken = Mutator(rows_of(saved(source.learner("local")))), 0
    for seed in range(80):
        activity, rows = mutator.changed(rng := Random(seed))
        clock.now = max(datetime.fromisoformat(row[2]) for row in rows)
        try:
            load_file(school.learner(str(seed)), file_of(rows), DEVICE)
        except RefusedError:
            assert not events_of(school.learner(str(seed)))
        else:
            open_pages(school, str(seed), activity, rng)
            taken += 1
    assert 15 < taken < 65


@sqlite_only
def test_a_file_s_words_are_shown_as_text_and_its_written_questions_not_at_all(school, ana, clock):
    rows = [json.loads(line) for line in FIRST_FORMAT.read_bytes().splitlines()[1:-1]]
    for _, _, _, data in rows:
        for move in (move for one in data.get("decisions", ()) for move in one["moves"]):
            move["reasons"] = {"en": MARKUP}
        if written := data.get("question", {}).get("written"):
            written["text"] = written["why"] = MARKUP
    clock.wait(30 * 24 * 60)
    load_file(ana, file_of(rows), DEVICE)
    question = opened(school, "ana", HALF_DONE["LoneQuestion"][0])
    assert "2 + 2" in question.text and "injected" not in question.widget.frame["html"]
    review = opened(school, "ana", Tutor.review)
    tap(review, "learn", "play")
    assert MARKUP in review.text and not review.page.select("#injected")
