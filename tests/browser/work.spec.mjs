// The page keeps people's work, whatever fails and in whatever order they do things.

import { tabOf } from "../support/drivers.mjs";
import {
  board,
  button,
  cells,
  drawCells,
  expect,
  expectAccessible,
  generation,
  lookAt,
  open,
  paste,
  population,
  ready,
  test,
} from "./fixtures.mjs";
import { reloadAfterEachEdit } from "./reloading.mjs";

/** Runs `use` on the page's database. */
function inStorage(page, use, argument) {
  return page.evaluate(
    async ([use, argument]) => {
      const request = indexedDB.open("quadlife");
      await new Promise((resolve) => request.addEventListener("success", resolve));
      const transaction = request.result.transaction(["work", "cells"], "readwrite");
      const found = new Function(`return ${use}`)()(
        transaction.objectStore("work"),
        transaction.objectStore("cells"),
        argument,
      );
      await new Promise((resolve) => transaction.addEventListener("complete", resolve));
      return found?.result;
    },
    [String(use), argument],
  );
}

const expectStored = (page, populations) =>
  expect
    .poll(async () => (await inStorage(page, (work) => work.getAll())).map((one) => Number(one.population)).sort())
    .toEqual(populations);

async function reload(page) {
  await page.reload();
  await ready(page);
}

async function openRecent(page) {
  await button(page, "Patterns").click();
  await page.getByText("Your recent work").click();
}

async function chooseGrid(page, name) {
  await page.getByRole("button", { name: /^Rule / }).click();
  await button(page, name).click();
  await expect(page.locator("dialog")).toHaveCount(0);
}

test.describe("when the engine fails to download", () => {
  test.use({ serviceWorkers: "block" });

  test.beforeEach(async ({ page, site }) => {
    await open(page, `${site.url}#pattern=block`);
    await drawCells(page, [1, 2, 3]);
    await page.route(/\.wasm/, (route) => route.abort(), { times: 1 });
    await page.reload();
    await expect(page.getByRole("alert")).toContainText("could not be loaded");
  });

  test("drawing starts a new record, and the old one is kept", async ({ page }) => {
    await button(page, "Draw").click();
    await ready(page);
    await page.mouse.click(400, 300);
    await expectStored(page, [1, 7]);
  });

  test("Play tries again", async ({ page }) => {
    await button(page, "Play").click();
    await expect.poll(() => generation(board(page))).toBeGreaterThan(0);
    expect([await population(board(page)), await page.getByRole("alert").textContent()]).toEqual([7, ""]);
  });
});

test("undo to a rule that the engine cannot run leaves a board that opens", async ({ page, site }) => {
  const life = await open(page, `${site.url}#pattern=block`);
  await chooseGrid(page, "Torus");
  await chooseGrid(page, "Unbounded");
  await life.getByLabel("Engine").selectOption("hashlife");
  await expect(life.getByText("On hashlife")).toBeVisible();
  await button(page, "Undo").click();
  await expect(life.getByLabel("Engine")).toHaveValue("auto");
  await drawCells(page, [1]);
  await reload(page);
  await expect(button(page, "Rule B3/S23:T128,96")).toBeVisible();
  expect(await population(life)).toBe(5);
});

test("storage as the first release left it opens whole, spoilt records and all", async ({ page, site }) => {
  const life = await open(page, `${site.url}#pattern=block`);
  await inStorage(page, (work, cells) => {
    const settings = [
      ["gen", "4"],
      ["x", "1"],
      ["y", "1"],
      ["zoom", "18"],
      ["theme", "ocean"],
      ["engine", "hashlife"],
    ];
    work.put({ version: 1, id: "torus", savedAt: 1, name: "Glider", population: "5", settings });
    cells.put("[M2] (quadlife)\n#R B3/S23:T128,96\n#N Glider\n#C A note\n.*$..*$***$\n4 0 0 0 1\n", "torus");
    // What panning wrote after Forget.
    work.put({ version: 1, id: "hollow", savedAt: 2, name: "", population: "7", settings: [] });
  });
  await page.goto("about:blank");
  await open(page, site.url);
  expect(await life.evaluate(async (life) => [life.theme, await life.toText()])).toEqual([
    "ocean",
    "#CXRLE Pos=1,2 Gen=4\n#N Glider\n#C A note\nx = 3, y = 3, rule = B3/S23:T128,96\nbo$2bo$3o!\n",
  ]);
  await expect(life.getByRole("alert")).toContainText("opened on auto");
});

test("a pattern pasted after a link that failed is saved", async ({ page, site }) => {
  await page.goto(`${site.url}#pattern=nope`);
  await expect(page.getByRole("alert")).toContainText("no pattern");
  await paste(page, "5o$o3bo!");
  await expectStored(page, [7]);
});

test("a forgotten board stays forgotten and in the address, and forgetting can be undone", async ({ page, site }) => {
  const life = await open(page, `${site.url}#pattern=block`);
  await drawCells(page, [1, 2, 3]);
  await openRecent(page);
  await button(page, "Forget Block").click();
  await expectStored(page, []);
  await expectAccessible(page);
  await button(page, "Undo forgetting Block").click();
  await expectStored(page, [7]);
  await button(page, "Forget Block").click();
  await expect(page.getByText("Block is forgotten.")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page.locator("dialog")).toHaveCount(0);
  await page.keyboard.press("ArrowRight");
  await expect(page).toHaveURL(/x=6&/);
  await reload(page);
  expect(await population(life)).toBe(7);
  await expectStored(page, []);
  await page.goto("about:blank");
  expect(await population(await open(page, site.url))).toBeGreaterThan(7);
});

test("an edit that changes nothing leaves the starting point alone", async ({ page, site }) => {
  const life = await open(page, `${site.url}#pattern=block`);
  await drawCells(page, [1, 2, 3, 4, 5]);
  const [drawn, at] = [await cells(life), await lookAt(life, 0, 0, 8)];
  await life.evaluate((life) => life.goto(40));
  await button(page, "Select").click();
  await page.mouse.move(...at(20, 20));
  await page.mouse.down();
  await page.mouse.move(...at(25, 25));
  await page.mouse.up();
  await page.keyboard.press("Delete");
  await chooseGrid(page, "Apply");
  await expect(page).toHaveURL(/gen=40/);
  await reload(page);
  await life.evaluate((life) => life.reset());
  expect(await cells(life)).toEqual(drawn);
});

test("saving carries on after the browser closes its connection, and asks to persist", async ({ page, site }) => {
  await page.addInitScript(() => {
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...all) {
      globalThis.connection ??= this;
      return transaction.apply(this, all);
    };
    navigator.storage.persist = async () => Object.assign(globalThis, { wasAsked: true });
  });
  const life = await open(page, `${site.url}#pattern=block`);
  await drawCells(page, [1]);
  await expectStored(page, [5]);
  await page.evaluate(() => connection.close());
  await drawCells(page, [2]);
  await expectStored(page, [6]);
  expect([await life.getByRole("alert").textContent(), await page.evaluate(() => wasAsked)]).toEqual(["", true]);
});

test("a stroke survives a reload that comes before the engine has seen it", async ({ page, site }) => {
  const life = await open(page, `${site.url}#pattern=block`);
  for (const x of [5, 7]) {
    const at = await lookAt(life, 0, 0, 8);
    await button(page, "Draw").click();
    await page.evaluate(() => Object.assign(Worker.prototype, { postMessage() {} }));
    await page.mouse.click(...at(x, -9));
    await reload(page);
    expect(await cells(life)).toContain(`${x} -9`);
  }
  await expectStored(page, [6]);
});

test("undo and redo across a load keep to two records", async ({ page, site }) => {
  const life = await open(page, `${site.url}#pattern=block`);
  await drawCells(page, [1]);
  await life.evaluate((life) => life.load("5o$o3bo!"));
  for (let i = 0; i < 6; i++) {
    await button(page, i % 2 ? "Redo" : "Undo").click();
    await expect.poll(() => population(life)).toBe(i % 2 ? 7 : 5);
  }
  await expectStored(page, [5, 7]);
});

test("a board can be named and annotated, and recent work shows it as it was saved", async ({ page, site }) => {
  const life = await open(page, `${site.url}#rle=b2o$2o$bo!`);
  await button(page, "Untitled").click();
  await page.getByLabel("Name").fill("<b>Mine</b>");
  await page.getByLabel("Comments").fill("First\n[[ STOP 60 ]]");
  await page.keyboard.press("Escape");
  await expect(page).toHaveTitle("<b>Mine</b> · Quadlife");
  await life.evaluate((life) => Object.assign(life, { speed: "max" }).play());
  await expect(page).toHaveURL(/gen=60&(?!.*autoplay)/);
  await reload(page);
  expect(await life.evaluate((life) => life.toText())).toMatch(/#N <b>Mine<\/b>\n#C First\nx = /);
  await life.evaluate((life) => life.goto(20));
  expect(await life.evaluate((life) => life.toText())).toContain("#C First\n#C [[ STOP 40 ]]\n");

  await openRecent(page);
  const entry = page.locator(".recent li");
  await expect(entry).toContainText(["<b>Mine</b> Open now5 cells ·"]);
  const isPainted = (canvas) => {
    const copy = new OffscreenCanvas(128, 128).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    return new Set(new Uint32Array(copy.getImageData(0, 0, 128, 128).data.buffer)).size > 1;
  };
  await expect.poll(() => entry.locator("canvas").evaluate(isPainted)).toBe(true);
  await expectAccessible(page);
});

test("words typed about one board never land on the next", async ({ page, site }) => {
  const life = await open(page, `${site.url}#pattern=block`);
  await button(page, "Block").click();
  await page.getByLabel("Name").fill("Mine");
  await expect(page).toHaveTitle(/Mine/);
  await page.getByLabel("Author").fill("Me");
  await page.evaluate(() => Object.assign(location, { hash: "pattern=glider" }));
  await expect(page.locator("dialog")).toHaveCount(0);
  expect(await life.evaluate((life) => life.toText())).toMatch(/^#N Glider\n#O Richard/);
});

test("trails and the theme survive a reload, even on a first visit", async ({ page, site }) => {
  const life = await open(page, site.url);
  await button(page, "View").click();
  await page.getByLabel("Theme").selectOption("ember");
  await page.getByLabel("Cells", { exact: true }).selectOption("trails");
  await expect(page).toHaveURL(/tint=trails&theme=ember/);
  await reload(page);
  expect(await life.evaluate((life) => [life.theme, life.tint])).toEqual(["ember", "trails"]);
});

test("each kind of edit survives a reload straight after it", async ({ page, site }) => {
  await reloadAfterEachEdit(tabOf(page), site);
});

test("a stroke keeps its pen through a reload with the button down", async ({ page, site }) => {
  const life = await open(page, `${site.url}#rle=A!&rule=WireWorld`);
  const at = await lookAt(life, 0, 0, 8);
  await button(page, "Draw").click();
  await button(page, "Wire").click();
  await page.mouse.move(...at(1, 0));
  await page.mouse.down();
  await page.mouse.move(...at(6, 0), { steps: 5 });
  await reload(page);
  expect(await life.evaluate((life) => life.toText())).toContain("\nA6C!");
});

test("deleting from a large board, and undoing that, survive a reload at once", async ({ page, site }) => {
  const life = await open(page, `${site.url}#pattern=block`);
  await button(page, "Patterns").click();
  await page.getByText("Random soup").click();
  await page.getByLabel("Side").fill("740");
  await button(page, "Make soup").click();
  await button(page, "Pause").click();
  await life.evaluate((life) => life.reset());
  const [full, at] = [await population(life), await lookAt(life, 100, 100, 2)];
  expect(full).toBeGreaterThan(200_000);
  const select = async () => {
    await button(page, "Select").click();
    await page.mouse.move(...at(50, 50));
    await page.mouse.down();
    await page.mouse.move(...at(200, 200));
    await page.mouse.up();
  };
  await select();
  await page.keyboard.press("Delete");
  await expect.poll(() => population(life)).toBeLessThan(full);
  const cleared = await population(life);
  await page.keyboard.press("Control+z");
  await reload(page);
  expect(await population(life)).toBe(full);
  await select();
  await page.keyboard.press("Delete");
  await reload(page);
  expect(await population(life)).toBe(cleared);
});

test("a board keeps its whole timeline, its marks and its one entry through closed tabs", async ({
  page,
  site,
  context,
}) => {
  const life = await open(page, `${site.url}#pattern=block`);
  await drawCells(page, [1, 2, 3]);
  const drawn = await cells(life);
  await life.evaluate((life) => life.goto(20));
  await drawCells(page, [9]);
  await page.close();

  const second = await context.newPage();
  const at = await lookAt(await open(second, site.url), 0, 0, 8);
  await second.keyboard.press("k");
  await second.mouse.click(...at(4, 4));
  await second.keyboard.type("Shed");
  await second.close({ runBeforeUnload: true });
  await expect.poll(() => second.isClosed()).toBe(true);

  const third = await context.newPage();
  const again = await open(third, site.url);
  expect([await generation(again), await population(again)]).toEqual([20, 8]);
  expect(await again.getAttribute("marks")).toBe('[{"cell":"4 4","label":"Shed"}]');
  await again.evaluate((life) => life.goto(0));
  expect(await cells(again)).toEqual(drawn);
  await expectStored(third, [8]);
});

test("what the last release left in storage opens whole", async ({ page, site }) => {
  const life = await open(page, `${site.url}#pattern=block`);
  const marks = '[{"rect":"0 0 3 3","label":"Start"}]';
  await inStorage(
    page,
    (work, cells, marks) => {
      const settings = [
        ["gen", "4"],
        ["x", "1"],
        ["y", "1"],
        ["zoom", "18"],
        ["fitted", "true"],
        ["marks", marks],
      ];
      const drawings = [{ generation: "4", path: [{ x: 7, y: 2 }], alive: null }];
      const record = { version: 1, id: "kept", savedAt: 1, name: "Glider", population: "5", settings, isDrawn: false };
      work.put(record);
      cells.put("[M2] (quadlife)\n#R B3/S23\n#N Glider\n#O Guy\n.*$..*$***$\n4 0 0 0 1\n", "kept");
      localStorage.setItem("quadlife unsaved kept", JSON.stringify({ work: { ...record, savedAt: 2, drawings } }));
    },
    marks,
  );
  await page.goto("about:blank");
  await open(page, site.url);
  for (let visit = 0; visit < 2; visit++) {
    expect(await life.evaluate(async (life) => [life.marks, await life.toText()])).toEqual([
      marks,
      "#CXRLE Pos=1,2 Gen=4\n#N Glider\n#O Guy\nx = 7, y = 3, rule = B3/S23\nbo4bo$2bo$3o!\n",
    ]);
    await reload(page);
  }
  await expectStored(page, [6]);
});
