"""A teacher's notebook in Chromium: its outputs on a phone, and stock widgets through outages."""

import pytest
from playwright.sync_api import expect

from tests.support.app.browsing import check_page, press
from tests.support.app.serving import Server, wait_until
from tests.support.custom_notebooks import save

pytestmark = pytest.mark.slow

STATIC = (
    "from IPython.display import *\nimport pandas as pd\nprint('\\x1b[34m' + 'quiero ' * 40)",
    "frame = pd.DataFrame([range(30)] * 50); display(frame, frame.head(2).style.highlight_max())",
    "frame[3].plot(figsize=(12, 3))",
    "display(Math(r'\\frac{3}{40}'), Javascript('element.append(`by script`)'))",
    "tutor.quiz('a', questions=2, kinds=['which_wins'])",
)
STOCK = (
    """from ipywidgets import *
suits = {"oros": ["1o", "7o"], "copas": ["1c", "7c"]}
suit, card = Dropdown(options=suits.keys(), description="suit"), Dropdown(description="card")
dlink((suit, "value"), (card, "options"), suits.get)
@interact(n=(0, 7), suit=suit, card=card)
def _(n=1, suit="oros", card=None): print(f"<{42 // n} {card}>")""",
    """go, out = Button(description="Deal", icon="check"), Output()
go.on_click(lambda _: out.append_stdout("x"))
Tab([VBox([go, out, HTMLMath("$x^2$")]), Label("other tab")], titles=["a", "b"])""",
    "VBox([tutor.quiz('inside', questions=4, kinds=['which_wins'])])",
    "tutor.quiz('outside', questions=4, kinds=['which_wins'])",
)
WIDE = (
    """from ipywidgets import *
sliders = [IntSlider(description=name) for name in "abcd"]
AppLayout(left_sidebar=sliders[0], center=Button(description="Deal"), right_sidebar=sliders[1])""",
    "TwoByTwoLayout(top_left=sliders[2], top_right=sliders[3])",
    "TwoByTwoLayout(top_left=IntText(), top_right=IntText())",
    """import matplotlib.pyplot as plt, IPython.display
from matplotlib.animation import FuncAnimation
player = FuncAnimation(plt.figure(), plt.bar, [1, 2], fargs=[1]).to_jshtml()
plt.close()
IPython.display.HTML(player)""",
)


def test_widgets_in_a_grid_and_an_animation_fit_a_phone(tmp_path, visit):
    save(tmp_path / "mine" / "wide.ipynb", *WIDE)
    with Server.app(tmp_path, "--lessons", tmp_path / "mine") as app:
        page = visit(f"{app.url}/lessons/own-wide?lang=en")
        expect(page.locator(".widget-gridbox > *")).to_have_count(7)
        parts = page.locator(".widget-gridbox > *, .animation :is(img, input, button)")
        assert parts.evaluate_all("all => all.every(p => p.getBoundingClientRect().right <= 360)")
        page.get_by_role("button", name="Next frame").tap()
        expect(page.locator(".anim-slider")).to_have_value("1")


def test_static_outputs_fit_a_phone_and_need_no_front_end(tmp_path, visit):
    save(tmp_path / "mine" / "static.ipynb", *STATIC)
    with Server.app(tmp_path, "--lessons", tmp_path / "mine") as app:
        page = visit(f"{app.url}/lessons/own-static?lang=en", outages=True, color_scheme="dark")
        expect(page.get_by_text("by script")).to_be_visible()
        expect(page.locator(".tt-cell mfrac")).to_be_visible()
        check_page(page)
        plot = page.get_by_role("img", name="Figure")
        assert 300 < plot.bounding_box()["width"] <= 360
        plot.tap()
        assert plot.bounding_box()["width"] > 900
        check_page(page)
        press(page.locator("[data-act=answer]"))
        expect(page.locator(".tt-feedback")).to_be_visible()
        fetched = page.evaluate("performance.getEntriesByType('resource').map((r) => r.name)")
        assert [url for url in fetched if "/voila/" in url] == []


def test_stock_widgets_and_quizzes_come_through_any_break_in_place(tmp_path, visit):
    save(tmp_path / "mine" / "stock.ipynb", *STOCK)
    options = tmp_path, "--lessons", tmp_path / "mine"

    def sees(text):
        expect(page.locator(".tt-printed").filter(has_text=text)).to_have_text(text)

    def step(key):
        page.get_by_role("slider", name="n").press(key)

    def answer_both():
        for cell in (5, 6):
            page.locator(f"#cell-{cell} [data-act=answer]").first.evaluate("(b) => b.click()")

    def both_are_marked(count):
        for cell in (5, 6):
            marks = page.locator(f"#cell-{cell} .tt-dots").locator(".tt-right, .tt-wrong")
            expect(marks).to_have_count(count)
            press(page.locator(f"#cell-{cell} [data-act=next]"))

    with Server.app(*options) as app:
        page = visit(f"{app.url}/lessons/own-stock?lang=en", outages=True)
        page.evaluate("window.neverReloaded = true")
        banner, deal = page.locator(".tt-banner"), page.get_by_role("button", name="Deal")
        sees("<42 None>")
        step("ArrowLeft")
        expect(page.locator(".tt-area .tt-notice")).to_be_visible()
        step("ArrowRight")
        page.get_by_label("suit").select_option("copas")
        expect(page.get_by_label("card")).to_contain_text("7c")
        page.get_by_label("card").select_option("7c")
        deal.click()
        sees("<42 7c>"), sees("x")
        expect(page.locator(".tt-widget msup")).to_be_visible()
        expect(page.get_by_text("other tab")).to_be_hidden()
        page.wait_for_function("[...document.fonts].some((font) => font.status === 'loaded')")
        check_page(page)

        page.context.set_offline(True)
        expect(banner).to_be_visible()
        step("ArrowRight"), deal.click(), answer_both()
        page.context.set_offline(False)
        sees("<21 7c>"), sees("xx"), both_are_marked(1)

        app.process.kill()
        expect(banner).to_be_visible()
        answer_both()
        page.evaluate("document.activeElement.blur(); scrollTo(0, 300)")
    with Server.app(*options, "--idle-timeout", "4", port=app.port) as app:
        expect(page.locator("#cell-5 .tt-feedback")).to_be_visible()
        sees("<21 7c>")
        assert page.evaluate("scrollY") == 300
        both_are_marked(2)

        wait_until(lambda: not app.kernels())  # it is taken back from an idle page
        step("ArrowRight")
        sees("<14 7c>")
        expect(banner).to_be_hidden()
        assert page.evaluate("window.neverReloaded") and "Traceback" not in app.log
