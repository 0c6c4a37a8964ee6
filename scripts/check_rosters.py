"""Read a folder's class lists as `truco-tutor roster` does, and compare with its expected.json."""

import json
import sys
from pathlib import Path
from typing import Any

from tutor.cli.roster import report
from tutor.text.messages import RefusedError


def check(path: Path, expected: Any) -> bool:
    """`expected` is a list of names, or has `names` and perhaps `ids`. A doubt is a failure."""
    wanted = {"names": expected} if isinstance(expected, list) else expected
    try:
        with path.open("rb") as file:
            students = [json.loads(line) for line in report(file)[0].splitlines()]
    except RefusedError as error:
        print(f"{path.name}: {error}")
        return False
    got = {"names": [s["name"] for s in students], "ids": [s.get("id") for s in students]}
    wrong = [key for key in got if key in wanted and got[key] != wanted[key]]
    for key in wrong:
        print(f"{path.name}: expected {wanted[key]}\n  got {got[key]}")
    return not wrong


def check_folder(folder: Path) -> bool:
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    right = sum(check(folder / name, wanted) for name, wanted in expected.items())
    print(f"{folder.name}: {right} of {len(expected)} class lists right")
    return 0 < right == len(expected)


if __name__ == "__main__":
    results = [check_folder(Path(name)) for name in sys.argv[1:]]
    sys.exit(not (results and all(results)))
