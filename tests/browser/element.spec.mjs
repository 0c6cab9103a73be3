// <quad-life>'s attributes, methods and events, in a post on another origin.

import { gzipSync } from "node:zlib";
import {
  board,
  button,
  cells,
  expect,
  GLIDER,
  generation,
  lookAt,
  population,
  ready,
  test,
  warningsOf,
} from "./fixtures.mjs";
import { CELL, canvasColours } from "./pixels.mjs";

test("takes its pattern from each kind of source", async ({ page, blog }) => {
  blog.pages.set("/glider.rle", { body: `x = 3, y = 3\n${GLIDER}` });
  blog.pages.set("/zipped", { body: gzipSync(GLIDER) });
  await blog.open(`
    <quad-life>${GLIDER}</quad-life>
    <quad-life><script type="text/plain">\n  ${GLIDER}\n</script><img alt="A glider"></quad-life>
    <quad-life><pre>.O.\n..O\nOOO</pre></quad-life>
    <quad-life src="glider.rle"></quad-life> <quad-life src="zipped"></quad-life>
    <quad-life pattern="acorn"></quad-life> <quad-life pattern="xs4_33"></quad-life> <quad-life></quad-life>`);
  const populations = await page.$$eval("quad-life", (all) =>
    Promise.all(all.map((one) => one.ready.then(() => Number(one.population)))),
  );
  expect(populations).toEqual([5, 5, 5, 5, 5, 7, 4, 0]);
});

test("steps, goes both ways, resets and loads, and says so", async ({ page, blog }) => {
  await blog.open(`<quad-life pattern="r-pentomino" gen="1103"></quad-life>`);
  const seen = await board(page).evaluate(async (life, glider) => {
    const seen = [];
    const note = () => seen.push(`${life.generation}:${life.population}`);
    await life.ready.then(note);
    for (const type of ["load", "error", "play", "pause"]) life.addEventListener(type, () => seen.push(type));
    await life.goto(1).then(note);
    await Promise.all([life.step(), life.step(2n)]).then(note);
    await life.reset().then(note);
    await life.load(`#CXRLE Gen=50\nx = 3, y = 3\n${glider}`).then(note);
    await life.goto(49).catch((error) => seen.push(error.code));
    await life.load("x = 1, y = 1, rule = Nope\no!").catch((error) => seen.push(error.name, error.code));
    await life.step().then(note);
    await Promise.all([life.play(), life.pause()]);
    return [...seen, life.playing];
  }, GLIDER);
  expect(seen.join(" ")).toBe("1103:116 1:6 4:8 0:5 load 50:5 argument error LifeError rule 51:5 play pause false");
});

test("a goto is cancelled by pause or by a newer goto, and stops at a real generation", async ({ page, blog }) => {
  await blog.open(`<quad-life pattern="gosper-glider-gun" engine="quicklife"></quad-life>`);
  const [paused, shown, overtaken, last] = await board(page).evaluate(async (life) => {
    await life.ready;
    const first = life.goto(1e12);
    await new Promise((resolve) => life.addEventListener("generation", resolve));
    life.pause();
    const [paused, shown] = [await first, life.generation];
    const second = life.goto(1e12);
    const third = life.goto(300);
    return [paused, shown, await second, await third].map(Number);
  });
  expect([paused, last]).toEqual([shown, 300]);
  expect(Math.max(paused, overtaken)).toBeLessThan(1e12);
  expect(await population(board(page))).toBe(86);
});

test("attributes are live", async ({ page, blog }) => {
  const warnings = warningsOf(page);
  await blog.open(`<quad-life pattern="blinker"></quad-life>`);
  const life = board(page);
  const set = (values) => life.evaluate((life, values) => Object.assign(life, values).step(0), values);
  await ready(page);
  await set({ pattern: "acorn", gen: "5,206" });
  expect(await population(life)).toBe(633);
  await set({ gen: 0, engine: "nibble" });
  await set({ rule: "HighLife", engine: "hashlife" });
  expect(await life.evaluate((life) => life.toText())).toContain("B36/S23");
  await set({ controls: "full" });
  await expect(life.getByLabel("Engine")).toHaveValue("hashlife");
  await set({ controls: "none", alt: "Seven cells" });
  await expect(life.getByRole("button")).toHaveCount(0);
  await expect(life.getByRole("img", { name: "Seven cells" })).toBeVisible();
  await set({ speed: "max", stop: 500, autoplay: true });
  await expect.poll(() => life.evaluate((life) => `${life.generation} ${life.playing}`)).toBe("500 false");
  await set({ speed: "fast" });
  await expect.poll(warnings).toContain("speed should be");
});

test("loops, and follows a ship", async ({ page, blog }) => {
  await blog.open(
    `<quad-life autoplay loop="40" speed="240">${GLIDER}</quad-life><quad-life follow gen="4000" zoom="4">${GLIDER}</quad-life>`,
  );
  const highest = await board(page).evaluate((life) => {
    let highest = 0n;
    const watch = (resolve) => () => {
      if (life.generation < highest) resolve(Number(highest));
      highest = life.generation;
    };
    return new Promise((resolve) => life.addEventListener("generation", watch(resolve)));
  });
  expect(highest).toBe(40);
  const follower = page.locator("quad-life").last();
  await follower.evaluate((life) => life.step(4000));
  expect((await canvasColours(follower)).count(CELL)).toBe(5 * 16);
});

test("honours a viewer script, unless an attribute says otherwise", async ({ page, blog }) => {
  const script = `#C [[ ZOOM 4 GPS 60 STEP 5 AUTOSTART STOP 100 TRACK 1/4 1/4 NOSUCH 3 LABEL 9 -12 4 "<img src=x>" ]]\n${GLIDER}`;
  const holder = `<script type="text/plain">${script}</script>`;
  await blog.open(`<quad-life>${holder}</quad-life><quad-life zoom="2" autoplay="false">${holder}</quad-life>`);
  const [scripted, overruled] = await page.locator("quad-life").all();
  await expect.poll(() => generation(scripted)).toBe(100);
  expect((await canvasColours(scripted)).count(CELL)).toBe(5 * 16);
  expect((await canvasColours(overruled)).count(CELL)).toBe(5 * 4);
  expect(await generation(overruled)).toBe(0);
});

test("an editable board draws by mouse and by keyboard, from a new starting point", async ({ page, blog }) => {
  await blog.open(`<quad-life editable gen="1">2o$2o!</quad-life>`);
  const life = board(page);
  await life.evaluate((life) => life.addEventListener("edit", () => life.toggleAttribute("data-edited", true)));
  const at = await lookAt(life, 0, 0, 10);
  await page.mouse.move(...at(5, 0));
  await page.mouse.down();
  await page.mouse.move(...at(7, 0));
  await page.mouse.up();
  for (const key of ["Shift+ArrowRight", "x"]) await page.keyboard.press(key);
  await expect(life).toHaveAttribute("data-edited");
  await life.evaluate((life) => life.step(9).then(() => life.reset()));
  expect(await cells(life)).toEqual(["0 0", "1 0", "5 0", "6 0", "7 0", "8 0", "0 1", "1 1"]);
  expect(await generation(life)).toBe(1);
});

test("a failure shows in place, as text, and spares the other boards", async ({ page, blog }) => {
  const listen = `<script>errors = []; addEventListener("error", (event) => errors.push(event.detail?.code), true)</script>`;
  await blog.open(`${listen}<quad-life><script type="text/plain">x = 3, y = 3, rule = <b>hi</b>\n3o!</script></quad-life>
    <quad-life src="missing.rle"></quad-life><quad-life>${GLIDER}</quad-life>`);
  const outcomes = await page.$$eval("quad-life", (all) => Promise.allSettled(all.map((life) => life.ready)));
  expect(outcomes.map(({ status }) => status)).toEqual(["rejected", "rejected", "fulfilled"]);
  expect((await page.evaluate(() => errors)).sort()).toEqual(["argument", "rule"]);
  await expect(page.getByRole("alert").nth(0)).toContainText(/Line 1: .*rule/);
  await expect(page.getByRole("alert").nth(1)).toContainText("404");
  await expect(page.locator(".notice b")).toHaveCount(0);
});

test("a browser without wasm SIMD gets a plain message", async ({ page, blog }) => {
  await page.addInitScript(() => Object.assign(WebAssembly, { validate: () => false }));
  await blog.open(`<quad-life>${GLIDER}</quad-life>`);
  await expect(page.getByRole("alert")).toContainText("needs WebAssembly with SIMD");
});

test("identifies a pattern, and can be cancelled", async ({ page, blog }) => {
  await blog.open(`<quad-life controls="full" pattern="lwss"></quad-life>`);
  await button(page, "Identify").click();
  await expect(page.getByRole("alert")).toHaveText(
    "A spaceship of period 4, moving at c/2 orthogonal. Its apgcode is xq4_6frc",
  );
  const cancelled = await board(page).evaluate((life) =>
    Object.assign(life, { pattern: "acorn" }).identify({ within: 1e12, signal: AbortSignal.timeout(50) }),
  );
  expect(cancelled).toBeNull();
});

test("the iframe page shows a link's board", async ({ page, blog, site }) => {
  await blog.open(
    `<iframe title="Life" width="340" height="300" src="${site.url}embed.html#pattern=acorn&gen=5206"></iframe>`,
    { head: "" },
  );
  await expect(page.frameLocator("iframe").getByText("633")).toBeVisible();
});

test("calls and attribute changes that overlap all take effect, and all settle", async ({ page, blog }) => {
  await blog.open(`<quad-life pattern="acorn" engine="naive"></quad-life>`);
  const seen = await board(page).evaluate(async (life) => {
    const looks = await Promise.all([life.identify({ within: 300 }), life.identify({ within: 10 })]);
    const seen = looks.map(({ generations }) => generations);
    await Object.assign(life, { gen: 40 }).ready;
    seen.push(life.generation);
    seen.push(await Object.assign(life, { gen: "1e12" }).goto(5));

    life.load("nonsense?").catch(() => {});
    await Object.assign(life, { rule: "B3/S238" }).ready;
    seen.push((await life.toText()).includes("B3/S238"));

    const far = life.goto(1e12);
    await new Promise((resolve) => life.addEventListener("generation", resolve));
    await new Promise(requestAnimationFrame);
    seen.push((await life.toText()).includes("Acorn"));
    life.engine = "hashlife";
    return [...seen, await far].join();
  });
  expect(seen).toBe("300,10,40,5,true,true,1000000000000");
});
