// The page's hold on its board: the extra calls, and loading.

import { openSettings } from "../element/links";
import { sentence } from "../element/numbers";
import type { Call } from "../element/remote";
import { FLAGS, type Name, VALUES } from "../element/settings";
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
    let putBack = (): void => {};
    this.on("loading", (event) => {
      putBack = this.#remember();
      if (!(event as CustomEvent<boolean>).detail)
        widget.quietly(() => PER_PATTERN.map((name) => host.removeAttribute(name)));
    });
    this.on("refused", () => this.frame && putBack());
    host.addEventListener("load", (event) => {
      const { warnings } = (event as CustomEvent<{ warnings: string[] }>).detail;
      this.isEdited = false;
      this.warn(warnings);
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
    signal: "frame" | "state" | "probe" | "saved" | "loading" | "theme" | "about" | "refused" | "replaced",
    listener: (event: Event) => void,
  ): void {
    this.widget.signals.addEventListener(signal, listener);
  }

  /** A way back to the attributes and the playing of now, for when a load is refused. */
  #remember(): () => void {
    const { widget } = this;
    const [{ playing }, values] = [
      widget.player,
      [...FLAGS, ...VALUES].map((name) => [name, widget.host.getAttribute(name)] as const),
    ];
    return () => {
      widget.quietly(() =>
        values.map(([name, value]) =>
          value === null ? widget.host.removeAttribute(name) : widget.host.setAttribute(name, value),
        ),
      );
      widget.player.setPlaying(playing);
    };
  }

  warn(warnings: string[]): void {
    if (warnings.length > 0) this.widget.shell.showNotice(warnings.map(sentence).join(" "));
  }

  /** After a link that could not be opened there is no board, until someone starts to build. */
  ensureBoard(): void {
    if (!this.frame && !this.widget.isLoading) this.open({ kind: "empty" }, [["engine", "auto"]]).catch(() => {});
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
    const done = this.widget.read(() => change().then(() => this.widget.player.draw()));
    this.widget.attempt(done);
    return done.catch(() => null);
  }
}
