// `data-life`: what a link or a paragraph asks of a board.

import type { Source } from "../../../shared/protocol/calls";
import { lifeError } from "../../../shared/protocol/errors";
import type { Controller } from "../../controller/controller";
import { NAMES, type Name } from "../../controller/settings";
import { fly } from "./flight";

/** These are the flight's, and do not become settings. */
const FLOWN = ["x", "y", "zoom", "ms", "gen", "substep"];

/** Among synced boards, these are the leader's. */
const SHARED: Name[] = ["speed", "stride", "stop", "loop", "restart", "follow", "probe"];

const SOURCES: Name[] = ["src", "pattern"];

const OTHERS = [...FLOWN, "step", "mark", "rle", "p", "v", "fitted"];

export type Cue = Map<string, string>;

/** A key and its value. As in a link, a plus is a plus. */
export function decoded(pair: string): [string, string] {
  return [...new URLSearchParams(pair.trim().replaceAll("+", "%2B"))][0] as [string, string];
}

export function cueOf(element: Element): Cue {
  const pairs = (element.getAttribute("data-life") ?? "").split("&").filter((pair) => pair.trim());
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
  // The pattern is asked for first, so that a rule which comes with it is never tried on the one before.
  const source: Source | null =
    data !== undefined ? { kind: "text", data } : packed !== undefined ? { kind: "linked", packed } : null;
  const loaded = source && controller.load({ source });
  for (const name of NAMES.filter((name) => cue.has(name) && !FLOWN.includes(name) && name !== "autoplay")) {
    const owner = (SHARED.includes(name) && controller.leader) || controller;
    owner.set(name, cue.get(name) as string, SOURCES.includes(name));
  }
  await loaded;
  const isOff = autoplay === "false" || autoplay === "off";
  await controller.ready;
  if (cue.has("gen") || cue.has("substep") || step !== undefined || isOff) await controller.pause();
  const gen = cue.has("gen") ? await controller.ask("parseGeneration", cue.get("gen") as string) : undefined;
  if (cues.get(controller) !== cue && step === undefined) return;
  const [x, y, zoom, ms] = FLOWN.map((key) => (cue.has(key) ? Number(cue.get(key) || Number.NaN) : undefined));
  await fly(controller, { x, y, zoom, ms, gen });
  if (step)
    await controller.seek(({ generation, start }) =>
      generation + BigInt(step) < start ? start : generation + BigInt(step),
    );
  if (cue.has("substep") && cues.get(controller) === cue) {
    controller.set("substep", cue.get("substep") as string, true);
    await controller.ready;
  }
  if (
    autoplay !== undefined &&
    !isOff &&
    cues.get(controller) === cue &&
    !controller.surroundings.prefersReducedMotion()
  )
    await controller.play();
}
