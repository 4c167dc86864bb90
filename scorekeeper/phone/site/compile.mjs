// Compiles a folder of Python in Pyodide itself, since bytecode suits one version of Python only.
// Usage: node compile.mjs PYODIDE_FOLDER STANDARD_LIBRARY FOLDER
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, stdLibURL, root] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")).href);
// Tracebacks then name lines, and not columns, which saves a sixth of the download.
const pyodide = await loadPyodide({ stdLibURL, env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/sources", root);
pyodide.runPython(`
from pathlib import Path
from py_compile import PycInvalidationMode, compile

for source in sorted(Path("/sources").rglob("*.py")):
    name = str(source.relative_to("/sources"))
    # Only Pyodide reads its own docstrings.
    level = 0 if "pyodide/" in name else 2
    compile(source, f"{source}c", name, True, level, PycInvalidationMode.UNCHECKED_HASH)
    source.unlink()
`);
