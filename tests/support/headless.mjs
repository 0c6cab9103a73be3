// The controller, the worker's builds and the page's saving, run in Node on the real wasm. The worker, the storage and
// the address bar around them are stand-ins that can be made to fail.

import { readFileSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { build } from "esbuild";
import { IDBFactory, IDBKeyRange } from "fake-indexeddb";

/** Takes any drawing call, and draws nothing. */
const nothing = new Proxy(() => {}, {
  get: (_, name) => (name === "data" ? new Uint8Array(4) : nothing),
  set: () => true,
  apply: () => nothing,
});
globalThis.OffscreenCanvas = class {
  getContext = () => nothing;
};
globalThis.crossOriginIsolated = false;
globalThis.IDBKeyRange = IDBKeyRange;
globalThis.ImageData = class {
  constructor(width, height) {
    Object.assign(this, { width, height, data: new Uint8Array(4 * width * height) });
  }
};

const MODULES = [
  "element/controller/controller",
  "element/controller/inquire",
  "element/controller/links",
  "element/controller/remote",
  "element/controller/remote-board",
  "element/controller/state",
  "site/page/saving/address",
  "site/page/saving/autosave",
  "site/page/saving/journal",
  "site/page/saving/store",
  "shared/protocol/needs",
  "worker/boards",
];
const BUILDS = { embed: "embed", full: "engine", studio: "engine" };

const release = /page\.js\?v=(\w+)/.exec(readFileSync("dist/index.html", "utf8"))[1];
/** Each has its own copy of the glue, which can serve only one instance. */
async function bundled(contents) {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: "www/src" },
    define: { RELEASE: JSON.stringify(release) },
    bundle: true,
    format: "esm",
    write: false,
  });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`);
}

export const source = await bundled(MODULES.map((name) => `export * from "./${name}";`).join("\n"));

const started = {};
for (const [name, file] of Object.entries(BUILDS)) {
  const { start } = await bundled(`export { start } from "./worker/builds/${name}";`);
  started[name] = await start(await WebAssembly.compile(readFileSync(`dist/quadlife-${file}_bg.wasm`)), {});
}

const never = new Promise(() => {});
const unreachable = () =>
  Object.assign(new Error("the engine could not be loaded"), { name: "LifeError", code: "argument" });

export class FakeWorker {
  /** How many more downloads of a build will fail. */
  failures = 0;
  /** It dies after this many more steps, of which a call has two: arriving, and being answered. */
  diesIn = Number.POSITIVE_INFINITY;
  /** The builds that it has downloaded, besides its first. */
  fetched = [];
  #users = new Set();
  #line = null;
  #isFrozen = false;

  constructor(build) {
    this.build = build;
  }

  async join(user) {
    this.#users.add(user);
    if (!this.#line && this.failures-- > 0) throw unreachable();
    this.#line ??= this.#start();
    return this.#line;
  }

  leave(user) {
    this.#users.delete(user);
  }

  #start() {
    const boards = new source.Boards(started[this.build], async () => {
      if (this.failures-- > 0) throw unreachable();
      this.fetched.push("full");
      return started.full;
    });
    const travel = async () => {
      await (this.#isFrozen ? never : nextTurn());
      if (this.#line === line && this.diesIn-- === 0) this.kill();
      if (this.#line !== line) throw source.LOST;
    };
    const call = async (board, method, parameters) => {
      const copies = structuredClone(parameters);
      await travel();
      const [answer] = await Promise.allSettled([boards.call(board, { method, parameters: copies })]);
      await travel();
      if (answer.status === "rejected") throw answer.reason;
      return answer.value;
    };
    const line = { call };
    return line;
  }

  kill() {
    this.#line = null;
    for (const user of this.#users) user.onLoss();
  }

  /** As when its tab closes. */
  freeze() {
    this.#isFrozen = true;
  }
}

/** A controller whose markup holds `text`, or is what `text` fetches. */
export function embed(text, settings = {}, worker = new FakeWorker("embed")) {
  const surroundings = {
    worker,
    workerFor: async () => worker,
    onNextFrame: (callback) => setTimeout(callback, 1),
    prefersReducedMotion: () => false,
  };
  const fetch = typeof text === "function" ? text : async () => ({ source: { kind: "text", data: text } });
  const controller = new source.Controller(surroundings, fetch);
  controller.viewpoint.size = { width: 64, height: 64, ratio: 1 };
  for (const [name, value] of Object.entries(settings)) controller.set(name, value);
  controller.setSeen(true);
  return Object.assign(controller, { worker });
}

/** What a browser keeps between tabs. */
export class Profile {
  database = new IDBFactory();
  local = new Map();
  /** By tab: the record that it has open. */
  claims = new Map();
  isFull = false;
}

export class Tab {
  #isClosed = false;
  #connections = [];
  #transactions = new Set();

  /** `entry` is the tab's place in its history: `{ hash, work }`. */
  constructor(profile, entry, { failures = 0 } = {}) {
    Object.assign(this, { profile, entry });
    this.controller = embed("", {}, Object.assign(new FakeWorker("studio"), { failures }));
    this.store = new source.Store(
      () => ({ open: (name) => this.#connect(name) }),
      new source.Journal(() => this.#localStorage()),
    );
    this.autosave = new source.Autosave(this.controller, this.store, async (id) => this.#claim(id));
    const bar = Object.assign(entry, {
      replace: (hash, work) => this.#isClosed || Object.assign(entry, { hash, work }),
    });
    this.address = new source.Address(this.controller, this.autosave, bar, {
      sample: "pattern=glider",
      download: () => never,
    });
    this.opened = this.address.open();
  }

  #claim(id) {
    const { claims } = this.profile;
    claims.delete(this);
    const isFree = ![...claims.values()].includes(id);
    if (isFree && !this.#isClosed) claims.set(this, id);
    return isFree;
  }

  #localStorage() {
    const local = this.#isClosed ? new Map() : this.profile.local;
    return {
      length: local.size,
      key: (place) => [...local.keys()][place],
      getItem: (key) => local.get(key) ?? null,
      setItem: (key, text) => local.set(key, text),
      removeItem: (key) => local.delete(key),
    };
  }

  #connect(name) {
    if (this.#isClosed) throw new DOMException("", "InvalidStateError");
    const request = this.profile.database.open(name);
    request.addEventListener("success", () => {
      const connection = request.result;
      const begin = connection.transaction.bind(connection);
      this.#connections.push(connection);
      connection.transaction = (stores, mode) => {
        if (this.#isClosed || (this.profile.isFull && mode === "readwrite"))
          throw new DOMException("", "QuotaExceededError");
        const transaction = begin(stores, mode);
        this.#transactions.add(transaction);
        for (const end of ["complete", "abort"])
          transaction.addEventListener(end, () => this.#transactions.delete(transaction));
        return transaction;
      };
    });
    return request;
  }

  /** Closes the connections, and aborts whatever they were doing. */
  loseConnection() {
    for (const transaction of this.#transactions) {
      try {
        transaction.abort();
      } catch {
        // It is committing already.
      }
    }
    for (const connection of this.#connections.splice(0)) connection.close();
  }

  /** Cuts it off from storage and its address, as a crash would. Its board goes on, to show what was under way. */
  cutOff() {
    this.#isClosed = true;
    this.profile.claims.delete(this);
    this.loseConnection();
  }

  /** With no warning but `pagehide`. */
  close() {
    if (!this.#isClosed) this.autosave.secure();
    this.cutOff();
    this.controller.worker.freeze();
    this.controller.setSeen(false);
  }

  reload(options) {
    this.close();
    return new Tab(this.profile, { hash: this.entry.hash, work: this.entry.work }, options);
  }

  /** Goes to another hash in the same page. */
  go(hash) {
    Object.assign(this.entry, { hash, work: null });
    return this.address.open();
  }
}

export const textOf = (controller) => controller.read((call) => call("toText", "rle"));

/** Resolves when the stroke has been acknowledged. */
export function stroke(controller, [first, ...rest], alive = true, ink = undefined) {
  const pen = controller.putPenDown(first, alive, ink);
  for (const cell of rest) pen.lineTo(cell);
  return pen.lift();
}

/** Mulberry32: whole numbers below a limit, the same for each seed. */
export function seeded(seed) {
  return (limit) => {
    seed = (seed + 0x6d2b79f5) | 0;
    let bits = Math.imul(seed ^ (seed >>> 15), seed | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return Math.floor((((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32) * limit);
  };
}
