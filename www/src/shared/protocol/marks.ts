// Reading a mark from its attributes.

import { lifeError } from "./errors";
import type { Mark } from "./view";

export const MARK_ATTRIBUTES = ["id", "rect", "cell", "arrow", "label", "color", "gens", "hidden"] as const;

/** As `<quad-life-mark>` has them. */
export type MarkAttributes = Partial<Record<(typeof MARK_ATTRIBUTES)[number], string>>;

const SHAPES = { rect: "x y w h", cell: "x y", arrow: "x1 y1 x2 y2" } as const;

const [MOST_MARKS, LONGEST_LABEL] = [1000, 200];

function refuse(name: string, wanted: string, given: string): never {
  throw lifeError("argument", `a mark's ${name} should be ${wanted}, not “${given.slice(0, 40)}”`);
}

function place(attributes: MarkAttributes): Pick<Mark, "shape" | "points"> {
  const [name, ...others] = (["rect", "cell", "arrow"] as const).filter((name) => attributes[name] !== undefined);
  if (!name || others.length > 0) throw lifeError("argument", "a mark needs one of rect, cell and arrow");
  const given = attributes[name] as string;
  const numbers = given
    .trim()
    .split(/[\s,]+/)
    .map((word) => Number(word || Number.NaN));
  const [x = 0, y = 0, across = 1, down = 1] = numbers;
  const isRight = numbers.length === SHAPES[name].split(" ").length && numbers.every(Number.isFinite);
  if (!isRight || (name === "rect" && (across <= 0 || down <= 0))) refuse(name, `“${SHAPES[name]}”`, given);
  if (name === "arrow")
    return {
      shape: "arrow",
      points: [
        { x, y },
        { x: across, y: down },
      ],
    };
  return {
    shape: "box",
    points: [
      { x, y },
      { x: x + across - 1, y: y + down - 1 },
    ],
  };
}

function generations(given = ""): Pick<Mark, "from" | "to"> {
  const [, first, dash, last] =
    /^(\d*)(-?)(\d*)$/.exec(
      given
        .trim()
        .replace(/,(?=\d{3}\b)/g, "")
        .replace(/\s*[-–]\s*/, "-"),
    ) ?? refuse("gens", "like 4, 1-4 or 100-", given);
  const [from, to] = [BigInt(first || 0), (dash ? last : first) ? BigInt((dash ? last : first) as string) : undefined];
  return to !== undefined && to < from ? refuse("gens", "in rising order", given) : { from, to };
}

export function readMark(attributes: MarkAttributes): Mark {
  const { id, label = "", color, gens, hidden } = attributes;
  const words = { id, label: label.slice(0, LONGEST_LABEL), colour: color?.trim() || null };
  return { ...words, ...place(attributes), ...generations(gens), isHidden: hidden !== undefined && hidden !== "false" };
}

/** From a value of unknown shape. What is not a mark's attribute is left out. */
export function markAttributes(list: unknown): MarkAttributes[] {
  if (!Array.isArray(list) || list.length > MOST_MARKS)
    throw lifeError("argument", `marks should be a list of at most ${MOST_MARKS}, each with a mark's attributes`);
  const given = (mark: Record<string, unknown> | null, name: string): [string, string][] =>
    mark?.[name] == null || mark[name] === false
      ? []
      : [[name, mark[name] === true ? "" : [mark[name]].flat().join(" ")]];
  return list.map((mark) => Object.fromEntries(MARK_ATTRIBUTES.flatMap((name) => given(mark, name))));
}

/** The `marks` setting is that list as JSON. */
export function marksIn(setting: string | null): MarkAttributes[] {
  try {
    return markAttributes(JSON.parse(setting ?? "[]"));
  } catch {
    // Not being JSON is one more way of not being a list.
    return markAttributes(null);
  }
}
