"""What a visitor must not be able to do, tried against our own running server."""

import json
import re

import pytest
from jupyter_server.services.kernels.connection.base import serialize_msg_to_ws_v1
from tornado.httpclient import HTTPClientError

from tests.support.app.clients import Visitor, message
from tests.support.app.serving import Server, edited_copy
from tests.support.asynchronous import synchronous
from tutor.coach.adviser import SolvedCoach
from tutor.course.model.lessons import LESSONS
from tutor.engine import Rules
from tutor.learners.journal import Journal
from tutor.learners.school import School
from tutor.practice.service import SavedMatch
from tutor.questions.model.kinds import KINDS
from tutor.questions.service import SavedQuiz
from tutor.store.location import locate
from tutor.text.messages import say

LESSON = "/lessons/envido?lang=en"
BINARY = "v1.kernel.websocket.jupyter.org"


async def refused(attempt):
    with pytest.raises(HTTPClientError) as error:
        await attempt
    return error.value.code


@synchronous
async def test_a_kernel_answers_only_to_its_owner(server):
    page = await Visitor(server.url).open(LESSON)
    neighbour, stranger, forger = (Visitor(server.url) for _ in range(3))
    await neighbour.fetch("/")
    await stranger.fetch("/healthz")
    for name, value in page.visitor.cookies.items():  # the owner's id, with another signature
        forger.cookies[name] = re.sub(r"[0-9a-f]{64}", "0" * 64, value)
    for other in (neighbour, stranger, forger):
        assert (await other.fetch(f"/api/kernels/{page.kernel}")).code == 404
        assert await refused(other.socket(page.kernel)) == 404
        await other.fetch(f"/voila/api/shutdown/{page.kernel}", {})
    resumed = await neighbour.fetch("/practice", **{"X-Truco-Kernel": page.kernel})
    assert json.loads(resumed.text)["kernel"] != page.kernel
    assert (await page.visitor.fetch(f"/api/kernels/{page.kernel}")).code == 200
    assert "tt-feedback" in (await page.answer())["html"]
    await page.leave()


@synchronous
async def test_another_site_cannot_use_the_visitors_cookie(server):
    page = await Visitor(server.url).open(LESSON)
    assert await refused(page.visitor.socket(page.kernel, Origin="http://elsewhere.example")) == 403
    for path in ("/progress", f"/voila/api/shutdown/{page.kernel}"):
        assert (await page.visitor.fetch(path, {"_xsrf": "", "issue": "1"})).code == 403
    cookie = next(
        c for c in (await page.visitor.fetch("/")).headers.get_list("Set-Cookie") if "truco_" in c
    )
    assert "HttpOnly" in cookie
    assert "SameSite=Lax" in cookie
    await page.leave()


@synchronous
async def test_nobody_can_run_code_even_in_their_own_kernel(server, tmp_path):
    page = await Visitor(server.url).open(LESSON)
    code = f"open({str(tmp_path / 'ran')!r}, 'w')"
    content = {"code": code, "silent": False, "user_expressions": {"x": code}, "cursor_pos": 1}
    kinds = ("execute", "inspect", "complete", "debug", "history", "shutdown", "create_subshell")
    requests = [message(f"{k}_request", content, c) for k in kinds for c in ("shell", "control")]
    binary = await page.visitor.socket(page.kernel, [BINARY])
    assert binary.selected_subprotocol == BINARY
    for request in requests:
        await page.socket.write_message(json.dumps(request))
        packed = serialize_msg_to_ws_v1(
            request, request["channel"], lambda o: json.dumps(o).encode()
        )
        await binary.write_message(packed, binary=True)
        await page.socket.write_message(packed, binary=True)
    await page.answer()
    await page.answer()  # by now, the kernel would have got to them
    assert not (tmp_path / "ran").exists()
    assert not re.search(r'"msg_type": "(execute|inspect|complete|debug)', "".join(page.traffic))
    binary.close()
    await page.leave()


@synchronous
async def test_malformed_messages_get_no_traceback_and_do_no_harm(server):
    page = await Visitor(server.url).open(LESSON)
    comm = page.comm("quiz")
    for text in ("", "{", "[]", '{"header": 1}', "[" * 20_000):
        await page.socket.write_message(text)
    await page.post("comm_open", {"comm_id": "x", "target_name": "jupyter.widget", "data": {}})
    for data in (
        {},
        {"method": "eval"},
        {"method": "update", "state": {"frame": 7, "tabbable": "x"}},
    ):
        await page.post("comm_msg", {"comm_id": comm, "data": data})
    for act in ("msg", "__init__", "next", "again"):
        assert "Question 1 of" in (await page.press(act))["html"]
    assert "tt-feedback" in (await page.answer())["html"]
    assert not re.search(r"Traceback|Error|\.py", "".join(page.traffic))
    await page.leave()


@pytest.mark.parametrize(
    "path",
    [
        "/data/truco.sqlite3",
        "/lessons/en/03-envido.ipynb",
        "/assets/0/../../lessons/en/03-envido.ipynb",
        "/voila/static/../../../../../pyvenv.cfg",
        "/voila/static/%2e%2e/%2e%2e/%2e%2e/%2e%2e/%2e%2e/%2e%2e/pyvenv.cfg",
        "/voila/labextensions/../../../pyvenv.cfg",
        "/voila/templates/lab/index.html.j2",
        "/api/kernelspecs",
        "/api/contents/en",
    ],
)
def test_no_notebook_or_data_file_can_be_fetched(server, path):
    response = server.get(path)
    assert response.status in (403, 404)
    assert "Traceback" not in response.text


def learner_of(server, visitor):
    """What only the server knows, read from its store."""
    return School(locate(server.log_path.parent / "data")).learner(visitor.learner_id)


@synchronous
async def test_no_answer_is_sent_before_it_is_given(server):
    page = await Visitor(server.url).open(LESSON)
    learner = learner_of(server, page.visitor)
    quiz = SavedQuiz(
        Journal(learner, "quiz/envido"), [kind.id for kind in LESSONS["envido"].kinds], 12
    )
    quiz.load(Rules())
    question = quiz.questions[0]
    reason = say(KINDS[question.kind].explain(question), "en")

    async def everything():
        states = await page.all_states()
        quizzes = [
            state
            for state in states.values()
            if state.get("frame", {}).get("activity") == "quiz/envido"
        ]
        secrets = learner.seed, quiz.journal.entries[0].data["seed"]
        assert not any(secret in page.html + "".join(page.traffic) for secret in secrets)
        return json.dumps(quizzes, ensure_ascii=False)

    before = await everything()
    assert set(re.findall(r"#tt-card-(\w+)", before)) == set(question.hands[0])
    assert reason not in before
    assert not re.search(rf"tt-marked|tt-right|>{KINDS[question.kind].solve(question)[0]}<", before)
    await page.answer()
    assert reason in await everything()
    await page.leave()


@synchronous
async def test_no_hidden_card_is_in_the_page_or_its_traffic(server):
    page = await Visitor(server.url).open("/practice?lang=en")
    match = SavedMatch(Journal(learner_of(server, page.visitor), "practice"), SolvedCoach())
    while not page.offered("deal", "practice") and not page.offered("new_match", "practice"):
        if page.offered("bot", "practice"):
            await page.press("bot", activity="practice")
        elif page.offered("anyway", "practice"):
            await page.press("anyway", activity="practice")
        else:
            await page.press("hint", activity="practice")  # its next step draws every unseen card
            moves = page.offered("play", "practice")
            await page.press("play", "quiero" if "quiero" in moves else moves[0], "practice")
        await page.all_states()
        match.load(Rules())
        sent = page.html.partition("<main")[2] + "".join(page.traffic)
        assert match.game.log.start.seed not in sent
        assert all(f"tt-card-{card}" in sent for card in match.game.sight.view.dealt)
        for card in set(match.game.log.hand.held[1]) - set(match.game.sight.view.shown):
            assert not re.search(rf"tt-card-{card}\b|\b{say(card, 'en')}|\\\"{card}\\\"", sent)
    await page.leave()


@synchronous
async def test_a_failing_cell_or_callback_shows_no_traceback(tmp_path):
    copy, env = edited_copy(tmp_path)
    notebook, cards = (
        copy / "lessons/en/00-deck.ipynb",
        copy / "tutor/topics/deck/explorers.py",
    )
    notebook.write_text(notebook.read_text().replace("tutor.target()", "hidden_name"))
    cards.write_text(cards.read_text().replace("_card = face", "_card = hidden_name"))
    with Server.app(tmp_path, env=env) as app:
        page = await Visitor(app.url).open("/lessons/deck?lang=en")
        deck, frame = next(iter(page.frames.items()))
        card = re.search(r'data-act="card" data-value="(\w+)"', frame["html"])[1]
        with pytest.raises(AssertionError):
            await page.send(deck, {"act": "card", "value": card, "step": ""})
        await page.press("sync")
        assert re.search(r'"failed": {"\d+": ', page.html)
        assert not re.search("Traceback|hidden_name", page.html + "".join(page.traffic))
    assert app.log.count("NameError") >= 2


@synchronous
async def test_guessing_codes_is_slowed_and_typed_text_stays_text(tmp_path):
    with Server.app(tmp_path) as app:
        guesser = Visitor(app.url)
        await guesser.fetch("/progress")
        odd = await guesser.fetch("/progress", {"code": '"><script>'})
        assert (odd.code, "<script>" in odd.text) == (400, False)
        codes = [(await guesser.fetch("/progress", {"code": f"{n:012}"})).code for n in range(32)]
        assert codes == [400] * 30 + [429] * 2
        assert (await guesser.fetch("/")).code == 200
