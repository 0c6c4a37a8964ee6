"""python.js by itself, in a worker: its downloads, the later packs, and the snapshot."""

import json
import re
import shutil

import pytest

from tests.support.app.browsing import new_context
from tests.support.app.site import FileServer
from tests.support.app.webkit import webkit

pytestmark = pytest.mark.slow

WORKER = """import { startPython } from %(script)s;
    const manifest = %(manifest)s, root = %(root)s, progress = [];
    const start = () => startPython(manifest, root, (told) => progress.push(told));
    const failure = (promise) => promise.then(() => "none", (error) => ({ ...error }));
    const snapshots = () => caches.open(`truco-tutor:${root}:snapshot`);
    async function snapshotKept() {
        const cache = await snapshots();
        for (let tries = 0; !(await cache.keys()).length; tries++) {
            if (tries > 600) throw new Error("no snapshot was kept");
            await new Promise((go) => setTimeout(go, 50));
        }
    }
    (async () => { %(body)s })().then(postMessage, (why) => postMessage({ thrown: String(why) }));
"""
RUN = """(source) => new Promise((done) => {
    const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    const worker = new Worker(url, { type: "module" });
    worker.onmessage = ({ data }) => (worker.terminate(), done(data));
    worker.onerror = ({ message }) => done({ thrown: message });
})"""
# Python draws the seed of its hashes as it starts, so only a snapshot can repeat it.
VISIT = """const { pyodide, later } = await start();
    const seen = JSON.parse(pyodide.runPython(`
        import builtins, json, os, random
        seen = {"memory": hash("truco"), "dice": random.random(), "files": os.listdir("/tmp")}
        seen["left"] = hasattr(builtins, "answer")
        builtins.answer = 33
        json.dumps(seen)`));
    await snapshotKept();
    await later();
    return { ...seen, sum: pyodide.runPython("import numpy; int(numpy.arange(8).sum())") };"""
DAMAGE = """const cache = await snapshots(), [key] = await cache.keys();
    const kept = await cache.match(key), memory = new Uint8Array(await kept.arrayBuffer());
    memory[memory.length >> 1] ^= 1;
    await cache.put(key, new Response(memory, { headers: kept.headers }));
    return "damaged";"""


class Bench:
    """Runs scripts in workers, from a page of the site that has none of its own."""

    def __init__(self, files, go_to, evaluate):
        page = (files.folder / "index.html").read_text(encoding="utf-8")
        self.manifest = json.loads(re.search(r'id="tt-site"[^>]*>(.*?)</', page)[1])["python"]
        (script,) = files.folder.glob("assets/*/python.js")
        self._root, self._evaluate = f"{files.url}/", evaluate
        self._script = self._root + script.relative_to(files.folder).as_posix()
        go_to(self._root + self.manifest["licences"])

    def run(self, body):
        given = {"script": self._script, "manifest": self.manifest, "root": self._root}
        filled = {name: json.dumps(value) for name, value in given.items()} | {"body": body}
        result = self._evaluate(WORKER % filled)
        assert "thrown" not in result, result
        return result


@pytest.fixture
def page(browser):
    with new_context(browser) as context:
        yield context.new_page()


def in_chromium(files, page):
    return Bench(files, page.goto, lambda source: page.evaluate(RUN, source))


def check_return(first, second):
    assert second["memory"] == first["memory"]
    assert second["dice"] != first["dice"]
    assert (second["left"], second["files"], second["sum"]) == (False, [], 28)


def test_a_return_visit_resumes_from_a_snapshot_unless_it_is_damaged_or_stale(site, page):
    bench = in_chromium(site, page)
    first = bench.run(VISIT)
    site.requests.clear()
    check_return(first, bench.run(VISIT))
    assert [path for path, _ in site.requests if "/python/" in path] == []

    bench.run(DAMAGE)
    mended = bench.run(VISIT)
    assert mended["memory"] != first["memory"]

    bench.manifest["digest"] = "another build"
    assert bench.run(VISIT)["memory"] != mended["memory"]
    assert bench.run("return (await (await snapshots()).keys()).map(() => 'one')") == ["one"]


def test_webkit_resumes_from_a_snapshot_too(built_site, tmp_path):
    with FileServer(built_site) as site, webkit(tmp_path) as window:
        driver = window.driver
        driver.set_script_timeout(120)
        bench = Bench(
            site,
            driver.get,
            lambda source: driver.execute_script(f"return ({RUN})(arguments[0])", source),
        )
        # A driven WebKit is a private one, which forgets a cache that nothing holds open.
        hold = "return caches.open(arguments[0]).then((cache) => { window.held = cache })"
        driver.execute_script(hold, f"truco-tutor:{site.url}/:snapshot")
        check_return(bench.run(VISIT), bench.run(VISIT))


def test_with_no_cache_it_counts_true_bytes_and_late_modules_wait_for_their_pack(site, page):
    bench = in_chromium(site, page)
    found = bench.run("""delete WorkerGlobalScope.prototype.caches;
        const { pyodide, later } = await start();
        const names = ["numpy.random", "alembic", "sqlalchemy.dialects.postgresql", "IPython"];
        const attempt = (name) => {
            try { return pyodide.runPython(`import ${name}; "there"`) } catch (e) { return e.type }
        };
        const before = names.map(attempt), { path } = manifest.later.tables;
        manifest.later.tables.path = manifest.licences;
        const failed = await failure(later()), meanwhile = names.map(attempt);
        manifest.later.tables.path = path;
        await Promise.all([later(), later()]);
        return { before, failed, meanwhile, after: names.map(attempt), progress };""")
    assert found["before"] == found["meanwhile"] == [*["NotYetError"] * 3, "ModuleNotFoundError"]
    assert found["failed"] == {"status": None}
    assert found["after"] == [*["there"] * 3, "ModuleNotFoundError"]

    loaded = [told["loaded"] for told in found["progress"] if told["stage"] == "first"]
    paths = [each["path"] for each in bench.manifest["first"].values()]
    assert loaded == sorted(loaded)
    assert loaded[-1] == sum((site.folder / path).stat().st_size for path in paths)
    assert [told["stage"] for told in found["progress"]].count("starting") == 1


def test_a_file_that_is_missing_or_cut_short_fails_and_is_not_kept(built_site, page, tmp_path):
    with FileServer(shutil.copytree(built_site, tmp_path / "site")) as files:
        bench = in_chromium(files, page)
        (wasm,) = files.folder.glob("python/wasm-*")
        whole = wasm.read_bytes()
        wasm.unlink()
        assert bench.run("return failure(start())") == {"status": 404}

        wasm.write_bytes(whole[:-100])
        files.requests.clear()
        assert bench.run("return failure(start())") == {"status": None}
        assert [path for path, _ in files.requests if "libraries" in path] == []
        kept = "return [Boolean(await caches.match(root + manifest.first.wasm.path))]"
        assert bench.run(kept) == [False]
