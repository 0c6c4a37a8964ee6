"""What a server believes of a proxy, and its settings from the environment."""

import http.client

import pytest

from tests.support.app.serving import TUTOR, Server, free_port, wait_until
from tutor.server.address import AddressError
from tutor.server.http_server import without_prefix
from tutor.server.logs import scrubbed
from tutor.server.settings import parse_hosting

FORWARDED = {"X-Forwarded-For": "10.9.9.9, 203.0.113.7", "X-Forwarded-Proto": "https"}


def ask(server, source, path):
    link = http.client.HTTPConnection("127.0.0.1", server.port, source_address=(source, 0))
    link.request("GET", path, headers={**FORWARDED, "X-Real-Ip": "198.51.100.1"})
    response = link.getresponse()
    response.text = response.read().decode()
    link.close()
    return response


def test_forwarded_headers_count_only_from_the_proxy_that_the_environment_names(tmp_path):
    env = {
        "TRUCO_TUTOR_PUBLIC_URL": "http://school.example/a/b/",
        "TRUCO_TUTOR_PROXY": "127.0.0.2",
        "TRUCO_TUTOR_PORT": str(port := free_port()),
        "TRUCO_TUTOR_DATABASE": f"sqlite:///{tmp_path}/from-env.sqlite3",
        "TRUCO_TUTOR_NO_GUESTS": "true",
    }
    with Server([TUTOR], tmp_path, env) as app:
        assert (app.port, (tmp_path / "from-env.sqlite3").exists()) == (port, True)
        for source, seen, secure in (("127.0.0.2", "203.0.113.7", True), ("127.0.0.3", "", False)):
            home = ask(app, source, "/a/b")
            assert home.getheader("Location") == "/a/b/join"
            assert ("Secure" in home.getheader("Set-Cookie")) == secure
            ask(app, source, f"/a/b/from-{source}")
            wait_until(lambda s=source, ip=seen: f"/from-{s} ({ip or s})" in app.log)
        assert "register/" not in app.log


def test_with_no_proxy_named_nobody_s_headers_count(server):
    assert "Secure" not in ask(server, "127.0.0.1", "/").getheader("Set-Cookie")


@pytest.mark.parametrize(
    ("url", "origin", "prefix"),
    [
        ("https://School.example", "https://school.example", ""),
        (" https://school.example:443/truco/ ", "https://school.example", "/truco"),
        ("http://[::1]:8080/a/b.c", "http://[::1]:8080", "/a/b.c"),
    ],
)
def test_a_public_url_gives_the_origin_and_the_prefix(url, origin, prefix):
    hosting = parse_hosting(url, None)
    assert (hosting.origin, hosting.prefix) == (origin, prefix)
    assert (hosting.trusts("::1"), hosting.trusts("10.0.0.1")) == (True, False)


@pytest.mark.parametrize(
    ("url", "proxy", "cause"),
    [
        ("school.example/truco", None, "address that people type"),
        ("https://me:hunter2@school.example", None, "address that people type"),
        ("https://school.example:x", None, "address that people type"),
        ("https://school.example/?a", None, "address that people type"),
        ('https://school.example/"><b>', None, "letters, digits"),
        ("https://school.example/a/../b", None, "letters, digits"),
        ("https://school.example", "nginx", "addresses or networks"),
        (None, "10.0.0.1", "needs --public-url"),
    ],
)
def test_bad_hosting_is_refused_with_its_cause(url, proxy, cause):
    with pytest.raises(AddressError, match=cause) as refusal:
        parse_hosting(url, proxy)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("target", "left"),
    [("/t", "/"), ("/t?x", "/?x"), ("/t/t/x", "/t/x"), ("/tables", "/tables"), ("/x", "/x")],
)
def test_the_prefix_comes_off_only_whole(target, left):
    assert without_prefix(target, "/t") == left


def test_a_request_that_is_quoted_whole_loses_its_codes():
    line = "HTTPServerRequest(method='GET', uri='/teacher/register/first-ab?x=1') and '/a?code=K'"
    assert scrubbed(line) == "HTTPServerRequest(method='GET', uri='/teacher/register/…') and '/a?…'"
