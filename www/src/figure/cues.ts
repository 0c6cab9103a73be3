// `data-life`: what a link or a paragraph asks of a board.

import type { Controller } from "../controller/controller";
import { NAMES, type Name } from "../controller/settings";
import { lifeError } from "../protocol/errors";
import { fly } from "./flight";

/** These are the flight's, and do not become settings. */
const FLOWN = ["x", "y", "zoom", "ms", "gen"];

const OTHERS = [...FLOWN, "step", "mark", "rle", "p", "v", "fitted"];

export type Cue = Map<string, string>;

/** As in a link, a plus is a plus. */
export function cueOf(element: Element): Cue {
  const pairs = (element.getAttribute("data-life") ?? "").split("&").filter((pair) => pair.trim());
  const decoded = (pair: string): [string, string] =>
    [...new URLSearchParams(pair.trim().replaceAll("+", "%2B"))][0] as [string, string];
  return new Map(pairs.map(decoded));
}

export function marksOf(cue: Cue): string[] {
  return cue.get("mark")?.split(/[\s,]+/) ?? [];
}

/** Each board's latest. An earlier one gives way to it. */
const cues = new WeakMap<Controller, Cue>();

/** A cue that names a generation pauses there, unless it has `autoplay`. */
export async function obey(controller: Controller, cue: Cue): Promise<void> {
  const unknown = [...cue.keys()].find((key) => !OTHERS.includes(key) && !NAMES.includes(key as Name));
  if (unknown !== undefined) throw lifeError("argument", `data-life has no key “${unknown.slice(0, 40)}”`);
  cues.set(controller, cue);
  controller.notice.clear("failure");
  const [data, packed, step, autoplay] = ["rle", "p", "step", "autoplay"].map((key) => cue.get(key));
  if (step !== undefined && !/^-?\d+$/.test(step)) throw lifeError("argument", "step should be a whole number");
  for (const name of NAMES)
    if (cue.has(name) && !FLOWN.includes(name) && name !== "autoplay") controller.set(name, cue.get(name) as string);
  if (data !== undefined) await controller.loader.load({ source: { kind: "text", data } });
  if (packed !== undefined) await controller.loader.load({ source: { kind: "linked", packed } });
  const isOff = autoplay === "false" || autoplay === "off";
  await controller.ready;
  if (cue.has("gen") || step !== undefined || isOff) await controller.pause();
  const gen = cue.has("gen") ? await controller.ask("parseGeneration", cue.get("gen") as string) : undefined;
  if (cues.get(controller) !== cue && step === undefined) return;
  const [x, y, zoom, ms] = FLOWN.map((key) => (cue.has(key) ? Number(cue.get(key) || Number.NaN) : undefined));
  await fly(controller, { x, y, zoom, ms, gen });
  if (step)
    await controller.seek(({ generation, start }) =>
      generation + BigInt(step) < start ? start : generation + BigInt(step),
    );
  if (
    autoplay !== undefined &&
    !isOff &&
    cues.get(controller) === cue &&
    !controller.surroundings.prefersReducedMotion()
  )
    await controller.play();
}
