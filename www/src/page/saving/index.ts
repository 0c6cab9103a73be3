// Joins the address bar and the browser's storage to the page's board.

import type { Controller } from "../../controller/controller";
import { settled } from "../../controller/queue";
import { fetchSource } from "../../element/source";
import { Address, type AddressBar } from "./address";
import { Autosave } from "./autosave";
import { Journal } from "./journal";
import { Records } from "./records";
import { Store } from "./store";

/** Whichever suits the screen's shape. */
const SAMPLE = `${innerWidth > innerHeight ? "pattern=puffer-train&gen=360&speed=30" : "pattern=noahs-ark&gen=700&speed=60"}&follow&autoplay`;

const LAST_ENTRY = `quadlife entry ${location.pathname}`;

const addressBar: AddressBar = {
  get hash() {
    return location.hash;
  },
  get state() {
    return history.state?.work ? history.state : null;
  },
  replace(hash, state) {
    history.replaceState(state, "", hash || location.pathname + location.search);
    try {
      sessionStorage.setItem(LAST_ENTRY, JSON.stringify({ hash: location.hash, state, crossOriginIsolated }));
    } catch {
      // Without the copy, one reload may open the board from its address instead.
    }
  },
};

/** The reload that first isolates the page, for its threads, forgets the history entry's state. Says if this is that one. */
function restoreEntry(): boolean {
  try {
    const last = JSON.parse(sessionStorage.getItem(LAST_ENTRY) ?? "null");
    if (history.state || last?.hash !== location.hash || last.crossOriginIsolated === crossOriginIsolated) return false;
    history.replaceState(last.state, "");
    return true;
  } catch {
    // As above.
    return false;
  }
}

export function startSaving(controller: Controller): Autosave {
  const autosave = new Autosave(controller, new Records(new Store(() => indexedDB), new Journal(() => localStorage)));
  let hasAsked = false;
  autosave.onDrawnWork = () => {
    // Otherwise the browser may clear storage when it is short of room. If it refuses, there is nothing more to do.
    if (!hasAsked) settled(Promise.resolve(navigator.storage?.persist?.()));
    hasAsked = true;
  };
  // A phone may end a hidden tab with no further word.
  document.addEventListener("visibilitychange", () => document.hidden && autosave.secure());
  addEventListener("pagehide", () => autosave.secure());
  addEventListener("beforeunload", (event) => {
    // A board that fits a link is in the address too.
    if (!autosave.secure() && !location.hash.includes("&p=")) event.preventDefault();
  });

  const address = new Address(controller, autosave, addressBar, { sample: SAMPLE, download: fetchSource });
  addEventListener("hashchange", () => address.open(false));
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  address.open(restoreEntry() || navigation?.type === "reload");
  return autosave;
}
