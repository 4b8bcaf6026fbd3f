// Runs a Python script in Pyodide, with a folder of this machine at /work:
// node run.mjs PYODIDE_FOLDER STDLIB_ZIP SCRIPT FOLDER

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [pyodideFolder, stdLibURL, script, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodideFolder, "pyodide.mjs")));
try {
  // Bytecode is then the same in every build, and smaller for having no column numbers.
  const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
  const pyodide = await loadPyodide({ stdLibURL, env });
  pyodide.mountNodeFS("/work", folder);
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
