// Finding the `life` code blocks in a page that a site generator has built, and the place for a script.

import { type DefaultTreeAdapterTypes as Html, parse } from "parse5";

/** A stretch of the page's text. */
export interface Span {
  start: number;
  end: number;
}

export interface Block extends Span {
  /** What the fence held. */
  text: string;
  /** The line before its text's first, from 1. */
  line: number;
}

export interface Page {
  blocks: Block[];
  /** Whether its author has written an element into it by hand. */
  hasElement: boolean;
  hasScript: boolean;
  /** Where the first block or element starts. */
  firstFigure: number;
  /** Where `</head>` is, if the page has one. */
  endOfHead: number | undefined;
}

function childrenOf(node: Html.Node): Html.ChildNode[] {
  return "childNodes" in node ? node.childNodes : [];
}

function elementsIn(node: Html.Node): Html.Element[] {
  return childrenOf(node).flatMap((child) => ("tagName" in child ? [child, ...elementsIn(child)] : []));
}

function attribute({ attrs }: Html.Element, name: string): string {
  return attrs.find((given) => given.name === name)?.value ?? "";
}

/** A highlighter may have cut it into spans. */
function textOf(node: Html.Node): string {
  return node.nodeName === "br" ? "\n" : "value" in node ? node.value : childrenOf(node).map(textOf).join("");
}

/** Most generators write `language-life`. Pandoc writes `life` on the `pre`. */
function namesLife(element: Html.Element): boolean {
  const classes = attribute(element, "class").split(/\s+/);
  return (
    classes.includes("language-life") ||
    attribute(element, "data-lang") === "life" ||
    (element.tagName === "pre" && classes.includes("life"))
  );
}

/** Such as Jekyll and Hugo put around a block, with nothing else in it. */
function wrappersOf(element: Html.Element): Html.Element[] {
  const parent = element.parentNode as Html.Element;
  const isAlone = childrenOf(parent).every((child) => child === element || ("value" in child && !child.value.trim()));
  const isWrapper = parent.tagName === "div" && /\b(highlight|language-)/.test(attribute(parent, "class"));
  return isAlone && isWrapper ? [parent, ...wrappersOf(parent)] : [];
}

function blockOf(pre: Html.Element): Block[] {
  const [code, wrappers] = [elementsIn(pre).filter(({ tagName }) => tagName === "code"), wrappersOf(pre)];
  const place = (wrappers.at(-1) ?? pre).sourceCodeLocation;
  if (!place || ![pre, ...code, ...wrappers].some(namesLife)) return [];
  const line = (pre.sourceCodeLocation?.startLine ?? 1) - 1;
  return [{ start: place.startOffset, end: place.endOffset, text: textOf(pre), line }];
}

/** A script that only mentions Quadlife, such as a post's text in JSON, does not load it. */
function loadsQuadlife(script: Html.Element): boolean {
  const [src, type, text] = [attribute(script, "src"), attribute(script, "type"), textOf(script)];
  if (src) return /\bquadlife(-standalone)?\.js\b/.test(src);
  return type === "module"
    ? /\b(import|from)\s*["'][^"']*\bquadlife\.js["']/.test(text)
    : /^\s*\/\/ quadlife-standalone/.test(text);
}

export function readPage(text: string): Page {
  const elements = elementsIn(parse(text, { sourceCodeLocationInfo: true }));
  const named = (...names: string[]): Html.Element[] => elements.filter(({ tagName }) => names.includes(tagName));
  const [blocks, written] = [named("pre").flatMap(blockOf), named("quad-life", "quad-life-race")];
  return {
    blocks,
    hasElement: written.length > 0,
    hasScript: named("script").some(loadsQuadlife),
    firstFigure: Math.min(blocks[0]?.start ?? text.length, written[0]?.sourceCodeLocation?.startOffset ?? text.length),
    endOfHead: named("head")[0]?.sourceCodeLocation?.endTag?.startOffset,
  };
}
