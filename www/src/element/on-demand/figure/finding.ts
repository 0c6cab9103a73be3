// Which board a piece of the post is about.

import { cueOf, decoded, marksOf } from "./cues";

/** A paragraph that drives a board lights its marks by being read, and not by being pointed at. */
export const PHRASE = '[data-life*="mark="]:is(a, button, :not([data-life-for]))';

export function byId(near: Element, id: string | null | undefined): Element | null {
  return id ? ((near.getRootNode() as Document).getElementById?.(id) ?? null) : null;
}

/** The board that a piece of the text names, or else the one that has its mark. */
export function boardOf(element: Element): Element | null {
  const id = element.getAttribute("data-life-for") ?? /#(.*)/.exec(element.getAttribute("href") ?? "")?.[1];
  // Markdown writes a link to `#café` with percent signs.
  return (
    byId(element, id) ??
    byId(element, id && decoded(`=${id}`)[1]) ??
    byId(element, marksOf(cueOf(element))[0])?.closest("quad-life") ??
    null
  );
}

/** The end of the chain of `sync`s from a board. In a circle of them, the first in the document leads. */
export function leaderOf(host: Element): Element | null {
  const chain = [host];
  for (;;) {
    const next = byId(host, chain.at(-1)?.getAttribute("sync")?.trim());
    if (next?.localName !== "quad-life") return chain.length > 1 ? (chain.at(-1) as Element) : null;
    if (chain.includes(next)) {
      const isBefore = (a: Element, b: Element): number =>
        a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;
      const [first] = chain.slice(chain.indexOf(next)).sort(isBefore);
      return first === host ? null : (first as Element);
    }
    chain.push(next);
  }
}
