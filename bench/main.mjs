// `cargo xtask bench [SUITE...] [--folder PATTERNS]`: Markdown tables of speed and memory, beside Golly in the same run.

import { statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { parseArgs } from "node:util";
import { chromium, closeChromium, golly, native, nativeSearch, node } from "./runners.mjs";
import {
  AUTO,
  FAMILIES,
  flagships,
  JUMP,
  PLAYING,
  pattern,
  RULES,
  STEP,
  searchedSoups,
  soup,
  THREADS,
} from "./workloads.mjs";

const { positionals, values } = parseArgs({ allowPositionals: true, options: { folder: { type: "string" } } });

const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
const time = ({ seconds }) => `${seconds.toFixed(seconds < 0.1 ? 3 : 2)} s`;
const times = (ratio) => `${ratio >= 0.1 ? ratio.toFixed(ratio < 1 ? 2 : 1) : ratio.toPrecision(1)}×`;
const memory = (...runs) => runs.map(({ mebibytes }) => Math.round(mebibytes)).join(" / ");
const geometricMean = (values) => Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

const means = (rows) => rows[0].map((_, column) => `**${times(geometricMean(rows.map((each) => each[column])))}**`);

function count(generations) {
  const power = Math.log2(generations);
  return Number.isInteger(power) && power > 12 ? `2^${power}` : generations.toLocaleString("en");
}

function heading(...titles) {
  row(...titles);
  row(...titles.map((_, column) => (column === 0 ? "---" : "--:")));
}

/** Takes turns, so that a busy moment does not fall on one runner alone, and keeps each one's best. */
async function compare({ name, file, generations, stride, table }, runners, rounds = 3) {
  const [path, best] = [file(), []];
  for (let round = 0; round < rounds; round++) {
    for (const [i, runner] of runners.entries()) {
      const run = await runner(path, { generations, stride, table: table?.() });
      if (!best[i] || run.seconds < best[i].seconds) best[i] = run;
      if (run.population !== best[0].population) {
        throw new Error(`${name}: runner ${i} has ${run.population} cells, and the first has ${best[0].population}`);
      }
    }
  }
  return Object.assign(best, { bytes: statSync(path).size });
}

async function race(workloads, algorithm, engine, rounds) {
  heading("Pattern", "Generations", "Golly", "Node", "Chromium", "Native", "MiB: Golly / Node / native");
  const ratios = [];
  for (const work of workloads) {
    const runners = [golly(algorithm), node(engine), chromium(engine), native(engine)];
    const [theirs, ...ours] = await compare(work, runners, rounds);
    ratios.push(ours.map((run) => theirs.seconds / run.seconds));
    row(
      work.name,
      count(work.generations),
      time(theirs),
      ...ratios.at(-1).map(times),
      memory(theirs, ours[0], ours[2]),
    );
  }
  row("Geometric mean", "", "", ...means(ratios), "");
}

/** Each goes to the least power of four that takes Golly half a second, so no length is chosen to suit us. */
function lengthened(work) {
  const path = work.file();
  let generations = 4 ** 4;
  while (generations < 4 ** 20 && golly("HashLife")(path, { generations }).seconds < 0.5) generations *= 4;
  return { ...work, generations, file: () => path };
}

async function playing() {
  heading("Pattern", "Generations", "A step", "Golly's better", "Node", "Chromium");
  const ratios = [];
  for (const [work, stride, algorithm] of PLAYING) {
    const [theirs, ...ours] = await compare({ ...work, stride }, [golly(algorithm), node("auto"), chromium("auto")], 2);
    ratios.push(ours.map((run) => theirs.seconds / run.seconds));
    row(work.name, count(work.generations), stride, `${algorithm}, ${time(theirs)}`, ...ratios.at(-1).map(times));
  }
  row("Geometric mean", "", "", "", ...means(ratios));
}

async function families() {
  heading("Pattern", "Generations", "Golly", "Node", "Chromium", "Native");
  const ratios = [];
  for (const [work, algorithm] of FAMILIES) {
    const [theirs, ...ours] = await compare(
      work,
      [golly(algorithm), node("auto"), chromium("auto"), native("auto")],
      2,
    );
    ratios.push(ours.map((run) => theirs.seconds / run.seconds));
    row(work.name, count(work.generations), `${algorithm}, ${time(theirs)}`, ...ratios.at(-1).map(times));
  }
  row("Geometric mean", "", "", ...means(ratios));
}

async function threads() {
  const [cores, ratios] = [availableParallelism(), []];
  heading("Pattern", "Generations", "Node", "Chromium", "Native", `Node, ${4 * cores} threads`);
  for (const work of THREADS) {
    const pairs = [node, chromium, native].flatMap((host) => [host("simd"), host("simd", { threads: cores })]);
    const runs = await compare(work, [...pairs, node("simd", { threads: Math.min(64, 4 * cores) })], 2);
    const gain = (alone, shared) => runs[alone].seconds / runs[shared].seconds;
    ratios.push([gain(0, 1), gain(2, 3), gain(4, 5), gain(0, 6)]);
    row(work.name, count(work.generations), ...ratios.at(-1).map(times));
  }
  row("Geometric mean", "", ...means(ratios));
}

async function auto() {
  heading(
    "Pattern",
    "Generations",
    "Better engine",
    "Node",
    "Chromium",
    "Native",
    "Against Golly",
    "MiB: Golly / Node / native",
  );
  for (const [work, engine] of AUTO) {
    const pairs = [node, chromium, native].flatMap((host) => [host(engine), host("auto")]);
    const [theirs, ...ours] = await compare(work, [golly(engine === "simd" ? "QuickLife" : "HashLife"), ...pairs], 1);
    const ratios = [0, 2, 4].map((i) => ours[i].seconds / ours[i + 1].seconds).concat(theirs.seconds / ours[1].seconds);
    row(work.name, count(work.generations), `\`${engine}\``, ...ratios.map(times), memory(theirs, ours[1], ours[5]));
  }
}

/** Golly has no census, so it only steps. It gets all the soups in one file, far apart, for their mean lifespan. */
async function search() {
  const { soups, file, generations } = searchedSoups();
  const best = (run) => soups / Math.min(...[1, 2, 3].map(() => run().seconds));
  const theirs = best(() => golly("QuickLife")(file, { generations }));
  heading("Soups of 16×16", "A second", "Against Golly");
  row(`Golly, only stepping each for ${count(generations)} generations`, Math.round(theirs), "");
  for (const threads of [1, availableParallelism()]) {
    const ours = best(() => nativeSearch(soups, threads));
    row(`\`quadlife search --threads ${threads}\``, Math.round(ours), times(ours / theirs));
  }
}

async function engines() {
  const full = [
    "naive",
    "sparse",
    "abrash",
    "stafford",
    "nibble",
    "quicklife",
    "simd",
    "hashlife",
    "streamlife",
    "auto",
  ].map((name) => [`\`${name}\``, node(name)]);
  const small = ["simd", "hashlife"].map((name) => [`\`${name}\`, in an embed`, node(name, { build: "embed" })]);
  const entrants = [["Golly's QuickLife", golly("QuickLife")], ...full, ...small];
  const workloads = [soup(512, 600), pattern("Cordership-gun-p784", 1000)];
  const columns = [];
  for (const work of workloads)
    columns.push(
      await compare(
        work,
        entrants.map(([, runner]) => runner),
        1,
      ),
    );
  heading("Engine", ...workloads.map((work) => `${work.name} to ${count(work.generations)}`));
  for (const [i, [name]] of entrants.entries()) row(name, ...columns.map((runs) => time(runs[i])));
}

async function scale() {
  heading("Pattern", "Generations", "Golly", "Node", "Native", "Node, a tile", "MiB: Golly / Node / native");
  for (const work of [1024, 3238, 10_240].map((side) => soup(side, 500))) {
    const runs = await compare(work, [golly("QuickLife"), node("simd"), native("simd")], 1);
    const perTile = (1e9 * runs[1].seconds) / (runs[1].quads / 16);
    row(work.name, count(work.generations), ...runs.map(time), `${perTile.toFixed(0)} ns`, memory(...runs));
  }
}

async function load() {
  heading("RLE", "Golly", "Node", "Chromium", "Native", "MiB: Golly / Node / native");
  for (const side of [2650, 8370]) {
    const runs = await compare(soup(side, 0), [golly("QuickLife"), node("auto"), chromium("auto"), native("auto")], 2);
    row(`${(runs.bytes / 1e6).toFixed(0)} MB`, ...runs.map(time), memory(runs[0], runs[1], runs[3]));
  }
}

const SUITES = {
  playing,
  step: () => race(STEP, "QuickLife", "simd", 3),
  jump: () => race(JUMP, "HashLife", "hashlife", 1),
  flagships: () => race(flagships(values.folder).map(lengthened), "HashLife", "auto", 1),
  rules: () => race(RULES, "QuickLife", "auto", 2),
  families,
  threads,
  auto,
  search,
  engines,
  scale,
  load,
  browser: async () => await (await import("./browser.mjs")).run(),
  link: async () => await (await import("./link.mjs")).run(),
  storage: async () => await (await import("./storage.mjs")).run(),
};

const names = positionals.length > 0 ? positionals : Object.keys(SUITES);
const unknown = names.find((name) => !Object.hasOwn(SUITES, name));
if (unknown) {
  console.error(`unknown suite “${unknown}”: the suites are ${Object.keys(SUITES).join(", ")}`);
  process.exit(2);
}
for (const name of names) {
  console.log(`\n## ${name}\n`);
  await SUITES[name]().finally(closeChromium);
}
