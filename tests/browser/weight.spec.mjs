import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { POSTS } from "../support/posts.mjs";
import { expect, frames, open, ready, test } from "./fixtures.mjs";

/** In bytes, gzipped, for a post on each build. */
const BUDGETS = { embed: 375_000, engine: 890_000 };

for (const [name, markup, build] of POSTS) {
  test(`a post fetches one build, within its budget: ${name}`, async ({ page, blog, site }) => {
    await blog.open(markup);
    await ready(page);
    await frames(page, 30);
    expect(site.requests.filter((file) => file.endsWith(".wasm"))).toEqual([`quadlife-${build}_bg.wasm`]);
    const bytes = site.requests.reduce((sum, file) => sum + gzipSync(readFileSync(`dist/${file}`)).length, 0);
    expect(bytes).toBeLessThan(BUDGETS[build]);
  });
}

test("the service worker starts after the first frame, and leaves a later project at its address alone", async ({
  page,
  site,
}) => {
  await open(page, `${site.url}#pattern=glider`);
  await expect.poll(() => page.evaluate(() => Boolean(navigator.serviceWorker.controller))).toBe(true);
  expect(site.requests.indexOf("offline.js")).toBeGreaterThan(site.requests.indexOf("quadlife-engine_bg.wasm"));
  await page.reload();
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);

  const other = { body: "<!doctype html><title>Another project</title>", headers: { "Content-Type": "text/html" } };
  site.pages.set(new URL(site.url).pathname, other);
  await page.goto(site.url);
  expect([await page.title(), await page.evaluate(() => crossOriginIsolated)]).toEqual(["Another project", false]);
  await expect.poll(() => page.evaluate(async () => (await caches.keys()).length)).toBe(0);
});
