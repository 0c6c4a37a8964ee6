"""Run `truco-tutor replay` on files of records that carry an `expect` key, and compare."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any


def agrees(result: dict[str, Any], expect: dict[str, Any]) -> bool:
    if expect.get("error") or "error" in result:
        return bool(expect.get("error")) and "error" in result
    return all(result[key] == (sorted(v) if key == "legal" else v) for key, v in expect.items())


def check(path: Path) -> bool:
    records = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line]
    command = [str(Path(sys.executable).parent / "truco-tutor"), "replay", str(path)]
    lines = subprocess.run(command, capture_output=True, check=False).stdout.splitlines()
    wrong = [
        (record, result)
        for record, result in zip(records, map(json.loads, lines), strict=True)
        if not agrees(result, record["expect"])
    ]
    for record, result in wrong:
        print(f"{record}\n  got {result}")
    print(f"{path.name}: {len(records) - len(wrong)} of {len(records)} records right")
    return bool(records) and not wrong


if __name__ == "__main__":
    results = [check(Path(name)) for name in sys.argv[1:]]
    sys.exit(not (results and all(results)))
