// Joins the page, its script, its styles and the engine into one file: bundle.js WASM OUTPUT

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const [wasm = "", output = ""] = process.argv.slice(2);
const root = resolve(import.meta.dirname, "..");
/** @type {Set<string>} */
const packages = new Set();

/** @param {string} entry @param {Record<string, string>} define */
function bundled(entry, define = {}) {
  const { outputFiles, metafile } = buildSync({
    absWorkingDir: root,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    write: false,
    metafile: true,
    define,
  });
  for (const input of Object.keys(metafile.inputs)) {
    const folder = /^node_modules\/(@[^/]+\/)?[^/]+/.exec(input);
    if (folder) packages.add(folder[0]);
  }
  return outputFiles.map((file) => file.text).join("");
}

/** The licences of the packages in the script, which ask to go with every copy. */
function licences() {
  const texts = [...packages].flatMap((folder) =>
    readdirSync(join(root, folder))
      .filter((name) => /^licen[cs]e/i.test(name))
      .map((name) => readFileSync(join(root, folder, name), "utf8")),
  );
  return [...new Set(texts)].join("\n");
}

/** The bundled quests, as the engine describes them. */
function examples() {
  const call = Buffer.from(JSON.stringify({ bundled: {} }));
  let message = "";
  /** @type {(start: number, length: number) => void} */
  const post = (start, length) => {
    message = Buffer.from(engine.memory.buffer, start, length).toString();
  };
  const module = new WebAssembly.Module(readFileSync(wasm));
  const exports = /** @type {unknown} */ (
    new WebAssembly.Instance(module, { worker: { post } }).exports
  );
  const engine = /** @type {import("../page/engine/protocol").Engine} */ (exports);
  const inbox = engine.inbox(call.length);
  new Uint8Array(engine.memory.buffer).set(call, inbox);
  engine.answer(call.length);
  return JSON.stringify(JSON.parse(message).reply);
}

const WORKER_SCRIPT = JSON.stringify(bundled("page/engine/worker.ts"));
const script = bundled("page/main.tsx", { WORKER_SCRIPT, EXAMPLES: examples() });
/** @type {Record<string, string>} */
const parts = {
  script,
  hash: createHash("sha256").update(script).digest("base64"),
  style: bundled("page/styles/index.css"),
  engine: gzipSync(readFileSync(wasm), { level: 9 }).toString("base64"),
  licences: licences(),
};
const template = readFileSync(join(root, "page/index.html"), "utf8");
const page = template.replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name] ?? "");
mkdirSync(dirname(output), { recursive: true });
writeFileSync(output, page);
console.log(`Wrote ${resolve(output)}: ${(Buffer.byteLength(page) / 1e6).toFixed(2)} MB`);
