// Loopback servers: one for the built site, under a path prefix, and one for a blog on another origin.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

export const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
};

/** Serves `folder` under `prefix`. Entries put in `pages`, by path, come first. `host` may alter any answer. */
export async function serve(folder, prefix = "/", host = (answer) => answer) {
  const [pages, requests] = [new Map(), []];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const name = pathname.slice(prefix.length) || "index.html";
    requests.push(name);
    const file = folder && pathname.startsWith(prefix) ? readFile(join(folder, name)).catch(() => null) : null;
    const { body, headers, status } = host(pages.get(pathname) ?? { body: await file }, pathname);
    response.writeHead(status ?? (body === null ? 404 : 200), {
      "Content-Type": TYPES[extname(name)] ?? "text/plain",
      "Access-Control-Allow-Origin": "*",
      ...headers,
    });
    response.end(body ?? "Not found");
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const origin = `http://127.0.0.1:${server.address().port}`;
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { origin, url: origin + prefix, pages, requests, close };
}

/** The headers that let a page's threads share memory. */
const ISOLATION = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

export const serveIsolatedSite = () =>
  serve("dist", "/some/prefix/", (answer) => ({ ...answer, headers: { ...answer.headers, ...ISOLATION } }));

export const serveSite = () => serve("dist", "/some/prefix/");

/** A post around `body`. Returns its address. */
export function post(blog, body, { head = "", headers } = {}) {
  const path = `/post-${blog.pages.size}.html`;
  const page = `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>A post</title><link rel="icon" href="data:,">${head}<body><main><h1>A post</h1>${body}</main>`;
  blog.pages.set(path, { body: page, headers });
  return blog.origin + path;
}
