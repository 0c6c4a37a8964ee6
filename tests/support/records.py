"""A hand record, what `truco-tutor replay` says of it, and running the command."""

import json
import subprocess

from tests.support.app.serving import TUTOR

RECORD = {
    "rules": {"target": 30},
    "score": [18, 0],
    "hands": [["3o", "11e", "6c"], ["5c", "11o", "10b"]],
    "actions": ["envido", "quiero", "11e"],
}
LINE = json.dumps(RECORD)
RESULT = {
    "points": [2, 0],
    "finished": False,
    "to_act": 1,
    "legal": ["10b", "11o", "5c", "mazo", "truco"],
}


def run(*arguments, data=b""):
    return subprocess.run([TUTOR, *arguments], input=data, capture_output=True, timeout=60)
