import json
import select
import socket
import subprocess

import pytest

from tests.support.app.serving import TUTOR, Server, wait_until
from tests.support.records import LINE, RECORD, RESULT, run
from tutor.cli.records import MAX_LINE

UNREADABLE = "x" * 300  # it fails as another user's folder does, even for root


def replay(data):
    done = run("replay", "-", data=data if isinstance(data, bytes) else data.encode())
    assert done.stderr == b""
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


def test_replay_reads_a_file_and_ignores_other_keys(tmp_path):
    ended = {**RECORD, "actions": ["mazo"], "comment": "ignored"}
    (tmp_path / "hands.jsonl").write_text(f"{LINE}\n\n{json.dumps(ended)}")
    done = run("replay", tmp_path / "hands.jsonl")
    over = {"points": [0, 1], "finished": True, "to_act": None, "legal": []}
    assert [json.loads(line) for line in done.stdout.splitlines()] == [RESULT, over]
    assert done.returncode == 0


@pytest.mark.parametrize(
    ("encoding", "newline"),
    [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-16-be", "\n"), ("cp1252", "\r")],
)
def test_replay_reads_files_as_people_save_them(encoding, newline):
    line = json.dumps({**RECORD, "note": "señas"}, ensure_ascii=False)
    text = newline.join([line, "  ", f" {line}\t", ""])
    assert replay(text.encode(encoding)) == (0, [RESULT, RESULT])


BAD = [
    ({"actions": ["truco", "quiero", "envido"]}, "action 3: envido is closed once truco is"),
    ({"actions": ["flor"]}, "action 1: flor is not an action"),
    ({"actions": [["3o"]]}, "action 1: ['3o'] is neither a card"),
    ({"actions": "truco"}, "actions is a list"),
    ({"rules": {"joker": True}}, "unknown house rule 'joker'"),
    ({"rules": {"target": 31}}, "target is one of 30, 24, 15, 12, 40"),
    ({"rules": {"flor": 1}}, "flor is one of false, true"),
    ({"rules": []}, "rules is an object"),
    ({"score": [30, 0]}, "both scores from 0 to 29"),
    ({"score": [True, 0]}, "two whole numbers"),
    ({"hands": [["3o", "11e", "6c"]]}, "2, 4 or 6 seats"),
    ({"hands": [["3o", "11e"], ["5c", "11o", "10b"]]}, "seat 0 needs three cards"),
    ({"hands": [["3o", "11e", "8c"], ["5c", "11o", "10b"]]}, "'8c' is not a card"),
    ({"hands": [["3o", "11e", "6c"], ["3o", "11o", "10b"]]}, "only one 3o"),
    ("{}", 'has no "hands"'),
    ("[1]", "a record is an object"),
    ('{"hands": ', "not one JSON record"),
    ("[" * 50_000, "nested too deeply"),
    ("x" * (3 * MAX_LINE), "at most 100,000 characters"),
]


def test_a_bad_record_names_its_cause_and_the_rest_are_still_answered():
    lines = [bad if isinstance(bad, str) else json.dumps({**RECORD, **bad}) for bad, _ in BAD]
    status, results = replay("\n".join(["", *lines, LINE]))
    assert (status, results.pop()) == (1, RESULT)
    for number, (result, (_, cause)) in enumerate(zip(results, BAD, strict=True), 2):
        assert result["error"].startswith((f"line {number}:", f"line {number},"))
        assert cause in result["error"]


def test_replay_answers_each_line_before_the_next_is_written():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([TUTOR, "replay", "-"], **pipes) as referee:
        referee.stdin.write(LINE.encode() + b"\n")
        assert select.select([referee.stdout], [], [], 30)[0]
        assert json.loads(referee.stdout.readline()) == RESULT


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["replay", "missing.jsonl"], "cannot read missing.jsonl"),
        (["replay", "."], "cannot read ."),
        (["serve", "--port", "seven"], "Invalid value for '--port'"),
        (["serve", "--port", "70000"], "65535"),
        (["serve", "--colour"], "No such option"),
        (["serve", "--host", "a..b"], "not a known name or address"),
        (["serve", "--port", "0", "--database", "oracle://x"], "must be postgresql://"),
        (["serve", "--port", "0", "--data", __file__], "cannot create"),
        (["backup", "--data", "nowhere"], "there is no database at"),
        (["backup", "--database", "postgresql://x/y"], "use pg_dump"),
        (["backup", "--data", UNREADABLE], "cannot read"),
        (["invite", "--data", UNREADABLE], "cannot read"),
        (["move", "--data", UNREADABLE, "--database", "postgresql:///x"], "cannot read"),
        (["serve", "--lessons", UNREADABLE], "cannot read"),
        (["lab", __file__], "cannot copy the lessons"),
        (["lab", "--lang", "fr"], "choose one of es, en, pt"),
    ],
)
def test_a_bad_option_gets_a_plain_message(arguments, message):
    done = run(*arguments)
    assert done.returncode == 2
    assert message in done.stderr.decode()
    assert b"Traceback" not in done.stderr


def test_a_busy_port_gets_a_plain_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = run("serve", "--no-browser", "--port", str(port))
    expected = f"truco-tutor: port {port} is already in use; choose another with --port\n"
    assert (done.returncode, done.stderr.decode()) == (2, expected)


def test_serve_opens_the_browser_at_its_own_address(tmp_path):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    browser.chmod(0o755)
    with Server([TUTOR, "serve", "--port", "0"], tmp_path, {"BROWSER": str(browser)}) as app:
        assert wait_until(lambda: opened.exists() and opened.read_text()) == f"{app.url}/\n"
    assert app.process.returncode == 0
