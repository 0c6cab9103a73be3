// The programs that are compared. Each runs a file afresh, and gives its seconds, population and peak memory.

import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium as playwright } from "@playwright/test";
import { launchOptions } from "../tests/support/chromium.mjs";
import { post, serveSite } from "../tests/support/server.mjs";
import { quiet } from "./quiet.mjs";
import { folder } from "./workloads.mjs";

function measure(...command) {
  const start = performance.now();
  const run = spawnSync("/usr/bin/time", ["-f", "%M", ...command.map(String)], { encoding: "latin1" });
  const seconds = (performance.now() - start) / 1000;
  if (run.status !== 0) throw new Error(`${command.join(" ")} failed: ${run.error ?? run.stderr}`);
  return { seconds, output: run.stdout, mebibytes: Number(run.stderr.trim().split("\n").at(-1)) / 1024 };
}

export const golly = (algorithm) => (file, generations) => {
  const run = measure("bgolly", "-a", algorithm, "-M", 1024, "-m", generations, "-i", generations || 1, file);
  const [, population] = [...run.output.matchAll(/^[\d,]+: ([\d,]+)/gm)].at(-1);
  return { ...run, population: population.replaceAll(",", "") };
};

export const native = (engine) => (file, generations) => {
  const run = measure("target/release/quadlife", "run", file, "--gens", generations, "--engine", engine, "--json");
  return { ...run, population: JSON.parse(run.output).population };
};

const child = (...words) => measure(process.execPath, "bench/child.mjs", ...words);
let idle;

/** Its memory is counted above that of a Node that has run one cell. */
export const node =
  (engine, build = "full") =>
  (file, generations) => {
    if (idle === undefined) {
      writeFileSync(join(folder, "cell.rle"), "x = 1, y = 1\no!");
      idle = child("full", join(folder, "cell.rle"), 1, "simd").mebibytes;
    }
    const run = child(build, file, generations, engine);
    return { ...JSON.parse(run.output), mebibytes: Math.max(0, run.mebibytes - idle) };
  };

let opened;

/** Each run has a context of its own, so that it inherits no compiled code. */
export const chromium = (engine) => async (file, generations) => {
  opened ??= { browser: await playwright.launch(launchOptions), site: await serveSite() };
  const { browser, site } = opened;
  site.pages.set("/pattern", { body: readFileSync(file) });
  site.pages.set("/trial.js", {
    body: readFileSync("bench/trial.mjs"),
    headers: { "Content-Type": "text/javascript" },
  });
  const tab = await (await browser.newContext()).newPage();
  await tab.goto(post(site, ""));
  await quiet();
  const result = await tab.evaluate(
    async ([address, generations, engine]) => {
      const [module, { trial }] = await Promise.all([import(address), import("/trial.js")]);
      await module.init();
      const bytes = new Uint8Array(await (await fetch("/pattern")).arrayBuffer());
      return trial(module, bytes, generations, engine);
    },
    [`${site.url}engine.js`, generations, engine],
  );
  await tab.context().close();
  return result;
};

export async function closeChromium() {
  await opened?.browser.close();
  opened?.site.close();
  opened = undefined;
}
