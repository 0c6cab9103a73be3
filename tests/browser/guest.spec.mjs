// How an embed behaves towards the post around it.

import {
  board,
  button,
  cells,
  expect,
  expectAccessible,
  frames,
  GLIDER,
  generation,
  lookAt,
  population,
  ready,
  swipe,
  test,
} from "./fixtures.mjs";
import { canvasColours, PAPER } from "./pixels.mjs";

const SPACE = `<div style="height:3000px"></div>`;
const PLAYING = `<quad-life autoplay speed="60" follow>${GLIDER}</quad-life>`;

test("fifteen embeds share one download and one worker, and only those in view run", async ({ page, blog, site }) => {
  await blog.open(Array(15).fill(PLAYING).join(""));
  const [first, last] = [board(page), page.locator("quad-life").last()];
  await expect.poll(() => generation(first)).toBeGreaterThan(10);
  expect(await population(last)).toBe(0);

  await last.scrollIntoViewIfNeeded();
  await expect.poll(() => generation(last)).toBeGreaterThan(10);
  const resting = await generation(first);
  await frames(page, 20);
  expect(await generation(first)).toBe(resting);
  expect(site.requests.sort()).toEqual(["quadlife-embed_bg.wasm", "quadlife-worker.js", "quadlife.js"]);
  expect(page.workers()).toHaveLength(1);

  await page.evaluate(() =>
    Object.defineProperty(document, "hidden", { value: true }).dispatchEvent(new Event("visibilitychange")),
  );
  const hidden = await last.evaluate((life) => life.step(0).then(Number));
  await frames(page, 20);
  expect(await generation(last)).toBe(hidden);
});

test("a board that needs more moves to the full build, in the same worker, with nothing lost", async ({
  page,
  blog,
  site,
}) => {
  await blog.open(`<quad-life pattern="r-pentomino" gen="1103"></quad-life>${PLAYING}`);
  await ready(page);
  expect(await cells(board(page))).toHaveLength(116);
  expect(await board(page).evaluate((life) => life.reset().then(() => Number(life.population)))).toBe(5);
  expect(site.requests).toContain("quadlife-engine_bg.wasm");
  expect(page.workers()).toHaveLength(1);
});

test("a moved element carries on, and a removed one frees its worker until it returns", async ({ page, blog }) => {
  await blog.open(`<quad-life pattern="acorn" gen="5206"></quad-life><p></p>`);
  await ready(page);
  const life = await board(page).elementHandle();
  const [worker] = page.workers();
  await life.evaluate((life) => document.querySelector("p").append(life));
  await frames(page, 20);
  expect(page.workers()).toEqual([worker]);
  await life.evaluate((life) => life.remove());
  await expect.poll(() => page.workers().length).toBe(0);
  await life.evaluate((life) => document.body.append(life));
  expect(await life.evaluate((life) => life.step(2).then(() => `${life.generation} ${life.population}`))).toBe(
    "5208 633",
  );
});

for (const [how, kill] of [
  ["closes", () => close()],
  ["throws", () => setTimeout(() => null.fault)],
]) {
  test(`boards come back, edits included, when the worker ${how}`, async ({ page, blog }) => {
    await blog.open(`<quad-life editable>2o$2o!</quad-life>${PLAYING}`);
    const at = await lookAt(board(page), 0, 0, 10);
    for (const x of [5, 6, 7]) await page.mouse.click(...at(x, 0));
    await board(page).evaluate((life) => life.step(3));
    const [worker] = page.workers();
    await Promise.all([worker.waitForEvent("close"), worker.evaluate(kill).catch(() => {})]);
    const glider = page.locator("quad-life").last();
    const before = await generation(glider);
    await expect.poll(() => generation(glider)).toBeGreaterThan(before + 5);
    expect(await cells(board(page))).toEqual(["6 -1", "0 0", "1 0", "6 0", "0 1", "1 1", "6 1"]);
  });
}

test("a heavy board does not starve a light one", async ({ page, blog }) => {
  await blog.open(`<quad-life engine="naive" pattern="max" gen="1e9"></quad-life>${PLAYING}`);
  await expect.poll(() => generation(page.locator("quad-life").last())).toBeGreaterThan(60);
  await expect(board(page).getByRole("progressbar")).toBeVisible();
});

test("the wheel and the keys are the article's until the reader engages", async ({ page, blog }) => {
  await blog.open(`<quad-life>${GLIDER}</quad-life>${SPACE}`);
  await ready(page);
  const scrolled = () => page.evaluate(() => scrollY);
  await page.mouse.move(300, 250);
  await page.mouse.wheel(0, 50);
  await expect.poll(scrolled).toBe(50);
  await page.mouse.click(300, 250);
  const before = await board(page).evaluate((life) => life.toLink());
  await page.mouse.wheel(0, 120);
  await page.keyboard.press("Space");
  await expect.poll(() => generation(board(page))).toBe(1);
  expect(await board(page).evaluate((life) => life.toLink())).not.toContain(before.match(/zoom=[\d.]+/)[0]);
  expect(await scrolled()).toBe(50);
  await page.keyboard.press("Escape");
  await page.keyboard.press("Space");
  await expect.poll(scrolled).toBeGreaterThan(50);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true });

  test("a swipe scrolls the article until the board is tapped", async ({ page, blog }) => {
    await blog.open(`<quad-life>${GLIDER}</quad-life>${SPACE}`);
    await ready(page);
    const upwards = [320, 300, 280, 260, 260, 260].map((y) => [180, y]);
    await page.touchscreen.tap(180, 250);
    await swipe(page, upwards);
    expect(await page.evaluate(() => scrollY)).toBe(0);
    await page.touchscreen.tap(180, 600);
    await swipe(page, upwards);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
  });

  test("everything fits, with large enough targets, whatever the article's styles", async ({ page, blog }) => {
    const hostile =
      "<style>main { font: italic 60px/3 serif; letter-spacing: 9px; direction: rtl; color: red } button, canvas { display: none !important }</style>";
    await blog.open(
      `${hostile}<quad-life editable controls="full" gen="1e9">${GLIDER}</quad-life><quad-life editable>3o!</quad-life>`,
    );
    await ready(page);
    await button(board(page), "More controls").tap();
    const boxes = await page
      .locator("quad-life")
      .locator("button:visible, select:visible, input:visible")
      .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
    expect(boxes.length).toBeGreaterThan(15);
    expect(
      boxes.filter(({ left, right, width, height }) => left < 0 || right > 360 || width < 44 || height < 44),
    ).toEqual([]);
    await expectAccessible(page);
  });
});

test("it follows the host's scheme, and its custom properties", async ({ page, blog }) => {
  await blog.open(`<style>.night { background: #111 }</style><quad-life>${GLIDER}</quad-life>`);
  await ready(page);
  const paper = async () => (await canvasColours(board(page))).at(30, 30);
  expect(await paper()).toBe(PAPER);
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(paper).toBe("15,18,24");
  await page.emulateMedia({ colorScheme: "light" });
  await expect.poll(paper).toBe(PAPER);
  await page.evaluate(() => document.body.classList.add("night"));
  await expect.poll(paper).toBe("15,18,24");
  await page.addStyleTag({ content: "quad-life { --quadlife-background: rgb(1 2 3); --quadlife-cell: lime }" });
  await expect.poll(paper).toBe("1,2,3");
  expect((await canvasColours(board(page))).count("0,255,0")).toBeGreaterThan(500);
});

test("it works by keyboard, announces only what the reader did, and respects reduced motion", async ({
  page,
  blog,
}) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await blog.open(`<quad-life autoplay alt="A glider">${GLIDER}</quad-life>`);
  await ready(page);
  expect(await board(page).evaluate((life) => life.playing)).toBe(false);
  await expect(page.getByRole("status")).toBeEmpty();
  for (const key of ["Tab", "Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await expect(page.getByRole("status")).toHaveText("Paused at generation 1, population 5.");
  await button(page, "Play").click();
  await expect.poll(() => generation(board(page))).toBeGreaterThan(4);
  await expect(page.getByRole("status")).toHaveText("Playing.");
  await expectAccessible(page);
});

for (const [name, extra, workers] of [
  ["the documented policy", "; worker-src blob: SITE", 1],
  ["a policy that forbids workers", "; worker-src 'none'", 0],
]) {
  test(`it runs under ${name}`, async ({ page, blog, site }) => {
    const policy =
      `default-src 'none'; img-src data:; script-src SITE 'wasm-unsafe-eval'; connect-src SITE${extra}`.replaceAll(
        "SITE",
        site.origin,
      );
    const violations = [];
    page.on("console", (message) => /Content.Security.Policy/.test(message.text()) && violations.push(message.text()));
    await blog.open(`<quad-life pattern="acorn" gen="5206"></quad-life>`, {
      headers: { "Content-Security-Policy": policy },
    });
    await ready(page);
    expect(await cells(board(page))).toHaveLength(633);
    expect((await board(page).boundingBox()).height).toBe(360);
    expect(page.workers()).toHaveLength(workers);
    expect(violations.filter((text) => workers === 1 || !text.includes("worker"))).toEqual([]);
  });
}
