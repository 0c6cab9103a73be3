// A slip of the hand must not damage the board, and the page must not hide a number.

import {
  board,
  button,
  cells,
  expect,
  GLIDER,
  generation,
  lookAt,
  open,
  paste,
  population,
  shape,
  test,
} from "./fixtures.mjs";

const selectionBar = (page) => page.getByRole("group", { name: "Selection" });

async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 4 });
  await page.mouse.up();
}

/** Opens a block, and takes a glider in hand with the Draw tool chosen. */
async function holdGlider(page, site) {
  const at = await lookAt(await open(page, `${site.url}#pattern=block`), 0, 0, 8);
  await button(page, "Draw").click();
  await paste(page, GLIDER);
  await expect(selectionBar(page)).toContainText("Press to place");
  return at;
}

test("a double click places a pattern whole, a drag then moves it, and a press beside it draws", async ({
  page,
  site,
}) => {
  const at = await holdGlider(page, site);
  const glider = async () => (await cells(board(page))).filter((cell) => Number(cell.split(" ")[0]) > 5);
  await page.mouse.dblclick(...at(11, 11), { delay: 60 });
  await expect.poll(glider).toEqual(["11 10", "12 11", "10 12", "11 12", "12 12"]);
  const placed = shape(await glider());
  await drag(page, at(11, 11), at(21, 5));
  await expect.poll(async () => (await glider())[0]).toBe("21 4");
  expect(shape(await glider())).toEqual(placed);
  await page.mouse.click(...at(-9, -9));
  await expect.poll(() => population(board(page))).toBe(10);
});

test("Lanes keeps the ghost's aim, and a menu that has the focus takes no shortcut", async ({ page, site }) => {
  const at = await holdGlider(page, site);
  await button(page, "Timing and more").click();
  await page.getByLabel("Paste by").focus();
  await page.getByLabel("Paste by").selectOption("xor");
  await page.mouse.move(...at(-8, -8));
  await expect(page.locator(".prospect")).toContainText("generation");
  await page.waitForTimeout(200);
  await page.keyboard.press("o");
  const lanes = await page.locator(".lanes").textContent();
  await page.keyboard.press("Escape");
  await expect(page.getByLabel("Paste by")).toHaveValue("xor");

  // In one task, so that a slow machine cannot make the pointer seem to rest on its way.
  await board(page).evaluate(
    (life, points) => {
      const viewport = life.shadowRoot.querySelector(".viewport");
      for (const [clientX, clientY] of points)
        viewport.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY }));
      viewport.dispatchEvent(new PointerEvent("pointerleave", { pointerType: "mouse" }));
    },
    [at(-8, 4), at(0, 20), at(9, 30)],
  );
  await expect(page.locator(".place")).toHaveText("x -8  y -8");
  await button(page, "Lanes").click();
  await expect(page.locator(".lanes")).toHaveText(lanes);
});

test("what is typed after a mark is drawn is its label, and undo takes back each in turn", async ({ page, site }) => {
  const life = await open(page, `${site.url}#pattern=glider`);
  const at = await lookAt(life, 0, 0, 8);
  await page.keyboard.press("k");
  await drag(page, at(0, 0), at(2, 2));
  await page.keyboard.type("name 5");
  await expect(life).toHaveAttribute("marks", '[{"rect":"0 0 3 3","label":"name 5"}]');
  expect([await generation(life), await page.locator("dialog").count()]).toEqual([0, 0]);
  await page.keyboard.press("Enter");
  await page.keyboard.press("d");
  await page.keyboard.press("Control+z");
  await expect(life).toHaveAttribute("marks", '[{"rect":"0 0 3 3"}]');
  await page.keyboard.press("Control+z");
  await expect(life).not.toHaveAttribute("marks");
});

test("cutting with no selection leaves the clipboard, and Escape forgets a first corner", async ({
  page,
  site,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const life = await open(page, `${site.url}#pattern=glider`);
  await page.evaluate(() => navigator.clipboard.writeText("precious"));
  await page.keyboard.press("Control+x");
  await expect(life.getByRole("alert")).toContainText("Select the cells to cut");
  expect([await page.evaluate(() => navigator.clipboard.readText()), await population(life)]).toEqual(["precious", 5]);

  for (const key of ["s", "x", "Escape", "Shift+ArrowRight", "Shift+ArrowRight", "x", "Shift+ArrowDown", "x"])
    await page.keyboard.press(key);
  await expect(selectionBar(page)).toContainText("1 × 2");
});

test("a census row leaves alone the selection that it counts", async ({ page, site }) => {
  const life = await open(page, `${site.url}#rle=2o5b2o9b2o$2o5b2o9b2o!`);
  const at = await lookAt(life, 0, 0, 8);
  await page.keyboard.press("s");
  await drag(page, at(-1, -1), at(10, 3));
  await page.keyboard.press("a");
  await button(page, "Count now").click();
  await page.getByRole("list", { name: "Census" }).getByRole("button").click();
  await expect(page.getByText("1 of 2")).toBeVisible();
  await button(page, "Count now").click();
  await expect(page.getByText("1 of 2")).toHaveCount(0);
  await expect(page.getByText("2 objects at generation 0")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(selectionBar(page)).toContainText("12 × 5");
});

test("long numbers stay in view at any width, and a long timeline still reaches generation 30", async ({
  page,
  site,
}) => {
  const life = await open(page, `${site.url}#pattern=gosper-glider-gun`);
  await life.evaluate((life) => life.goto(3e9));
  for (const width of [640, 1179, 1180, 1230, 1280, 1400]) {
    await page.setViewportSize({ width, height: 800 });
    for (const name of ["Generation", "Population"])
      await expect(life.locator(".figures span", { hasText: name }), `at ${width}`).toBeInViewport({ ratio: 0.99 });
  }
  const slider = page.getByRole("slider", { name: "Timeline" });
  const { x, y, width, height } = await slider.boundingBox();
  await page.mouse.click(x + 0.075 * width, y + height / 2);
  await expect.poll(() => generation(life)).toBeLessThan(45);
  for (let now = await generation(life); now !== 30; ) {
    await slider.press(now < 30 ? "ArrowRight" : "ArrowLeft");
    now += Math.sign(30 - now);
    await expect.poll(() => generation(life)).toBe(now);
  }
});

test("the playground keeps what was typed through its buttons and a reload", async ({ page, site }) => {
  await page.goto(`${site.url}algorithms.html`);
  const box = page.locator("textarea[name=code]");
  const original = await box.inputValue();
  const mine = `// Mine.\n${original.replace("this.counts.clear();", "this.counts = new Map();")}`;
  await box.fill(mine);
  await page.reload();
  await expect(box).toHaveValue(mine);
  await button(page, "Forget to clear the counts").click();
  await expect(box).not.toHaveValue(mine);
  await page.keyboard.press("Control+z");
  await expect(box).toHaveValue(mine);
  await button(page, "Start again").click();
  await button(page, "Count the cell itself").click();
  await page.reload();
  await button(page, "Back to my code").click();
  await expect(box).toHaveValue(mine);
  await expect(button(page, "Back to my code")).toBeHidden();
});
