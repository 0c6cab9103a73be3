// What a race's attributes ask for.

import { ENGINES } from "../../../generated/tables";
import { canShare } from "../../../shared/engine/sharing";
import type { Source } from "../../../shared/protocol/calls";
import { lifeError } from "../../../shared/protocol/errors";
import { isBuiltIn } from "../../controller/settings";
import { THREADS } from "./timing";

const BY_DEFAULT = ["naive", "nibble", "quicklife", "simd", "hashlife"];

function words(text: string | null): string[] {
  return [...new Set(text?.toLowerCase().split(/[\s,]+/))].filter(Boolean);
}

/** The names to show, each with whether it is picked: an author's first, and then from the plainest to the cleverest. */
export function entrants(host: Element): [engine: string, isPicked: boolean][] {
  if (!host.hasAttribute("engines")) {
    const offered = [...BY_DEFAULT, "auto", ...(canShare() ? [THREADS] : [])];
    return offered.map((engine) => [engine, BY_DEFAULT.includes(engine)]);
  }
  const order = [...ENGINES.map(({ name }): string => name), THREADS];
  const named = words(host.getAttribute("engines")).sort((a, b) => order.indexOf(a) - order.indexOf(b));
  return named.map((engine) => [engine, true]);
}

export function isOurs(engine: string): boolean {
  return isBuiltIn(engine) || engine === THREADS;
}

function side(word: string, attribute: string): number {
  if (/^[1-9]\d{0,3}$/.test(word)) return Number(word);
  throw lifeError("argument", `${attribute} should have whole numbers from 1 to 9999, not “${word.slice(0, 40)}”`);
}

/** The sides of the soups to sweep, from the least. There are none in a race on one pattern. */
export function sizesOf(host: Element): number[] {
  return words(host.getAttribute("sizes"))
    .map((word) => side(word, "sizes"))
    .sort((a, b) => a - b);
}

/** With the `soup` attribute, the soup keeps that side, and still blocks fill the rest of the square. */
export function soupOf(host: Element, size: number): Source {
  const kept = host.getAttribute("soup")?.trim();
  const width = kept ? Math.min(side(kept, "soup"), size) : size;
  return {
    kind: "soup",
    recipe: { width, height: width, density: 0.35 },
    seed: 1n,
    amidBlocks: kept ? size : undefined,
  };
}
