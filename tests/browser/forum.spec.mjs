// What forums and blogs hold, as a reader sees it.

import { crc32 } from "node:zlib";
import { board, button, cells, expect, expectAccessible, open, population, ready, test } from "./fixtures.mjs";
import { canvasColours } from "./pixels.mjs";

/** With nothing compressed. */
function zip(files) {
  const numbers = (...sized) =>
    Buffer.concat(sized.map(([value, size]) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer, 0, size)));
  let [entries, directory] = [Buffer.alloc(0), Buffer.alloc(0)];
  for (const [name, text] of Object.entries(files)) {
    const facts = numbers([10, 2], [0, 8], [crc32(text), 4], [text.length, 4], [text.length, 4], [name.length, 4]);
    const place = numbers([0, 8], [0, 2], [entries.length, 4]);
    directory = Buffer.concat([directory, Buffer.from("PK\x01\x02\0\0"), facts, place, Buffer.from(name)]);
    entries = Buffer.concat([entries, Buffer.from("PK\x03\x04"), facts, Buffer.from(name + text)]);
  }
  const count = [Object.keys(files).length, 2];
  const end = numbers([0, 4], count, count, [directory.length, 4], [entries.length, 4], [0, 2]);
  return Buffer.concat([entries, directory, Buffer.from("PK\x05\x06"), end]);
}

test("a script's colours for History, its bold lines and its NOGUI are honoured", async ({ page, blog }) => {
  const script =
    "ZOOM 20 GRID GRIDMAJOR 2 NOGUI THUMBSIZE 2 THEME Catagolue COLOR GRIDMAJOR 1 2 3 COLOR HISTORY #ccddee COLOR MARK1 #aa2200";
  await blog.open(
    `<quad-life><script type="text/plain">x = 3, y = 1, rule = LifeHistory\nABC!\n#C [[ ${script} ]]</script></quad-life>`,
  );
  await ready(page);
  await expect(button(page, "Play")).toBeHidden();
  const { count } = await canvasColours(board(page));
  for (const colour of ["192,255,238", "0,0,0", "204,221,238", "170,34,0", "1,2,3"])
    expect(count(colour), colour).toBeGreaterThan(200);
});

test("an archive of several patterns offers a choice", async ({ page, site }) => {
  const life = await open(page, `${site.url}#pattern=block`);
  await button(page, "Patterns").click();
  const buffer = zip({ "<b>row.rle": "x = 3, y = 1\n3o!", "ships/flier.rle": "x = 3, y = 3\nbo$2bo$3o!" });
  await page.locator("input[type=file]").setInputFiles({ name: "two.zip", mimeType: "application/zip", buffer });
  await expect(page.getByRole("dialog", { name: "Choose a pattern" })).toContainText("holds 2 patterns.<b>row.rle");
  await expectAccessible(page);
  await button(page, "ships/flier.rle").click();
  await expect(page).toHaveTitle(/^flier/);
  await expect.poll(() => population(life)).toBe(5);
});

test("a paste that is typed into the comments is made when its time comes, or refused", async ({ page, site }) => {
  const life = await open(page, `${site.url}#pattern=block`);
  await button(page, "Block").click();
  await page.getByLabel("Comments").fill("[[ PASTE 3o! 10 12 ]]");
  await expect(life.getByRole("alert")).toContainText("needs a PASTET");
  await page.getByLabel("Comments").fill("");
  await page.getByLabel("Comments").pressSequentially("[[ PASTET 2 PASTE 3o! 10 12 ]] and more");
  await button(page, "Done").click();
  await expect(life.getByRole("alert")).toHaveText("");
  await page.reload();
  await ready(page);
  await life.evaluate((life) => life.goto(2));
  expect((await cells(life)).slice(4)).toEqual(["10 12", "11 12", "12 12"]);
});

test("a census row selects all of an object across a seam, and can say where it came from", async ({ page, site }) => {
  const pattern = "#CXRLE Pos=-15,0\nx = 30, y = 2, rule = B3/S23:T30,30\no13b2o13bo$14b2o13bo!";
  const life = await open(page, `${site.url}#gen=9&rle=${encodeURIComponent(pattern)}`);
  await page.keyboard.press("a");
  await button(page, "Count now").click();
  const row = page.getByRole("list", { name: "Census" }).getByRole("button");
  await row.click();
  await row.click();
  await button(page, "Where from?").click();
  await expect(life.getByRole("alert")).toContainText("This block formed at generation 1.");
  await page.keyboard.press("Delete");
  await expect.poll(() => cells(life)).toEqual(["-1 0", "0 0", "-1 1", "0 1"]);
});

test("the peak is exact, and the chart's top is not called one", async ({ page, site }) => {
  await open(page, `${site.url}#pattern=r-pentomino&gen=1000`);
  await page.keyboard.press("a");
  await expect(page.getByRole("dialog")).toContainText("319, at generation 821");
  await expect(page.locator(".timeline")).toHaveText(/top of chart \d+/);
});
