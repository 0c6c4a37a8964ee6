"""Whatever the manual points to is there."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

ROOT = Path(__file__).parents[2]
README = ROOT / "README.md"
PAGES = [README, *sorted(ROOT.glob("docs/*.md"))]
FOLDERS = "tutor|tests|scripts|benchmarks|deploy|lessons|docs"

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The file and the anchor of each relative link or picture."""
    for target in re.findall(r'(?:\]\(|src=")([^)"\s]+)', prose(page)):
        url = urlsplit(unquote(target))
        if not url.scheme:
            yield (page.parent / url.path).resolve() if url.path else page, url.fragment


@each_page
def test_links_and_anchors_resolve(page):
    assert not [
        f"{file.name}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]


@each_page
def test_the_paths_and_modules_named_exist(page):
    text = page.read_text("utf-8")
    paths = re.findall(rf"(?<![\w/.-])(?:{FOLDERS})/[\w/.@-]*[\w/]", text)
    # A word in capitals stands for any name.
    assert not [path for path in paths if not any(ROOT.glob(re.sub("[A-Z]{2,}", "*", path)))]
    named = re.findall(r"-m ((?:tutor|scripts|benchmarks)[\w.]*)", text)
    modules = [ROOT.joinpath(*name.split(".")) for name in named]
    assert not [m for m in modules if not (m.with_suffix(".py").exists() or m.is_dir())]


def test_the_readme_lists_every_page_and_every_picture_is_shown():
    assert set(PAGES) - {file for file, _ in links(README)} <= {README}
    assert set(ROOT.glob("docs/images/*")) <= {file for page in PAGES for file, _ in links(page)}
