// node compile.mjs PYODIDE TREE: puts bytecode beside each module under TREE.

import { pathToFileURL } from "node:url";

const [folder, root] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`).href);
// With the same seed the same source gives the same bytes, which an update need not download.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/tree", root);
const hasCompiled = pyodide.runPython(`
import compileall, py_compile
mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
bool(compileall.compile_dir("/tree", quiet=1, legacy=True, stripdir="/tree", invalidation_mode=mode))
`);
process.exitCode = hasCompiled ? 0 : 1;
