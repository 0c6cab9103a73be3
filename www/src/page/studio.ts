// The page's hold on its board: the extra calls, and loading.

import { openSettings } from "../element/links";
import type { Call } from "../element/remote";
import type { Name } from "../element/settings";
import type { Widget } from "../element/widget";
import type { About, Source } from "../protocol/index";
import type { StudioCalls, StudioFrame } from "../protocol/studio";

/** The page needs these as they are, whatever a link says. */
export const KEPT: Name[] = ["controls", "editable", "alt"];

/** These describe one pattern, and must not be applied to the next. */
const PER_PATTERN: Name[] = ["rule", "gen", "x", "y", "zoom", "stop", "loop", "follow", "autoplay"];

export class Studio {
  readonly call: Call<StudioCalls>;
  about: About = { name: "", author: "", comments: [] };
  /** Whether the board has been edited since it was loaded. */
  isEdited = false;

  constructor(readonly widget: Widget) {
    const { host, loader, gestures } = widget;
    this.call = widget.call as Call<StudioCalls>;
    [loader.memoryLimit, gestures.isAlwaysEngaged, widget.tool] = [2 ** 30, true, null];
    widget.shell.arrange();
    this.on("loading", (event) => {
      if (!(event as CustomEvent<boolean>).detail)
        widget.quietly(() => PER_PATTERN.map((name) => host.removeAttribute(name)));
    });
    host.addEventListener("load", (event) => {
      const { warnings } = (event as CustomEvent<{ warnings: string[] }>).detail;
      this.isEdited = false;
      if (warnings.length > 0)
        widget.shell.showNotice(
          warnings.map((warning) => warning.charAt(0).toUpperCase() + warning.slice(1)).join(". "),
        );
      widget.attempt(this.readAbout());
    });
    host.addEventListener("edit", () => {
      this.isEdited = true;
    });
  }

  get frame(): StudioFrame | null {
    return this.widget.player.frame as StudioFrame | null;
  }

  on(
    signal: "frame" | "state" | "probe" | "saved" | "loading" | "theme" | "about",
    listener: (event: Event) => void,
  ): void {
    this.widget.signals.addEventListener(signal, listener);
  }

  async readAbout(): Promise<void> {
    this.about = await this.call("about");
    this.widget.signals.dispatchEvent(new Event("about"));
  }

  /** Replaces the board, paused unless `settings` say otherwise. The way of looking at it stays. */
  open(source: Source | Promise<Source>, settings: string[][] = []): Promise<void> {
    const { host } = this.widget;
    const staying = ["speed", "engine", "overlay", "theme", "grid"].flatMap((name) =>
      host.hasAttribute(name) ? [[name, host.getAttribute(name) ?? ""]] : [],
    );
    return openSettings(this.widget, Promise.resolve([...staying, ...settings]), KEPT, source);
  }

  /** Changes the cells. A failure is shown on the board. */
  edit(change: () => Promise<unknown>): void {
    this.widget.attempt(this.widget.edit(change));
  }

  /** Changes what is shown, but not the cells. */
  adjust(change: () => Promise<unknown>): Promise<unknown> {
    const done = this.widget.whenLoaded(() => change().then(() => this.widget.player.draw()));
    this.widget.attempt(done);
    return done.catch(() => null);
  }
}
