"""The same notebooks outside our own server."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.app.browsing import DESKTOP, PATIENCE_MS, press
from tests.support.app.serving import BIN, ROOT, TUTOR, Server, free_port, wait_until


@pytest.fixture
def page(browser):
    """Jupyter's own pages have console noise and CDN links that are not ours to answer for."""
    context = browser.new_context(**DESKTOP)
    context.set_default_timeout(PATIENCE_MS)
    context.route(lambda url: "//127.0.0.1" not in url, lambda route: route.abort())
    yield context.new_page()
    context.close()


def answer_in_spanish(page):
    drill = page.locator(".tt-quiz").first
    expect(drill).to_contain_text("¿Quién sale en la próxima baza?")
    expect(page.locator("#tt-card-1e")).to_have_count(1)
    expect(drill.locator(".tt-felt")).to_have_css("background-color", "rgb(23, 87, 59)")
    press(drill.get_by_role("button", name="Tu rival"))
    expect(drill.locator(".tt-feedback")).to_be_visible()
    drill.get_by_role("button", name="Probar con otra").press("Enter")
    expect(drill.locator(".tt-feedback")).to_have_count(0)


def test_plain_voila(page, tmp_path, own_data):
    notebook = ROOT / "lessons" / "es" / "02-parda.ipynb"
    options = ["--no-browser", "--Voila.ip=127.0.0.1", f"--port={free_port()}"]
    with Server([BIN / "voila", notebook, *options], tmp_path) as voila:
        page.goto(voila.url)
        answer_in_spanish(page)
        quiz = page.locator(".tt:has(.tt-progress)")
        press(quiz.locator("button[data-act=answer]"))
        page.reload()
        expect(quiz.locator(".tt-feedback")).to_be_visible()  # saved, for the local learner


def test_in_jupyterlab_a_lesson_runs_and_a_label_observes_its_picker(page, tmp_path, own_data):
    config = {
        "ServerApp": {"allow_root": True, "ip": "127.0.0.1", "port": free_port()},
        "LabApp": {"open_browser": False, "expose_app_in_browser": True, "news_url": None},
        "IdentityProvider": {"token": "test"},
    }
    (tmp_path / "jupyter_server_config.json").write_text(json.dumps(config))
    (tmp_path / "jupyter_lab_config.json").write_text(json.dumps(config))
    with Server([TUTOR, "lab", "mine"], tmp_path, {"JUPYTER_CONFIG_DIR": str(tmp_path)}) as lab:
        assert f"{len(list(ROOT.glob('lessons/**/*.ipynb')))} notebooks copied" in lab.log
        wait_until(lambda: "Control-C" in lab.log)
        page.set_viewport_size({"width": 1280, "height": 9000})  # it draws only what is in view
        page.goto(f"{lab.url}/lab/tree/es/03-envido.ipynb?token=test")
        expect(page.get_by_text("| Idle")).to_be_visible()
        saved = page.locator(".jp-OutputArea").get_by_alt_text("5 de espadas, 2 de espadas")
        wait_until(lambda: saved.evaluate("picture => picture.naturalWidth"))

        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => null)")
        cell = page.locator(".jp-CodeCell", has_text="tutor.picker")
        count = cell.locator(".widget-label")
        expect(count).to_have_text("envido: 33")
        expect(cell.locator(".tt-felt")).to_have_css("background-color", "rgb(23, 87, 59)")
        press(cell.get_by_role("button", name="7 de oros"))
        expect(cell.locator(".tt")).to_contain_text("Elegí 1 carta más")
        expect(count).to_have_text("envido: 33")
        press(cell.get_by_role("button", name="2 de oros"))
        expect(count).to_have_text("envido: 28")

        falta = page.locator(".jp-CodeCell", has_text="tutor.falta()")
        falta.get_by_role("slider").first.press("ArrowRight")  # a key of JupyterLab's own
        expect(falta.locator(".tt-tally b").first).to_have_text("11")
