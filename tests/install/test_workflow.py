"""The workflow that publishes the site, as far as it can be checked away from GitHub."""

import shutil
import subprocess

import pytest

from tests.support.app.serving import ROOT, missing

pytestmark = pytest.mark.install


def find_actionlint(folder):
    if found := shutil.which("actionlint"):
        return found
    conda = next(filter(None, map(shutil.which, ["micromamba", "mamba", "conda"])), None)
    if not conda:
        missing("no actionlint, and no micromamba, mamba or conda to fetch it")
    channel = "--override-channels", "--channel", "conda-forge"
    subprocess.run([conda, "create", "--yes", "-p", folder, *channel, "actionlint"], check=True)
    return folder / "bin" / "actionlint"


def test_actionlint_finds_no_fault(tmp_path):
    command = [find_actionlint(tmp_path / "env"), ROOT / ".github" / "workflows" / "pages.yml"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
