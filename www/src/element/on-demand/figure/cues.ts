// `data-life`: what a link or a paragraph asks of a board.

import { lifeError } from "../../../shared/protocol/errors";
import { NAMES, type Name, toNumber } from "../../controller/settings";

/** These say where the camera flies to. */
export const PLACE = ["x", "y", "zoom"] as const;

/** Each of these opens a pattern. */
export const SOURCES = ["src", "pattern", "rle", "p"];

/** These hold only while their own paragraph is being read. */
const PASSING = ["mark", "ms", "step"];

const OTHERS = [...PASSING, "rle", "p", "v", "fitted"];

/** A key whose value is `null` goes back to what the author wrote. */
export type Cue = Map<string, string | null>;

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

export function opensPattern(cue: Cue): boolean {
  return SOURCES.some((key) => cue.get(key) != null);
}

/** Throws if it has a key that means nothing, or a number that is none. */
export function checkCue(cue: Cue): void {
  for (const [key, value] of cue) {
    if (!OTHERS.includes(key) && !NAMES.includes(key as Name))
      throw lifeError("argument", `data-life has no key “${key.slice(0, 40)}”`);
    if (value === null) continue;
    if (key === "step" && !/^-?\d+$/.test(value)) throw lifeError("argument", "step should be a whole number");
    if ([...PLACE, "ms"].includes(key) && toNumber(value) === undefined)
      throw lifeError("argument", `${key} should be a number, not “${value.slice(0, 40)}”`);
  }
}

/** One cue that does what all of a story's do, from its first as far as `last`, and undoes what the rest do. */
export function cueUpTo(story: Cue[], last: number): Cue {
  const keys = story.flatMap((cue) => [...cue.keys()]).map((key) => (key === "step" ? "gen" : key));
  // A flight stops the camera following, and a move stops the board playing.
  if (keys.includes("x") || keys.includes("y")) keys.push("follow");
  if (keys.includes("gen") || keys.includes("substep")) keys.push("autoplay");
  const whole: Cue = new Map(keys.filter((key) => !PASSING.includes(key)).map((key) => [key, null]));
  const forget = (...names: string[]): void => {
    for (const name of names) if (whole.has(name)) whole.set(name, null);
  };
  let steps = 0n;
  for (const cue of story.slice(0, last + 1)) {
    if (opensPattern(cue)) forget(...SOURCES, ...PLACE, "rule", "marks", "follow", "gen");
    if (opensPattern(cue) || cue.has("gen")) steps = 0n;
    if (["gen", "step", "substep"].some((key) => cue.has(key))) whole.set("autoplay", "false");
    if (["gen", "step"].some((key) => cue.has(key))) forget("substep");
    if (cue.has("x") || cue.has("y")) whole.set("follow", "false");
    steps += BigInt(/^-?\d+$/.exec(cue.get("step") ?? "")?.[0] ?? 0);
    for (const [key, value] of cue) if (!PASSING.includes(key) || cue === story[last]) whole.set(key, value);
  }
  if (steps !== 0n) whole.set("step", String(steps));
  return whole;
}
