// What a reader feels: a post of 15 embeds, the time to draw a frame, and the time to answer a cancel.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { init, Universe } from "../dist/engine.js";
import { launchOptions } from "../tests/support/chromium.mjs";
import { post, serveSite } from "../tests/support/server.mjs";
import { quiet } from "./quiet.mjs";

const PATTERNS = ["gosper-glider-gun", "acorn", "pulsar", "puffer-train", "r-pentomino"];

const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];
const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);

/** On the site's own origin, and isolated, which the browser's memory meter asks for. */
function page(site, body) {
  const headers = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
  const head = `<script>document.addEventListener("load", ({ target }) => { if (target.localName === "quad-life") window.firstFrame ??= performance.now() }, true)</script>
    <script type="module" src="${site.url}quadlife.js"></script><style>body { margin: 0 } h1 { display: none }</style>`;
  return post(site, body, { head, headers });
}

/** The share of three seconds that the main thread spends on tasks. */
async function mainThreadLoad(tab) {
  const session = await tab.context().newCDPSession(tab);
  await session.send("Performance.enable");
  const read = async () =>
    Object.fromEntries((await session.send("Performance.getMetrics")).metrics.map(({ name, value }) => [name, value]));
  await tab.waitForTimeout(500);
  const before = await read();
  await tab.waitForTimeout(3000);
  const after = await read();
  return `${((100 * (after.TaskDuration - before.TaskDuration)) / (after.Timestamp - before.Timestamp)).toFixed(1)}%`;
}

async function fifteenEmbeds(browser, site) {
  const figures = Array.from(
    { length: 15 },
    (_, i) => `<p>Prose.</p><quad-life autoplay speed="60" pattern="${PATTERNS[i % 5]}"></quad-life>`,
  );
  const address = page(site, `${figures.join("")}<div style="height:3000px"></div>`);
  const firstFrames = [];
  let tab;
  for (let visit = 0; visit < 7; visit++) {
    await tab?.context().close();
    tab = await (await browser.newContext({ viewport: { width: 800, height: 800 } })).newPage();
    await quiet();
    await tab.goto(address);
    firstFrames.push(await (await tab.waitForFunction(() => window.firstFrame)).jsonValue());
  }
  row("A post of 15 embeds", "");
  row("---", "---");
  row("First frame, from the start of navigation, with an empty cache", `${median(firstFrames).toFixed(0)} ms`);
  row("Main thread busy, with two playing in view at 60 generations a second", await mainThreadLoad(tab));
  await tab.$$eval("quad-life", (all) => Promise.all(all.map((life) => life.ready)));
  await tab.evaluate(() => scrollTo(0, 1e5));
  row("Main thread busy, with all out of view", await mainThreadLoad(tab));
  const { bytes } = await tab.evaluate(() => performance.measureUserAgentSpecificMemory());
  row("Memory of page and worker, with all 15 started, without their canvases", `${(bytes / 2 ** 20).toFixed(1)} MiB`);
  await tab.context().close();
}

/** Runs in the page. A step of no generations resolves when its picture is on the canvas. */
async function timeFrames(life, zoom) {
  const times = [];
  await Object.assign(life, { zoom }).step(0);
  for (let frame = 0; frame < 41; frame++) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    await life.step(0);
    times.push(performance.now() - start);
  }
  return times;
}

async function timeCancels(life) {
  const times = [];
  for (let attempt = 0; attempt < 15; attempt++) {
    life.goto(2n ** 40n);
    await new Promise((resolve) => setTimeout(resolve, 150));
    const start = performance.now();
    await life.pause();
    times.push(performance.now() - start);
  }
  return times;
}

async function frames(browser, site) {
  await init();
  const soup = Universe.soup({ width: 4096, density: 0.375, seed: 1 });
  soup.step(101);
  const metapixel = execFileSync("dpkg", ["-L", "golly"], { encoding: "utf8" })
    .split("\n")
    .find((path) => path.includes("metapixel-galaxy"));
  const boards = [
    ["4096×4096 soup", soup.toText("mc"), [8, 1, 1 / 4]],
    ["Golly's metapixel galaxy", readFileSync(metapixel), [8, 1, 1 / 32]],
  ];
  console.log();
  row("A 1920×1080 frame", "8 pixels a cell", "1 pixel a cell", "Whole pattern", "Slowest of 15 cancels");
  row(...Array(5).fill("---"));
  for (const [name, body, zooms] of boards) {
    site.pages.set("/pattern", { body });
    const tab = await browser.newPage({ viewport: { width: 1922, height: 1082 } });
    await tab.goto(page(site, `<quad-life src="/pattern" controls="none" style="height:1082px"></quad-life>`));
    const [life, times] = [tab.locator("quad-life"), []];
    await life.evaluate((life) => life.ready);
    await quiet();
    for (const zoom of zooms) times.push(median(await life.evaluate(timeFrames, zoom)));
    times.push(Math.max(...(await life.evaluate(timeCancels))));
    row(name, ...times.map((time) => `${time.toFixed(1)} ms`));
    await tab.close();
  }
}

export async function run() {
  const site = await serveSite();
  const browser = await chromium.launch({
    ...launchOptions,
    args: [...launchOptions.args, "--enable-blink-features=ForceEagerMeasureMemory"],
  });
  try {
    await fifteenEmbeds(browser, site);
    await frames(browser, site);
  } finally {
    await browser.close();
    site.close();
  }
}
