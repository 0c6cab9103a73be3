// What is run: seeded soups, and patterns from Golly's own collection, which stay where Golly keeps them.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { init, Universe } from "../dist/engine.js";

export const folder = mkdtempSync(join(tmpdir(), "quadlife-bench-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
await init();

let made = 0;

/** A random square. `file()` writes it out, so that every program reads the same bytes. */
export function soup(side, generations, rule = "B3/S23", density = 0.375) {
  const file = () => {
    const path = join(folder, `${made++}.rle`);
    const universe = Universe.soup({ width: side, density, seed: side, rule, engine: "simd" });
    writeFileSync(path, universe.toText("rle"));
    universe.free();
    return path;
  };
  return { name: `Soup ${side}²${rule === "B3/S23" ? "" : `, ${rule}`}`, generations, file };
}

function installed(folder, name) {
  const all = execFileSync("dpkg", ["-L", "golly"], { encoding: "utf8" }).split("\n");
  const found = all.find((path) => path.includes(`/${folder}/`) && path.includes(`/${name}.`));
  if (!found) throw new Error(`Golly's collection has no ${name}`);
  return found;
}

/** One of Golly's patterns as it stands, with the rule file that it names, if any. */
function asInstalled(name, generations, rule) {
  const table = () => {
    const path = installed("Rules", rule);
    return { path, text: readFileSync(path, "latin1") };
  };
  return { name, generations, file: () => installed("Patterns", name), table: rule && table };
}

/** One of Golly's patterns, unzipped and rewritten by Golly. */
export function pattern(name, generations) {
  return { name, generations, file: () => rewritten(installed("Patterns", name)) };
}

function rewritten(source) {
  const path = join(folder, `${made++}.${source.includes(".mc") ? "mc" : "rle"}`);
  execFileSync("bgolly", ["-a", "HashLife", "-m", "0", "-o", path, source], { stdio: "ignore" });
  return path;
}

/** The largest constructions in Golly's collection that run in Life. */
const LARGEST = [
  "demonoid-c512-hashlife-friendly",
  "linear-propagator-p237228340",
  "loafer-gun-p8388608-linear",
  "hexadecimal",
  "metapixel-parity64",
  "triple-Snark-wick-extruder",
  "high-bandwidth-telegraph",
];

/** Those, and every RLE and macrocell file in the folder `others`. None has its generations yet. */
export function flagships(others) {
  const names = others ? readdirSync(others).filter((name) => /\.(rle|mc)(\.gz)?$/.test(name)) : [];
  return [
    ...LARGEST.map((name) => pattern(name)),
    ...names.map((name) => ({ name: name.split(".")[0], file: () => rewritten(join(others, name)) })),
  ];
}

export const STEP = [
  soup(1536, 5000),
  pattern("rake-breeder", 8000),
  pattern("Unit-Life-Deep-Cell", 60_000),
  pattern("fermat-primes", 8000),
  pattern("iwona", 100_000),
  pattern("Cordership-gun-p784", 40_000),
];

export const JUMP = [
  pattern("metapixel-p216-gun", 2 ** 18),
  pattern("catacryst", 2 ** 26),
  pattern("fermat-primes", 2 ** 17),
  pattern("gotts-dots", 2 ** 32),
  soup(512, 2 ** 15),
];

export const RULES = [
  soup(1536, 6000, "B36/S23"),
  soup(1536, 2000, "B3678/S34678"),
  soup(100, 1500, "B2/S"),
  soup(1024, 2000, "B2-a/S12"),
  soup(1536, 2500, "B3/S2-i34q"),
];

/** Each with Golly's algorithm for it. */
export const FAMILIES = [
  [soup(256, 1024, "/2/3"), "Generations"],
  [soup(512, 256, "3457/357/5"), "Generations"],
  [soup(1024, 400, "R5,C0,M1,S34..58,B34..45,NM:T1024,1024", 0.5), "Larger than Life"],
  [asInstalled("GunCollection", 2000), "Larger than Life"],
  [asInstalled("R500-alien-bug", 50), "Larger than Life"],
  [asInstalled("WireWorld/primes", 2 ** 20, "WireWorld"), "RuleLoader"],
  [asInstalled("SDSR-Loop", 8192, "SDSR-Loop"), "RuleLoader"],
  [asInstalled("HPP-demo", 256, "HPP"), "RuleLoader"],
];

/** Each with the generations in a step, and the algorithm that suits it best in Golly. */
export const PLAYING = [
  [pattern("rake-breeder", 32_000), 16, "HashLife"],
  [pattern("Unit-Life-Deep-Cell", 20_000), 1, "QuickLife"],
  [pattern("fermat-primes", 32_768), 64, "HashLife"],
  [pattern("metapixel-p216-gun", 32_768), 128, "HashLife"],
  [pattern("Cordership-gun-p784", 40_000), 8, "HashLife"],
  [pattern("iwona", 60_000), 2, "QuickLife"],
  [soup(1536, 1500), 1, "QuickLife"],
  [soup(1536, 16_384), 32, "QuickLife"],
];

export const THREADS = [
  soup(5000, 2000),
  soup(100, 3000, "B2/S"),
  soup(2500, 2000, "B2-a/S12"),
  pattern("rake-breeder", 9000),
  pattern("Cordership-gun-p784", 40_000),
  pattern("iwona", 200_000),
];

/** Each with the engine that suits it best. */
export const AUTO = [
  [soup(3000, 2000), "simd"],
  [soup(100, 2000, "B2/S"), "simd"],
  [pattern("metapixel-p216-gun", 2 ** 18), "hashlife"],
  [pattern("fermat-primes", 2 ** 17), "hashlife"],
  [soup(512, 2 ** 26), "hashlife"],
];

/** The search's first soups in one file, too far apart to meet, and their mean lifespan. */
export function searchedSoups() {
  const [soups, APART, all] = [4096, 1024, Universe.parse("x = 0, y = 0\n!")];
  let lifespans = 0;
  for (let seed = 0; seed < soups; seed++) {
    const one = Universe.soup({ width: 16, seed });
    for (const [x, y] of one.liveCells()) all.setCell(x + APART * (seed % 64), y + APART * Math.floor(seed / 64));
    const { settlesAt, diesAt } = one.analyse();
    lifespans += Number(settlesAt ?? diesAt ?? 0);
    one.free();
  }
  const file = join(folder, "soups.rle");
  writeFileSync(file, all.toText());
  return { soups, file, generations: Math.round(lifespans / soups) };
}
