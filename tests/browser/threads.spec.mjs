import { post, serveIsolatedSite } from "../support/server.mjs";
import { board, button, drawCells, expect, open, ready, test } from "./fixtures.mjs";
import { cancelALargeSoup, editUntilFull } from "./threads.mjs";

async function secondVisit(page, address) {
  await page.goto(address);
  await page.evaluate(() => navigator.serviceWorker.ready);
  await page.reload();
}

test("the page has one thread at first, and all from the next visit, with no reload of its own", async ({
  page,
  site,
}) => {
  let loads = 0;
  page.on("load", () => loads++);
  await page.goto(`${site.url}#pattern=glider`);
  await page.evaluate(() => navigator.serviceWorker.ready);
  expect(await page.evaluate(cancelALargeSoup)).toEqual({ agrees: true, isIsolated: false, isShared: false });
  expect(loads).toBe(1);

  await page.goto("about:blank");
  await page.goto(`${site.url}#pattern=acorn`);
  await ready(page);
  expect(page.workers(), "a small pattern starts no helper").toHaveLength(1);
  expect(await page.evaluate(cancelALargeSoup)).toEqual({ agrees: true, isIsolated: true, isShared: true });
});

test("the rest of the site is not isolated, and its embeds and frames still work", async ({ page, site }) => {
  await secondVisit(page, site.url);
  const body = `<script type="module" src="quadlife.js"></script><quad-life pattern="glider"></quad-life>
    <iframe src="index.html#pattern=acorn"></iframe>`;
  site.pages.set(`${new URL(site.url).pathname}post.html`, { body });
  const response = await page.goto(`${site.url}post.html`);
  await ready(page);
  expect([await page.evaluate(() => crossOriginIsolated), response.fromServiceWorker()]).toEqual([false, false]);
  await board(page.frameLocator("iframe")).evaluate((life) => life.ready);
});

test("the reload that isolates the page keeps its record, and Share's previews still show", async ({ page, site }) => {
  await open(page, `${site.url}#pattern=block`);
  await drawCells(page, [1, 2, 3]);
  await page.evaluate(() => navigator.serviceWorker.ready);
  const work = await page.evaluate(() => history.state.work);
  await page.reload();
  await ready(page);
  expect(await page.evaluate(() => [crossOriginIsolated, history.state.work])).toEqual([true, work]);

  await button(page, "Share").click();
  await page.getByText("Embed", { exact: true }).click();
  const preview = page.frameLocator(".preview iframe");
  await ready(preview);
  await page.getByLabel("As", { exact: true }).selectOption("iframe");
  await ready(preview.frameLocator("iframe"));
});

test("a link in a sandboxed frame of another site opens the page", async ({ page, site, blog }) => {
  await secondVisit(page, site.url);
  const link = post(blog, `<a target="_blank" href="${site.url}#pattern=glider">Open</a>`);
  await blog.open(`<iframe src="${link}" sandbox="allow-scripts allow-same-origin allow-popups"></iframe>`);
  const [tab] = await Promise.all([page.waitForEvent("popup"), page.frameLocator("iframe").getByRole("link").click()]);
  await ready(tab);
  expect(await tab.evaluate(cancelALargeSoup)).toEqual({ agrees: true, isIsolated: true, isShared: true });
});

test("without its helper's script, the page still runs", async ({ page }) => {
  const site = await serveIsolatedSite();
  site.pages.set(`${new URL(site.url).pathname}quadlife-helper.js`, { body: null });
  await page.goto(`${site.url}#pattern=glider`);
  await ready(page);
  const generation = await board(page).evaluate(async (life) => {
    await life.load(`x = 2, y = 2, rule = B2/S\n2o$2o!`);
    await life.goto(1500);
    return Number(life.generation);
  });
  expect(generation).toBe(1500);
  site.close();
});

test("engine.js has threads only where the page is isolated", async ({ page, site }) => {
  const isolated = await serveIsolatedSite();
  for (const [host, inUse] of [
    [site, 1],
    [isolated, 5],
  ]) {
    await page.goto(host.url);
    expect(await page.evaluate(editUntilFull, 5)).toEqual({ inUse, code: "memory", agrees: true });
  }
  isolated.close();
});

test("the race pits one thread against all, or says why it cannot", async ({ page, site }) => {
  const isolated = await serveIsolatedSite();
  const race = async (host) => {
    const body = `<quad-life-race rule="B2/S" gens="900" engines="simd threads">2o$2o!</quad-life-race>`;
    await page.goto(post(host, body, { head: `<script type="module" src="${host.url}quadlife.js"></script>` }));
    await page.getByRole("button", { name: "Race" }).click();
  };
  const lane = (name) => page.getByRole("listitem").filter({ has: page.getByLabel(name) });
  await race(isolated);
  await expect(page.getByRole("status")).toContainText("All 2 engines reached the same");
  await expect(lane("simd")).not.toContainText("threads");
  await race(site);
  await expect(lane("threads")).toContainText("cross-origin isolated");
  isolated.close();
});
