// The engine's working that does not lie on the board: a key to the colours, and under that its lists, sum or nodes.

import type { Explanation } from "../../../shared/protocol/substeps";
import { frame, sidesOf, textWidth } from "../pen";
import { paintGraph } from "./graph";
import { inkOf, type Moment, type Plate, type Shade, softInk, type Target } from "./inks";
import { LIST_ROW, paintLists } from "./lists";
import { paintNodeApart, RECURSION_HEIGHT } from "./recursion";
import { busierHalf, fitsWholeWord, paintWords, WORD_ROW } from "./words";

const KEY_HEIGHT = 22;

export interface Choices {
  bits: 32 | 64;
  /** Whether `gosper`'s nodes are shown as a graph. Its first substep's always are. */
  isGraph?: boolean;
}

function mostRows({ substeps }: Explanation, part: "lists" | "words" | "nodes"): number {
  return substeps.reduce((most, substep) => Math.max(most, substep[part].length), 0);
}

/** It is the same for every substep of a step, so that the board above it holds still. */
export function diagramHeight(explanation: Explanation): number {
  if (mostRows(explanation, "nodes") > 0) return KEY_HEIGHT + RECURSION_HEIGHT;
  return KEY_HEIGHT + LIST_ROW * mostRows(explanation, "lists") + WORD_ROW * mostRows(explanation, "words");
}

function paintKey({ pen, palette }: Plate, explanation: Explanation): void {
  const isTree = mostRows(explanation, "nodes") > 0;
  const isListing = explanation.substeps.some(({ tags }) => tags.some(({ tone, text }) => tone === "listed" && text));
  const entries: [Shade, string, boolean][] = [
    ["read", isTree ? "in hand" : "read", true],
    ["written", isTree ? "result" : "decided", true],
    ["written", "alive next", !isTree],
    ["warm", isTree ? "miss" : "on a list", isTree || isListing],
    ["cool", "hit", isTree],
  ];
  let x = 0;
  for (const [shade, text] of entries.filter(([, , isUsed]) => isUsed)) {
    pen.fill([[x, 3, 12, 12]], inkOf(palette, shade, 0.2));
    if (text === "result" || text === "decided")
      pen.lines(sidesOf([x, 3, 12, 12], 0.75), 1.5, inkOf(palette, shade), 2.5);
    else pen.fill(frame([x, 3, 12, 12], 2), inkOf(palette, shade));
    pen.write([{ x: x + 17, y: 9, text }], 11, softInk(palette), "start");
    x += 28 + 0.85 * textWidth(text, 11);
  }
}

export function paintDiagram(plate: Plate, moment: Moment, { bits, isGraph }: Choices): Target[] {
  const { explanation, index, easing } = moment;
  const [{ substeps }, current] = [explanation, explanation.substeps[index]];
  if (!current) return [];
  paintKey(plate, explanation);
  if (current.nodes.length > 0)
    return (isGraph || current.substep.kind === "tree" ? paintGraph : paintNodeApart)(plate, KEY_HEIGHT, moment);

  const listed = substeps.findLast(({ lists }, at) => at <= index && lists.length > 0);
  const longest = substeps.reduce((most, { lists }) => Math.max(most, ...lists.map(([, length]) => length)), 0);
  paintLists(plate, KEY_HEIGHT, listed?.lists ?? [], longest);
  if (current.words.length === 0) return [];
  // The half is chosen by the three rows that the sum starts from, so that it is the same all through.
  const rows = substeps.findLast(({ substep }, at) => at <= index && substep.kind === "word")?.words ?? [];
  const cells: [number, number] = bits === 64 && fitsWholeWord(plate) ? [0, 16] : [busierHalf(rows), 8];
  paintWords(plate, KEY_HEIGHT + LIST_ROW * mostRows(explanation, "lists"), current.words, cells, easing?.part);
  return [];
}
