// The main jobs, in Firefox and WebKit.

import { onPath } from "../support/chromium.mjs";
import { firefox, webKit } from "../support/drivers.mjs";
import { post } from "../support/server.mjs";
import { expect, GLIDER, test } from "./fixtures.mjs";
import { reloadAfterEachEdit } from "./reloading.mjs";
import { cancelALargeSoup, editUntilFull } from "./threads.mjs";

/** Runs in the browser: a jump, a move to the full build, and the picture's own pixels. */
async function smoke() {
  await customElements.whenDefined("quad-life");
  const life = document.querySelector("quad-life");
  await life.ready;
  await life.goto(5206);
  const population = Number(life.population);
  const hasRule = (await life.toText()).includes("B3/S23");
  await Object.assign(life, { x: 0, y: 0, zoom: 4, theme: "light" }).reset();
  const canvas = life.shadowRoot.querySelector("canvas");
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
  copy.drawImage(canvas, 0, 0);
  const dark = copy
    .getImageData(0, 0, canvas.width, canvas.height)
    .data.filter((value, i) => i % 4 === 0 && value < 60).length;
  return { population, hasRule, cellsDrawn: dark / (4 * devicePixelRatio) ** 2 };
}

/** Runs in the browser. */
function visibleText() {
  const leaves = [...document.querySelectorAll("body :not(:has(*))")];
  return leaves.flatMap((leaf) => (leaf.checkVisibility() ? leaf.textContent : [])).join("\n");
}

/** The page in `tab`, once its board is ready. */
async function pageIn(tab) {
  const ready = () =>
    tab.run(() => customElements.whenDefined("quad-life").then(() => document.querySelector("quad-life").ready));
  const cells = async () =>
    (await tab.run(() => document.querySelector("quad-life").toText("life106"))).match(/^-?\d.*/gm) ?? [];
  await ready();
  const [left, top] = await tab.run(async () => {
    const life = document.querySelector("quad-life");
    await Object.assign(life, { x: 0, y: 0, zoom: 8 }).step(0);
    const { x, y, width, height } = life.shadowRoot.querySelector("canvas").getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  });
  return {
    at: (x, y) => [left + 8 * x, top + 8 * y],
    reload: () => tab.reload().then(ready),
    expectCells: (expected) => expect.poll(cells).toEqual(expected),
    expectText: (text) => expect.poll(() => tab.run(visibleText)).toContain(text),
  };
}

const row = (from, to, y) => Array.from({ length: to - from + 1 }, (_, i) => `${from + i} ${y}`);
const glider = (x, y) => [`${x + 1} ${y}`, `${x + 2} ${y + 1}`, ...row(x, x + 2, y + 2)];

for (const [name, launch, program] of [
  ["Firefox", firefox, "firefox-esr"],
  ["WebKit", webKit, "WebKitWebDriver"],
]) {
  test.describe(`in ${name}`, () => {
    test.skip(!onPath(program) && !process.env.CI, `${program} is not installed`);
    let tab;
    test.beforeAll(async () => {
      tab = await launch(onPath(program));
    });
    test.afterAll(() => tab?.close());

    test("an embed and the page draw the right cells", async ({ site, blog }) => {
      const head = `<script type="module" src="${site.url}quadlife.js"></script>`;
      for (const url of [
        post(blog, `<quad-life pattern="acorn"></quad-life>`, { head }),
        `${site.url}#pattern=acorn`,
      ]) {
        await tab.goto(url);
        expect(await tab.run(smoke)).toEqual({ population: 633, hasRule: true, cellsDrawn: 7 });
      }
    });

    test("an author's engine runs under the policy, and what it throws has a line", async ({ site, blog }) => {
      const code =
        "export default class {\n constructor(c) { this.c = c }\n cells() { return this.c }\n step() { if (this.once) null.x; this.once = true } }";
      const script = `import { defineEngine } from "${site.url}quadlife.js"; defineEngine("mine", ${JSON.stringify({ code })});`;
      blog.pages.set("/post.js", { body: script });
      const policy = `script-src 'self' ${name === "WebKit" ? "blob:" : ""} ${site.origin} 'wasm-unsafe-eval'; connect-src ${site.origin}; worker-src ${site.origin} blob:`;
      const options = {
        head: '<script type="module" src="post.js"></script>',
        headers: { "Content-Security-Policy": policy },
      };
      await tab.goto(post(blog, '<quad-life engine="mine" check pattern="block"></quad-life>', options));
      const outcomes = await tab.run(async () => {
        await customElements.whenDefined("quad-life");
        const step = () =>
          document
            .querySelector("quad-life")
            .step()
            .then(Number, ({ line, message }) => line ?? message);
        return [await step(), await step()];
      });
      expect(outcomes).toEqual([1, 4]);
    });

    test("from its second visit the page has threads, which give the same cells, and its record", async ({ site }) => {
      await tab.goto(`${site.url}#rle=o!`);
      const { at } = await pageIn(tab);
      await tab.press("d");
      await tab.drag(at(3, 3));
      await tab.run(() => navigator.serviceWorker.ready.then(() => null));
      const work = () => tab.run(() => history.state.work);
      const before = await work();
      await tab.reload().then(() => pageIn(tab));
      expect(await work()).toBe(before);
      expect(await tab.run(cancelALargeSoup)).toEqual({ agrees: true, isIsolated: true, isShared: true });
      expect(await tab.run(editUntilFull, 5)).toEqual({ inUse: 5, code: "memory", agrees: true });
    });

    test("strokes are drawn, undone, stored, and found again without their address", async ({ site }) => {
      await tab.goto(`${site.url}#rle=o!`);
      const { at, reload, expectCells } = await pageIn(tab);
      for (const [keys, stroke, expected] of [
        [["d"], [at(-5, 0), at(5, 0)], row(-5, 5, 0)],
        [["e"], [at(-8, 0), at(-2, 0)], row(-1, 5, 0)],
        [["Control", "z"], null, row(-5, 5, 0)],
        [["Control", "y"], null, row(-1, 5, 0)],
      ]) {
        await tab.press(...keys);
        if (stroke) await tab.drag(...stroke);
        await expectCells(expected);
      }
      await reload();
      await expectCells(row(-1, 5, 0));
      await tab.goto(site.url);
      await pageIn(tab);
      await expectCells(row(-1, 5, 0));
    });

    test("each kind of edit survives a reload straight after it", async ({ site }) => {
      test.slow();
      await reloadAfterEachEdit(tab, site);
    });

    test("a selection goes through the clipboard to another visit, and is moved", async ({ site }) => {
      await tab.goto(`${site.url}#rle=${GLIDER}`);
      const first = await pageIn(tab);
      await tab.press("Control", "a");
      await first.expectText("3 × 3");
      await tab.press("Control", "x");
      await first.expectCells([]);
      // After a reload, only the system's clipboard has the cells.
      await first.reload();
      const { at, expectCells, expectText } = await pageIn(tab);
      await tab.press("s");
      await tab.press("Control", "v");
      await expectText("Press to place");
      await tab.drag(at(11, 11));
      await expectCells(glider(10, 10));
      await tab.drag(at(11, 11), at(1, 1));
      await expectCells(glider(0, 0));
    });
  });
}
