// Starts Python inside the worker, from the files that tutor/site/build/runtime.py wrote.
import { Stage, allEnded, unpack } from "./python_files.js";
import { Snapshot } from "./python_snapshot.js";

const DEVICE = "tutor.site.device";
const LIBRARIES = ["asyncio", "sqlalchemy", "sqlalchemy.orm", "babel.dates", "traitlets"];
const FILE = 0o100666; // the mode of a plain file

const breathe = () => new Promise((resolve) => setTimeout(resolve));

// Makes the nodes itself: FS.writeFile would look each path up again, and then open and close it.
function install(FS, home, pack) {
  const folders = new Map();
  for (const [path, contents] of unpack(pack)) {
    const cut = path.lastIndexOf("/") + 1;
    const folder = `${home}/${path.slice(0, cut)}`;
    if (!folders.has(folder)) {
      FS.mkdirTree(folder);
      folders.set(folder, FS.lookupPath(folder).node);
    }
    const node = FS.filesystems.MEMFS.createNode(folders.get(folder), path.slice(cut), FILE, 0);
    Object.assign(node, { contents, usedBytes: contents.length });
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
  return { loadPyodide: loader.loadPyodide, createModule: core.default, lock };
}

// Pyodide takes its WebAssembly only from an address, and never answers if that fails to load.
// So it is given empty addresses, and our module in place of the one that it would compile.
async function load({ loadPyodide, createModule, lock, wasm, libraries, home }, options) {
  const { instantiateStreaming } = WebAssembly;
  try {
    return await new Promise((resolve, reject) => {
      WebAssembly.instantiateStreaming = (_, imports) =>
        WebAssembly.instantiate(wasm, imports).then((instance) => ({ instance, module: wasm }), reject);
      loadPyodide({
        indexURL: "data:,",
        stdLibURL: "data:,",
        lockFileContents: lock,
        env: { PYTHONPATH: home },
        fsInit: async (FS) => install(FS, home, libraries),
        async createPyodideModule(settings) {
          const module = await createModule(settings);
          // It asks for the room that a snapshot needs, but does not get it.
          const wanted = settings.INITIAL_MEMORY;
          if (wanted > module.HEAP8.length) module.growMemory(wanted);
          return module;
        },
        ...options,
      }).then(resolve, reject);
    });
  } finally {
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}

// Python as the snapshot has it, or nothing if that will not run.
async function resume(parts, tutor, memory) {
  try {
    const pyodide = await load(parts, { _loadSnapshot: memory });
    install(pyodide.FS, parts.home, tutor);
    pyodide.runPython(`from ${DEVICE}.snapshot import resume; resume()`);
    return pyodide;
  } catch (error) {
    console.warn("Python starts without its snapshot.", error);
  } finally {
    structuredClone(memory.buffer, { transfer: [memory.buffer] }); // frees it; Pyodide would not
  }
}

// The libraries are imported while the promised pack of the tutor is still arriving.
async function begin(parts, tutor, lateModules) {
  const pyodide = await load(parts, { _makeSnapshot: true });
  pyodide.runPython("import gc; gc.disable()"); // imports make much to look at, and no rubbish
  for (const name of LIBRARIES) {
    await breathe();
    pyodide.runPython(`import ${name}`);
  }
  install(pyodide.FS, parts.home, await tutor);
  pyodide.runPython(`
    import importlib; importlib.invalidate_caches()
    from ${DEVICE}.late_files import expect; expect(${JSON.stringify(lateModules)})`);
  return pyodide;
}

// What lies above the heap's end has never been used.
function usedMemory(pyodide) {
  const whole = pyodide.makeMemorySnapshot();
  const { HEAP8, _sbrk } = pyodide._module;
  return whole.subarray(0, whole.length - HEAP8.length + _sbrk(0));
}

async function importApp(pyodide, snapshot, later) {
  try {
    pyodide.runPython(`import ${DEVICE}.app`);
  } catch (error) {
    if (error.type !== "NotYetError") throw error;
    console.warn("The start waits for the later packs, and no snapshot can hold them.", error);
    await later();
    return pyodide.runPython(`import ${DEVICE}.app; gc.enable()`);
  }
  const wanted = await snapshot.makeRoom();
  try {
    if (wanted) pyodide.runPython(`from ${DEVICE}.snapshot import prepare; prepare()`);
    pyodide.runPython("gc.freeze(); gc.enable()"); // all of this lives for good
    if (wanted) snapshot.keep(usedMemory(pyodide));
  } catch (error) {
    console.warn("No snapshot was taken.", error);
    pyodide.runPython("gc.enable()");
  }
}

// Resolves once the app is imported. `later()` brings the rest: numpy, and the coach's tables.
// Either may be called again after an error with a `status`, which is that of a download.
export async function startPython(manifest, rootUrl, onProgress) {
  const { home } = manifest;
  const stageOf = (stage) =>
    new Stage(manifest[stage], rootUrl, (bytes) => onProgress({ stage, ...bytes }));
  let pyodide, arriving;

  async function bringTheRest() {
    const rest = stageOf("later");
    const packs = await allEnded(Object.keys(rest.files).map((name) => rest.fetch(name)));
    // All at once, so that no step finds numpy without the tables.
    packs.forEach((pack) => install(pyodide.FS, home, pack));
    pyodide.runPython(`from ${DEVICE}.late_files import arrived; arrived()`);
  }
  const later = () =>
    (arriving ??= bringTheRest().catch((error) => {
      arriving = undefined;
      throw error;
    }));

  const first = stageOf("first");
  const snapshot = new Snapshot(manifest, rootUrl);
  const kept = snapshot.read();
  const python = allEnded([
    first.fetch("pyodide").then(readScripts),
    first.fetch("wasm").then((content) => WebAssembly.compile(content)),
    first.fetch("libraries"),
  ]);
  const tutor = first.fetch("tutor", python);
  const starting = () => onProgress({ stage: "starting", loaded: first.total, total: first.total });
  Promise.all([python, tutor]).then(starting, () => {}); // a failure is met where they are awaited

  const [scripts, wasm, libraries] = await python;
  const parts = { ...scripts, wasm, libraries, home };
  const memory = await kept;
  if (memory) pyodide = await resume(parts, await tutor, memory);
  if (!pyodide) {
    pyodide = await begin(parts, tutor, manifest.lateModules);
    await importApp(pyodide, snapshot, later);
  }
  return { pyodide, later };
}
