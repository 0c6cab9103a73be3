import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { test as base, expect } from "@playwright/test";
import { post, serve, serveSite } from "../support/server.mjs";

export { expect };
export const GLIDER = "bo$2bo$3o!";

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  site: async ({}, use) => {
    const site = await serveSite();
    await use(site);
    site.close();
  },
  /** Opens a post, on an origin of its own, that loads the element from the site. */
  blog: async ({ site, page }, use) => {
    const blog = await serve(null);
    const script = `<script type="module" src="${site.url}quadlife.js"></script>`;
    blog.open = (body, { head = script, headers } = {}) => page.goto(post(blog, body, { head, headers }));
    await use(blog);
    blog.close();
  },
  page: async ({ page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await use(page);
    expect(errors).toEqual([]);
  },
});

/** What the console has been warned of so far. Call it before the page opens. */
export function warningsOf(page) {
  const warnings = [];
  page.on("console", (message) => message.type() === "warning" && warnings.push(message.text()));
  return () => warnings.join("\n");
}

export const board = (page) => page.locator("quad-life").first();
export const ready = (page) =>
  board(page).evaluate((element) => customElements.whenDefined("quad-life").then(() => element.ready));
export const generation = (element) => element.evaluate((element) => Number(element.generation));
export const population = (element) => element.evaluate((element) => Number(element.population));
export const button = (scope, name) => scope.getByRole("button", { name, exact: true });

export async function open(page, address) {
  await page.goto(address);
  await ready(page);
  return board(page);
}

/** The live cells, as "x y" in reading order. */
export async function cells(element) {
  const text = await element.evaluate((element) => element.toText("life106"));
  return text.split("\n").filter((line) => /^-?\d/.test(line));
}

/** The same cells, moved so that the first is at the origin. */
export function shape(lines) {
  const points = lines.map((line) => line.split(" ").map(Number));
  return points.map(([x, y]) => `${x - points[0][0]} ${y - points[0][1]}`);
}

/** Puts a cell in the middle of the view, and returns the way from cells to the page's pixels. */
export async function lookAt(element, x, y, zoom) {
  await element.evaluate((element, view) => Object.assign(element, view).step(0), { x, y, zoom });
  const box = await element.locator("canvas").first().boundingBox();
  return (column, row) => [box.x + box.width / 2 + (column - x) * zoom, box.y + box.height / 2 + (row - y) * zoom];
}

export async function drawCells(page, columns) {
  const [life, before] = [board(page), await population(board(page))];
  const at = await lookAt(life, 0, 0, 8);
  await button(page, "Draw").click();
  for (const x of columns) await page.mouse.click(...at(x, -9));
  await expect.poll(() => population(life)).toBe(before + columns.length);
}

export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFile(await download.path());
}

export function paste(page, text) {
  return page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

/** Drags one finger along each path at once. */
export async function swipe(page, ...paths) {
  const session = await page.context().newCDPSession(page);
  for (let i = 0; i < paths[0].length; i++) {
    const touchPoints = paths.map((path, id) => ({ x: path[i][0], y: path[i][1], id }));
    await session.send("Input.dispatchTouchEvent", { type: i === 0 ? "touchStart" : "touchMove", touchPoints });
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

export async function expectAccessible(page) {
  await page.evaluate(createRequire(import.meta.url)("axe-core").source);
  const { violations } = await page.evaluate(() => axe.run({ iframes: false }));
  expect(
    violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html + node.failureSummary).slice(0, 2)}`),
  ).toEqual([]);
}

/** Frames that pass, as a measure of "a while" that follows the machine. */
export function frames(page, count) {
  return page.evaluate(async (count) => {
    for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
  }, count);
}
