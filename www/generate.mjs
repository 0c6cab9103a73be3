// Writes www/src/generated: the wasm builds' glue, the types that cross from Rust, its tables, and the engines' listings.

import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { listings } from "./listings.mjs";

const FOLDER = "www/src/generated";

const write = (name, text) => writeFileSync(join(FOLDER, name), text);

/** A declaration of plain data, with its comment. The `Init…` ones are about loading the module. */
const DATA_TYPE =
  /^(?:\/\*\*\n(?: \*.*\n)*? \*\/\n)?export (?:interface (?!Init)(\w+) \{\n(?:.*\n)*?\}|type (?!Init|SyncInit)(\w+) = .*)\n/gm;

/** The data types go in one file, so that the package's public types need none of the glue's. */
function separateTypes(declarations, types) {
  const names = ["EngineName"];
  const rest = declarations.replace(DATA_TYPE, (text, ofInterface, ofAlias) => {
    names.push(ofInterface ?? ofAlias);
    types.set(names.at(-1), text);
    return "";
  });
  return `import type { ${names.join(", ")} } from "./types";\n${rest}`;
}

/** Each is a change that must apply. Those for shared memory are what wasm-bindgen makes when it knows of one. */
const GLUE_CHANGES = [
  // We make the instance ourselves, to give it `engine/host.ts`.
  [/^export \{ initSync.*/m, "export const glue = { imports: __wbg_get_imports, adopt: __wbg_finalize_init };"],
  // Left in, its own address for the wasm would make bundlers copy that twice.
  [/new URL\('[^']*\.wasm', import\.meta\.url\)/, "undefined"],
];
const GLUE_TYPE = 'export const glue: import("../shared/engine/instance").Glue;\n';
const FULL_GLUE_CHANGES = [
  [/^import \* as \w+ from "host".*\n/gm, ""],
  [/^ *"host": \w+,\n/gm, ""],
  // Growing does not detach a shared buffer.
  [/(cached\w+Memory0)\.byteLength === 0/g, "$1.buffer !== wasm.memory.buffer"],
  [/cachedDataViewMemory0\.buffer\.detached === true/, "cachedDataViewMemory0.buffer !== wasm.memory.buffer"],
  // Browsers do not decode text from one, or encode into it.
  [/\.decode\(bytes\)/, ".decode(bytes.buffer instanceof ArrayBuffer ? bytes : bytes.slice())"],
  [/!\('encodeInto' in cachedTextEncoder\)/, "true"],
];

function changeGlue(name, text) {
  const changes = /embed/.test(name) ? GLUE_CHANGES : [...GLUE_CHANGES, ...FULL_GLUE_CHANGES];
  return changes.reduce((text, [from, to]) => {
    if (text.search(from) < 0) throw new Error(`wasm-bindgen's ${name} no longer has ${from}`);
    return text.replace(from, to);
  }, text);
}

async function readTables(site) {
  const { glue, tables } = await import(
    `data:text/javascript;base64,${readFileSync(join(FOLDER, "quadlife-engine.js"), "base64")}`
  );
  const host = new Proxy({}, { get: () => () => 0 });
  const wasm = readFileSync(join(site, "quadlife-engine_bg.wasm"));
  glue.adopt((await WebAssembly.instantiate(wasm, { ...glue.imports(), host })).instance);
  return tables();
}

export async function generate(site) {
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER);
  const types = new Map();
  for (const name of readdirSync(site).filter((name) => /^quadlife-(embed|engine).*\.(js|ts)$/.test(name))) {
    const text = readFileSync(join(site, name), "utf8");
    rmSync(join(site, name));
    if (name.endsWith(".js")) write(name, changeGlue(name, text));
    else if (!name.includes(".wasm")) write(name, `${separateTypes(text, types)}${GLUE_TYPE}`);
  }

  const { engines, overlays, layouts, flags, fullPatterns, fullRules } = await readTables(site);
  const union = (names) => names.map((name) => JSON.stringify(name)).join(" | ");
  const constant = (name, value) => `export const ${name} = ${JSON.stringify(value)} as const;\n`;
  const names = [
    `export type EngineName = ${union(engines.map(({ name }) => name))};\n`,
    `export type Overlay = ${union(overlays)};\n`,
  ];
  write("types.ts", [...names, ...[...types].sort().map(([, text]) => text)].join("\n"));
  const tables = [
    constant("ENGINES", engines),
    constant("OVERLAYS", overlays),
    constant("FULL_PATTERNS", fullPatterns),
    constant("FULL_RULES", fullRules),
    ...layouts.map(([name, fields]) => constant(`${name.toUpperCase()}_FIELDS`, fields)),
    ...flags.map(([name, value]) => constant(name, value)),
  ];
  write("tables.ts", tables.join(""));
  const type = "{ file: string; lines: [number: number, text: string][] }[]";
  write("listings.ts", `export const LISTINGS: ${type} = ${JSON.stringify(listings())};\n`);
}
