// Nothing that the page shows, or acts on, is left over from before.

import { createServer } from "node:http";
import { GifReader } from "omggif";
import {
  board,
  button,
  cells,
  downloaded,
  drawCells,
  expect,
  GLIDER,
  generation,
  lookAt,
  open,
  population,
  ready,
  test,
} from "./fixtures.mjs";
import { canvasColours, colours, PAPER } from "./pixels.mjs";

async function drag(page, ...points) {
  await page.mouse.move(...points[0]);
  await page.mouse.down();
  for (const point of points.slice(1)) await page.mouse.move(...point, { steps: 3 });
  await page.mouse.up();
}

async function embedCode(page) {
  await button(page, "Share").click();
  await page.getByText("Embed", { exact: true }).click();
  await expect(page.getByLabel("Embed code")).toHaveValue(/^<div>/);
  const code = await page.getByLabel("Embed code").inputValue();
  await page.keyboard.press("Escape");
  return code;
}

test("a selection floats over a block, and leaves it whole", async ({ page, site }) => {
  const life = await open(page, `${site.url}#rle=bo3b2o$2bo2b2o$3o!`);
  const [before, at] = [await cells(life), await lookAt(life, 0, 0, 12)];
  await button(page, "Select").click();
  await drag(page, at(0, 0), at(2, 2));
  for (let i = 0; i < 3; i++) await button(page, "Nudge right").click();
  await expect.poll(() => cells(life)).not.toEqual(before);
  for (let i = 0; i < 3; i++) await button(page, "Nudge left").click();
  expect(await cells(life)).toEqual(before);
});

test("Delete, straight after a click outside the selection, deletes nothing", async ({ page, site }) => {
  const life = await open(page, `${site.url}#pattern=block&autoplay`);
  const at = await lookAt(life, 0, 0, 12);
  await page.keyboard.press("Control+a");
  await expect(page.getByText("2 × 2")).toBeVisible();
  await page.mouse.move(...at(9, 9));
  await life
    .getByRole("application")
    .evaluate((viewport) =>
      viewport.addEventListener("pointerdown", () => dispatchEvent(new KeyboardEvent("keydown", { key: "Delete" }))),
    );
  await page.mouse.down();
  await page.mouse.up();
  await expect(page.getByText("2 × 2")).toBeHidden();
  expect(await cells(life)).toHaveLength(4);
});

test("undoing a load brings back the board with its own script, settings and view", async ({ page, site }) => {
  const life = await open(page, `${site.url}#pattern=glider&x=3&y=4&zoom=9&speed=4`);
  const seen = async () => [await life.evaluate((life) => life.toLink()), (await canvasColours(life)).count(PAPER)];
  const before = await seen();
  await page.evaluate(
    (hash) => Object.assign(location, { hash }),
    `loop=9&rle=${encodeURIComponent('#C [[ STOP 5 LABEL 0 0 8 "Hi" COLOR BACKGROUND Red ]]\n3o!')}`,
  );
  await expect.poll(() => population(life)).toBe(3);
  await button(page, "Undo").click();
  await expect.poll(seen).toEqual(before);
  await life.evaluate((life) => life.play());
  await expect.poll(() => generation(life)).toBeGreaterThan(5);
});

test("the timeline follows after a drag that ends where it began, and reaches the last generation", async ({
  page,
  site,
}) => {
  const life = await open(page, `${site.url}#pattern=blinker&gen=100`);
  const slider = page.getByLabel("Timeline");
  const { x, y, width, height } = await slider.boundingBox();
  const along = (part) => [x + part * (width - 2), y + height / 2];
  await drag(page, along(1), along(0.5), along(1));
  await life.evaluate((life) => life.goto(2n ** 63n - 1n));
  await expect(slider).toHaveAttribute("aria-valuetext", "Generation 9,223,372,036,854,775,807");
  await drag(page, along(1), along(0.5));
  await expect(slider).toHaveAttribute("aria-valuetext", /^Generation \d+(,\d{3}){3}$/);
  await drag(page, along(0.5), along(1));
  await expect(slider).toHaveAttribute("aria-valuetext", "Generation 9,223,372,036,854,775,807");
  await expect(life.getByRole("alert")).toBeEmpty();
});

test("a rule that is refused leaves the overlay and its engine, and a grid that moves the pattern says so", async ({
  page,
  site,
}) => {
  const life = await open(page, `${site.url}#overlay=regions&gen=1000&rle=${GLIDER}`);
  const inspected = await life.getByRole("group", { name: "Inspector" }).textContent();
  await button(page, "Rule B3/S23").click();
  await page.getByLabel("Rule, with any grid").fill("banana");
  await button(page, "Apply").click();
  await life.evaluate((life) => life.step(0));
  await expect(life.getByText("On quicklife")).toBeVisible();
  await expect(life.getByRole("group", { name: "Inspector", includeHidden: true })).toHaveText(inspected);
  await button(page, "Torus").click();
  await expect(life.getByRole("alert")).toContainText("moved to the middle");
});

test("Identify is cancelled by a load, and its answer is cleared by an edit", async ({ page, blog }) => {
  await blog.open(`<quad-life controls="full" editable pattern="max" gen="3000"></quad-life>`);
  const life = page.locator("quad-life");
  await button(page, "Identify").click();
  await expect(life.getByRole("button", { name: /^Cancel \(/ })).toBeVisible();
  await life.evaluate((life) => life.load("2o$2o!"));
  await button(page, "Identify").click();
  await expect(life.getByRole("alert")).toContainText("A still life");
  await life
    .locator("canvas")
    .first()
    .click({ position: { x: 20, y: 20 } });
  await expect(life.getByRole("alert")).toBeEmpty();
});

test("Redo goes out with a new stroke", async ({ page, site }) => {
  await open(page, `${site.url}#pattern=block`);
  await expect(button(page, "Undo")).toBeDisabled();
  await drawCells(page, [1]);
  await button(page, "Undo").click();
  await expect(button(page, "Redo")).toBeEnabled();
  await expect.poll(() => population(board(page))).toBe(4);
  await drawCells(page, [2]);
  await expect(button(page, "Redo")).toBeDisabled();
});

test("embed code has the zoom only if the author chose one, before a reload and after", async ({ page, site }) => {
  const life = await open(page, `${site.url}#pattern=acorn`);
  await button(page, "Draw").click();
  await page.mouse.click(400, 300);
  await expect.poll(() => population(life)).toBe(8);
  for (const isZoomed of [false, true]) {
    if (isZoomed) await button(page, "Zoom in").click();
    await expect(page).toHaveURL(isZoomed ? /zoom=36&/ : /zoom=18&/);
    for (let reloads = 0; reloads < 2; reloads++) {
      expect((await embedCode(page)).match(/ zoom="\d+"| fitted/g)).toEqual(isZoomed ? [' zoom="36"'] : null);
      await page.reload();
      await ready(page);
    }
  }
});

test("Share keeps up with a board that plays behind it", async ({ page, site }) => {
  await open(page, `${site.url}#pattern=glider&autoplay&stop=45`);
  await button(page, "Share").click();
  await page.getByText("Embed", { exact: true }).click();
  await expect(page.getByLabel("Link to this board")).toHaveValue(/gen=45&(?!.*autoplay)/);
  await expect(page.getByLabel("Embed code")).toHaveValue(/gen="45"/);
});

test("an address that never answers gets a note and a cancel", async ({ page, site }) => {
  const silent = createServer(() => {});
  await new Promise((resolve) => silent.listen(0, "127.0.0.1", resolve));
  try {
    const life = await open(page, `${site.url}#pattern=glider`);
    await button(page, "Patterns").click();
    await page.getByText("From text or an address").click();
    await page.getByLabel("Pattern or address").fill(`http://127.0.0.1:${silent.address().port}/gun.rle`);
    await button(page, "Open").click();
    await expect(life.getByText("Loading…")).toBeVisible();
    await button(life, "Cancel").click();
    await expect(life.getByText("Loading…")).toBeHidden();
    await button(page, "Step").click();
    await expect.poll(() => generation(life)).toBe(1);
  } finally {
    silent.close();
    silent.closeAllConnections();
  }
});

for (const look of ["overlay=regions", "tint=trails"]) {
  test(`exports show what the board shows, with ${look}`, async ({ page, site }) => {
    const life = await open(page, `${site.url}#pattern=pulsar&x=6&y=6&zoom=4&${look}`);
    for (let i = 0; i < 12; i++) await life.evaluate((life) => life.step());
    const shown = await canvasColours(life);
    await button(page, "Share").click();
    await page.getByLabel("Frames").fill("2");
    const gif = new GifReader(await downloaded(page, "GIF"));
    const first = new Uint8Array(4 * gif.width * gif.height);
    gif.decodeAndBlitFrameRGBA(0, first);

    const drawing = await page.context().newPage();
    await drawing.setContent(`<body style="margin:0">${await downloaded(page, "SVG")}`);
    const svg = colours(await drawing.locator("svg").screenshot());
    const fromGif = (x, y) =>
      first
        .subarray(4 * (y * gif.width + x))
        .slice(0, 3)
        .join();
    const isNear = (a, b) => a.split(",").every((channel, i) => Math.abs(channel - b.split(",")[i]) < 6);
    const around = (length) => Array.from({ length: 32 }, (_, i) => Math.floor(length / 2) + 4 * (i - 16));
    const places = around(shown.width).flatMap((x) => around(shown.height).map((y) => [x, y]));
    expect(new Set(places.map((place) => shown.at(...place))).size).toBeGreaterThan(2);
    for (const exported of [fromGif, svg.at])
      expect(places.filter((place) => !isNear(exported(...place), shown.at(...place)))).toEqual([]);
  });
}
