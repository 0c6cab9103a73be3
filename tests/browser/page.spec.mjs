// The page: whole jobs, as people do them.

import { GifReader } from "omggif";
import {
  board,
  button,
  cells,
  downloaded,
  expect,
  expectAccessible,
  GLIDER,
  generation,
  lookAt,
  open,
  paste,
  population,
  shape,
  swipe,
  test,
} from "./fixtures.mjs";
import { CELL, canvasColours, colours, PAPER } from "./pixels.mjs";

for (const deviceScaleFactor of [1, 2]) {
  test.describe(`at density ${deviceScaleFactor}`, () => {
    test.use({ deviceScaleFactor });

    test("a pasted pattern's pixels are its cells, on even and odd generations", async ({ page, site }) => {
      const life = await open(page, site.url);
      await expect.poll(() => life.evaluate((life) => life.playing)).toBe(true);
      await paste(page, "#CXRLE Pos=-3,-2\nx = 7, y = 3\nbo$3bo$2o2b3o!");
      await expect.poll(() => population(life)).toBe(7);
      for (const engine of ["simd", "quicklife", "hashlife"]) {
        await life.getByLabel("Engine").selectOption(engine);
        await life.evaluate((life) => life.goto(100));
        const at = await lookAt(life, 0, 0, 5);
        for (const expected of [101, 102]) {
          await button(page, "Step").click();
          await expect.poll(() => generation(life)).toBe(expected);
          const [picture, live] = [colours(await page.screenshot()), await cells(life)];
          const isDrawn = (line) =>
            picture.at(...at(...line.split(" ").map(Number)).map((pixels) => pixels * deviceScaleFactor)) === CELL;
          expect(live.filter(isDrawn)).toEqual(live);
          expect((await canvasColours(life)).count(CELL)).toBe(live.length * (5 * deviceScaleFactor) ** 2);
        }
      }
    });
  });
}

test("a lone glider stays visible at millions of cells a pixel, and the wheel zooms at the pointer", async ({
  page,
  site,
}) => {
  const life = await open(page, `${site.url}#pattern=glider&gen=1e9&x=0&y=0&zoom=0.0000002384185791015625`);
  expect((await canvasColours(life)).count(CELL)).toBe(1);
  await page.mouse.move(300, 200);
  const place = await page.locator(".timeline .place").textContent();
  await page.mouse.wheel(0, -250);
  await expect(page).toHaveURL(/zoom=4.768/);
  await page.mouse.move(301, 200);
  await page.mouse.move(300, 200);
  await expect(page.locator(".timeline .place")).toHaveText(place);
});

test("go to takes what people type, shows progress and can be cancelled", async ({ page, site }) => {
  const life = await open(page, `${site.url}#pattern=gosper-glider-gun`);
  const goTo = (text) =>
    life
      .getByLabel("Go to generation")
      .fill(text)
      .then(() => button(page, "Go").click());
  await goTo("3e9");
  await expect.poll(() => population(life)).toBe(500_000_036);
  await expect(life.getByLabel("Engine")).toContainText("auto (hashlife)");
  await goTo("soon");
  await expect(life.getByRole("alert")).toContainText("is not a generation");
  await goTo("0");
  await expect.poll(() => generation(life)).toBe(0);
  await life.getByLabel("Engine").selectOption("simd");
  await goTo("2^40");
  await button(page, "Cancel").click();
  await expect(life.getByRole("status")).toContainText("Paused at generation");
  await expect(life.getByRole("progressbar")).toBeHidden();
});

for (const isPhone of [false, true]) {
  test.describe(isPhone ? "by touch" : "by mouse", () => {
    test.use(isPhone ? { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true } : {});
    const press = (page, point) => (isPhone ? page.touchscreen.tap(...point) : page.mouse.click(...point));
    const drag = async (page, from, to) => {
      if (isPhone) return swipe(page, [from, [from[0] + 8, from[1]], to]);
      await page.mouse.move(...from);
      await page.mouse.down();
      await page.mouse.move(...to);
      await page.mouse.up();
    };

    test("collide two gliders, step back, nudge, share, and export a GIF", async ({ page, site, browser }) => {
      const life = await open(page, `${site.url}#speed=15`);
      const at = await lookAt(life, 0, 0, 8);
      for (const [x, y, total] of [
        [-6, -6, 5],
        [6, -6, 10],
      ]) {
        await button(page, "Patterns").click();
        await page.getByLabel("Search the library").fill("glider");
        await button(page, "Place Glider").click();
        await expect(page.getByText("Press to place")).toBeVisible();
        await press(page, at(x, y));
        await expect.poll(() => population(life)).toBe(total);
      }
      await button(page, "Rotate").click();
      await expect
        .poll(() => cells(life))
        .toEqual(["-6 -7", "5 -7", "-5 -6", "5 -6", "7 -6", "-7 -5", "-6 -5", "-5 -5", "5 -5", "6 -5"]);
      await life.evaluate((life) => life.goto(4));
      const before = await cells(life);
      await button(page, "Play").click();
      await expect.poll(() => population(life)).not.toBe(10);
      await button(page, "Pause").click();
      await page.getByLabel("Timeline").fill("5");
      await button(page, "Step back").click();
      await expect.poll(() => cells(life)).toEqual(before);

      await button(page, "Select").click();
      await drag(page, at(2, -9), at(9, 0));
      await button(page, "Nudge up").click();
      const moved = before.map((line) => line.split(" ").map(Number)).map(([x, y]) => `${x} ${x > 0 ? y - 1 : y}`);
      await expect.poll(async () => (await cells(life)).sort()).toEqual(moved.sort());
      await expectAccessible(page);
      await button(page, "Let go").click();

      await button(page, "Share").click();
      const link = await page.getByLabel("Link to this board").inputValue();
      const fresh = await (await browser.newContext()).newPage();
      const opened = await open(fresh, link);
      expect([await cells(opened), await generation(opened)]).toEqual([await cells(life), 4]);

      await page.getByLabel("Frames").fill("30");
      const gif = new GifReader(await downloaded(page, "GIF"));
      expect([gif.numFrames(), gif.loopCount()]).toEqual([30, 0]);
      const pixels = new Uint8Array(4 * gif.width * gif.height);
      for (let frame = 0; frame < 30; frame++) {
        gif.decodeAndBlitFrameRGBA(frame, pixels);
        const dark = pixels.filter((value, i) => i % 4 === 0 && value === 29).length;
        expect(dark).toBe(
          49 *
            (await opened.evaluate((life, frame) => life.goto(4 + frame).then(() => Number(life.population)), frame)),
        );
      }
      await fresh.context().close();
    });

    test("a fast stroke has no gaps, keeps one state, and is one undo step", async ({ page, site }) => {
      const life = await open(page, `${site.url}#rle=o!`);
      const at = await lookAt(life, 0, 0, 8);
      await button(page, "Draw").click();
      await drag(page, at(-15, 0), at(15, 0));
      await expect.poll(() => population(life)).toBe(31);
      await button(page, "Erase").click();
      await drag(page, at(-18, 0), at(-6, 0));
      await expect.poll(() => population(life)).toBe(21);
      for (const [name, expected] of [
        ["Undo", 31],
        ["Undo", 1],
        ["Redo", 31],
      ]) {
        await button(page, name).click();
        await expect.poll(() => population(life)).toBe(expected);
      }
      if (!isPhone) return;
      await swipe(
        page,
        [
          [160, 300],
          [140, 300],
          [120, 300],
        ],
        [
          [200, 300],
          [220, 300],
          [240, 300],
        ],
      );
      await expect(page).toHaveURL(/zoom=24&/);
      expect(await population(life)).toBe(31);
    });

    for (const colorScheme of ["light", "dark"]) {
      test(`every panel is accessible, and every control has a tooltip, in ${colorScheme}`, async ({ page, site }) => {
        await page.emulateMedia({ colorScheme });
        await open(page, `${site.url}#pattern=acorn&overlay=regions`);
        for (const name of ["Acorn", "Patterns", "Rule B3/S23", "View", "Analyse", "Share", "Help"]) {
          await button(page, name).click();
          await expect(page.locator("dialog .body > *").first()).toBeVisible();
          await expectAccessible(page);
          await expect(page.locator(":is(button, select, input, textarea):visible:not([title])")).toHaveCount(0);
          await page.keyboard.press("Escape");
        }
        await expectAccessible(page);
      });
    }
  });
}

test("the clipboard is RLE both ways, and the keys edit", async ({ page, site, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const life = await open(page, `${site.url}#rle=${GLIDER}`);
  const [glider, at] = [await cells(life), await lookAt(life, 0, 0, 8)];
  for (const key of ["Control+a", "Control+x"]) await page.keyboard.press(key);
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain(GLIDER);
  await expect.poll(() => population(life)).toBe(0);
  await page.keyboard.press("Control+v");
  await expect(page.getByText("Press to place")).toBeVisible();
  await page.mouse.click(...at(11, 11));
  await expect.poll(async () => (await cells(life))[0]).toBe("11 10");
  expect(shape(await cells(life))).toEqual(shape(glider));

  await page.mouse.move(...at(11, 11));
  await page.mouse.down();
  await page.mouse.move(...at(1, 1));
  await page.mouse.up();
  await expect.poll(() => cells(life)).toEqual(glider);
  for (const key of [">", "<", "m", "m", "Space", "Space", "b", "Backspace"]) await page.keyboard.press(key);
  await expect.poll(() => cells(life)).toEqual(glider);
  for (const key of ["Delete", "Control+z"]) await page.keyboard.press(key);
  expect(await cells(life)).toEqual(glider);
});

test("undo brings back the board from before a run and a load", async ({ page, site }) => {
  const life = await open(page, `${site.url}#pattern=acorn`);
  await life.evaluate((life) => life.goto(5206).then(() => life.load("2o$2o!")));
  for (const expected of [633, 7]) {
    await page.keyboard.press("Control+z");
    await expect.poll(() => population(life)).toBe(expected);
  }
  await expect(page).toHaveTitle("Acorn · Quadlife");
});

test("the rule picker explains a wrong rule as it is typed, and a grid gets a boundary", async ({ page, site }) => {
  const life = await open(page, `${site.url}#pattern=glider`);
  await button(page, "Rule B3/S23").click();
  await page.getByLabel("Rule, with any grid").fill("B3/S29");
  await expect(page.locator("#rule-verdict")).toContainText("a cell has only 8");
  await page.getByLabel("Rule, with any grid").fill("highlife:t20");
  await page.keyboard.press("Enter");
  await expect(button(page, "Rule B36/S23:T20,20")).toBeVisible();
  const before = await cells(life);
  await life.evaluate((life) => life.step(80));
  expect(await cells(life)).toEqual(before);
  const picture = await canvasColours(life);
  expect([picture.at(picture.width / 2 - 40, picture.height / 2 - 40), picture.at(4, 4) === PAPER]).toEqual([
    PAPER,
    false,
  ]);
});

test("a dropped file opens, and a bad one leaves the board alone", async ({ page, site }) => {
  const life = await open(page, `${site.url}#pattern=block`);
  const drop = (text) =>
    page.evaluate((text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "pattern.rle"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, text);
  await drop("x = 3, y = 3\nbo$2bo$3o");
  await expect(life.getByRole("alert")).toContainText("no closing");
  await drop("x = 3, y = 3\nbo$\n2b?o!");
  await expect(life.getByRole("alert")).toContainText("Line 3");
  expect(await population(board(page))).toBe(5);
});

test("exports keep a name as text, and show the selection with its overlay", async ({ page, site }) => {
  const life = await open(
    page,
    `${site.url}#overlay=changes&rle=${encodeURIComponent(`#N </title><script>x</script> & co\n${GLIDER}`)}`,
  );
  await page.keyboard.press("Control+a");
  await expect(page.getByText("3 × 3")).toBeVisible();
  await button(page, "Share").click();
  const png = colours(await downloaded(page, "PNG"));
  expect([png.width, png.height, png.at(60, 60), png.at(12, 36)]).toEqual([72, 72, CELL, "20,121,196"]);
  const read = (svg) =>
    [...new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("title, script, parsererror")].map(
      (node) => node.textContent,
    );
  expect(await page.evaluate(read, String(await downloaded(page, "SVG")))).toEqual(["</title><script>x</script> & co"]);
  for (const name of ["RLE", "Plaintext", "Life 1.06", "Macrocell"]) {
    const [text, before] = [String(await downloaded(page, name)), await cells(life)];
    await life.evaluate((life, text) => life.load(text), text);
    expect(await cells(life)).toEqual(before);
  }
});

test("a long export shows progress and can be cancelled", async ({ page, site }) => {
  await open(page, `${site.url}#pattern=acorn`);
  await button(page, "Share").click();
  await page.getByLabel("Frames").fill("2000");
  await button(page, "GIF").click();
  await expect.poll(() => page.getByLabel("Export progress").evaluate((bar) => bar.value)).toBeGreaterThan(0);
  await button(page.locator("dialog"), "Cancel").click();
  await expect(button(page, "GIF")).toBeEnabled();
});

test("trails and age change the colours", async ({ page, site }) => {
  const life = await open(page, `${site.url}#pattern=glider&x=0&y=0&zoom=4`);
  const counts = async (tint) => {
    await button(page, "View").click();
    await page.getByLabel("Cells", { exact: true }).selectOption(tint);
    await page.keyboard.press("Escape");
    for (let i = 0; i < 8; i++) await life.evaluate((life) => life.step());
    const picture = await canvasColours(life);
    return [picture.count(CELL), picture.width * picture.height - picture.count(PAPER)];
  };
  expect(await counts("age")).toEqual([0, 80]);
  const [live, marked] = await counts("trails");
  expect([live, marked > 160]).toEqual([80, true]);
});
