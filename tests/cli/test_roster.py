import json
import os
import subprocess

from tests.support.app.serving import TUTOR


def roster(file, data=b""):
    environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
    command = [TUTOR, "roster", file]
    return subprocess.run(command, input=data, capture_output=True, env=environment, timeout=60)


def test_a_line_for_each_student_and_a_note_for_each_other_row(tmp_path):
    text = 'Student,ID,SIS User ID,Email\n"Paz, Belén",51,007,b@example.org\n"Sá, Leo",52,,\nMédia'
    (tmp_path / "list.xlsx").write_text(text, encoding="cp1252")
    done = roster(tmp_path / "list.xlsx")
    assert [json.loads(line) for line in done.stdout.splitlines()] == [
        {"name": "Belén Paz", "email": "b@example.org", "id": "007"},
        {"name": "Leo Sá", "id": "52"},
    ]
    assert done.returncode == 0
    assert b"line 4 left out" in done.stderr


def test_it_refuses_an_ambiguous_list_and_a_missing_file(tmp_path):
    for done, cause in (
        (roster("-", b"Kohan;Yael\nTal;Noam"), b"no header"),
        (roster(tmp_path / "none.csv"), b"cannot read"),
    ):
        assert (done.returncode, done.stdout) == (2, b"")
        assert cause in done.stderr
