// Joins the address bar and the browser's storage to the page's board.

import type { Controller } from "../../../element/controller/controller";
import { settled } from "../../../element/controller/queue";
import { fetchSource } from "../../../element/source";
import { Address, type AddressBar } from "./address";
import { Autosave } from "./autosave";
import { Journal } from "./journal";
import { Store } from "./store";

/** Whichever suits the screen's shape. */
const SAMPLE = `${innerWidth > innerHeight ? "pattern=puffer-train&gen=360&speed=30" : "pattern=noahs-ark&gen=700&speed=60"}&follow&autoplay`;

const LAST_WORK = `quadlife work ${location.pathname}`;

/** The latest hashes that the address has had, newest first. */
let hashes: string[] = [];

const addressBar: AddressBar = {
  get hash() {
    return location.hash;
  },
  get work() {
    return history.state?.work ?? null;
  },
  replace(hash, work) {
    history.replaceState({ work }, "", hash || location.pathname + location.search);
    hashes = [...new Set([location.hash, ...hashes])].slice(0, 4);
    try {
      sessionStorage.setItem(LAST_WORK, JSON.stringify({ work, hashes, crossOriginIsolated }));
    } catch {
      // Without the copy, one reload may open the board from its address instead.
    }
  },
};

/**
 * A reload may overtake a change to the history entry, and the one that first isolates the page, for its threads,
 * forgets the entry's state. So after a reload, the tab's own storage says which board was open.
 */
function restoreEntry(): void {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  try {
    const last = JSON.parse(sessionStorage.getItem(LAST_WORK) ?? "null");
    // Not every browser calls that first one a reload.
    const isIsolating = last?.hashes.includes(location.hash) && last.crossOriginIsolated !== crossOriginIsolated;
    if (last && (navigation?.type === "reload" || isIsolating)) addressBar.replace(last.hashes[0], last.work);
  } catch {
    // As above.
  }
}

/** Holds a lock on one record at a time. Where there are no locks, `Store.write` still keeps two tabs apart. */
function lockedClaim(): (id: string) => Promise<boolean> {
  let held: { id: string; release(): void } | null = null;
  return (id) =>
    new Promise((resolve) => {
      if (held?.id === id) return resolve(true);
      held?.release();
      held = null;
      const hold = (lock: Lock | null): Promise<void> | undefined => {
        resolve(lock !== null);
        return lock ? new Promise((release) => (held = { id, release })) : undefined;
      };
      // Locks are refused on an insecure origin.
      (navigator.locks?.request(`quadlife ${id}`, { ifAvailable: true }, hold) ?? Promise.reject()).catch(() =>
        resolve(true),
      );
    });
}

export function startSaving(controller: Controller): Autosave {
  const autosave = new Autosave(controller, new Store(() => indexedDB, new Journal(() => localStorage)), lockedClaim());
  // Otherwise the browser may clear storage when it is short of room. If it refuses, there is nothing more to do.
  autosave.addEventListener("edit", () => settled(Promise.resolve(navigator.storage?.persist?.())), { once: true });
  // A phone may end a hidden tab with no further word.
  document.addEventListener("visibilitychange", () => document.hidden && autosave.secure());
  addEventListener("pagehide", () => autosave.secure());
  addEventListener("beforeunload", (event) => {
    const isKeptByAddress = autosave.isFailing && location.hash.includes("&p=");
    if (!autosave.secure() && !isKeptByAddress) event.preventDefault();
  });

  const address = new Address(controller, autosave, addressBar, { sample: SAMPLE, download: fetchSource });
  addEventListener("hashchange", () => {
    // A reload from now on is of this address, even if it never opens.
    addressBar.replace(location.hash, addressBar.work);
    address.open();
  });
  restoreEntry();
  address.open();
  return autosave;
}
