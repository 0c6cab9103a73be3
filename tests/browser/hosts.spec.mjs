// Hosts that redirect and cache, updates, printing, long posts and dark blogs.

import { readdirSync, readFileSync } from "node:fs";
import { serve } from "../support/server.mjs";
import { board, button, cells, expect, GLIDER, open, population, ready, test } from "./fixtures.mjs";
import { CELL, canvasColours } from "./pixels.mjs";

const RELEASE = /page\.js\?v=(\w+)/.exec(readFileSync("dist/index.html", "utf8"))[1];
const NEXT_RELEASE = "f".repeat(RELEASE.length);

/** Puts the same files on the server under another release's hash. */
function update(site, names = readdirSync("dist").filter((name) => name.includes("."))) {
  for (const name of names) {
    const body = Buffer.from(readFileSync(`dist/${name}`, "latin1").replaceAll(RELEASE, NEXT_RELEASE), "latin1");
    site.pages.set(name === "index.html" ? "/" : `/${name}`, { body });
  }
  if (names.includes("index.html")) site.pages.set("/index.html", site.pages.get("/"));
}

const cachedForTenMinutes = (answer) => ({ ...answer, headers: { "Cache-Control": "max-age=600" } });

test("the site works offline on a host that redirects each page to its name without .html", async ({ page }) => {
  const site = await serve("dist", "/", (answer, path) => {
    if (path.endsWith(".html"))
      return { status: 308, body: "", headers: { Location: path.replace(/(index)?\.html$/, "") } };
    const isPage = ["/algorithms", "/embed"].includes(path);
    return isPage ? { body: readFileSync(`dist${path}.html`), headers: { "Content-Type": "text/html" } } : answer;
  });
  await open(page, `${site.url}index.html#pattern=acorn`);
  await page.evaluate(() => navigator.serviceWorker.ready);
  site.close();
  for (const address of ["#pattern=acorn", "algorithms", "index.html#pattern=acorn"]) {
    await page.goto("about:blank");
    expect(await population(await open(page, site.url + address))).toBeGreaterThan(0);
  }
});

for (const serviceWorkers of ["allow", "block"]) {
  test.describe(`with service workers ${serviceWorkers}ed`, () => {
    test.use({ serviceWorkers });

    test("a reload after an update runs the new release throughout, whatever is cached", async ({ page }) => {
      const site = await serve("dist", "/", cachedForTenMinutes);
      const life = await open(page, `${site.url}#pattern=acorn&overlay=regions`);
      if (serviceWorkers === "allow") await page.evaluate(() => navigator.serviceWorker.ready);
      update(site);
      // The open tab still gets its own release's worker.
      const [worker] = page.workers();
      await Promise.all([worker.waitForEvent("close"), worker.evaluate(() => close()).catch(() => {})]);
      expect(await cells(life)).toHaveLength(7);

      await page.reload();
      expect(await cells(life)).toHaveLength(7);
      const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
      const releases = [...loaded, page.workers()[0].url()].filter((name) => /\.(js|wasm)\?/.test(name));
      expect(new Set(releases.map((name) => /v=(\w+)/.exec(name)[1]))).toEqual(new Set([NEXT_RELEASE]));
      site.close();
    });
  });
}

for (const name of [
  "quadlife-embed_bg.wasm",
  "quadlife-worker.js",
  "quadlife-engine_bg.wasm",
  "quadlife-full-worker.js",
]) {
  test(`an embed refuses a ${name} from another release, and runs once its own is back`, async ({ page, blog }) => {
    const site = await serve("dist", "/", cachedForTenMinutes);
    update(site, [name]);
    await blog.open(`<quad-life>${GLIDER}</quad-life>`, {
      head: `<script type="module" src="${site.url}quadlife.js"></script>`,
    });
    await expect(cells(board(page))).rejects.toThrow(`${name} is from another release`);
    site.pages.clear();
    // The first try may find the wrong file in the cache, and replaces it.
    await board(page).evaluate((life) =>
      life
        .play()
        .then(() => life.toText())
        .catch(() => life.play()),
    );
    expect(await cells(board(page))).toHaveLength(5);
    site.close();
  });
}

test.describe("a long post", () => {
  test.use({ deviceScaleFactor: 2 });

  /** Each board's count of dark pixels as printing starts, which is when the browser copies them. */
  const printed = (page) =>
    page.$$eval("quad-life", (all) => {
      dispatchEvent(new Event("beforeprint"));
      const dark = all.map(({ shadowRoot }) => {
        const canvas = shadowRoot.querySelector("canvas");
        if (canvas.width === 0) return 0;
        const copy = new OffscreenCanvas(400, 400).getContext("2d");
        copy.drawImage(canvas, 200 - canvas.width / 2, 200 - Math.floor(canvas.height / 2));
        return copy.getImageData(0, 0, 400, 400).data.filter((value, i) => i % 4 === 0 && value === 29).length;
      });
      dispatchEvent(new Event("afterprint"));
      return dark;
    });
  const pixelsHeld = (page) =>
    page
      .locator("quad-life canvas")
      .evaluateAll((all) => all.reduce((sum, { width, height }) => sum + width * height, 0));
  const post = (count) => Array(count).fill(`<quad-life zoom="4" gen="8">${GLIDER}</quad-life>`).join("");

  test("holds the pixels of only so many boards, and shows and prints the others as they were", async ({
    page,
    blog,
  }) => {
    await blog.open(post(40));
    await ready(page);
    await page.evaluate(() => {
      const all = [...document.querySelectorAll("quad-life")];
      globalThis.canvases = all.map((life) => new WeakRef(life.shadowRoot.querySelector("canvas")));
      return Promise.all(all.map((life) => life.ready));
    });
    await page.locator("quad-life").last().scrollIntoViewIfNeeded();
    await expect.poll(() => pixelsHeld(page)).toBeLessThan(20e6);
    // The browser frees a canvas's pixels only with the canvas.
    await page.requestGC();
    expect(await page.evaluate(() => canvases.filter((canvas) => canvas.deref()).length)).toBeLessThan(20);
    expect(await printed(page)).toEqual(Array(40).fill(5 * 64));
    expect(await pixelsHeld(page)).toBeLessThan(20e6);
    const middle = page.locator("quad-life").nth(10);
    await middle.scrollIntoViewIfNeeded();
    await expect.poll(async () => (await canvasColours(middle)).count(CELL)).toBe(5 * 64);
  });

  test("prints boards that the reader never came to, without starting them", async ({ page, blog }) => {
    await blog.open(post(8));
    const last = page.locator("quad-life").last();
    await expect(last.locator("canvas")).not.toHaveAttribute("width", "0");
    expect(await population(last)).toBe(0);
    expect(await printed(page)).toEqual(Array(8).fill(5 * 64));
  });
});

test.describe("with no preference for light or dark", () => {
  test.use({ colorScheme: null });

  test("the iframe embed is dark on a dark blog, whether or not the blog says that it is", async ({
    page,
    site,
    blog,
  }) => {
    await open(page, `${site.url}#pattern=glider`);
    await button(page, "Share").click();
    await page.getByText("Embed", { exact: true }).click();
    await page.getByLabel("As", { exact: true }).selectOption("iframe");
    await expect(page.getByLabel("Embed code")).toHaveValue(/^<iframe/);
    const snippet = await page.getByLabel("Embed code").inputValue();
    for (const [style, paper] of [
      ["background: #111; color: #ddd", "15,18,24"],
      ["color-scheme: dark", "15,18,24"],
      ["color: #222", "251,250,247"],
    ]) {
      await blog.open(`<style>html { ${style} }</style>${snippet}`, { head: "" });
      await expect.poll(async () => (await canvasColours(board(page.frameLocator("iframe")))).at(30, 30)).toBe(paper);
    }
  });
});
