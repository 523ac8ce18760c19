// Runs pytest in Pyodide: node tests/pyodide.mjs TOOLS [PYTEST ARGUMENT ...]
// TOOLS is a folder with npm's pyodide in node_modules/ and pytest in site-packages/.
import { createRequire } from "node:module";
import { resolve } from "node:path";

const [tools, ...options] = process.argv.slice(2);
const { loadPyodide } = createRequire(resolve(tools, "index.js"))("pyodide");
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/project", resolve(import.meta.dirname, ".."));
pyodide.mountNodeFS("/site-packages", resolve(tools, "site-packages"));
pyodide.globals.set("options", pyodide.toPy(options));
process.exitCode = pyodide.runPython(`
import os, sys
os.chdir("/project")
sys.dont_write_bytecode = True
sys.path[:0] = ["/project", "/site-packages"]
import pytest
int(pytest.main([*options, "--capture=sys", "-p", "no:faulthandler"]))
`);
