"""What a module exports is what the manual describes."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def exported():
    for path in sorted((ROOT / "tutor").rglob("*.py")):
        source = path.read_text("utf-8")
        for node in ast.parse(source).body if "__all__" in source else ():
            if re.match(r"__all__\b", ast.unparse(node)):
                yield from ((path, name) for name in ast.literal_eval(node.value))


def described():
    """The words that are set as code, since "Hand" or "Match" can also begin a sentence."""
    pages = (path.read_text("utf-8") for path in (ROOT / "README.md", *ROOT.glob("docs/*.md")))
    code = (span for page in pages for span in re.findall(r"(?s)```.*?```|`[^`]+`", page))
    return {word for span in code for word in re.findall(r"\w+", span)}


def test_every_exported_name_is_in_the_docs():
    names, words = [*exported()], described()
    assert {"Hand", "Tutor"} <= {name for _, name in names}
    assert not [f"{path.relative_to(ROOT)}: {name}" for path, name in names if name not in words]
