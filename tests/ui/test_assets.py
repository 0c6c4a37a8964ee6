"""Styles and scripts are found in their folders, and addresses follow the proxy's prefix."""

import re
from pathlib import Path

import pytest

import tutor
from tutor.ui.assets import asset_url, read_asset, widget_styles
from tutor.ui.html import Markup, el, to_html, under_prefix

PACKAGE = Path(tutor.__file__).parent


def test_every_lesson_s_style_reaches_jupyterlab_after_the_shared_ones():
    styles, sheets = widget_styles(), list(PACKAGE.glob("topics/*/style.css"))
    shared = [styles.index(path.read_text("utf-8")) for path in PACKAGE.glob("ui/styles/*.css")]
    assert sheets and max(shared) < min(styles.index(path.read_text("utf-8")) for path in sheets)


def test_whatever_a_script_imports_is_served():
    scripts = "".join(read_asset(path.name)[1] for path in PACKAGE.rglob("*.js"))
    imported = re.findall(r'^import .*"\./(.+)";', scripts, re.MULTILINE)
    assert imported and all(map(read_asset, imported))
    with pytest.raises(ValueError, match="no style or script"):
        asset_url("nothing.js")


@pytest.mark.parametrize(
    ("tree", "sent"),
    [
        (el("a", href="/"), '<a href="/truco/"></a>'),
        (el("form.x", action="/join"), '<form class="tt-x" action="/truco/join"></form>'),
        (Markup("<a\nhref='/crib'>"), "<a\nhref='/truco/crib'>"),
        (el("a", href="//host/"), '<a href="//host/"></a>'),
        (el("a", href="?lang=es"), '<a href="?lang=es"></a>'),
        (el("p", '<a href="/">'), "<p>&lt;a href=&quot;/&quot;&gt;</p>"),
        (el("input", value=" href='/"), '<input value=" href=&#x27;/">'),
    ],
)
def test_only_the_app_s_own_addresses_take_the_prefix(tree, sent):
    assert under_prefix(to_html(tree, "en"), "/truco") == sent
