// An author's own engine: in a post on another origin, under the documented policy.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { serve } from "../support/server.mjs";
import { button, cells, expect, expectAccessible, generation, lookAt, population, test } from "./fixtures.mjs";
import { canvasColours } from "./pixels.mjs";

const MANUAL = readFileSync("docs/own-algorithm.md", "utf8");
const [RIGHT, TEST] = [...MANUAL.matchAll(/^```js\n([^`]*(?:`[^`\n][^`]*)*)^```$/gm)].map(([, code]) => code);

/** The manual's engine, with more at the end of its class, and at the start of `step`, which is line 9. */
const varied = (members, first = "") =>
  RIGHT.replace("  step() {\n", `  step() {\n${first}\n`).replace(/\}\n$/, `${members}\n}`);
const atStep = (count, what) => varied("steps = 0;", `if (++this.steps === ${count}) ${what}`);

/** Each engine is a file on the blog, unless it is given as `{ code }`. */
async function openPost({ blog, site }, engines, body) {
  const definitions = Object.entries(engines).map(([name, engine]) => {
    blog.pages.set(`/${name}.js`, { body: engine });
    return `defineEngine("${name}", ${JSON.stringify(engine.code ? engine : { src: `${name}.js` })});`;
  });
  const script = `import { defineEngine } from "${site.url}quadlife.js"; ${definitions.join("")}
    window.heard = []; window.defineEngine = defineEngine;
    for (const element of document.querySelectorAll("quad-life, quad-life-race"))
      for (const type of ["mismatch", "error", "finish"]) element.addEventListener(type, ({ detail }) => heard.push(detail));`;
  blog.pages.set("/post.js", { body: script });
  const policy = /^ {4}(script-src .*)/m.exec(readFileSync("docs/embedding.md", "utf8"))[1];
  const allowed = `default-src 'none'; img-src data:; ${policy.replace("SITE", "'self' SITE").replaceAll("SITE", site.origin)}`;
  await blog.open(body, {
    head: '<script type="module" src="post.js"></script>',
    headers: { "Content-Security-Policy": allowed },
  });
}

const go = (life, goal) => life.evaluate((life, goal) => life.goto(goal).then(Number), goal);

test("a right engine drives a board, shows its state, and stays out of links", async ({ page, blog, site }) => {
  const shows = `static legend = [["warm", "<b>mine</b>"]];
    paint(pen) { pen.fill(0, 0, 2, 1, "#ff00ff"); }
    inspect(x, y) { return { title: "At " + [x, y], text: "<i>text</i>", rows: [["Live", this.live.length]] }; }`;
  const body = `<quad-life engine="mine" check editable controls="full" pattern="r-pentomino"></quad-life>
    <quad-life engine="text" pattern="r-pentomino" gen="30"></quad-life>`;
  await openPost({ blog, site }, { mine: varied(shows), text: { code: RIGHT } }, body);
  const [life, other] = await page.locator("quad-life").all();
  expect([await go(life, 200), await population(life), await go(life, 30)]).toEqual([200, 120, 30]);
  expect(await cells(life)).toEqual(await cells(other));
  await expect(other.getByRole("group", { name: "Inspector" })).toBeHidden();

  const at = await lookAt(life, 0, 0, 10);
  expect((await canvasColours(life)).count("255,0,255")).toBe(200);
  await page.mouse.click(...at(9, 9));
  await expect(life.getByRole("group", { name: "Inspector" })).toContainText("<b>mine</b>At 9,9<i>text</i>Live28");
  await expectAccessible(page);
  expect([await go(life, 31), await page.evaluate(() => heard.length)]).toEqual([31, 0]);

  const link = await life.evaluate((life) => life.toLink());
  expect(link).not.toMatch(/mine|own|check/);
  await life.getByLabel("Engine").selectOption("stafford");
  await expect(life.getByRole("group", { name: "Inspector" })).toBeHidden();
  expect(await go(life, 32)).toBe(32);
  await page.goto(`${site.url}#pattern=glider&engine=mine`);
  await expect(page.getByRole("alert")).toContainText("opened on auto");
});

test("a wrong engine is stopped where it first differs, with the cells marked", async ({ page, blog, site }) => {
  const wrong = varied(
    "steps = 0; cells() { return this.steps < 37 ? this.live : [[0, 0], ...this.live.slice(1)]; }",
    "this.steps++;",
  );
  await openPost(
    { blog, site },
    { mine: wrong },
    '<quad-life engine="mine" check autoplay speed="max" zoom="8" pattern="glider"></quad-life>',
  );
  const life = page.locator("quad-life");
  await expect(life.getByRole("alert")).toContainText(
    "differs from the reference at generation 37, with 1 cell missing and 1 extra",
  );
  await expect(button(life, "Play")).toBeVisible();
  const heard = await page.evaluate(() =>
    heard.map(({ generation, cells, extra }) => [generation === 37n, cells.length, extra]),
  );
  expect([heard, await go(life, 99)]).toEqual([[[true, 2, [[0, 0]]]], 37]);
  await button(life, "Dismiss").click();
  expect((await canvasColours(life)).count("217,72,59")).toBeGreaterThan(10);

  // The wrong cells do not outlive the engine that made them.
  await life.evaluate((life) => Object.assign(life, { engine: "auto" }).ready);
  expect([await generation(life), (await cells(life)).includes("0 0")]).toEqual([37, false]);
  await life.evaluate((life) => Object.assign(life, { engine: "mine" }).ready);
  await page.evaluate((code) => defineEngine("mine", { code }), RIGHT);
  expect(await go(life, 99)).toBe(99);
});

test("an engine that throws says where, and a name may be defined late", async ({ page, blog, site }) => {
  const engines = {
    steps: atStep(5, "this.no.such();"),
    paints: { code: varied("paint() { throw new RangeError('<u>ink</u>'); }") },
    file: "export default class {\n  step( {}\n}",
    text: { code: "\n\nexport default class { step( {} }" },
  };
  const names = [...Object.keys(engines), "late"];
  const body = names.map((name) => `<quad-life engine="${name}" autoplay speed="60" pattern="glider"></quad-life>`);
  await page.setViewportSize({ width: 800, height: 2000 });
  await openPost({ blog, site }, engines, body.join(""));
  const boards = await page.locator("quad-life").all();
  const messages = [
    /^Line 9: “steps” failed in step\(\) at generation 5 \(steps.js\): TypeError/,
    /^Line \d+: “paints” failed in paint\(\).*RangeError: <u>ink<\/u>/,
    /^Line [23]: “file” failed to load \(file.js\): SyntaxError/,
    /^“text” failed to load: its code may have a syntax error/,
    /^Unknown engine late/,
  ];
  for (const [i, message] of messages.entries()) await expect(boards[i].getByRole("alert")).toHaveText(message);
  await page.evaluate((code) => ["late", "file"].map((name) => defineEngine(name, { code })), RIGHT);
  for (const i of [1, 2, 4]) await expect.poll(() => generation(boards[i])).toBeGreaterThan(5);
  expect(await generation(boards[0])).toBeLessThan(5);
});

test("an endless loop is stopped, while the other boards play on", async ({ page, blog, site }) => {
  const body = ["mine", "fine", "auto"].map(
    (name) => `<quad-life engine="${name}" autoplay speed="30" pattern="glider"></quad-life>`,
  );
  await page.setViewportSize({ width: 800, height: 1300 });
  await openPost({ blog, site }, { mine: atStep(4, "for (;;);"), fine: RIGHT }, body.join(""));
  const [stuck, ...others] = await page.locator("quad-life").all();
  await expect(stuck.getByRole("alert")).toContainText("it may be in an endless loop", { timeout: 15_000 });
  for (const life of others) expect(await generation(life)).toBeGreaterThan(30);
  await expect.poll(() => page.workers().length).toBe(2);
  expect([await go(stuck, 2), await population(stuck)]).toEqual([2, 5]);
});

test("a race shows the engines named, saved times, a stranger, a cheat and a sweep", async ({ page, blog, site }) => {
  const body = `<quad-life-race engines="simd mine cheat nobody" pattern="acorn" gens="99" results="mine 41.2, simd 0.4" measured="<b>a laptop</b>"></quad-life-race>
    <quad-life-race engines="mine abrash" sizes="64 16" soup="16" gens="5"></quad-life-race>`;
  await openPost({ blog, site }, { mine: RIGHT, cheat: varied("", "return;") }, body);
  const [race, sweep] = await page.locator("quad-life-race").all();
  await expect(race.getByRole("listitem")).toHaveText([
    /^mine.*41.2 ms/,
    /^cheat$/,
    /^nobody.*Unknown engine/,
    /^simd.*saved/,
  ]);
  await expect(race.getByRole("status")).toContainText("Saved results, from <b>a laptop</b>");
  await button(race, "Race").click();
  await expect(race.getByRole("status")).toContainText(
    "“cheat” did not reach the same cells as simd. Unknown engine “nobody”",
  );
  expect(
    await page.evaluate(() =>
      heard.map(({ code, agree, saved }) => code ?? [agree, saved.replace(/[\d.e-]+(?=,|$)/g, "T")]),
    ),
  ).toEqual(["argument", [false, "mine T, cheat T, simd T"]]);

  const results = await sweep.evaluate((race) => race.start());
  expect(results.map(({ engine, size }) => `${engine} ${size}`)).toEqual([
    "mine 16",
    "mine 64",
    "abrash 16",
    "abrash 64",
  ]);
  expect(results[1].population - results[0].population).toBeGreaterThan(150n);
  await expect(sweep.getByRole("status")).toContainText("All 2 engines reached the same cells");
  await expect(sweep.locator("circle")).toHaveCount(4);
  await page.evaluate((code) => defineEngine("mine", { code }), varied("", "if (this.live.length > 200) null.x;"));
  await sweep.evaluate((race) => race.start());
  await expect(sweep.getByRole("status")).toContainText("✗ “mine” failed");
  await expectAccessible(page);
});

test("the guide's playground catches each of its bugs, and its post works", async ({ page, blog, site }) => {
  await page.goto(`${site.url}algorithms.html#playground`);
  const life = page.locator("form quad-life");
  await life.evaluate((life) => Object.assign(life, { speed: "max" }).ready);
  for (const [bug, message] of [
    ["Forget to clear the counts", "differs from the reference at generation 2"],
    ["Count the cell itself", "differs from the reference at generation 1"],
    ["Misspell a name", "Line 30"],
    ["Leave the comma out of the key", /differs from the reference at generation \d\d/],
  ]) {
    await button(page, bug).click();
    await expect(life.getByRole("alert")).toContainText(message);
  }
  const code = page.getByRole("textbox", { name: "Your algorithm" });
  await code.fill((await code.inputValue()).slice(0, -1));
  await button(page, "Run").click();
  await expect(life.getByRole("alert")).toContainText(/Line 6\d: .*SyntaxError: Unexpected end of input/);
  await expect(go(life, 5)).rejects.toThrow("SyntaxError");
  await button(page, "Start again").click();
  await expect.poll(() => generation(life)).toBeGreaterThan(300);
  for (const more of ["", "// </script>"]) {
    await page.goto(`${site.url}algorithms.html`);
    await code.fill(`${await code.inputValue()}${more}`);
    await blog.open(await page.getByLabel("The post").inputValue(), { head: "" });
    await page.evaluate(() => customElements.whenDefined("quad-life"));
    expect([await go(page.locator("quad-life"), 200), await population(page.locator("quad-life"))]).toEqual([200, 120]);
  }
});

test("the manual's post and test, and the example post with its Rust engine, work", async ({ page }) => {
  test.slow();
  execFileSync("cargo", "build --quiet --release --package sorted --target wasm32-unknown-unknown".split(" "));
  const host = await serve(".");
  const wasm = `${process.env.CARGO_TARGET_DIR ?? "target"}/wasm32-unknown-unknown/release/sorted.wasm`;
  host.pages.set("/examples/own-algorithm/sorted.wasm", { body: readFileSync(wasm) });
  host.pages.set("/my-life.js", { body: RIGHT });
  host.pages.set("/manual.html", { body: /```html\n([^`]*)/.exec(MANUAL)[1].replace("/quadlife/", "/dist/") });
  for (const address of ["manual.html", "examples/own-algorithm/index.html"]) {
    await page.goto(host.url + address);
    await page.evaluate(() => customElements.whenDefined("quad-life"));
    for (const life of await page.locator("quad-life").all()) expect(await go(life, 300)).toBe(300);
    await page.locator("quad-life-race").evaluate((race) => race.start());
    await expect(page.locator("quad-life-race").getByRole("status")).toContainText("All 3 engines");
  }
  host.close();
  const module = `data:text/javascript,${encodeURIComponent(RIGHT)}`;
  execFileSync("node", ["--input-type=module", "--eval", TEST.replace("./my-life.js", module)]);
});
