// One trial in a fresh Node: child.mjs full|slim FILE GENERATIONS ENGINE

import { readFileSync } from "node:fs";
import { slimTrial, trial } from "./trial.mjs";

const [build, file, generations, engine] = process.argv.slice(2);
const fromRoot = (path) => readFileSync(new URL(`../${path}`, import.meta.url));

async function slim() {
  const script = await import(
    `data:text/javascript;base64,${fromRoot("www/src/generated/quadlife-slim.js").toString("base64")}`
  );
  const { glue } = script;
  glue.adopt((await WebAssembly.instantiate(fromRoot("dist/quadlife-slim_bg.wasm"), glue.imports())).instance);
  return slimTrial(script, readFileSync(file), generations, engine);
}

async function full() {
  const module = await import("../dist/engine.js");
  await module.init();
  return trial(module, readFileSync(file), generations, engine);
}

console.log(JSON.stringify(await (build === "slim" ? slim() : full())));
