"""Fetching what the site ships: each failure in a plain sentence, and nothing fetched twice."""

import os
import sys
from hashlib import sha256
from zipfile import ZipFile

import pytest

from tutor.site.build.downloads import (
    BuildError,
    Pin,
    cache_folder,
    fetch_package,
    fetch_wheel,
    find_node,
)
from tutor.site.build.runtime import write_runtime

PACKAGE = Pin("mate", "1.0", sha256(b"yerba\n").hexdigest())


@pytest.fixture(autouse=True)
def tool(tmp_path, monkeypatch):
    """A machine with an empty cache, whose only programs are those made by calling this."""
    (programs := tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", str(programs))
    monkeypatch.setenv("TRUCO_TUTOR_CACHE", str(tmp_path / "cache"))

    def make(name, script):
        (programs / name).write_text(f"#!/bin/sh\n{script}\n")
        (programs / name).chmod(0o755)

    return make


def test_a_build_names_the_tool_that_is_missing_and_writes_nothing(tool, tmp_path):
    with pytest.raises(BuildError, match="`node`"):
        write_runtime(tmp_path / "site", {}, lambda *_: None)
    tool("node", "echo v22.1.0")
    with pytest.raises(BuildError, match="`npm`"):
        write_runtime(tmp_path / "site", {}, lambda *_: None)
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize("version", ["v16.20.2", "v9.0.0", "nonsense"])
def test_an_old_node_is_refused_by_its_version(tool, version):
    tool("node", f"echo {version}")
    with pytest.raises(BuildError, match=version):
        find_node()


def test_a_python_without_pip_uses_another_or_says_so(tool, monkeypatch):
    monkeypatch.setattr("sys.path", [])
    monkeypatch.delitem(sys.modules, "pip", raising=False)
    with pytest.raises(BuildError, match="pip"):
        fetch_wheel(PACKAGE)
    tool("pip3", "echo yerba > mate.whl")
    assert fetch_wheel(PACKAGE) == b"yerba\n"


def test_a_failed_download_names_the_package_and_quotes_the_tool(tool):
    tool("npm", "echo 'npm error code ENOTFOUND' >&2; exit 1")
    with pytest.raises(BuildError, match=r"(?s)mate 1\.0.*network.*ENOTFOUND"):
        fetch_package(PACKAGE)


def test_a_wrong_checksum_is_refused_and_not_kept(tool):
    tool("npm", "echo coffee > mate.tgz")
    with pytest.raises(BuildError, match=PACKAGE.sha256):
        fetch_package(PACKAGE)
    assert not cache_folder().exists()


def test_a_download_is_kept_and_fetched_again_only_if_its_copy_is_damaged(tool):
    tool("npm", "echo yerba > mate.tgz")
    fetch_package(PACKAGE)
    tool("npm", "exit 1")
    assert fetch_package(PACKAGE) == b"yerba\n"

    (kept,) = cache_folder().glob("*/*")
    kept.write_bytes(kept.read_bytes()[:-1])
    tool("npm", "echo yerba > mate.tgz")
    assert fetch_package(PACKAGE) == b"yerba\n"


def test_a_cache_that_cannot_be_written_names_the_setting(tool, tmp_path):
    (tmp_path / "cache").write_text("a file, where the folder should be")
    tool("npm", "echo yerba > mate.tgz")
    with pytest.raises(BuildError, match="TRUCO_TUTOR_CACHE"):
        fetch_package(PACKAGE)


@pytest.mark.slow
def test_pip_takes_the_wheel_for_the_browser_whatever_this_machine_is(tmp_path, monkeypatch):
    wheels = [
        tmp_path / f"mate-1.0-{tag}.whl"
        for tag in ("cp314-cp314-pyemscripten_2026_0_wasm32", "py3-none-any")
    ]
    for wheel in wheels:
        with ZipFile(wheel, "w") as archive:
            archive.writestr("mate-1.0.dist-info/WHEEL", f"Wheel-Version: 1.0\nTag: {wheel.stem}")
            about = "Metadata-Version: 2.1\nName: mate\nVersion: 1.0"
            archive.writestr("mate-1.0.dist-info/METADATA", about)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    wanted = wheels[0].read_bytes()
    assert fetch_wheel(Pin("mate", "1.0", sha256(wanted).hexdigest())) == wanted
