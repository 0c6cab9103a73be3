// Links, snippets and storage: nothing is lost, and nothing else is loaded in its place.

import {
  board,
  button,
  cells,
  drawCells,
  expect,
  GLIDER,
  generation,
  open,
  paste,
  population,
  ready,
  test,
} from "./fixtures.mjs";

async function bigSoup(page) {
  await button(page, "Patterns").click();
  await page.getByText("Random soup").click();
  await page.getByLabel("Side").fill("600");
  await button(page, "Make soup").click();
  await expect.poll(() => population(board(page))).toBeGreaterThan(10_000);
  await button(page, "Pause").click();
  await board(page).evaluate((life) => life.goto(3));
}

test("links written by hand and by format 1 open", async ({ page, site }) => {
  const life = await open(page, `${site.url}#rle=bo$2bo$3o!&rule=B3/S23:T30+5,20&engine=quicklife&overlay=regions`);
  expect(
    await life.evaluate(async (life) => [life.playing, life.engine, (await life.toText()).includes(":T30+5,20")]),
  ).toEqual([false, "quicklife", true]);
  const golden =
    "v=1&gen=900&x=20&y=0.5&zoom=5&overlay=regions&p=DisizkcoiXGGfeiqGYoT1F2CdiJOY7YymGpLjHNGPC9t1kqW3IobE608TJqGEFKfbECCnGH7aHtJ95UrK2zEJzoxIgRiogO8IIUBBcDqTttbCp8i8Hpt3LyzQFNWxLhiusWgBpjImOAW5wM7aYRpLi4gEUHW24Pmjxsi12JQfOyTruUkKF9iyTOOIuM2bcKSF";
  await page.goto(`${site.url}#${golden}`);
  await expect.poll(() => population(life)).toBe(336);
  expect(await life.evaluate((life) => life.toLink())).toContain(
    "index.html#v=1&gen=900&x=20&y=0.5&zoom=5&overlay=regions&p=",
  );

  await page.goto("about:blank");
  await page.goto(`${site.url}#${golden.slice(0, -9)}`);
  await expect(life.getByRole("alert")).toContainText(/cut|damaged/);
  expect(await population(life)).toBe(0);
});

test("the address follows edits without flooding the history, and a reload loses nothing", async ({ page, site }) => {
  const life = await open(page, `${site.url}#pattern=glider`);
  const entries = await page.evaluate(() => history.length);
  await drawCells(page, [1, 2, 3]);
  await life.evaluate((life) => life.step(7));
  await expect(page).toHaveURL(/gen=7&.*p=/);
  const before = await cells(life);
  await page.reload();
  expect([await cells(life), await generation(life), await page.evaluate(() => history.length)]).toEqual([
    before,
    7,
    entries,
  ]);
});

test("work too big for a link is offered as a file, and survives a reload and a dead worker", async ({
  page,
  site,
}) => {
  const life = await open(page, `${site.url}#pattern=block`);
  await bigSoup(page);
  await expect(page).toHaveURL(/#work=\w+&gen=3&/);
  const before = await population(life);
  await button(page, "Share").click();
  await expect(button(page, "Download it as a file")).toBeVisible();
  await page.reload();
  await ready(page);
  expect(await generation(life)).toBe(3);
  expect(await population(life)).toBe(before);
  const [worker] = page.workers();
  await Promise.all([worker.waitForEvent("close"), worker.evaluate(() => close()).catch(() => {})]);
  expect(await cells(life)).toHaveLength(before);
});

test("neither a link nor a second tab destroys work", async ({ page, site, context }) => {
  await open(page, `${site.url}#pattern=block`);
  await drawCells(page, [1, 2, 3]);
  await expect(page).toHaveURL(/p=/);
  const second = await context.newPage();
  await expect.poll(async () => population(await open(second, site.url))).toBe(7);
  await drawCells(second, [7, 8]);
  await page.goto(`${site.url}#pattern=pulsar`);
  await expect.poll(() => population(board(page))).toBe(48);

  await button(page, "Patterns").click();
  await page.getByText("Your recent work").click();
  await expect(page.getByText("9 cells ·")).toBeVisible();
  await page.getByText("7 cells ·").click();
  await expect.poll(() => population(board(page))).toBe(7);
});

test("version 1 of stored work opens", async ({ page, site }) => {
  await open(page, `${site.url}#pattern=block`);
  await page.evaluate(async () => {
    const request = indexedDB.open("quadlife");
    await new Promise((resolve) => request.addEventListener("success", resolve));
    const writing = request.result.transaction(["work", "cells"], "readwrite");
    writing
      .objectStore("work")
      .put({ version: 1, id: "a1", savedAt: 1, name: "Kept", population: "5", settings: [["gen", "4"]] });
    writing.objectStore("cells").put("[M2]\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n", "a1");
    await new Promise((resolve) => writing.addEventListener("complete", resolve));
  });
  await page.goto(`${site.url}#work=a1`);
  await expect.poll(() => cells(board(page))).toEqual(["2 2", "3 3", "1 4", "2 4", "3 4"]);
});

test("forbidden storage gets a notice, and the address still keeps the board", async ({ page, site }) => {
  await page.addInitScript(() =>
    Object.defineProperty(globalThis, "indexedDB", { get: () => JSON.parse("forbidden") }),
  );
  const life = await open(page, `${site.url}#pattern=block`);
  await drawCells(page, [1]);
  await expect(life.getByRole("alert")).toContainText("storage is full or forbidden");
  await expect
    .poll(async () => page.url() === (await life.evaluate((life) => life.toLink())).replace("index.html", ""))
    .toBe(true);
  await page.reload();
  await ready(page);
  expect(await population(life)).toBe(5);
});

test("after one visit the page works offline, and still picks up a new release", async ({ page, site }) => {
  await open(page, `${site.url}#pattern=acorn`);
  await page.evaluate(() => navigator.serviceWorker.ready);
  site.pages.set("/some/prefix/page.css", { body: "h1 { rotate: 1deg }" });
  await page.reload();
  await expect(page.locator("h1")).toHaveCSS("rotate", "1deg");
  site.close();
  await page.reload();
  expect(await cells(board(page))).toHaveLength(7);
});

for (const [kind, name] of [
  ["tag", "A glider"],
  ["tag", `</script><img src=x onerror="null.fault"> $1 {{ x }}`],
  ["iframe", "A glider"],
]) {
  test(`the ${kind} snippet for “${name}” holds its space and works when pasted`, async ({ page, site, blog }) => {
    const life = await open(page, `${site.url}#gen=8&rle=${encodeURIComponent(`#N ${name}\n#C\n${GLIDER}`)}`);
    const expected = await life.evaluate((life) => life.toText());
    await button(page, "Share").click();
    await page.getByText("Embed", { exact: true }).click();
    await page.getByLabel("As", { exact: true }).selectOption(kind);
    await expect(page.getByLabel("Embed code")).toHaveValue(kind === "tag" ? /^<div>/ : /^<iframe/);
    const snippet = await page.getByLabel("Embed code").inputValue();
    const preview = page.frameLocator(".preview iframe");
    const embed = kind === "tag" ? preview : preview.frameLocator("iframe");
    await expect(embed.getByRole("img", { name }).and(embed.locator("canvas"))).toBeVisible();
    expect(snippet.replace(/<script type="text\/plain">.*<\/script>/s, "")).not.toContain("$");
    expect(snippet).not.toMatch(/\n\s*\n/);

    await blog.open(snippet.replaceAll(site.url, `${blog.origin}/nothing/`), { head: "" });
    expect((await page.locator("quad-life, iframe").boundingBox()).height).toBe(360);
    await blog.open(snippet, { head: "" });
    expect(await board(kind === "tag" ? page : page.frameLocator("iframe")).evaluate((life) => life.toText())).toBe(
      expected,
    );
  });
}

test("a refused engine is not kept, and a time before the last edit is kept with that edit", async ({ page, site }) => {
  const life = await open(page, `${site.url}#pattern=block&rule=B3/S23:T40,30&gen=50`);
  await drawCells(page, [1, 2, 3]);
  await life.getByLabel("Engine").selectOption("hashlife");
  await expect(life.getByRole("alert")).toContainText("cannot run");
  await expect(life.getByLabel("Engine")).toHaveValue("auto");
  await button(page, "Step back").click();
  await expect(page).toHaveURL(/gen=49/);
  await page.reload();
  await ready(page);
  expect([await generation(life), await population(life), await life.getByRole("alert").textContent()]).toEqual([
    49,
    4,
    "",
  ]);
  await life.evaluate((life) => life.reset());
  expect([await generation(life), await population(life)]).toEqual([50, 7]);
});

test("undoing a load keeps the work that it leaves, and a refused paste changes nothing", async ({ page, site }) => {
  const life = await open(page, `${site.url}#pattern=glider&autoplay&follow`);
  await paste(page, "Just some words.");
  await expect(life.getByRole("alert")).not.toBeEmpty();
  expect(await life.evaluate((life) => [life.playing, life.follow])).toEqual([true, true]);
  await paste(page, "#N Mine\n5o$o3bo!");
  await expect(page).toHaveTitle(/Mine/);
  await page.keyboard.press("Control+z");
  await expect(page).toHaveTitle(/Glider/);
  await button(page, "Draw").click();
  await paste(page, "x = 3, y = 1, rule = B36/S23\n3o!");
  await expect(life.getByRole("alert")).toContainText("is for B36/S23, and the board runs B3/S23");
  await button(page, "Patterns").click();
  await page.getByText("Your recent work").click();
  await expect(page.locator(".recent li")).toContainText(["Mine"]);
});
