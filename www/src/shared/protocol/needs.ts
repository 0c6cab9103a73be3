// The one place that decides between the two builds.
//
// The embed build has every two-state rule and grid, every engine and overlay but StreamLife's, History, viewer scripts, and RLE, `.cells` and
// macrocell. The full build has everything. A worker starts with whichever its page plainly needs, and fetches the full
// one later if a board turns out to need it. A wrong guess here costs a second download, and never changes a cell.

import { FULL_PATTERNS, FULL_RULES } from "../../generated/tables";
import type { AnyCall } from "./calls";
import { isLifeError } from "./errors";

/** What can be known of a board before any wasm has read it. */
export interface Signs {
  /** The value of one of its attributes. */
  attribute(name: string): string | null;
  /** The pattern that is written inside it. */
  text: string;
}

const letters = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, "");

function isFullRule(rule: string): boolean {
  const [name = ""] = rule.trim().split(":");
  const isGenerations = /^(?!map)[^/]*\/[^/]*\/|^g\d/i.test(name);
  const isSpeltSo = isGenerations || /^r\d+,|(super|investigator)$/i.test(name);
  return isSpeltSo || FULL_RULES.some((full) => letters(full) === letters(name));
}

function isStreamLife(engine: string | null, overlay: string | null = null): boolean {
  return letters(engine ?? "") === "streamlife" || letters(overlay ?? "") === "streams";
}

/** Before any download. */
export function plainlyNeedsFull({ attribute, text }: Signs): boolean {
  const rules = [attribute("rule"), /^[^#\n]*rule *= *(\S+)/im.exec(text)?.[1]];
  return (
    rules.some((rule) => rule && isFullRule(rule)) ||
    FULL_PATTERNS.some((id) => letters(id) === letters(attribute("pattern") ?? "")) ||
    /^x[spq]\d+_/.test(attribute("pattern") ?? text.trim()) ||
    /\.(gz|zip|lif|life|mcl|csv|json)$/i.test(attribute("src") ?? "") ||
    /@RULE|^\s*#(Life 1|MCell)/m.test(text) ||
    isStreamLife(attribute("engine"), attribute("overlay")) ||
    ![null, "false"].includes(attribute("check"))
  );
}

const EMBED_CALLS = ["open", "configure", "draw", "seek", "frame", "inspect", "parseGeneration", "close"];

/** Before a call is made. */
export function callNeedsFull({ method, parameters }: AnyCall): boolean {
  if (method === "open") return parameters[1].isChecked || isStreamLife(parameters[1].engine);
  if (method === "configure") return isStreamLife(parameters[2]);
  if (method === "frame") return Boolean(parameters[0].isChecked) || isStreamLife(null, parameters[0].look.overlay);
  return !EMBED_CALLS.includes(method);
}

/** After the embed build has refused a call. The full one may know the format or the rule, or else can say what is wrong. */
export function failureNeedsFull(error: unknown): boolean {
  return isLifeError(error) && ["format", "rule"].includes(error.code);
}
