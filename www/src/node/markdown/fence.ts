// A `life` fence as the element, its picture and its reserved space. Both plug-ins and quadlife-figures come here.

import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { engineNamed, isBuiltIn, NAMES, type Name } from "../../element/controller/settings";
import { isLifeError, lifeError, messageOf } from "../../shared/protocol/errors";
import { MARK_ATTRIBUTES, type MarkAttributes, marksIn } from "../../shared/protocol/marks";
import {
  type Attribute,
  COLUMN,
  type Fallback,
  figureTag,
  heightsOf,
  reservedSpace,
  type Tag,
  trimmed,
} from "../../shared/snippet/markup";
import { markFrom } from "../render/draw";
import { printable, renderNow } from "../render/renderer";
import type { FenceOptions, RenderOptions } from "../render/types";
import { readAttributes } from "./attributes";
import { type Fence, lineOf } from "./place";

/** No line of cells starts so. */
const MARK_LINE = /^\s*(?:marks?\b(.*)|<quad-life-mark\b(.*?)\/?>\s*(?:<\/quad-life-mark>)?\s*)$/i;

const BOARD_LINE = /^\s*board\b(.*)$/i;

const isOfPattern = (line: string): boolean => !MARK_LINE.test(line) && !BOARD_LINE.test(line);

/** A phone's column, in CSS pixels. */
const PHONE = 340;

type Variant = [media: string, look: RenderOptions];

const isSetting = (name: string): boolean => NAMES.includes(name as Name);

/** Besides the element's own, those that any element may have. `height` becomes its style. */
function isKnown(name: string): boolean {
  return isSetting(name) || /^(rle|id|class|title|style|height|(data|aria)-.+)$/.test(name);
}

/** A fault in a mark or a `board` line. Its line, unlike a pattern's, is counted among all the fence's. */
class LineFault extends Error {
  constructor(
    message: string,
    readonly line: number,
  ) {
    super(message);
  }
}

/** Calls `read` with what follows the first word of each line that matches. */
function readLines<T>(lines: string[], wanted: RegExp, read: (text: string) => T): T[] {
  return lines.flatMap((line, i) => {
    const [isMatched, ...texts] = wanted.exec(line) ?? [];
    try {
      return isMatched ? [read(texts.join(""))] : [];
    } catch (error) {
      throw new LineFault(messageOf(error), i + 1);
    }
  });
}

function marksOf(lines: string[]): MarkAttributes[] {
  const isKnown = (name: string): boolean => (MARK_ATTRIBUTES as readonly string[]).includes(name);
  return readLines(lines, MARK_LINE, (text) => {
    const mark = Object.fromEntries(readAttributes(text, "a mark", isKnown));
    markFrom(mark);
    return mark;
  });
}

/** Those after the language, and those on `board` lines. */
function attributesOf({ info }: Fence, lines: string[]): Map<string, string> {
  const found = readAttributes(info, "a life fence", isKnown);
  readLines(lines, BOARD_LINE, (text) => readAttributes(text, "a life fence", isKnown, found));
  return found;
}

/** A stray `%` stands for itself. */
function decoded(path: string): string {
  return [...new URLSearchParams(`=${path.replace(/[+&]/g, encodeURIComponent)}`).values()].join("");
}

function readSource(src: string, { path }: Fence, { root = "." }: FenceOptions): Uint8Array {
  const file = join(src.startsWith("/") || !path ? root : dirname(path), decoded(src.replace(/[?#].*/, "")));
  try {
    return readFileSync(file);
  } catch {
    // Whatever the reason, this is what to do about it.
    throw lifeError(
      "argument",
      `${file} could not be read for its picture. A src is beside its page, or in ${root} if it starts with /`,
    );
  }
}

function addressOf(png: Uint8Array, { pictures }: FenceOptions): string {
  if (!pictures) return `data:image/png;base64,${Buffer.from(png).toString("base64")}`;
  const name = `life-${createHash("sha256").update(png).digest("hex").slice(0, 16)}.png`;
  mkdirSync(pictures.folder, { recursive: true });
  writeFileSync(join(pictures.folder, name), png);
  return `${pictures.url.replace(/\/$/, "")}/${name}`;
}

/** An author's engine is not here to be run. The cells are the same on ours, but there is no overlay of its own. */
function settingsFor(given: Map<string, string>): RenderOptions {
  const isOurs = ([name, value]: Attribute): boolean =>
    name === "engine" ? isBuiltIn(engineNamed(value)) : name !== "overlay" || value !== "own";
  return Object.fromEntries([...given].filter((pair) => isSetting(pair[0]) && isOurs(pair)));
}

function pictureOf(wanted: RenderOptions & { height: number }, options: FenceOptions): Fallback {
  const { width = COLUMN, colors, fonts, dark } = options;
  const drawn = (look: RenderOptions): string =>
    addressOf(renderNow({ ...wanted, fonts, width, ratio: 2, ...look }) as Uint8Array, options);
  const isThemed = wanted.theme !== undefined && wanted.theme !== "auto";
  const themes: Variant[] = dark && !isThemed ? [["(prefers-color-scheme: dark)", { theme: "dark" }]] : [];
  // In the HTML itself, more pictures would cost every reader.
  const onPhones = ([media, look]: Variant): Variant => [`${media} and (max-width: 480px)`, { ...look, width: PHONE }];
  const narrow = options.pictures ? [...themes, ["all", { colors }] satisfies Variant].map(onPhones) : [];
  return {
    src: drawn({ colors }),
    sources: [...narrow, ...themes].map(([media, look]) => ({
      media,
      src: drawn({ ...look, onWarning: () => undefined }),
    })),
    width,
    height: wanted.height,
    alt: String(wanted.alt || "A Game of Life pattern"),
  };
}

function tagOf(fence: Fence, options: FenceOptions, onWarning: (text: string) => void): Tag {
  const lines = fence.text.split(/\r?\n/);
  const [given, marks] = [attributesOf(fence, lines), marksOf(lines)];
  const written = trimmed(lines.filter(isOfPattern).join("\n"));
  const pattern = written || (given.get("rle") ?? "");
  const [src, named] = [given.get("src"), given.get("pattern")];
  if ([written, given.get("rle"), src, named].filter(Boolean).length > 1)
    throw lifeError("format", "a life fence takes only one of a pattern's text, rle, src and pattern");
  if (!(pattern || src || named || given.has("editable"))) onWarning("this fence has no pattern");

  const height = given.has("height") ? Number(given.get("height")?.replace(/px$/, "")) : undefined;
  if (height !== undefined && !(height >= 40)) throw lifeError("argument", "height should be 40 pixels or more");
  const attributes = [...given].filter(([name]) => !["height", "style", "rle"].includes(name));
  const style = [reservedSpace(attributes, height), given.get("style")].filter(Boolean).join(";");

  const settings = settingsFor(given);
  if (given.has("engine") && !settings.engine)
    onWarning(`the engine “${given.get("engine")}” is not built in, so the page must define it`);
  const wanted = { ...settings, marks: [...marksIn(given.get("marks") ?? null), ...marks], onWarning };
  const text = (): string | Uint8Array | undefined =>
    src ? readSource(src, fence, options) : named ? undefined : pattern || "x = 0, y = 0\n!";
  // Nothing can be fetched while markdown-it waits.
  const isRemote = /^(https?:)?\/\//.test(src ?? "");
  if (isRemote) onWarning("a pattern on another site gets no picture");
  const picture = isRemote
    ? undefined
    : pictureOf({ ...wanted, text: text(), height: height ?? heightsOf(attributes)[0] }, options);
  // Vue drops a script, and MDX reads a `pre` as its own. An attribute comes through every host as it is.
  const cells: Attribute[] = pattern ? [["rle", pattern]] : [];
  return figureTag({
    tag: "quad-life",
    attributes: [...attributes, ...cells, ["style", style]],
    marks,
    picture,
    script: options.script,
  });
}

/** A fault is thrown, with the post's name and line. `warn` gets the line too. */
export function fenceTag(fence: Fence, options: FenceOptions, warn: (text: string, line: number) => void): Tag {
  try {
    return tagOf(fence, options, (text) => warn(printable(text), lineOf(fence)));
  } catch (error) {
    if (!isLifeError(error) && !(error instanceof LineFault)) throw error;
    // A line of another file is not one of the post's.
    const patternLines = fence.text.split("\n").flatMap((line, i) => (isOfPattern(line) ? [i + 1] : []));
    const isOwn =
      error.line !== undefined && !/(^|\s)src=/.test(fence.info) && !/^\s*board\b.*\ssrc=/im.test(fence.text);
    const inFence = error instanceof LineFault ? error.line : isOwn ? patternLines[(error.line as number) - 1] : 0;
    const line = lineOf(fence) + (inFence ?? 0);
    const what = printable(isOwn ? error.message.replace(/^line \d+: /, "") : error.message);
    throw lifeError(
      isLifeError(error) ? error.code : "format",
      `${fence.path ? `${fence.path}, ` : ""}line ${line}: ${what}`,
      line,
    );
  }
}
