// Run by bytecode.py, in a folder that holds Pyodide and the files to compile.
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

// A traceback needs lines. Its columns would be a quarter of the download.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
const compile = pyodide.runPython(`
import marshal
from importlib.util import MAGIC_NUMBER

def compiled(path, source, optimize):
    code = compile(source.to_bytes(), path, "exec", dont_inherit=True, optimize=optimize)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)  # with no source, no date is checked

compiled`);

const { sources, optimize } = JSON.parse(readFileSync("sources.json", "utf8"));
const results = {};
for (const [path, source] of Object.entries(sources)) {
  try {
    const code = compile(path, new Uint8Array(Buffer.from(source, "base64")), optimize);
    results[path] = Buffer.from(code.toJs()).toString("base64");
    code.destroy();
  } catch (error) {
    console.error(error.message);
    process.exit(1);
  }
}
writeFileSync("compiled.json", JSON.stringify(results));
