// Figures in which several features meet.

import { unzipSync } from "fflate";
import { GifReader } from "omggif";
import {
  board,
  button,
  cells,
  downloaded,
  expect,
  GLIDER,
  generation,
  lookAt,
  open,
  population,
  ready,
  swipe,
  test,
  warningsOf,
} from "./fixtures.mjs";

const camera = (life) => life.evaluate((life) => life.camera);
const marks = (life) => life.getByRole("list", { name: "Marks on the board" });
const press = (page, name) => page.getByRole("link", { name }).click();

test("an iframe fits its marks as the tag does", async ({ page, blog, site }) => {
  const arrow = `[{"arrow":"60 30 4 4"}]`;
  await blog.open(`<quad-life marks='${arrow}' style="width:600px;height:360px">${GLIDER}</quad-life>
    <iframe title="a" width="600" height="360" style="border:0" src="${site.url}embed.html#pattern=glider&marks=${encodeURIComponent(arrow)}"></iframe>`);
  await ready(page);
  const wanted = await camera(board(page));
  expect(wanted.x).toBeGreaterThan(20);
  await expect.poll(() => camera(page.frameLocator("iframe").locator("quad-life"))).toEqual(wanted);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true });

  test("an iframe's board lets go of swipes once the article has been scrolled", async ({ page, blog, site }) => {
    await blog.open(
      `<p style="height:150px"></p><iframe title="a" width="100%" height="360" src="${site.url}embed.html#pattern=glider"></iframe><p style="height:3000px"></p>`,
    );
    const life = page.frameLocator("iframe").locator("quad-life");
    const up = (from) => Array.from({ length: 8 }, (_, i) => [180, from - 10 * i]);
    const scrolled = () => page.evaluate(() => scrollY);
    await expect.poll(() => population(life)).toBe(5);
    await page.touchscreen.tap(180, 400);
    const { y } = await camera(life);
    await swipe(page, up(400));
    await expect.poll(async () => (await camera(life)).y).toBeGreaterThan(y);
    expect(await scrolled()).toBe(0);
    await page.evaluate(() => scrollTo(0, 50));
    await page.screenshot();
    await swipe(page, up(400));
    await expect.poll(scrolled).toBeGreaterThan(70);
  });
});

for (const [name, attributes, cues, generations] of [
  [
    "that flies and opens a pattern",
    'pattern="glider"',
    ["gen=0", "step=8", "x=500&y=500&zoom=3&grid&gen=20", "pattern=acorn&rule=B36/S23&gen=3", "x=1&y=1&zoom=30&gen=5"],
    [0, 8, 20, 3, 5],
  ],
  [
    "whose board follows",
    'pattern="r-pentomino" follow',
    ["gen=0", "gen=300", "x=0&y=0&zoom=20&gen=301", "pattern=glider&gen=400"],
    [0, 300, 301, 400],
  ],
])
  test(`each step of a story ${name} looks the same from either direction`, async ({ page, blog }) => {
    await page.emulateMedia({ reducedMotion: "reduce" });
    await blog.open(`<section><quad-life id="b" sticky ${attributes}></quad-life>
      ${cues.map((cue) => `<p style="height:700px" data-life-for="b" data-life="${cue}">Text</p>`).join("")}</section>`);
    const look = () =>
      board(page).evaluate((life) => {
        const { generation, population, rule, grid, follow, camera } = life;
        return [Number(generation), Number(population), rule, grid, follow, camera];
      });
    const scrollTo = (i) =>
      page
        .locator("section > p")
        .nth(i)
        .evaluate((step) => scrollBy(0, step.getBoundingClientRect().top - 400));
    const looks = [];
    await ready(page);
    for (const [i, gen] of generations.entries()) {
      await scrollTo(i);
      await expect.poll(() => generation(board(page))).toBe(gen);
      await board(page).evaluate((life) => life.step(0));
      looks.push(await look());
    }
    for (const i of [3, 2, 1, 0, 2]) {
      await scrollTo(i);
      await expect.poll(look).toEqual(looks[i]);
    }
  });

test("a link to a pattern that is not there leaves the author's figure, and the next link works", async ({
  page,
  blog,
}) => {
  const warnings = warningsOf(page);
  await blog.open(`<quad-life id="b" pattern="glider"></quad-life>
    <a href="#b" data-life="pattern=acron">Typo</a> <a href="#b" data-life="gen=4">Later</a> <b data-life-for="c" data-life-show="rule"></b>`);
  await press(page, "Typo");
  await expect.poll(warnings).toMatch(/names no board.*acron/s);
  await press(page, "Later");
  await expect.poll(() => generation(board(page))).toBe(4);
  await expect(board(page).getByRole("alert")).toBeEmpty();
});

test("a link to before the reader's edit brings back the author's figure", async ({ page, blog }) => {
  await blog.open(
    `<quad-life id="b" editable gen="30">${GLIDER}</quad-life><a href="#b" data-life="gen=4">Earlier</a>`,
  );
  const life = board(page);
  await ready(page);
  await page.mouse.click(...(await lookAt(life, 0, 0, 10))(-5, -5));
  await expect.poll(() => population(life)).toBe(6);
  await press(page, "Earlier");
  await expect.poll(async () => [await generation(life), await population(life)]).toEqual([4, 5]);
  await expect(life.getByRole("alert")).toBeEmpty();
});

test("another pattern has its own rule, and none of the first one's marks", async ({ page, blog }) => {
  await blog.open(`<quad-life id="b" pattern="glider"><quad-life-mark cell="0 0" label="here"></quad-life-mark></quad-life>
    <a href="#b" data-life="rule=B36/S23">Rule</a> <a href="#b" data-life="pattern=acorn">Other</a> <a href="#b" data-life="pattern=glider">Back</a>`);
  const [life, text] = [board(page), () => board(page).evaluate((life) => life.toText())];
  await press(page, "Rule");
  await expect.poll(text).toContain("B36/S23");
  await press(page, "Other");
  await expect.poll(text).toMatch(/Acorn.*B3\/S23/s);
  await expect(marks(life)).toHaveCount(0);
  await press(page, "Back");
  await expect(marks(life)).toContainText("here");
});

test("an author's mistakes go to the console, and a board with no pattern says so", async ({ page, blog }) => {
  const warnings = warningsOf(page);
  await blog.open(`<quad-life id="b" pattern="glider" stride="2^20" autopaly theme="drak" class="a" data-a tabindex="-1"><quad-life-mark cell="0 0" lable="a"></quad-life-mark></quad-life>
    <b data-life-for="b" data-life-show="populaton">5</b> <a href="#b" data-life="gne=4">Typo</a><quad-life id="empty"></quad-life>`);
  await ready(page);
  await press(page, "Typo");
  const words = ["autopaly", "drak", "gne", "lable", "populaton"];
  await expect.poll(() => [...new Set(warnings().match(/(?<=“)\w+/g))].sort()).toEqual(words);
  await expect(board(page).getByRole("alert")).toBeEmpty();
  await button(board(page), "Step").click();
  await expect.poll(() => generation(board(page))).toBe(2 ** 20);
  const empty = page.locator("#empty");
  await expect(empty.getByRole("alert")).toHaveText("This board has no pattern.");
  await empty.evaluate((life) => life.setAttribute("rle", "3o!"));
  await expect.poll(() => population(empty)).toBe(3);
  await expect(empty.getByRole("alert")).toBeEmpty();
});

test("a key that a board uses does not reach the article", async ({ page, blog }) => {
  await blog.open(`<quad-life slow pattern="glider"></quad-life>`);
  await ready(page);
  await page.evaluate(() => document.addEventListener("keydown", ({ key }) => document.body.append(`[${key}]`)));
  for (const role of ["application", "slider"]) await board(page).getByRole(role).press("ArrowRight");
  await board(page).getByRole("application").press("q");
  expect((await page.locator("body").innerText()).match(/\[\w+\]$|\[Arrow/g)).toEqual(["[q]"]);
});

test("a synced pair fits both its patterns", async ({ page, blog }) => {
  await blog.open(
    `<quad-life id="a" pattern="glider"></quad-life><quad-life sync="a" rle="o198b2o$199b2o!"></quad-life>`,
  );
  await expect.poll(async () => (await camera(board(page))).x).toBe(100);
});

test("a picture stays, with nothing over it, while its pattern is slow to come", async ({ page, blog }) => {
  await page.route("**/slow.rle", () => {});
  await page.clock.install();
  await blog.open(
    `<quad-life src="slow.rle"><img slot="picture" alt="Stand-in" width="50" height="50"></quad-life><quad-life src="slow.rle"></quad-life>`,
  );
  await expect(page.locator("quad-life").last().getByText("Loading…")).toBeVisible();
  await expect(board(page).getByText("Loading…")).toBeHidden();
  await expect(page.getByAltText("Stand-in")).toBeVisible();
});

test("a GIF of a selected pulsar has room for its largest phase", async ({ page, site }) => {
  const life = await open(page, `${site.url}#pattern=pulsar`);
  await life.getByRole("application").press("Control+a");
  await button(page, "Share").click();
  await page.getByLabel("Frames").fill("3");
  const { width, height } = new GifReader(await downloaded(page, "GIF"));
  expect([width / 24, height / 24]).toEqual([15, 15]);
});

test("a large playing pattern's code and file come in one download, and agree", async ({ page, site, blog }) => {
  const life = await open(page, `${site.url}#pattern=glider`);
  await life.evaluate(async (life) => {
    const random = (i) => (Math.imul(i, i + 0x9e3779b9) ^ Math.imul(i ^ (i >>> 7), 0x85ebca6b)) >>> 13;
    await life.load(
      Array.from({ length: 600 }, (_, y) =>
        Array.from({ length: 600 }, (_, x) => ".O"[random(600 * y + x) & 1]).join(""),
      ).join("\n"),
    );
    await life.play();
  });
  await expect.poll(() => generation(life)).toBeGreaterThan(2);
  await button(page, "Share").click();
  await page.getByText("Embed", { exact: true }).click();
  const { "embed.html": code, ...rest } = unzipSync(await downloaded(page, "Download code and pattern"));
  const [[name, pattern]] = Object.entries(rest);
  blog.pages.set(`/${name}`, { body: pattern });
  await page.emulateMedia({ reducedMotion: "reduce" });
  await blog.open(Buffer.from(code).toString(), { head: "" });
  await ready(page);
  expect([(await generation(board(page))) > 2, (await cells(board(page))).length > 10_000]).toEqual([true, true]);
  await expect(board(page).getByRole("alert")).toBeEmpty();
});
