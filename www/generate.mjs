// Writes www/src/generated from the wasm builds: their glue, the types that cross from Rust, and its tables.

import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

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

async function readTables(site) {
  const glue = await import(
    `data:text/javascript;base64,${readFileSync(join(FOLDER, "quadlife-engine.js"), "base64")}`
  );
  await glue.default({ module_or_path: readFileSync(join(site, "quadlife-engine_bg.wasm")) });
  return glue.tables();
}

export async function generate(site) {
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER);
  const types = new Map();
  for (const name of readdirSync(site).filter((name) => /^quadlife-(slim|engine|studio).*\.(js|ts)$/.test(name))) {
    const text = readFileSync(join(site, name), "utf8");
    rmSync(join(site, name));
    // We always hand it the module. Left in, its own address for the wasm would make bundlers copy that twice.
    if (name.endsWith(".js")) write(name, text.replace(/new URL\('[^']*\.wasm', import\.meta\.url\)/, "undefined"));
    else if (!name.includes(".wasm")) write(name, separateTypes(text, types));
  }

  const { engines, overlays, layouts, flags } = await readTables(site);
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
    ...layouts.map(([name, fields]) => constant(`${name.toUpperCase()}_FIELDS`, fields)),
    ...flags.map(([name, value]) => constant(name, value)),
  ];
  write("tables.ts", tables.join(""));
}
