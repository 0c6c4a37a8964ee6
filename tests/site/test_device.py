"""What the worker asks of Python, run here without a browser."""

import json

import pytest

from tutor.site.device.app import Device
from tutor.site.device.store import DeviceDatabase, make_empty_store


@pytest.fixture
def store(tmp_path):
    make_empty_store(path := tmp_path / "truco.sqlite3")
    return path


def call(device, method, **arguments):
    return json.loads(device.call(method, json.dumps(arguments)))


def test_a_commit_leaves_everything_in_the_one_file(store):
    device = Device(str(store), "https://example.org/truco")
    call(device, "connect")
    before = store.read_bytes()
    sent = {"posted": True, "form": {"rival": ["timid"]}}
    assert call(device, "page", path="/practice", lang="es", **sent) == {
        "redirect": "/truco/practice"
    }
    assert [*store.parent.iterdir()] == [store]
    assert store.read_bytes() != before


@pytest.mark.parametrize("path", ["/tables", "/teacher", "/workshops/bot", "/lessons/own-notes"])
def test_what_needs_a_server_is_no_page(store, path):
    device = Device(str(store), "https://example.org")
    call(device, "connect")
    assert call(device, "page", path=path, lang="en")["status"] == 404


def test_a_newer_store_is_refused_untouched(store):
    database = DeviceDatabase(store)
    with database.connecting(writing=True) as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    before = store.read_bytes()
    assert call(Device(str(store), "https://example.org"), "connect") == {"cannot": "newer"}
    assert store.read_bytes() == before


def test_every_build_has_the_same_empty_store_and_so_no_secret(store, tmp_path):
    assert make_empty_store(tmp_path / "other.sqlite3") == store.read_bytes()
