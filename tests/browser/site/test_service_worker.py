"""Saving a build and changing to another, on a site of a few files that has no Python."""

import os
import time
from io import BytesIO

import pytest
from PIL import Image

from tests.support.app.browsing import new_context
from tests.support.app.on_device import LOOK_FOR_BUILD
from tests.support.app.serving import wait_until
from tests.support.app.site import FileServer
from tutor.site.build.offline import ROOT_MARK, SHELL, head, write_offline
from tutor.ui.assets import read_asset
from tutor.ui.html import to_html

pytestmark = pytest.mark.slow

SHARED = "python/runtime-0.bin"
KEPT = """async () => {
    const keys = (await caches.keys()).map(async (name) => (await caches.open(name)).keys());
    return (await Promise.all(keys)).flat().map(({ url }) => new URL(url).pathname);
}"""


def small_site(folder, name, pack=None):
    def page(root, source):
        script = f"""import * as offline from "{root}/assets/{name}/offline.js";
            const rootUrl = new URL("{root}/", location).href;
            Object.assign(window, offline, {{ rootUrl, states: [] }});"""
        tags = "".join(to_html(tag, "en") for tag in head(root))
        return f'{tags}<title>{name} {source}</title><script type="module">{script}</script>'

    files = {
        "index.html": page(".", "drawn"),
        "lessons/envido/index.html": page("../..", "drawn"),
        SHELL: page(ROOT_MARK, "shell"),
        f"assets/{name}/offline.js": read_asset("offline.js")[1],
        f"python/pack-{name}.bin": pack or name,
        SHARED: "the same in every build",
    }
    for path, text in files.items():
        (folder / name / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / name / path).write_text(text)
    write_offline(folder / name)
    return folder / name


@pytest.fixture
def files(tmp_path):
    with FileServer(small_site(tmp_path, "one")) as server:
        yield server


@pytest.fixture
def deploy(files, tmp_path):
    def deploy_build(name, **options):
        time.sleep(1)  # the file server tells a newer file by its time, in whole seconds
        files.folder = small_site(tmp_path, name, **options)
        files.requests.clear()
        return files.folder

    return deploy_build


@pytest.fixture
def context(browser):
    with new_context(browser) as opened:
        yield opened


def opened(context, url):
    page = context.new_page()
    page.goto(url)
    return page


def save(page, until="ready"):
    page.evaluate("goOffline(rootUrl, (state) => states.push(state))")
    page.wait_for_function("state => states.at(-1) == state", arg=until)
    return page


def fetched(page, path):
    return page.evaluate("path => fetch(rootUrl + path).then((reply) => reply.text())", path)


def packs(page):
    return sorted(path.rpartition("/")[2] for path in page.evaluate(KEPT) if "/pack-" in path)


def test_after_one_visit_every_page_opens_with_no_server(files, context):
    page = save(opened(context, f"{files.url}/"))
    assert page.evaluate("states") == ["saving", "ready"]
    assert "404" in fetched(page, "notes.txt")
    assert page.goto(f"{files.url}/lessons/unknown/").status == 404
    page.go_back()
    files.stop()
    assert fetched(page, "python/pack-one.bin") == "one"
    for path in ("/", "/lessons/envido", "/lessons/envido/?lang=pt#a", "/index.html"):
        page.goto(files.url + path)
        assert (page.title(), page.evaluate("rootUrl")) == ("one shell", f"{files.url}/")
    assert save(page).evaluate("states") == ["ready"]


def test_a_host_may_add_to_the_html(files, context):
    for path in files.folder.rglob("*.html"):
        path.write_text(f"{path.read_text()}<script>/* counts visitors */</script>")
    page = save(opened(context, f"{files.url}/"))
    files.stop()
    page.reload()
    assert page.title() == "one shell"


def test_the_first_visits_files_are_checked_and_moved(files, context):
    page = opened(context, f"{files.url}/")
    page.evaluate(
        """async (shared) => {
            const cache = await caches.open(`truco-tutor:${rootUrl}:python`);
            await cache.add(rootUrl + shared);
            await cache.put(rootUrl + "python/pack-one.bin", new Response("Sign in to the Wi-Fi"));
        }""",
        SHARED,
    )
    (files.folder / SHARED).unlink()
    kept = save(page).evaluate(KEPT)
    assert len(kept) == len(set(kept))
    assert fetched(page, "python/pack-one.bin") == "one"


def test_a_first_saving_that_failed_is_tried_again(files, context):
    pack = files.folder / "python" / "pack-one.bin"
    pack.write_text("on")
    page = save(opened(context, f"{files.url}/"), until="failed")
    pack.write_text("one")
    os.utime(pack, (0, 0))  # so that the browser is told that its bad copy is current
    page.evaluate("dispatchEvent(new Event('online'))")
    page.wait_for_function("states.at(-1) == 'ready'")
    assert fetched(page, "python/pack-one.bin") == "one"


def test_an_emptied_cache_is_filled_again(files, context):
    page = save(opened(context, f"{files.url}/"))
    page.evaluate("caches.keys().then((all) => Promise.all(all.map((c) => caches.delete(c))))")
    page.reload()
    assert page.title() == "one drawn"
    assert save(page).evaluate("states") == ["saving", "ready"]
    files.stop()
    page.reload()
    assert page.title() == "one shell"


def test_a_new_build_waits_until_it_is_whole_and_the_tab_is_alone(files, context, deploy):
    page = save(opened(context, f"{files.url}/"))
    pack = deploy("two") / "python" / "pack-two.bin"
    pack.unlink()
    assert not page.evaluate(LOOK_FOR_BUILD) and not page.evaluate("takeNewBuild()")

    pack.write_text("two")
    assert page.evaluate(LOOK_FOR_BUILD)
    assert not [served for served in files.requests if SHARED in served.path]
    other = save(opened(context, f"{files.url}/lessons/envido/"))
    assert other.title() == "one shell" and not page.evaluate("takeNewBuild()")

    files.stop()
    other.close()
    wait_until(lambda: page.evaluate("takeNewBuild()"))
    assert fetched(page, "python/pack-one.bin") == "one"  # it has not reloaded yet
    assert page.evaluate("takeNewBuild()")
    page.reload()
    assert page.title() == "two shell" and not page.evaluate("takeNewBuild()")
    assert packs(page) == ["pack-one.bin", "pack-two.bin"]
    save(page)
    wait_until(lambda: packs(page) == ["pack-two.bin"])


def test_a_tab_that_was_closed_goes_on_with_its_build_until_the_home_page(files, context, deploy):
    lesson = f"{files.url}/lessons/envido/"
    page = save(opened(context, lesson))
    for name in ("two", "three"):
        deploy(name)
        assert page.evaluate(LOOK_FOR_BUILD)
        page.goto("about:blank")
        page.goto(lesson)
        assert save(page).title() == "one shell"
    files.stop()
    page.reload()
    assert (page.title(), fetched(page, "python/pack-one.bin")) == ("one shell", "one")

    page.goto("about:blank")
    page.goto(f"{files.url}/")
    assert page.title() == "three shell" and not page.evaluate("takeNewBuild()")
    save(page)
    wait_until(lambda: packs(page) == ["pack-three.bin"])
    page.goto(lesson)
    assert page.title() == "three shell"


def test_a_build_that_does_not_fit_leaves_no_trace(files, context, deploy):
    page = save(opened(context, f"{files.url}/"))
    before, origin = page.evaluate(KEPT), page.evaluate("origin")
    devtools = context.new_cdp_session(page)
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1_000_000})
    deploy("two", pack="x" * 2_000_000)
    assert not page.evaluate(LOOK_FOR_BUILD)
    assert page.evaluate(KEPT) == before


def test_a_site_inside_another_is_left_alone(files, context, deploy):
    page = save(opened(context, f"{files.url}/"))
    small_site(files.folder, "inner")
    inner = save(opened(context, f"{files.url}/inner/"))
    deploy("two")
    assert page.evaluate(LOOK_FOR_BUILD) and not inner.evaluate("takeNewBuild()")
    wait_until(lambda: page.evaluate("takeNewBuild()"))
    page.reload()
    save(page)
    wait_until(lambda: packs(page) == ["pack-inner.bin", "pack-two.bin"])
    files.stop()
    inner.reload()
    assert inner.title() == "inner shell"


def test_over_plain_http_nothing_can_be_saved(files, context):
    page = opened(context, files.url.replace("127.0.0.1", "aula.test") + "/")
    assert not save(page, until="unavailable").evaluate("takeNewBuild()")


def test_the_manifest_describes_this_site(files, context):
    page = opened(context, f"{files.url}/lessons/envido/")
    read = context.new_cdp_session(page).send("Page.getAppManifest")
    manifest = read["manifest"]
    assert read["errors"] == []
    assert {manifest[key] for key in ("id", "scope", "startUrl")} == {f"{files.url}/"}
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    for icon in manifest["icons"]:
        picture = Image.open(BytesIO(context.request.get(icon["url"]).body()))
        assert f"{picture.width}x{picture.height}" == icon["sizes"]
