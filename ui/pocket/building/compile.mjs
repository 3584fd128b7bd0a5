// node compile.mjs PYODIDE TREE: puts bytecode beside each module under TREE.

import { pathToFileURL } from "node:url";

const [folder, root] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`).href);
// With the same seed the same source gives the same bytes, which an update need not download.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/tree", root);
// Our own code is compiled again without its docstrings, which a tablet would only download and load.
// That drops its asserts too, all of which are there for the type checker.
const hasCompiled = pyodide.runPython(`
import compileall, py_compile
mode = py_compile.PycInvalidationMode.UNCHECKED_HASH

def compile_folder(folder, optimize):
    return compileall.compile_dir(
        folder, force=True, quiet=1, legacy=True, optimize=optimize, stripdir="/tree", invalidation_mode=mode
    )

all([compile_folder("/tree", 0), compile_folder("/tree/app/engine", 2), compile_folder("/tree/app/ui", 2)])
`);
process.exitCode = hasCompiled ? 0 : 1;
