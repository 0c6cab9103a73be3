// offline.js: keeps a copy of the site, and lets it have threads. A page comes from the network first, so a new release shows on the next visit.

declare const FILES: string[];

interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const scope = globalThis as unknown as {
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
  skipWaiting(): Promise<void>;
  registration: { unregister(): Promise<boolean> };
  clients: { claim(): Promise<void> };
};

/** One origin may host several copies of the site. */
const folder = new URL(".", location.href).href;
const cacheOf = (release: string): string => `quadlife ${folder} ${release}`;

/** A server that is slower than this to answer is taken to be down. */
const PATIENCE = 8000;

async function fetchCopy(name: string): Promise<Response> {
  const response = await fetch(`${name}?v=${RELEASE}`, { cache: "no-cache" });
  const body = await response.arrayBuffer();
  // In the middle of an update, a server may have some of each release. The browser tries again on a later visit.
  const isOurs = /\.(css|svg)$/.test(name) || new TextDecoder("latin1").decode(body).includes(RELEASE);
  if (!response.ok || !isOurs) throw new Error(`${name} is not this release's`);
  // Made afresh, since a page may not be answered with a response that came by a redirect.
  return new Response(body, { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } });
}

async function install(): Promise<void> {
  const copies = await Promise.all(FILES.map(async (name) => [name, await fetchCopy(name)] as const));
  const cache = await caches.open(cacheOf(RELEASE));
  await Promise.all(copies.map(([name, copy]) => cache.put(name, copy)));
  await scope.skipWaiting();
}

/** The release before this one stays, for tabs that are still running it. */
async function activate(): Promise<void> {
  const others = (await caches.keys()).filter((name) => name.startsWith(cacheOf("")) && name !== cacheOf(RELEASE));
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await scope.clients.claim();
}

async function answer(request: Request, name: string, release: string | null): Promise<Response> {
  const copy = (): Promise<Response | undefined> =>
    caches.match(folder + name, { cacheName: cacheOf(release ?? RELEASE) });
  // A script that names its release must get that one, which the server may no longer have.
  const wanted = release && /\.(js|wasm)$/.test(name) && (await copy());
  if (wanted) return wanted;
  const fetched = fetch(new Request(request, { cache: "no-cache" }));
  const stalled = new Promise<null>((resolve) => setTimeout(resolve, PATIENCE, null));
  // Whatever kept the server from answering, the copy will do.
  const response = await Promise.race([fetched, stalled]).catch(() => null);
  return response && response.status < 500 ? response : ((await copy()) ?? fetched);
}

/**
 * Threads share memory only in a page that is cross-origin isolated, which takes headers that a static host may not send.
 * They go on our own two pages when those fill a tab, and on the workers and the frame that those would refuse otherwise.
 */
function isolated(response: Response, name: string, { destination, referrer }: Request): Response {
  const isPage = destination === "document" && ["index.html", "algorithms.html"].includes(name);
  if (response.status !== 200 || !(isPage || /(worker\.js|helper\.js|embed\.html)$/.test(name))) return response;
  const headers = new Headers(response.headers);
  headers.set("Cross-Origin-Embedder-Policy", "require-corp");
  // A link from another site may be in a sandboxed frame, and then a page with an opener policy would not open at all.
  // Only Chromium knows the header that does without one.
  const isFromElsewhere = referrer !== "" && !referrer.startsWith(`${location.origin}/`);
  if (isPage && isFromElsewhere) headers.set("Document-Isolation-Policy", "isolate-and-require-corp");
  else if (isPage) headers.set("Cross-Origin-Opener-Policy", "same-origin");
  return new Response(response.body, { headers });
}

/** Another project may later be served from this address. Its page has none of our stamped scripts. */
async function isAnotherProject(response: Response, name: string): Promise<boolean> {
  if (response.status !== 200 || !name.endsWith(".html")) return false;
  return !/"(page|algorithms|embed)\.js\?v=[\da-f]{16}"/.test(await response.clone().text());
}

async function retire(): Promise<void> {
  const ours = (await caches.keys()).filter((name) => name.startsWith(cacheOf("")));
  await Promise.all([scope.registration.unregister(), ...ours.map((name) => caches.delete(name))]);
}

async function respond(event: WorkerEvent, name: string): Promise<Response> {
  const response = await answer(event.request, name, new URL(event.request.url).searchParams.get("v"));
  if (!(await isAnotherProject(response, name))) return isolated(response, name, event.request);
  event.waitUntil(retire());
  return response;
}

scope.addEventListener("install", (event) => event.waitUntil(install()));
scope.addEventListener("activate", (event) => event.waitUntil(activate()));
scope.addEventListener("fetch", (event) => {
  const { url, method } = event.request;
  const path = url.replace(/[?#].*/, "").slice(folder.length) || "index";
  // Some hosts serve a page without its `.html`.
  const name = [path, `${path}.html`].find((name) => FILES.includes(name));
  // Whatever else lives in this folder is none of our business.
  if (method !== "GET" || !url.startsWith(folder) || !name) return;
  event.respondWith(respond(event, name));
});

export {};
