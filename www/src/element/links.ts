// A board as a link, and a link as a board.

import { lifeError } from "../protocol/errors";
import type { Frame, Source } from "../protocol/index";
import { FLAGS, isOn, type Name, VALUES } from "./settings";
import { fetchSource } from "./source";
import type { Widget } from "./widget";

/** What a link carries as the element has it. The rule travels with the cells. */
const CARRIED: Name[] = ["speed", "overlay", "stop", "loop", "theme", "follow", "grid"];

/** A file beside this script. Held in a variable, since bundlers would go looking for it. */
export function beside(name: string): string {
  const script = import.meta.url;
  return new URL(name, script).href;
}

/** The attributes that bring back this view of the starting point. */
export function viewSettings(widget: Widget): string[][] {
  const { settings, viewport, player, host } = widget;
  const { generation, start } = player.frame as Frame;
  const { x, y, zoom } = viewport.camera;
  // To a tenth of a pixel.
  const place = (value: number): string =>
    String(Number((value - 0.5).toFixed(Math.min(Math.max(Math.ceil(Math.log10(zoom)) + 1, 1), 6))));
  const pairs = generation === start ? [] : [["gen", String(generation)]];
  pairs.push(["x", place(x)], ["y", place(y)], ["zoom", String(Number(zoom.toPrecision(12)))]);
  for (const name of CARRIED) if (host.hasAttribute(name)) pairs.push([name, settings.text(name) ?? "true"]);
  if (widget.loader.named !== "auto") pairs.push(["engine", widget.loader.named]);
  if (player.playing) pairs.push(["autoplay", "true"]);
  return pairs;
}

export function toFragment(widget: Widget): Promise<string> {
  return widget.read(() => widget.call("toFragment", viewSettings(widget)));
}

/** Replaces the board and its attributes. `kept` are the ones that a link may not change. */
export function openSettings(
  widget: Widget,
  pairs: Promise<string[][]>,
  kept: Name[],
  source?: Source | Promise<Source | undefined>,
): Promise<void> {
  const prepare = async (): Promise<Source> => {
    const given = new Map((await pairs).map(([key = "", value = ""]) => [key, value]));
    const found = (await source) ?? (await sourceIn(given));
    widget.player.setPlaying(false);
    // A link without `autoplay` opens paused, whatever its pattern's own script says.
    if (!isOn(given.get("autoplay") ?? null)) given.set("autoplay", "false");
    for (const name of [...FLAGS, ...VALUES].filter((name) => !["src", "pattern", ...kept].includes(name))) {
      const value = given.get(name);
      widget.quietly(() =>
        value === undefined ? widget.host.removeAttribute(name) : widget.host.setAttribute(name, value),
      );
    }
    return found;
  };
  return widget.load(prepare(), true);
}

export function openFragment(widget: Widget, fragment: string, kept: Name[]): Promise<void> {
  return openSettings(widget, widget.call("parseFragment", fragment), kept);
}

async function sourceIn(given: Map<string, string>): Promise<Source> {
  const [packed, data, name, src] = ["p", "rle", "pattern", "src"].map((key) => given.get(key));
  if (packed !== undefined) return { kind: "linked", packed };
  if (data !== undefined) return { kind: "text", data };
  if (name !== undefined) return { kind: "named", name };
  if (src !== undefined) return fetchSource(src);
  if (![...FLAGS, ...VALUES].some((name) => given.has(name)))
    throw lifeError("format", "this link names no pattern: it may have been cut or damaged");
  return { kind: "empty" };
}
