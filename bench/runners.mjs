// The programs that are compared. Each runs a file afresh, and gives its seconds, population and peak memory.

import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { chromium as playwright } from "@playwright/test";
import { launchOptions } from "../tests/support/chromium.mjs";
import { post, serveIsolatedSite } from "../tests/support/server.mjs";
import { quiet } from "./quiet.mjs";
import { folder } from "./workloads.mjs";

function measure(...command) {
  const start = performance.now();
  const run = spawnSync("/usr/bin/time", ["-f", "%M", ...command.map(String)], {
    encoding: "latin1",
    maxBuffer: 2 ** 28,
  });
  const seconds = (performance.now() - start) / 1000;
  if (run.status !== 0) throw new Error(`${command.join(" ")} failed: ${run.error ?? run.stderr}`);
  return { seconds, output: run.stdout, mebibytes: Number(run.stderr.trim().split("\n").at(-1)) / 1024 };
}

export const golly =
  (algorithm) =>
  (file, { generations, stride = generations || 1, table }) => {
    const rules = table ? ["-s", `${dirname(table.path)}/`] : [];
    const run = measure("bgolly", "-a", algorithm, ...rules, "-M", 1024, "-m", generations, "-i", stride, file);
    const [, population] = [...run.output.matchAll(/^[\d,]+: ([\d,]+)/gm)].at(-1);
    return { ...run, population: population.replaceAll(",", "") };
  };

export const native =
  (engine, { threads = 1 } = {}) =>
  (file, { generations, table }) => {
    const options = ["--gens", generations, "--engine", engine, "--threads", threads, "--json"];
    if (table) options.push("--rules", table.path);
    const run = measure("target/release/quadlife", "run", file, ...options);
    return { ...run, population: JSON.parse(run.output).population };
  };

export function nativeSearch(soups, threads) {
  return measure("target/release/quadlife", "search", "--soups", soups, "--threads", threads);
}

const child = (build, file, run) => measure(process.execPath, "bench/child.mjs", build, file, JSON.stringify(run));
let idle;

/** Its memory is counted above that of a Node that has run one cell. */
export const node =
  (engine, { build = "full", threads = 1 } = {}) =>
  (file, work) => {
    if (idle === undefined) {
      writeFileSync(join(folder, "cell.rle"), "x = 1, y = 1\no!");
      idle = child("full", join(folder, "cell.rle"), { generations: 1, engine: "simd", threads: 1 }).mebibytes;
    }
    const run = child(build, file, { ...work, engine, threads });
    return { ...JSON.parse(run.output), mebibytes: Math.max(0, run.mebibytes - idle) };
  };

let opened;

/** Each run has a context of its own, so that it inherits no compiled code. */
export const chromium =
  (engine, { threads = 1 } = {}) =>
  async (file, work) => {
    opened ??= { browser: await playwright.launch(launchOptions), site: await serveIsolatedSite() };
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
      async ([address, run]) => {
        const [module, { trial }] = await Promise.all([import(address), import("/trial.js")]);
        const bytes = new Uint8Array(await (await fetch("/pattern")).arrayBuffer());
        return trial(module, bytes, run);
      },
      [`${site.url}engine.js`, { ...work, engine, threads }],
    );
    await tab.context().close();
    return result;
  };

export async function closeChromium() {
  await opened?.browser.close();
  opened?.site.close();
  opened = undefined;
}
