// Losing nothing: the address bar follows the board, and so does a copy in the browser's storage.
//
// Each board that a tab opens is stored under a new id. So neither a link nor a second tab can write over other work.

import { openFragment, openSettings, viewSettings } from "../element/links";
import { isLifeError, lifeError } from "../protocol/errors";
import type { Source } from "../protocol/index";
import { forgetOldest, listWork, readCells, VERSION, type Work, writeWork } from "./storage";
import { KEPT, type Studio } from "./studio";

/** Whichever suits the screen's shape. */
const FIRST_VISIT = `${innerWidth > innerHeight ? "pattern=puffer-train&gen=360&speed=30" : "pattern=noahs-ark&gen=700&speed=60"}&follow&autoplay`;

/** Safari allows a hundred changes of address in thirty seconds. */
const BETWEEN_ADDRESSES = 450;
const BURST = 12;

export class Keeper {
  /** The record that this board is written to, once there is something to keep. */
  #id: string | null = null;
  /** The record that this board came from, while it has not been changed. */
  #cameFrom: string | null = null;
  /** Whether the load under way is of something that can be had again. */
  #isRecoverable = false;
  #isFirstVisit = false;
  /** A reload carries on with the same record. */
  #isReload =
    (performance.getEntriesByType("navigation")[0] as PerformanceNavigationTiming)?.type === "reload" &&
    Boolean(history.state?.work);
  #hasWarned = false;
  #timer: number | undefined;
  /** When the changes of address made so far will have been paid for. */
  #allowedFrom = 0;

  constructor(private readonly studio: Studio) {}

  start(): void {
    const { studio } = this;
    const { host, player } = studio.widget;
    host.addEventListener("load", () => {
      const isOwn = !this.#isRecoverable && studio.widget.loader.saved?.source.kind === "text";
      if (!this.#isRecoverable) [this.#cameFrom, this.#isFirstVisit] = [null, false];
      [this.#id, this.#isRecoverable] = [this.#isReload ? this.#cameFrom : null, false];
      this.#isReload = false;
      if (isOwn) this.#store(true);
      this.#followSoon();
    });
    host.addEventListener("error", () => {
      this.#isRecoverable &&= !player.frame;
    });
    studio.on("saved", (event) => {
      this.#store(true, (event as CustomEvent<string>).detail);
      this.#followSoon(true);
    });
    studio.on("replaced", () => {
      this.#id = null;
    });
    studio.on("frame", () => this.#followSoon());
    for (const type of ["pause", "generation"]) host.addEventListener(type, () => this.#followSoon(!player.seeking));
    addEventListener("hashchange", () => this.#openAddress());
    this.#openAddress();
    forgetOldest().catch(() => {});
  }

  /** The board shows a failure itself. */
  #openAddress(): void {
    const { widget } = this.studio;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    [this.#isRecoverable, this.#cameFrom] = [true, null];
    const named = /^#work=(\w+)/.exec(location.hash)?.[1];
    // After a reload the stored copy may be a stroke ahead of the address.
    const id: string | undefined = named ?? history.state?.work;
    if (location.hash.length > 1 && !id) {
      openFragment(widget, location.hash, KEPT).catch(() => {});
      return;
    }
    const found = listWork()
      .catch(() => [])
      .then((all) => (id ? all.find((work) => work.id === id) : all[0]));
    const settings = found.then((work) => {
      if (work)
        return named && location.hash.includes("&") && !this.#isReload
          ? widget.call("parseFragment", location.hash)
          : work.settings;
      if (named)
        throw lifeError(
          "argument",
          "this address names work that is stored in another browser: it was too big for a link",
        );
      this.#isFirstVisit = location.hash.length <= 1;
      return widget.call("parseFragment", this.#isFirstVisit ? FIRST_VISIT : location.hash);
    });
    openSettings(
      widget,
      settings,
      KEPT,
      found.then((work) => work && this.#sourceOf(work)),
    ).catch(() => {});
  }

  async #sourceOf({ id }: Work): Promise<Source> {
    this.#cameFrom = id;
    return { kind: "text", data: (await readCells(id)) ?? "" };
  }

  open(work: Work): void {
    this.#isRecoverable = true;
    this.#isFirstVisit = false;
    openSettings(this.studio.widget, Promise.resolve(work.settings), KEPT, this.#sourceOf(work)).catch(() => {});
  }

  #store(withCells: boolean, written?: string): void {
    const { widget, frame, call } = this.studio;
    const write = async (): Promise<void> => {
      const isNew = this.#id === null;
      this.#id ??= `${Date.now().toString(36)}${Math.random().toString(36).slice(2, 8)}`;
      [this.#cameFrom, this.#isFirstVisit] = [null, false];
      if (isNew) history.replaceState({ work: this.#id }, "");
      // What is kept is the last edit, even while the board shows a time before it.
      const isBeforeStart = frame !== null && frame.generation < frame.start;
      const record = {
        version: VERSION,
        id: this.#id,
        savedAt: Date.now(),
        name: "",
        population: String(frame?.population),
        settings: viewSettings(widget).filter(([name]) => name !== "gen" || !isBeforeStart),
      };
      const [{ name }, cells] = await Promise.all([call("about"), withCells ? (written ?? call("save")) : undefined]);
      await writeWork({ ...record, name }, cells);
    };
    write().catch(() => this.#warn());
  }

  #warn(): void {
    // Without a stored copy, a reload must go by the address.
    this.#id = null;
    history.replaceState(null, "");
    if (this.#hasWarned) return;
    this.#hasWarned = true;
    this.studio.widget.shell.showNotice(
      "This browser's storage is full or forbidden, so only the address bar keeps your work. Download anything large from Share.",
    );
  }

  /** An edit or a step is followed at once, while the allowance lasts. A moving view is followed now and then. */
  #followSoon(isUrgent = false): void {
    const { playing } = this.studio.widget.player;
    if (this.#isFirstVisit && playing) return;
    if (isUrgent && !playing && this.#allowedFrom < performance.now() + BURST * BETWEEN_ADDRESSES) {
      clearTimeout(this.#timer);
      this.#follow().catch(() => {});
    } else {
      this.#timer ??= setTimeout(() => this.#follow().catch(() => {}), (playing ? 4 : 1) * BETWEEN_ADDRESSES);
    }
  }

  async #follow(): Promise<void> {
    const { widget } = this.studio;
    const before = location.hash;
    this.#timer = undefined;
    this.#allowedFrom = Math.max(this.#allowedFrom, performance.now()) + BETWEEN_ADDRESSES;
    // Out of turn, so that a long run does not hold it up. During a load there is nothing to describe yet.
    if (widget.isLoading || !widget.player.frame) return;
    const settings = viewSettings(widget);
    const fragment = await widget
      .call("toFragment", settings)
      .catch((error) => (isLifeError(error) && error.code === "limit" ? null : Promise.reject(error)));
    if (location.hash !== before || widget.isLoading || (this.#isFirstVisit && widget.player.playing)) return;
    if (this.#id || (fragment === null && !this.#cameFrom)) this.#store(!this.#id);
    const stored = [["work", this.#id ?? this.#cameFrom], ...settings].map((pair) => pair.join("=")).join("&");
    const address = `#${fragment ?? stored}`;
    if (address !== location.hash) history.replaceState(this.#id && { work: this.#id }, "", address);
  }
}
