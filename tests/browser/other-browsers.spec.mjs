// A smoke test in Firefox and WebKit, through their own drivers.

import { spawn } from "node:child_process";
import { createServer } from "node:net";
import puppeteer from "puppeteer-core";
import { onPath } from "../support/chromium.mjs";
import { post } from "../support/server.mjs";
import { expect, test } from "./fixtures.mjs";

/** Runs in the browser: a jump, a move to the full build, and the picture's own pixels. */
async function smoke() {
  await customElements.whenDefined("quad-life");
  const life = document.querySelector("quad-life");
  await life.ready;
  await life.goto(5206);
  const population = Number(life.population);
  const hasRule = (await life.toText()).includes("B3/S23");
  await Object.assign(life, { x: 0, y: 0, zoom: 4, theme: "light" }).reset();
  const canvas = life.shadowRoot.querySelector("canvas");
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
  copy.drawImage(canvas, 0, 0);
  const dark = copy
    .getImageData(0, 0, canvas.width, canvas.height)
    .data.filter((value, i) => i % 4 === 0 && value < 60).length;
  return { population, hasRule, cellsDrawn: dark / (4 * devicePixelRatio) ** 2 };
}

const EXPECTED = { population: 633, hasRule: true, cellsDrawn: 7 };

function addresses(site, blog) {
  const head = `<script type="module" src="${site.url}quadlife.js"></script>`;
  return [post(blog, `<quad-life pattern="acorn"></quad-life>`, { head }), `${site.url}#pattern=acorn`];
}

function need(program) {
  test.skip(!onPath(program) && !process.env.CI, `${program} is not installed`);
  return onPath(program);
}

test("Firefox", async ({ site, blog }) => {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: need("firefox-esr") });
  try {
    for (const address of addresses(site, blog)) {
      const page = await browser.newPage();
      await page.goto(address);
      expect(await page.evaluate(smoke)).toEqual(EXPECTED);
    }
  } finally {
    await browser.close();
  }
});

async function freePort() {
  const server = createServer();
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

test("WebKit", async ({ site, blog }) => {
  const port = await freePort();
  const driver = spawn("xvfb-run", ["--auto-servernum", need("WebKitWebDriver"), `--port=${port}`], {
    detached: true,
    stdio: "ignore",
  });
  const send = async (method, path, body) =>
    (await (await fetch(`http://127.0.0.1:${port}/${path}`, { method, body: JSON.stringify(body) })).json()).value;
  try {
    await expect.poll(() => send("GET", "status").catch(() => null)).not.toBeNull();
    const { sessionId } = await send("POST", "session", { capabilities: {} });
    for (const url of addresses(site, blog)) {
      await send("POST", `session/${sessionId}/url`, { url });
      const script = `(${smoke})().catch(String).then(arguments[0])`;
      expect(await send("POST", `session/${sessionId}/execute/async`, { script, args: [] })).toEqual(EXPECTED);
    }
    await send("DELETE", `session/${sessionId}`);
  } finally {
    // The driver, its browser and its display are one process group.
    process.kill(-driver.pid);
  }
});
