// Python, with puzzlesat and PySAT, from the site's own files.

import createPyodideModule from "./python/pyodide.asm.js";
import { loadPyodide } from "./python/pyodide.js";

const FOLDER = new URL("python/", import.meta.url).href;

// Streaming refuses a file that its host does not label as WebAssembly, and many hosts do not.
const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = async (source, imports) =>
  instantiateStreaming(new Response((await source).body, { headers: { "Content-Type": "application/wasm" } }), imports);

async function fetched(name) {
  const response = await fetch(FOLDER + name, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name} was not found`);
  return response.arrayBuffer();
}

export async function loadPython() {
  const options = { indexURL: FOLDER, createPyodideModule, env: { PUZZLESAT_CORES: "1" } };
  const [python, packages] = await Promise.all([loadPyodide(options), fetched("packages.zip")]);
  python.unpackArchive(packages, "zip", { extractDir: python.runPython("import site; site.getsitepackages()[0]") });
  return python;
}
