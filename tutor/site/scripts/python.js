// Starts Python inside the worker, from the files that tutor/site/build/runtime.py wrote.
import { fetchAll, unpack } from "./python_files.js";

const APP = "tutor.site.device.app";
const LATE_FILES = "tutor.site.device.late_files";

function install(FS, home, pack) {
  const folders = new Set();
  for (const [path, content] of unpack(pack)) {
    const whole = `${home}/${path}`;
    const folder = whole.slice(0, whole.lastIndexOf("/"));
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    FS.writeFile(whole, content, { canOwn: true });
  }
}

async function importScript(content) {
  const url = URL.createObjectURL(new Blob([content], { type: "text/javascript" }));
  try {
    return await import(url);
  } finally {
    URL.revokeObjectURL(url);
  }
}

async function readScripts(pack) {
  const files = Object.fromEntries(unpack(pack));
  const [loader, core] = await Promise.all(
    [files["pyodide.mjs"], files["pyodide.asm.mjs"]].map(importScript),
  );
  const lock = new TextDecoder().decode(files["pyodide-lock.json"]);
  return { loadPyodide: loader.loadPyodide, createPyodideModule: core.default, lock };
}

// Pyodide takes its WebAssembly only from an address, and never answers if that fails to load.
// So it is given empty addresses, and our module in place of the one that it would compile.
async function load({ scripts, wasm, packs, home }, options) {
  const { loadPyodide, createPyodideModule, lock } = scripts;
  const { instantiateStreaming } = WebAssembly;
  try {
    return await new Promise((resolve, reject) => {
      WebAssembly.instantiateStreaming = (_, imports) =>
        WebAssembly.instantiate(wasm, imports).then(
          (instance) => ({ instance, module: wasm }),
          reject,
        );
      loadPyodide({
        indexURL: "data:,",
        stdLibURL: "data:,",
        lockFileContents: lock,
        createPyodideModule,
        env: { PYTHONPATH: home },
        fsInit: async (FS) => packs.forEach((pack) => install(FS, home, pack)),
        ...options,
      }).then(resolve, reject);
    });
  } finally {
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}

// Resolves once the app is imported. `later()` brings the rest: numpy, and the coach's tables.
export async function startPython(manifest, rootUrl, onProgress) {
  const { home } = manifest;
  const fetchStage = (stage) =>
    fetchAll(manifest[stage], rootUrl, (bytes) => onProgress({ stage, ...bytes }));

  const first = fetchStage("first");
  const [scripts, wasm, ...packs] = await Promise.all([
    first.pyodide.then(readScripts),
    first.wasm.then((content) => WebAssembly.compile(content)),
    first.libraries,
    first.tutor,
  ]);
  const total = Object.values(manifest.first).reduce((sum, file) => sum + file.size, 0);
  onProgress({ stage: "starting", loaded: total, total });
  const pyodide = await load({ scripts, wasm, packs, home }, {});
  pyodide.runPython(`
    from ${LATE_FILES} import expect
    expect(${JSON.stringify(manifest.lateModules)})`);

  let arriving;
  async function bringTheRest() {
    // All at once, so that no step finds numpy without the tables.
    const rest = await Promise.all(Object.values(fetchStage("later")));
    rest.forEach((pack) => install(pyodide.FS, home, pack));
    pyodide.runPython(`from ${LATE_FILES} import arrived; arrived()`);
  }
  const later = () =>
    (arriving ??= bringTheRest().catch((error) => {
      arriving = undefined;
      throw error;
    }));
  try {
    pyodide.runPython(`import ${APP}`);
  } catch (error) {
    if (error.type !== "NotYetError") throw error;
    console.warn(`The start waits for the later packs. ${error.message}`);
    await later();
    pyodide.runPython(`import ${APP}`);
  }
  return { pyodide, later };
}
