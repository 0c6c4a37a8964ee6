"""What the site's `python` folder holds, and that it changes only as far as its inputs do."""

import shutil
from pathlib import Path

import grimp
import pytest

from tests.support.app.serving import ROOT, edited_copy
from tests.support.app.site import build
from tutor.site.build.contents import own_pack
from tutor.site.build.downloads import WHEELS, cache_folder
from tutor.site.build.packs import outermost_modules, unpack

LATER = ("numpy-", "tables-", "more-libraries-", "licences-")


def names(site):
    """Each has a digest of the file's bytes."""
    return {path.name for path in (site / "python").iterdir()}


def test_a_late_package_stands_for_its_modules_and_data_is_no_module():
    paths = ["a/__init__.pyc", "a/b/c.pyc", "ab.pyc", "d/e.pyc", "d/f.cpython-314.so", "d/g.dat"]
    assert outermost_modules(paths) == ["a", "ab", "d.e", "d.f"]


def test_every_module_of_ours_that_the_device_could_import_is_shipped():
    graph = grimp.build_graph("tutor", cache_dir=None)
    # A notebook imports `widgets`; topics and `display` are imported by name.
    roots = ("tutor.site.device", "tutor.widgets", "tutor.topics", "tutor.display")
    waiting, reached = [name for name in graph.modules if name.startswith(roots)], {""}
    while waiting:
        if (name := waiting.pop()) not in reached:
            reached.add(name)
            waiting += [*graph.find_modules_directly_imported_by(name), name.rpartition(".")[0]]
    paths = [
        name.replace(".", "/") + ("/__init__.py" if graph.find_children(name) else ".py")
        for name in reached - {""}
    ]
    assert "tutor/coach/heads_up/__init__.py" in paths
    assert [path for path in paths if not own_pack(path)] == []


def test_the_device_has_every_style_and_script_and_so_gives_them_the_same_address():
    found = [*ROOT.glob("tutor/**/*.css"), *ROOT.glob("tutor/**/*.js")]
    assert {own_pack(path.relative_to(ROOT).as_posix()) for path in found} == {"tutor"}


@pytest.mark.slow
def test_the_first_download_is_small_and_every_library_has_its_licence(built_site):
    files = list((built_site / "python").iterdir())
    assert sum(file.stat().st_size for file in files if not file.name.startswith(LATER)) < 9.7e6
    (ours,) = built_site.glob("python/tutor-*")
    shipped = unpack(ours.read_bytes())
    assert {Path(path).parent.name for path in shipped if path.endswith(".py")} <= {
        "migrations",
        "versions",
    }
    (licences,) = built_site.glob("python/licences-*")
    text = licences.read_text(encoding="utf-8")
    assert [pin for pin in WHEELS if f"==== {pin}: " not in text] == []


@pytest.mark.slow
def test_compiling_afresh_gives_the_same_bytes_and_needs_no_network(built_site, tmp_path):
    shutil.copytree(cache_folder() / "downloads", tmp_path / "cache/site/downloads")
    (programs := tmp_path / "bin").mkdir()
    (programs / "node").symlink_to(shutil.which("node"))  # and no npm
    env = {"TRUCO_TUTOR_CACHE": str(tmp_path / "cache"), "PATH": str(programs), "PIP_NO_INDEX": "1"}
    assert names(build(tmp_path / "site", env)) == names(built_site)


@pytest.mark.slow
def test_a_change_to_our_code_changes_only_our_pack(built_site, tmp_path):
    copy, env = edited_copy(tmp_path)
    with (copy / "tutor/engine/cards.py").open("a") as module:
        module.write("\nimport csv\n")
    changed = names(build(tmp_path / "site", env)) ^ names(built_site)
    assert [name.partition("-")[0] for name in changed] == ["tutor", "tutor"]
