"""Building into a folder that already holds something."""

import shutil
import subprocess

import pytest

from tests.support.app.serving import TUTOR
from tests.support.app.site import build

pytestmark = pytest.mark.slow


def files(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_a_build_replaces_the_last_one_alike_and_leaves_the_hosts_own_files(built_site, tmp_path):
    folder = shutil.copytree(built_site, tmp_path / "mi sitio")
    (folder / "CNAME").write_text("truco.example.org")
    expected = files(folder)
    (folder / "python" / "tutor-of-an-older-build.bin").write_text("stale")
    assert files(build(folder)) == expected


def test_a_folder_of_someone_elses_is_refused_untouched(built_site, tmp_path):
    (tmp_path / "lessons").mkdir()
    (tmp_path / "lessons" / "mine.ipynb").write_text("{}")
    before = files(tmp_path)
    done = subprocess.run([TUTOR, "site", tmp_path], capture_output=True, text=True)
    assert (done.returncode, "lessons" in done.stderr) == (2, True)
    assert files(tmp_path) == before
