// What a reader feels: a post of 15 embeds, the time to draw a frame, and the time to answer a cancel.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { init, Universe } from "../dist/engine.js";
import { launchOptions } from "../tests/support/chromium.mjs";
import { post, serveIsolatedSite, serveSite } from "../tests/support/server.mjs";
import { quiet } from "./quiet.mjs";

const PATTERNS = ["gosper-glider-gun", "acorn", "pulsar", "puffer-train", "r-pentomino"];

const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];
const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);

/** On the site's own origin, which is isolated, as the browser's memory meter asks. */
function page(site, body) {
  const head = `<script>document.addEventListener("load", ({ target }) => { if (target.localName === "quad-life") window.firstFrame ??= performance.now() }, true)</script>
    <script type="module" src="${site.url}quadlife.js"></script><style>body { margin: 0 } h1 { display: none }</style>`;
  return post(site, body, { head });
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

/** The least that a page can do to show a worker's pictures on two canvases: no engine, no controls, no download. */
const BARE_PAGE = `<canvas width="798" height="310"></canvas><canvas width="798" height="310"></canvas><script>
  const paint = \`const canvas = new OffscreenCanvas(798, 310), pen = canvas.getContext("2d");
    onmessage = ({ data }) => {
      pen.fillRect(0, 0, 798 * Math.random(), 310);
      const picture = canvas.transferToImageBitmap();
      postMessage([data, picture], [picture]);
    }\`;
  const worker = new Worker(URL.createObjectURL(new Blob([paint])));
  const screens = Array.from(document.querySelectorAll("canvas"), (canvas) => canvas.getContext("bitmaprenderer"));
  worker.onmessage = ({ data: [which, picture] }) => {
    screens[which].transferFromImageBitmap(picture);
    window.firstFrame ??= performance.now();
  };
  (function tick() { worker.postMessage(0); worker.postMessage(1); requestAnimationFrame(tick) })();
</script>`;

/** Leaves the last visit's tab open. */
async function visits(browser, address) {
  const firstFrames = [];
  let tab;
  for (let visit = 0; visit < 7; visit++) {
    await tab?.context().close();
    tab = await (await browser.newContext({ viewport: { width: 800, height: 800 } })).newPage();
    await quiet();
    await tab.goto(address);
    firstFrames.push(await (await tab.waitForFunction(() => window.firstFrame)).jsonValue());
  }
  const load = await mainThreadLoad(tab);
  // By then the boards that are out of view have been drawn for printing.
  await tab.waitForTimeout(1000);
  return { tab, firstFrame: `${median(firstFrames).toFixed(0)} ms`, load, laterLoad: await mainThreadLoad(tab) };
}

async function fifteenEmbeds(browser, site) {
  const figures = Array.from(
    { length: 15 },
    (_, i) => `<p>Prose.</p><quad-life autoplay speed="60" pattern="${PATTERNS[i % 5]}"></quad-life>`,
  );
  const bare = await visits(browser, post(site, BARE_PAGE));
  await bare.tab.context().close();
  const { tab, firstFrame, load, laterLoad } = await visits(
    browser,
    page(site, `${figures.join("")}<div style="height:3000px"></div>`),
  );
  row("", "A post of 15 embeds", "A bare page");
  row("---", "--:", "--:");
  row("First frame, from the start of navigation, with an empty cache", firstFrame, bare.firstFrame);
  row("Main thread busy, with two playing in view at 60 generations a second", load, bare.load);
  row("The same, from five seconds after the first frame", laterLoad, bare.laterLoad);
  await tab.$$eval("quad-life", (all) => Promise.all(all.map((life) => life.ready)));
  await tab.evaluate(() => scrollTo(0, 1e5));
  row("Main thread busy, with all out of view", await mainThreadLoad(tab), "");
  const { bytes } = await tab.evaluate(() => performance.measureUserAgentSpecificMemory());
  row(
    "Memory of page and worker, with all 15 started, without their canvases",
    `${(bytes / 2 ** 20).toFixed(1)} MiB`,
    "",
  );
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

/** Runs in the worker. Notes how long each answer takes, less what the browser spends inside the canvas's calls. */
function timeOwnWork() {
  let inCanvas = 0;
  const timed = (owner, name) => {
    const call = owner[name];
    owner[name] = function (...parameters) {
      const start = performance.now();
      const result = call.apply(this, parameters);
      inCanvas += performance.now() - start;
      return result;
    };
  };
  for (const name of ["clearRect", "putImageData", "drawImage"])
    timed(OffscreenCanvasRenderingContext2D.prototype, name);
  timed(OffscreenCanvas.prototype, "transferToImageBitmap");
  const answer = globalThis.onmessage;
  globalThis.ownWork = [];
  globalThis.onmessage = async (event) => {
    const start = performance.now() - inCanvas;
    await answer(event);
    globalThis.ownWork.push(performance.now() - inCanvas - start);
  };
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
    const [worker] = tab.workers();
    await worker.evaluate(timeOwnWork);
    for (const zoom of zooms) {
      const whole = median(await life.evaluate(timeFrames, zoom));
      const own = median(await worker.evaluate(() => globalThis.ownWork.splice(0)));
      times.push(`${own.toFixed(1)} of ${whole.toFixed(1)}`);
    }
    times.push(Math.max(...(await life.evaluate(timeCancels))).toFixed(1));
    row(name, ...times.map((time) => `${time} ms`));
    await tab.close();
  }
}

/** Runs in the page, and gives the generations a second. The rule keeps a torus full of chaos. */
async function playFlatOut(life, text) {
  await life.load(text);
  life.speed = "max";
  life.play();
  const look = async (millis) => {
    await new Promise((resolve) => setTimeout(resolve, millis));
    await new Promise((resolve) => life.addEventListener("generation", resolve, { once: true }));
    return [Number(life.generation), performance.now()];
  };
  const [[from, start], [to, end]] = [await look(2000), await look(4000)];
  await life.pause();
  return (1000 * (to - from)) / (end - start);
}

async function runHeadless(text) {
  const { init, useThreads, Universe } = await import(new URL("engine.js", location.href));
  await init();
  await useThreads(navigator.hardwareConcurrency);
  const life = Universe.parse(text);
  life.step(2000);
  const start = performance.now();
  life.step(8000);
  return 8e6 / (performance.now() - start);
}

async function flatOut(browser, isolated) {
  const text = Universe.soup({ width: 3000, rule: "B34/S34:T3000,3000" }).toText("mc");
  const plain = await serveSite();
  console.log();
  row("The page at its highest speed", "Generations a second", "Of `engine.js` in the same browser");
  row("---", "--:", "--:");
  for (const [name, site] of Object.entries({ "One thread": plain, "Every core": isolated })) {
    const tab = await browser.newPage({ viewport: { width: 1280, height: 800 }, serviceWorkers: "block" });
    await tab.goto(site.url);
    const life = tab.locator("main > quad-life");
    await life.evaluate((life) => life.ready);
    await quiet();
    const [shown, headless] = [await life.evaluate(playFlatOut, text), await tab.evaluate(runHeadless, text)];
    row(name, shown.toFixed(0), `${((100 * shown) / headless).toFixed(0)}%`);
    await tab.close();
  }
  plain.close();
}

export async function run() {
  const site = await serveIsolatedSite();
  const browser = await chromium.launch({
    ...launchOptions,
    args: [...launchOptions.args, "--enable-blink-features=ForceEagerMeasureMemory"],
  });
  try {
    await fifteenEmbeds(browser, site);
    await frames(browser, site);
    await flatOut(browser, site);
  } finally {
    await browser.close();
    site.close();
  }
}
