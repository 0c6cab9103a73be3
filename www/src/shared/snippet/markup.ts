// A figure as HTML that works in a post, in Markdown and in a feed. It needs no DOM.

import type { MarkAttributes } from "../protocol/marks";

/** A name and its value. An empty value is written as the name alone. */
export type Attribute = readonly [name: string, value: string];

/** What stands in for the board until its script has drawn, and where there is no script. */
export interface Fallback {
  src: string;
  /** Others, for the first media query that holds. */
  sources?: { media: string; src: string }[];
  width: number;
  height: number;
  alt: string;
}

export interface Figure {
  tag: string;
  attributes: Attribute[];
  pattern?: string;
  marks?: MarkAttributes[];
  picture?: Fallback;
  /** The address of `quadlife.js`, unless the page has that already. */
  script?: string;
}

/** The width of a fallback picture, in CSS pixels: about that of a blog's column. */
export const COLUMN = 680;

/** Also what maths plug-ins, template languages and Markdown's blank lines would take for their own. */
export function escaped(text: string): string {
  return text.replace(/[<>&"${\r\n]/g, (symbol) => `&#${symbol.charCodeAt(0)};`);
}

export function openingTag(tag: string, attributes: Attribute[]): string {
  return `<${[tag, ...attributes.map(([name, value]) => (value === "" ? name : `${name}="${escaped(value)}"`))].join(" ")}>`;
}

/** The height that `element.css` gives a board, in a wide window and in a narrow one. */
export function heightsOf(attributes: Attribute[]): [wide: number, narrow: number] {
  const { overlay = "", inspector, slow = "false" } = Object.fromEntries(attributes);
  if (slow !== "false" && slow !== "off")
    return inspector === "none" ? [420, 420] : inspector === "legend" ? [580, 580] : [700, 700];
  if (overlay === "" || overlay === "none" || inspector === "none") return [360, 360];
  if (inspector === "legend") return [400, 400];
  return overlay === "nibbles" ? [640, 640] : [480, 560];
}

/** A style that holds a board's space until the script arrives. */
export function reservedSpace(attributes: Attribute[], height?: number): string {
  const [wide, narrow] = height ? [height, height] : heightsOf(attributes);
  // A `style` can have no media query, so this flips from one bound to the other at 660 pixels.
  const length = wide === narrow ? `${wide}px` : `clamp(${wide}px,(661px - 100vw)*999,${narrow}px)`;
  return `display:block;height:${length}${attributes.some(([name]) => name === "sticky") ? ";max-height:50svh" : ""}`;
}

/** An element, on its way to being HTML or a node of some host's own. */
export interface Tag {
  name: string;
  attributes: Attribute[];
  children?: Tag[];
  /** In place of children. */
  text?: string;
}

/** Without the blank lines around it. */
export function trimmed(pattern: string): string {
  return pattern.replace(/^\s*\n/, "").trimEnd();
}

function patternTag(text: string): Tag {
  // Nothing can be escaped inside a script. So markup in a comment, or a blank row, moves the pattern to a `pre`.
  return /[<{]|\n\s*\n/.test(text)
    ? { name: "pre", attributes: [["hidden", ""]], text }
    : { name: "script", attributes: [["type", "text/plain"]], text: `\n${text}\n` };
}

function pictureTag({ src, sources = [], width, height, alt }: Fallback): Tag {
  const style = "display:block;width:100%;height:100%;max-width:100%;margin:0;object-fit:contain";
  const look = { alt, width, height, loading: "lazy", style, src };
  const attributes = Object.entries(look).map(([name, value]): Attribute => [name, String(value)]);
  const slot: Attribute = ["slot", "picture"];
  if (sources.length === 0) return { name: "img", attributes: [slot, ...attributes] };
  const others = sources.map(({ media, src }) => ({
    name: "source",
    attributes: Object.entries({ media, srcset: src }),
  }));
  return { name: "picture", attributes: [slot], children: [...others, { name: "img", attributes }] };
}

/** Markdown leaves a `div` alone, so the element is in one. */
export function figureTag({ tag, attributes, pattern = "", marks = [], picture, script }: Figure): Tag {
  const children = [
    ...(trimmed(pattern) ? [patternTag(trimmed(pattern))] : []),
    ...marks.map((mark) => ({ name: "quad-life-mark", attributes: Object.entries(mark) })),
    ...(picture ? [pictureTag(picture)] : []),
  ];
  const scripts = script ? [{ name: "script", attributes: Object.entries({ type: "module", src: script }) }] : [];
  // A board sticks only within its parent's box, so the `div` must not have one.
  const wrapper: Attribute[] = attributes.some(([name]) => name === "sticky") ? [["style", "display:contents"]] : [];
  return { name: "div", attributes: wrapper, children: [...scripts, { name: tag, attributes, children }] };
}

/** It has no blank line, at which Markdown would start again. */
export function markupOf({ name, attributes, children = [], text }: Tag): string {
  if (name === "img" || name === "source") return openingTag(name, attributes);
  const inside = text === undefined ? children.map(markupOf).join("\n") : name === "script" ? text : escaped(text);
  return `${openingTag(name, attributes)}${name === "div" ? `\n${inside}\n` : inside}</${name}>`;
}
