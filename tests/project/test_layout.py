"""The source stays easy to find one's way in. `lint-imports` holds the order of its packages."""

import ast
from collections import Counter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MOST_MODULES = 20
MOST_WORDS = 16_000


@pytest.fixture(scope="module")
def source():
    return {path: ast.parse(path.read_text("utf-8")) for path in ROOT.glob("tutor/**/*.py")}


def test_no_folder_is_crowded():
    modules = (*ROOT.glob("tutor/**/*.py"), *ROOT.glob("tests/**/*.py"))
    folders = Counter(path.parent for path in modules if path.name != "__init__.py")
    assert not {folder: size for folder, size in folders.items() if size > MOST_MODULES}


def test_every_module_says_its_job(source):
    assert not [path for path, tree in source.items() if not ast.get_docstring(tree)]


def test_no_two_classes_share_a_name(source):
    statements = (node for tree in source.values() for node in tree.body)
    names = Counter(node.name.lstrip("_") for node in statements if isinstance(node, ast.ClassDef))
    assert "Hand" in names
    assert not [name for name, times in names.items() if times > 1]


def test_the_tests_folders_mirror_the_source():
    across_features = {"browser", "faults", "install", "lessons", "project", "support"}
    folders = {path.parent.relative_to(ROOT / "tests") for path in ROOT.glob("tests/**/test_*.py")}
    mirrored = [folder for folder in folders if across_features.isdisjoint(folder.parts[:1])]
    assert mirrored
    assert not [folder for folder in mirrored if not (ROOT / "tutor" / folder).is_dir()]


def test_the_manual_stays_short():
    pages = (ROOT / "README.md", *ROOT.glob("docs/*.md"))
    assert sum(len(page.read_text("utf-8").split()) for page in pages) <= MOST_WORDS
