"""The store's folder on Windows, tried on folders laid out as Windows has them."""

import os

from tutor.store.location import STORE, outside_app_data

PACKAGE = "Packages/PythonSoftwareFoundation.Python.3.{}_qbz5n2kfra8p0/LocalCache/Local"


def test_the_latest_store_of_any_python_is_moved_out_of_app_data_once(tmp_path):
    app_data = tmp_path / "AppData" / "Local"
    folder = outside_app_data(tmp_path, app_data)
    assert folder.parent == tmp_path and not folder.exists()
    for place, used_at in (("", 1), (PACKAGE.format(11), 3), (PACKAGE.format(12), 2)):
        (app_data / place / "truco-tutor" / "backups").mkdir(parents=True)
        store = app_data / place / "truco-tutor" / STORE
        store.write_text(place)
        os.utime(store, (used_at, used_at))
    for _ in range(2):
        assert outside_app_data(tmp_path, app_data) == folder
        assert (folder / STORE).read_text() == PACKAGE.format(11)
    assert (folder / "backups").is_dir() and len(list(app_data.rglob(STORE))) == 2
