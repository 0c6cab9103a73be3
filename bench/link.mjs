// What a first visit costs on a slow link. The server shapes it, since a browser's own throttling misses its workers.

import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { launchOptions } from "../tests/support/chromium.mjs";
import { POSTS } from "../tests/support/posts.mjs";
import { TYPES } from "../tests/support/server.mjs";

const BYTES_A_MILLI = 200;
const ROUND_TRIP = 150;
const PACKET = 4000;
const VISITS = 3;

const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);

/** All answers share one link, a packet at a time. `post` is served as post.html, beside the site's own files. */
async function slowSite(post) {
  const site = { sent: 0 };
  let freeAt = 0;
  const server = createServer(async (request, response) => {
    const name = new URL(request.url, "http://localhost").pathname.slice(1);
    if (name !== "post.html" && !existsSync(`dist/${name}`)) return response.writeHead(404).end();
    const [body] = await Promise.all([zipped(name, post), sleep(ROUND_TRIP)]);
    response.writeHead(200, { "Content-Type": TYPES[extname(name)], "Content-Encoding": "gzip" });
    for (let at = 0; at < body.length; at += PACKET) {
      const packet = body.subarray(at, at + PACKET);
      freeAt = Math.max(freeAt, performance.now() - 5) + packet.length / BYTES_A_MILLI;
      await sleep(freeAt - performance.now());
      response.write(packet);
      site.sent += packet.length;
    }
    response.end();
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return Object.assign(site, { server, url: `http://127.0.0.1:${server.address().port}/` });
}

const files = new Map();

function zipped(name, post) {
  if (name === "post.html") return gzipSync(`<!doctype html><script type="module" src="quadlife.js"></script>${post}`);
  if (!files.has(name)) files.set(name, gzipSync(readFileSync(`dist/${name}`)));
  return files.get(name);
}

async function visit(browser, post) {
  const [site, tab] = [await slowSite(post), await browser.newPage()];
  await tab.goto(site.url + (post ? "post.html" : "index.html"), { waitUntil: "commit" });
  const millis = await tab.evaluate(async () => {
    await customElements.whenDefined("quad-life");
    await document.querySelector("quad-life").ready;
    return performance.now();
  });
  const bytes = site.sent;
  await tab.close();
  site.server.close();
  site.server.closeAllConnections();
  return { millis, bytes };
}

export async function run() {
  const browser = await chromium.launch(launchOptions);
  row("A first visit, at 1.6 Mbit/s and 150 ms", "Download, gzipped", "Live after");
  row("---", "--:", "--:");
  for (const [name, post] of [...POSTS, ["The page", null]]) {
    const visits = [];
    while (visits.length < VISITS) visits.push(await visit(browser, post));
    const { millis, bytes } = visits.sort((a, b) => a.millis - b.millis)[VISITS >> 1];
    row(name, `${Math.round(bytes / 1000)} KB`, `${(millis / 1000).toFixed(1)} s`);
  }
  await browser.close();
}
