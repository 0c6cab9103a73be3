// offline.js: keeps a copy of the site. The network always comes first, so a new release shows on the next visit.

declare const FILES: string[];
declare const RELEASE: string;

interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const scope = globalThis as unknown as {
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
  skipWaiting(): Promise<void>;
  clients: { claim(): Promise<void> };
};

/** One origin may host several copies of the site. */
const folder = new URL(".", location.href).href;
const [family, current] = [`quadlife ${folder} `, `quadlife ${folder} ${RELEASE}`];

scope.addEventListener("install", (event) => {
  const requests = FILES.map((name) => new Request(name, { cache: "no-cache" }));
  event.waitUntil(caches.open(current).then((cache) => cache.addAll(requests).then(() => scope.skipWaiting())));
});

scope.addEventListener("activate", (event) => {
  const outdated = caches.keys().then((names) => names.filter((name) => name.startsWith(family) && name !== current));
  event.waitUntil(
    outdated.then((names) => Promise.all(names.map((name) => caches.delete(name)))).then(() => scope.clients.claim()),
  );
});

scope.addEventListener("fetch", (event) => {
  const { url, method } = event.request;
  const name = url.replace(/[?#].*/, "").slice(folder.length) || "index.html";
  // Whatever else lives in this folder is none of our business.
  if (method !== "GET" || !url.startsWith(folder) || !FILES.includes(name)) return;
  // Checked with the server each time, so that the scripts and the wasm are always of one release.
  const fetched = fetch(new Request(event.request, { cache: "no-cache" }));
  const stalled = new Promise<Response>((_, reject) => setTimeout(reject, 8000));
  const answered = Promise.race([fetched, stalled]).then((response) =>
    response.status < 500 ? response : Promise.reject(),
  );
  // Whatever kept the server from answering, the copy will do.
  event.respondWith(answered.catch(async () => (await caches.match(folder + name, { cacheName: current })) ?? fetched));
});

export {};
