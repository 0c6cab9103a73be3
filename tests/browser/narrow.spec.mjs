// Narrow columns, fingers, and other people's keyboards.

import {
  board,
  button,
  drawCells,
  expect,
  GLIDER,
  generation,
  lookAt,
  open,
  population,
  ready,
  swipe,
  test,
} from "./fixtures.mjs";

/** What of `selector` is not wholly within every box around it, or holds text that is not within itself. */
function cutOff(scope, selector) {
  return scope.locator(selector).evaluateAll((all) =>
    all.flatMap((element) => {
      const box = element.getBoundingClientRect();
      let isCut = element.matches("button") && box.width < 24;
      for (let outer = element.parentElement; outer; outer = outer.parentElement) {
        const { left, right, top, bottom } = outer.getBoundingClientRect();
        const clips = getComputedStyle(outer).overflow !== "visible";
        isCut ||=
          clips && (box.left < left - 1 || box.right > right + 1 || box.top < top - 1 || box.bottom > bottom + 1);
      }
      return isCut ? [element.getAttribute("aria-label") ?? element.textContent] : [];
    }),
  );
}

function setWidth(page, width) {
  return page.locator("main").evaluate((main, width) => main.style.setProperty("width", `${width}px`), width);
}

const CONTROLS = ":is(button, select, input):visible, .figures span:not(.wide) b";

test("no number is cut, and every control can be reached, at any width from 240", async ({ page, blog }) => {
  const kinds = ["", "editable", 'controls="full"', 'controls="full" editable'];
  await page.setViewportSize({ width: 1280, height: 1600 });
  await blog.open(kinds.map((kind) => `<quad-life ${kind} pattern="max" style="height:340px"></quad-life>`).join(""));
  const all = await page.locator("quad-life").all();
  await ready(page);
  await setWidth(page, 700);
  await button(all[3], "More controls").click();
  for (const gen of [5206, 190_000, 9_999_999, 9_999_999_999]) {
    for (const life of all) await life.evaluate((life, gen) => life.goto(gen), gen);
    for (const width of [240, 280, 320, 345, 385, 400, 435, 525, 600, 625, 700]) {
      await setWidth(page, width);
      await expect.poll(() => cutOff(page, CONTROLS), `at ${width} px, generation ${gen}`).toEqual([]);
    }
  }
});

test("the page's controls can all be reached at 240 px", async ({ page, site }) => {
  await page.setViewportSize({ width: 240, height: 520 });
  await open(page, `${site.url}#pattern=acorn&gen=5206`);
  await page.keyboard.press("Control+a");
  await expect(button(page, "Let go")).toBeVisible();
  expect(await cutOff(page, CONTROLS)).toEqual([]);
});

test("the inspector shows all its lines, and nibbles stay on one", async ({ page, blog }) => {
  const overlays = ["regions", "nibbles", "tree", "neighbours", "changes", "tracks"];
  await page.setViewportSize({ width: 1000, height: 3400 });
  await blog.open(
    overlays.map((name) => `<quad-life overlay="${name}" gen="9" zoom="14">${GLIDER}</quad-life>`).join(""),
  );
  await expect(page.locator(".inspector dl div:first-child")).toHaveCount(6);
  for (const width of [240, 320, 480, 700]) {
    await setWidth(page, width);
    await expect.poll(() => cutOff(page, ".inspector :is(li, p, dt, dd, input):visible"), `at ${width} px`).toEqual([]);
    const heights = await page
      .locator("[overlay=nibbles] dl div")
      .evaluateAll((rows) => rows.map((row) => row.offsetHeight));
    expect(new Set(heights)).toEqual(new Set([14]));
  }
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true });

  test("a tap that engages or inspects a board flips nothing", async ({ page, blog }) => {
    await blog.open(`<quad-life editable>2o$2o!</quad-life>`);
    const life = board(page);
    const tap = async (x, y) => {
      await page.touchscreen.tap(...(await lookAt(life, 0, 0, 16))(x, y));
      return life.evaluate((life) => life.step(0).then(() => Number(life.population)));
    };
    expect([await tap(4, 3), await tap(4, 3)]).toEqual([4, 5]);
    await life.evaluate((life) => Object.assign(life, { overlay: "neighbours" }).ready);
    await expect(life.getByText("Live neighbours")).toBeVisible();
    expect(await tap(-4, 3)).toBe(5);
    await expect(life.getByText("Cell (-4, 3)")).toBeVisible();
    expect(await tap(-4, 3)).toBe(6);
  });

  test("a second finger that comes late pinches, and nothing is drawn", async ({ page, site }) => {
    const life = await open(page, `${site.url}#pattern=block&x=0&y=0&zoom=8`);
    await button(page, "Draw").click();
    // Timers stand still, so that a slow machine does not make the finger later than it is.
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...xs) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ x, y: 250, id })) });
    await touch("touchStart", 170);
    await touch("touchMove", 150);
    await page.clock.runFor(200);
    await touch("touchStart", 150, 200);
    await touch("touchMove", 110, 240);
    await touch("touchEnd");
    await page.clock.resume();
    await expect(page).toHaveURL(/zoom=(1|2)\d&/);
    expect(await population(life)).toBe(4);
    await swipe(page, [
      [100, 200],
      [110, 200],
      [200, 200],
    ]);
    await expect.poll(() => population(life)).toBeGreaterThan(6);
  });

  test("the page's memory limit fits the device", async ({ page, site }) => {
    await page.addInitScript(() => {
      Object.defineProperty(navigator, "deviceMemory", { value: 2 });
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (message) {
        if (message.method === "open") globalThis.limit = message.parameters[1].memoryLimit;
        postMessage.call(this, message);
      };
    });
    await open(page, `${site.url}#pattern=block`);
    expect(await page.evaluate(() => limit)).toBe(256 * 2 ** 20);
  });
});

test("shortcuts work on a Russian layout, with Option or AltGr, and with a Mac's delete key", async ({
  page,
  site,
}) => {
  await page.addInitScript(() => Object.defineProperty(navigator, "platform", { value: "MacIntel" }));
  const life = await open(page, `${site.url}#pattern=block`);
  const press = (key, code, held) =>
    page.evaluate((init) => document.body.dispatchEvent(new KeyboardEvent("keydown", { ...init, bubbles: true })), {
      key,
      code,
      ...held,
    });
  await drawCells(page, [1]);
  await press("я", "KeyZ", { ctrlKey: true });
  await expect.poll(() => population(life)).toBe(4);
  for (const [key, code, held, zoom] of [
    ["ъ", "BracketRight", {}, 16],
    ["]", "Digit6", { altKey: true }, 32],
    ["[", "Digit8", { altKey: true, ctrlKey: true }, 16],
  ]) {
    await press(key, code, held);
    await expect(page).toHaveURL(new RegExp(`zoom=${zoom}&`));
  }
  for (const key of ["Space", "Space", "Backspace"]) await page.keyboard.press(key);
  await expect.poll(() => generation(life)).toBe(1);
  await press("ф", "KeyA", { metaKey: true });
  await expect(button(page, "Let go")).toBeVisible();
  await page.keyboard.press("Backspace");
  await expect.poll(() => population(life)).toBe(0);
});

test("in the race, Enter starts it and bad input clears the last one's bars", async ({ page, blog }) => {
  await blog.open(`<quad-life-race pattern="acorn" engines="simd" style="width:240px"></quad-life-race>`);
  const widths = () => page.locator(".track i").evaluateAll((all) => all.filter((bar) => bar.offsetWidth > 0).length);
  for (const [text, says, bars] of [
    ["100", "One engine finished", 1],
    ["soon", "is not a generation", 0],
  ]) {
    await page.getByLabel("Generations").fill(text);
    await page.keyboard.press("Enter");
    await expect(page.getByRole("status")).toContainText(says);
    expect([await widths(), await cutOff(page, "button, input, li b")]).toEqual([bars, []]);
  }
});
