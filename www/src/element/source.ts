// Where an element's pattern comes from.

import { download } from "../shared/engine/download";
import type { Source } from "../shared/protocol/calls";
import { lifeError, messageOf } from "../shared/protocol/errors";

/** The pattern written in an element's `rle`, or inside it. A fallback image, and the link around it, are not part of it. */
export function textOf(element: Element): string {
  const attribute = element.getAttribute("rle");
  if (attribute) return attribute;
  const holder = element.querySelector('script[type="text/plain"], pre');
  if (holder) return holder.textContent ?? "";
  const text = (node: Node): string => {
    if (!(node instanceof Element)) return node.nodeType === Node.TEXT_NODE ? (node.nodeValue ?? "") : "";
    if (node !== element && node.matches("noscript, script, style, [slot], :has(img):is(a, picture)")) return "";
    return Array.from(node.childNodes, text).join("") + (node.matches("br, p, div") ? "\n" : "");
  };
  return text(element);
}

export async function fetchSource(url: string, signal?: AbortSignal, mostBytes?: number): Promise<Source> {
  try {
    return { kind: "text", data: new Uint8Array(await download(url, signal, mostBytes)) };
  } catch (error) {
    const why =
      error instanceof TypeError
        ? "it cannot be reached, or its server does not share it with other sites"
        : messageOf(error);
    throw lifeError("argument", `“${url.slice(0, 120)}” could not be fetched: ${why}`);
  }
}

/** `latest` is the one of `src` and `pattern` that was set last. */
export async function sourceOf(
  element: Element,
  latest: "src" | "pattern",
  signal?: AbortSignal,
  mostBytes?: number,
): Promise<Source> {
  // An element that is still being parsed may not have its text yet.
  if (document.readyState === "loading" && element.isConnected && !element.nextSibling) {
    await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve, { once: true }));
  }
  const [src, name] = [element.getAttribute("src"), element.getAttribute("pattern")];
  if (name && (latest === "pattern" || !src)) return { kind: "named", name };
  if (src) return fetchSource(src, signal, mostBytes);
  const data = textOf(element);
  return data.trim() ? { kind: "text", data } : { kind: "empty" };
}

/** Calls `changed` when the pattern written inside `element` does. */
export function watchText(element: Element, changed: () => void): void {
  let last = textOf(element);
  new MutationObserver(() => {
    const text = textOf(element);
    if (text !== last && !element.getAttribute("src") && !element.getAttribute("pattern")) changed();
    last = text;
  }).observe(element, { childList: true, characterData: true, subtree: true, attributeFilter: ["rle"] });
}
