"""A teacher's formulas and pictures on a phone, in her Markdown and in what her cells show."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.app.serving import Server
from tests.support.custom_notebooks import save

pytestmark = pytest.mark.slow
WIDE = "+".join(map(str, range(40)))
INTRO = rf"""# Manos

$\newcommand{{\manos}}{{\binom{{40}}{{3}}}}$ Hay $\manos$.
![mazo](../mi mazo.png) [Otra](../b.ipynb)

$${WIDE}$$"""
SHOWN = r"""from IPython.display import Math
Math(r"\manos = 9880")"""


def test_formulas_are_drawn_and_fit_and_only_their_page_fetches_a_font(tmp_path, visit):
    save(tmp_path / "mine" / "u" / "a.ipynb", SHOWN, intro=INTRO)
    save(tmp_path / "mine" / "b.ipynb", intro="# Sin fórmulas")
    Image.new("RGB", (900, 20)).save(tmp_path / "mine" / "mi mazo.png")
    with Server.app(tmp_path, "--lessons", tmp_path / "mine") as app:
        page = visit(f"{app.url}/lessons/own-u--a")
        expect(page.locator(".tt-cell math")).to_have_text("(403)=9880")
        assert page.locator("math").count() == 3 and "$" not in page.inner_text("main")
        assert page.locator("main img").evaluate("img => img.naturalWidth") == 900
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert page.locator(".tt-display").evaluate("wide => wide.scrollWidth") > 360
        assert page.evaluate("document.fonts.load('1em \"TT Math\"').then(found => found.length)")
        page.get_by_role("link", name="Otra").click()
        expect(page.locator("h1")).to_have_text("Sin fórmulas")
        assert page.evaluate("[...document.fonts].map(font => font.status)") == ["unloaded"]
