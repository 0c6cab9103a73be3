// Firefox and WebKit, each through its own driver, as one small kind of tab. The mouse and the keys are real ones.

import { spawn } from "node:child_process";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";

export async function firefox(executablePath) {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath });
  return { ...tabOf(await browser.newPage()), close: () => browser.close() };
}

/** When the new page needs a process of its own, a driver answers `reload` while the old page is still there. */
async function untilNew(run, reload) {
  await run(() => Object.assign(window, { isOld: true }).isOld);
  await reload();
  // While the pages change over, a script fails.
  for (let tries = 0; tries < 100 && (await run(() => window.isOld).catch(() => true)); tries++) await sleep(100);
}

/** Takes a page of Puppeteer's or of Playwright's. */
export function tabOf(page) {
  page.on("dialog", (dialog) => dialog.accept());
  const { mouse, keyboard } = page;
  return {
    goto: (url) => page.goto(url),
    reload: () =>
      untilNew(
        (script) => page.evaluate(script),
        () => page.reload(),
      ),
    run: (script, argument) => page.evaluate(script, argument),
    async drag(from, to = from) {
      await mouse.move(...from);
      await mouse.down();
      await mouse.move(...to);
      await mouse.up();
    },
    async press(...keys) {
      for (const key of keys) await keyboard.down(key);
      for (const key of keys.reverse()) await keyboard.up(key);
    },
  };
}

async function freePort() {
  const server = createServer();
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

const WEBDRIVER_KEYS = { Control: "\ue009", Delete: "\ue017", Escape: "\ue00c", Enter: "\ue007" };

export async function webKit(program) {
  const port = await freePort();
  const driver = spawn("xvfb-run", ["--auto-servernum", program, `--port=${port}`], {
    detached: true,
    stdio: "ignore",
    env: {
      ...process.env,
      // Safari shares memory in any isolated page. The GTK port does only when told to.
      JSC_useSharedArrayBuffer: "1",
      // With no graphics card, OpenGL falls to Mesa's software driver, which crashes WebKit about once in 200 pages.
      WEBKIT_DISABLE_COMPOSITING_MODE: "1",
      WEBKIT_DISABLE_DMABUF_RENDERER: "1",
      WEBKIT_SKIA_ENABLE_CPU_RENDERING: "1",
    },
  });
  const request = async (method, path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  };
  // Until the driver listens, a request fails.
  for (let tries = 0; tries < 150 && !(await request("GET", "status").catch(() => null)); tries++) await sleep(100);
  // The driver, its browser and its display are one process group.
  const end = () => process.kill(-driver.pid);
  const { sessionId } = await request("POST", "session", { capabilities: {} }).catch((error) => {
    end();
    throw error;
  });
  const send = (path, body = {}) => request("POST", `session/${sessionId}/${path}`, body);
  const run = (script, argument = null) =>
    send("execute/sync", { script: `return (${script})(arguments[0])`, args: [argument] });
  const act = (type, actions) => send("actions", { actions: [{ type, id: type, actions }] });
  const moveTo = ([x, y]) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y) });
  const strike = (type) => (key) => ({ type, value: WEBDRIVER_KEYS[key] ?? key });
  return {
    goto: (url) => send("url", { url }),
    reload: () => untilNew(run, () => send("refresh")),
    run,
    drag: (from, to = from) =>
      act("pointer", [moveTo(from), { type: "pointerDown", button: 0 }, moveTo(to), { type: "pointerUp", button: 0 }]),
    press: (...keys) => act("key", [...keys.map(strike("keyDown")), ...keys.reverse().map(strike("keyUp"))]),
    close: () => request("DELETE", `session/${sessionId}`).finally(end),
  };
}
