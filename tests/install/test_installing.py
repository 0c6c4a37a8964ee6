"""Each way of installing, outside the checkout. Slow, so `make test` leaves them out."""

import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.support.app.browsing import press
from tests.support.app.serving import ROOT, Server, missing

pytestmark = pytest.mark.install


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr


def pip_install(source, folder):
    run(sys.executable, "-m", "venv", folder / "env")
    run(folder / "env" / "bin" / "pip", "install", "--quiet", source)


def from_wheel(folder):
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT)  # by way of the sdist
    pip_install(*folder.glob("*.whl"), folder)


def from_git(folder):
    pip_install(f"git+{ROOT.as_uri()}", folder)


def with_oldest_libraries(folder):
    run(sys.executable, "-m", "venv", "--without-pip", folder / "env")
    oldest = "--resolution", "lowest-direct", "--python", folder / "env"
    run(sys.executable, "-m", "uv", "pip", "install", *oldest, ROOT)
    run(folder / "env" / "bin" / "truco-tutor", "serve", "--help")


def from_environment_yml(folder):
    conda = next(filter(None, map(shutil.which, ["micromamba", "mamba", "conda"])), None)
    if not conda:
        missing("no micromamba, mamba or conda")
    clone = folder / "clone"
    run("git", "clone", "--quiet", ROOT, clone)
    run(conda, "env", "create", "--yes", "-f", "environment.yml", "-p", folder / "env", cwd=clone)
    shutil.rmtree(clone)


@pytest.mark.parametrize(
    "install", [from_wheel, from_git, with_oldest_libraries, from_environment_yml]
)
def test_an_installed_copy_serves_the_lessons(install, tmp_path, visit, monkeypatch):
    monkeypatch.setenv("PIP_COMPILE", "0")  # most of what is installed is never imported
    install(tmp_path)
    shipped = tmp_path.glob("env/lib/python3.??/site-packages/tutor/lessons/**/*.ipynb")
    assert len(list(shipped)) == len(list(ROOT.glob("lessons/**/*.ipynb")))
    with Server.app(tmp_path, command=tmp_path / "env" / "bin" / "truco-tutor") as app:
        page = visit(f"{app.url}/lessons/parda?lang=es")
        drill = page.locator(".tt-quiz").first
        press(drill.get_by_role("button", name="Tu rival"))
        expect(drill.locator(".tt-feedback")).to_be_visible()
        page.goto("about:blank")
    assert "Traceback" not in app.log
