// run-python.mjs PYODIDE FOLDER CODE: runs the code under Pyodide, with the folder at /site.

import { pathToFileURL } from "node:url";

const [pyodideFolder, folder, code] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${pyodideFolder}/pyodide.mjs`).href);
try {
  const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
  pyodide.mountNodeFS("/site", folder);
  pyodide.runPython(code);
} catch (error) {
  // Node itself would quote the line that threw, which is all of a minified file.
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
