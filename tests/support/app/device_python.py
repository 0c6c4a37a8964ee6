"""The site's own Python, started afresh in a worker, to call the project's functions in."""

import json
import sys
from pathlib import Path

_WORKER = """
let pyodide;
onmessage = async ({ data: { script, manifest, root, sources, code } }) => {
    try {
        if (script) {
            const python = await (await import(script)).startPython(manifest, root, () => {});
            await python.later();
            ({ pyodide } = python);
            for (const [path, text] of Object.entries(sources)) {
                pyodide.FS.mkdirTree(`${manifest.home}/${path}`.replace(/[^/]*$/, ""));
                pyodide.FS.writeFile(`${manifest.home}/${path}`, text);
            }
        }
        postMessage({ result: pyodide.runPython(code), heap: pyodide._module.HEAPU8.length });
    } catch (error) {
        postMessage({ error: String(error) });
    }
};"""
_START = """async (source) => {
    const { python: manifest } = JSON.parse(document.getElementById("tt-site").textContent);
    const script = new URL("python.js", document.querySelector("script[src$='/site.js']").src).href;
    const root = new URL("../..", script).href;
    const address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    const worker = new Worker(address, { type: "module" });
    const ask = (message) => new Promise((done) => {
        worker.onmessage = ({ data }) => done(data);
        worker.postMessage(message);
    });
    const start = (sources) => ask({ script, manifest, root, sources, code: "" });
    return { start, ask, stop: () => worker.terminate() };
}"""
_CALL = """
import importlib, json
importlib.invalidate_caches()
json.dumps(getattr(importlib.import_module({module!r}), {name!r})(*json.loads({given!r})))
"""


class DevicePython:
    """`page` shows any page of the site. `modules` are added to what the site ships."""

    def __init__(self, page, modules):
        sources = {
            f"{name.replace('.', '/')}.py": Path(sys.modules[name].__file__).read_text("utf-8")
            for name in modules
        }
        self._worker = page.evaluate_handle(_START, _WORKER)
        self._read(self._worker.evaluate("(worker, sources) => worker.start(sources)", sources))

    def _read(self, reply):
        if "error" in reply:
            raise RuntimeError(reply["error"])
        self.heap_mb = reply["heap"] / 1e6
        return reply.get("result")

    def call(self, function, *given):
        """What that function returns there. Both that and its arguments go as JSON."""
        code = _CALL.format(
            module=function.__module__, name=function.__name__, given=json.dumps(given)
        )
        reply = self._worker.evaluate("(worker, code) => worker.ask({ code })", code)
        return json.loads(self._read(reply))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._worker.evaluate("(worker) => worker.stop()")
