// One trial in a fresh Node: child.mjs full|embed FILE RUN_AS_JSON

import { readFileSync } from "node:fs";
import { embedTrial, trial } from "./trial.mjs";

const [build, file, json] = process.argv.slice(2);
const run = JSON.parse(json);
const fromRoot = (path) => readFileSync(new URL(`../${path}`, import.meta.url));

async function small() {
  const script = await import(
    `data:text/javascript;base64,${fromRoot(`www/src/generated/quadlife-${build}.js`).toString("base64")}`
  );
  const { glue } = script;
  glue.adopt((await WebAssembly.instantiate(fromRoot(`dist/quadlife-${build}_bg.wasm`), glue.imports())).instance);
  return embedTrial(script, readFileSync(file), run);
}

async function full() {
  return trial(await import("../dist/engine.js"), readFileSync(file), run);
}

console.log(JSON.stringify(await (build === "full" ? full() : small())));
