// Overlays, the race and the guide, as a reader sees them. The engines' side is tested in crates/insight.

import { board, button, expect, expectAccessible, GLIDER, generation, lookAt, ready, test } from "./fixtures.mjs";
import { canvasColours } from "./pixels.mjs";

const inspector = (scope) => scope.getByRole("group", { name: "Inspector" });

test("regions: a blinker falls asleep, and a glider wakes it", async ({ page, site, blog }) => {
  await page.goto(`${site.url}algorithms.html`);
  const snippet = await page.locator(".story:has(#wake) + details textarea").inputValue();
  await blog.open(
    snippet.replace(/ (inspector|style)="[^"]*"/g, "").replace("<quad-life ", '<quad-life style="height:480px" '),
    { head: "" },
  );
  const life = board(page);
  await expect.poll(() => generation(life)).toBe(8);
  const at = await lookAt(life, 24, 24, 7);
  await page.mouse.move(...at(35, 34));
  await expect(inspector(life)).toContainText(
    /Quad3 at \(32, 32\), even.*Will be skipped.*Whole \(bits 7, 3\)0 1 stable/,
  );
  const tint = async () => {
    const picture = await canvasColours(life);
    const [red, , blue] = picture
      .at(picture.width / 2 + 14 * 7, picture.height / 2 + 14 * 7)
      .split(",")
      .map(Number);
    return red > blue ? "warm" : "cool";
  };
  expect(await tint()).toBe("cool");
  await life.evaluate((life) => life.goto(106));
  await lookAt(life, 24, 24, 7);
  await expect(inspector(life)).toContainText("Will be stepped");
  expect(await tint()).toBe("warm");
});

test("each overlay chooses its engine under auto, and inspects the keyboard's cursor", async ({ page, blog }) => {
  await blog.open(`<quad-life controls="full" x="1" y="1" zoom="20">${GLIDER}</quad-life>`);
  const life = board(page);
  await ready(page);
  await life.getByRole("application").focus();
  await page.keyboard.press("Shift+ArrowLeft");
  for (const [overlay, engine, says] of [
    ["regions", "quicklife", "Will be stepped: the engine has no past"],
    ["nibbles", "nibble", "Cell (0, 1) counts 3, so it will be alive."],
    ["tree", "hashlife", "Places in view1"],
    ["streams", "streamlife", "It is dead, so it is in neither tree."],
    ["neighbours", "simd", "Live neighbours3"],
    ["changes", "simd", "It will be born."],
    ["tracks", "simd", "At generation 1000000 it will be at (250000, 250000)"],
  ]) {
    await life.getByLabel("Overlay").selectOption(overlay);
    await expect(inspector(life)).toContainText(says);
    await expect(life.getByText(`On ${engine}`)).toBeVisible();
    await expectAccessible(page);
  }
  await life.getByLabel("Forecast for generation").fill("4e12");
  await expect(inspector(life)).toContainText("(1000000000000, 1000000000000)");
});

test("far from the origin, each overlay paints what it does near it", async ({ page, blog }) => {
  // Out there, only one cell in 32 has a coordinate that a number can hold. The view's corner is one of those.
  const figure = (
    overlay,
    at,
  ) => `<style>quad-life::part(inspector) { display: none }</style><quad-life controls="none" overlay="${overlay}" x="${at + 31.5}" y="${at + 31.5}"
    zoom="10" style="width:642px;height:642px">#CXRLE Pos=${BigInt(at) + 29n},${BigInt(at) + 30n}\nx = 3, y = 3\n${GLIDER}</quad-life>`;
  for (const overlay of ["regions", "nibbles", "tree", "neighbours", "changes", "tracks"]) {
    const pictures = [];
    for (const at of [2 ** 20, 2 ** 57]) {
      await blog.open(figure(overlay, at));
      await ready(page);
      const canvas = board(page).locator("canvas").first();
      pictures.push(await canvas.evaluate((canvas) => canvas.toDataURL()));
    }
    expect(pictures[1] === pictures[0], overlay).toBe(true);
  }
});

test("an overlay that the named engine cannot show gets a message, and the board runs on", async ({ page, blog }) => {
  await blog.open(`<quad-life engine="hashlife" overlay="nibbles" gen="40">${GLIDER}</quad-life>`);
  await ready(page);
  await expect(page.getByRole("alert")).toContainText("needs the nibble engine");
  expect(await generation(board(page))).toBe(40);
});

test("the race runs the picked engines, and checks their cells", async ({ page, blog }) => {
  await blog.open(
    `<quad-life-race pattern="replicator" gens="200" engines="nibble quicklife simd hashlife"></quad-life-race>`,
  );
  await page.getByLabel("quicklife").uncheck();
  await button(page, "Race").click();
  await expect(page.getByRole("status")).toContainText("2 engines reached the same");
  await expect(page.getByRole("listitem").nth(0)).toContainText("cannot run B36/S23");
  await expect(page.getByRole("listitem").nth(3)).toContainText(/cache misses.* ms/);
  await expectAccessible(page);
});

test("every figure of the guide runs, and so does its embed code", async ({ page, site, blog }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto(`${site.url}algorithms.html`);
  const boards = () => page.$$eval(":not(form) > quad-life", (all) => Promise.all(all.map((life) => life.toText())));
  const inGuide = await boards();
  expect(inGuide.length).toBeGreaterThanOrEqual(8);
  await expect(page.locator("[role=alert]:not(:empty)")).toHaveCount(0);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await expectAccessible(page);
  const snippets = await page.getByLabel("Embed code").evaluateAll((all) => all.map((field) => field.value));
  await blog.open(snippets.join("\n"), { head: "" });
  expect(await boards()).toEqual(inGuide);
});

test("a race that is stopped says so, and keeps the reader's choices when an engine is defined again", async ({
  page,
  site,
}) => {
  await page.goto(`${site.url}algorithms.html#playground`);
  const race = page.locator("form quad-life-race");
  await race.getByLabel("Generations").fill("1e9");
  await race.getByLabel("sparse").uncheck();
  await button(race, "Race").click();
  await expect(race).toContainText("running");
  await button(race, "Stop").click();
  await expect(race.getByRole("status")).toHaveText("The race was stopped. No engine reached the end.");
  await button(page, "Run").click();
  await expect(race.getByRole("status")).toContainText("Timed in your browser");
  await expect(race.getByLabel("Generations")).toHaveValue("1e9");
  await expect(race.getByLabel("sparse")).not.toBeChecked();
});
