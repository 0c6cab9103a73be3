// What it costs the page to keep a board: storing a stroke, and opening a long log.

import { chromium } from "@playwright/test";
import { init, Universe } from "../dist/engine.js";
import { launchOptions } from "../tests/support/chromium.mjs";
import { serveSite } from "../tests/support/server.mjs";
import { quiet } from "./quiet.mjs";

const EDITS = 10_000;

const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];
const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);

/** Runs in the page, before its scripts. Notes the size and the time of each transaction that writes cells. */
function watchStorage() {
  window.writes = [];
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (value, key) {
    const start = performance.now();
    if (typeof value === "string")
      this.transaction.addEventListener("complete", () => writes.push([value.length, performance.now() - start]));
    return put.call(this, value, key);
  };
  const noteOpening = ({ target }) => {
    if (target.localName === "quad-life") window.openedAt ??= performance.now();
  };
  document.addEventListener("load", noteOpening, true);
}

/** Runs in the page. Flips cells with the keyboard's cursor, far from the pattern, and steps after each `between`. */
async function edit(life, { count, between }) {
  const press = (key, shiftKey) =>
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey, bubbles: true }));
  press("d");
  for (let made = 1; made <= count; made++) {
    const shown = new Promise((resolve) => life.addEventListener("edit", resolve, { once: true }));
    for (const key of Array(2).fill(made % 100 === 0 ? "ArrowUp" : made % 200 < 100 ? "ArrowLeft" : "ArrowRight"))
      press(key, true);
    press("x");
    await shown;
    if (made % between === 0) await life.step(1);
  }
}

async function opened(browser, site, text) {
  const tab = await browser.newPage({ viewport: { width: 640, height: 400 }, serviceWorkers: "block" });
  await tab.addInitScript(watchStorage);
  await tab.goto(`${site.url}#pattern=block`);
  const life = tab.locator("main > quad-life");
  await life.evaluate((life) => life.ready);
  await life.evaluate(
    (life, text) => life.load(text).then(() => Object.assign(life, { x: -900, y: -900, zoom: 2 }).step(0)),
    text,
  );
  return { tab, life };
}

async function timeToOpen(tab) {
  const times = [];
  for (let visit = 0; visit < 5; visit++) {
    await quiet();
    await tab.reload();
    times.push(await (await tab.waitForFunction(() => window.openedAt)).jsonValue());
  }
  return `${median(times).toFixed(0)} ms`;
}

export async function run() {
  await init();
  const [site, browser] = [await serveSite(), await chromium.launch(launchOptions)];
  try {
    row("Board", "Stored for a stroke", "Time to store it", "Reload, unedited", "Edits", "Reload, edited");
    row("---", ...Array(5).fill("--:"));
    for (const [side, count, between] of [
      [16, EDITS, 1],
      [1420, 200, 10],
    ]) {
      const soup = Universe.soup({ width: side, seed: 1 });
      const { tab, life } = await opened(browser, site, soup.toText("mc"));
      const unedited = await timeToOpen(tab);
      await life.evaluate(edit, { count, between });
      const writes = (await tab.evaluate(() => writes)).slice(0, 100);
      const [bytes, millis] = [0, 1].map((part) => median(writes.map((write) => write[part])));
      const cells = `${soup.population.toLocaleString("en")} cells`;
      row(
        cells,
        `${bytes} bytes`,
        `${millis.toFixed(1)} ms`,
        unedited,
        count.toLocaleString("en"),
        await timeToOpen(tab),
      );
      await tab.close();
    }
  } finally {
    await browser.close();
    site.close();
  }
}
